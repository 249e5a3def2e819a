"""A word list's text, as its parsers see it."""

import re
import warnings
from collections.abc import Iterator
from itertools import islice

from segmenter.errors import InputError
from segmenter.files.patterns import WRAPPING
from segmenter.limits import USER_WORD_CHARACTERS

_SAMPLE_LINES = 300
_MOST_REPORTED = 5
_COMMENT = re.compile(r"\s*#(\s|$)|#[!@]")


class DoubtfulListWarning(UserWarning):
    """A word list was loaded, but may not say what its writer meant."""


class Listing:
    """`sample` is the first lines that are neither blank nor comments, by their numbers."""

    def __init__(self, text: str, source: str) -> None:
        self.source = source
        for unseen in "\ufeff\u200b\0":
            text = text.replace(unseen, "")
        self.lines = (WRAPPING.sub("", text) if WRAPPING.match(text) else text).split("\n")
        self.sample = dict(islice(self.content(), _SAMPLE_LINES))
        self._doubts: list[tuple[int, str]] = []

    def content(self, after: int = 0) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(islice(self.lines, after, None), after + 1):
            if line and not line.isspace() and not ("#" in line and _COMMENT.match(line)):
                yield number, line

    def matching(self, pattern: re.Pattern[str]) -> list[int]:
        """The numbers of the sample's lines that begin with this pattern."""
        return [number for number, line in self.sample.items() if pattern.match(line.strip())]

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        return 2 * len(self.matching(pattern)) > len(self.sample)

    def error(self, number: int, problem: str) -> InputError:
        return InputError(self._about(number, problem))

    def check_length(self, number: int, word: str) -> None:
        if len(word) > USER_WORD_CHARACTERS:
            raise self.error(
                number,
                f"is too long: a word has at most {USER_WORD_CHARACTERS} characters, "
                "and a list has one on each line",
            )

    def doubt(self, number: int, reading: str) -> None:
        self._doubts.append((number, reading))

    def report_doubts(self) -> None:
        if self._doubts:
            lines = [self._about(*doubt) for doubt in self._doubts[:_MOST_REPORTED]]
            if (rest := len(self._doubts) - _MOST_REPORTED) > 0:
                lines.append(f"and {rest:,} more lines")
            lines.append("To be sure, end the word with a tab: word<TAB>count<TAB>tag")
            warnings.warn("\n  ".join(lines), DoubtfulListWarning, stacklevel=2)

    def _about(self, number: int, what: str) -> str:
        return f"{self.source}, line {number}: {self.lines[number - 1].strip()[:60]!r} {what}"
