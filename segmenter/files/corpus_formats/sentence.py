"""What every corpus parser is given, and what it gives."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from segmenter.files.patterns import HAN
from segmenter.files.reading import Block
from segmenter.text.labels import LabelSet, label_words

_SAMPLE_CHARACTERS = 40_000
_COMMENTS = re.compile(r"^#(?:[ \t]*[\w.]+[ \t]*=| \w.* | newdoc| newpar|$).*\n", re.MULTILINE)

has_han = re.compile(f"[{HAN}]").search


class Sentence(NamedTuple):
    words: list[str]
    tags: list[str] | None = None
    line: int = 0

    def labels(self, labels: LabelSet = "bmes") -> str:
        """A label for each character. `tags` are the labels of the words."""
        return label_words(self.words, labels)


Parser = Callable[[Block], Iterator[Sentence]]


class Sample:
    """The start of a file, by which its format and its columns are chosen."""

    def __init__(self, text: str) -> None:
        head = (_COMMENTS.sub("", text) if "#" in text else text).lstrip("\n")
        end = head.rfind("\n", 0, _SAMPLE_CHARACTERS)
        self.text = head[: end if end > 0 else _SAMPLE_CHARACTERS].strip("\n")
        self.lines = [line for line in self.text.split("\n") if line and not line.isspace()]
        self.tokens = self.text.split()
