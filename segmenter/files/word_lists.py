"""Read word lists: plain, in jieba's format, tab-separated, or CC-CEDICT."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache

from segmenter.files.reading import Block, FilePath, read_blocks, utf8_or

# A word, its count, its tag, and the parts that it must be cut into.
Entry = tuple[str, int | None, str | None, tuple[str, ...] | None]

_CEDICT = re.compile(r"(\S+) (\S+) \[[^\]]*\] /")
_TAG = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_COUNT = re.compile(r"\d{1,18}(\.\d+)?", re.ASCII)
# Lower-case words this short are tags in jieba's format, unless they follow Latin letters.
_PLAIN_TAG = re.compile(r"[a-z]{1,4}|[A-Z]g|[a-z]+_\w+|ADJ|ADP|ADV|NOUN|NUM|PRON|PROPN|VERB")
_SPREADSHEET_ROW = re.compile(r"[^\x00-\x7f][,，;](\d+|[a-z]+)([,，;]\w*)*$", re.ASCII)
_MOST_REPORTED = 5


class DoubtfulLineWarning(UserWarning):
    """A line of a word list that could be read in two ways."""


def read_word_list(path: FilePath, encoding: str = "utf-8") -> Iterator[Entry]:
    return parse_word_list(read_blocks(path, utf8_or(path, encoding)), os.fspath(path))


def parse_word_list(blocks: Iterable[Block], source: str) -> Iterator[Entry]:
    """Each line's entry. Doubtful lines are reported together, in one warning at the end."""
    doubts = []
    for block in blocks:
        for number, line in block._replace(text=block.text.replace("\ufeff", "")).lines():
            fields = line.split()
            if not fields or fields[0] == "#" or line.startswith("#!"):
                continue
            # Lists run to a million lines, and few differ in what follows the word.
            word = fields[0]
            if word[-1] > "\x7f" and (known := _after_a_word(line.partition(word)[2])):
                yield word, known[0], known[1], None
            else:
                if found := _CEDICT.match(line):
                    yield from ((word, None, None, None) for word in dict.fromkeys(found.groups()))
                    continue
                entry, doubtful = _parse_line(line)
                if doubtful:
                    doubts.append(f"line {number}: {line.strip()[:60]!r} is read as {_say(entry)}")
                yield entry
    if doubts:
        rest = len(doubts) - _MOST_REPORTED
        more = [f"and {rest:,} more lines"] if rest > 0 else []
        advice = "To be sure, end the word with a tab: word<TAB>count<TAB>tag"
        message = "\n  ".join([f"{source}, {doubts[0]}", *doubts[1:_MOST_REPORTED], *more, advice])
        warnings.warn(message, DoubtfulLineWarning, stacklevel=2)


@lru_cache(maxsize=1 << 14)
def _after_a_word(rest: str) -> tuple[int | None, str | None] | None:
    """The count and tag, if that is plainly all that the rest of the line holds."""
    (word, count, tag, _), doubtful = _parse_line("字" + rest)
    return (count, tag) if word == "字" and not doubtful and "|" not in rest else None


def _parse_line(line: str) -> tuple[Entry, bool]:
    tabbed = "\t" in line.lstrip()
    fields = [f.strip() for f in line.split("\t") if f.strip()] if tabbed else line.split()
    if len(fields) > 1 and "|" in fields[-1]:
        word, parts = " ".join(fields[:-1]), tuple(fields[-1].split("|"))
        if "".join(parts) == word and all(parts):
            return (word, None, None, parts), False
    count = tag = None
    doubtful: object
    if (
        len(fields) > 2
        and _COUNT.fullmatch(fields[-1])
        and (tabbed or _PLAIN_TAG.fullmatch(fields[-2]))
    ):
        fields[-2:] = fields[-1], fields[-2]  # word, tag, count, as other tools have it
    if len(fields) > 1 and not _COUNT.fullmatch(fields[-1]):
        after_count = len(fields) > 2 and _COUNT.fullmatch(fields[-2])
        after_latin = fields[-2][-1].isascii() and not _PLAIN_TAG.fullmatch(fields[-1])
        if tabbed or after_count or (_TAG.fullmatch(fields[-1]) and not after_latin):
            tag = fields.pop()
    if len(fields) > 1 and _COUNT.fullmatch(fields[-1]):
        count = int(fields.pop().partition(".")[0])
    if tabbed:
        doubtful = len(fields) > 1 or (tag is not None and not _TAG.fullmatch(tag))
        return (fields[0], count, tag and "_".join(tag.split()), None), bool(doubtful)
    word = line.strip().rsplit(None, (count is not None) + (tag is not None))[0]
    if count is None and tag is None:
        doubtful = _SPREADSHEET_ROW.search(word) or (len(fields) > 1 and not word.isascii())
    elif count is None or tag is None:  # Model 3, machine gun, 华为 Mate
        doubtful = word[-1].isascii() or (tag and not _PLAIN_TAG.fullmatch(tag))
    else:
        doubtful = word[-1].isascii() and not _PLAIN_TAG.fullmatch(tag)  # iPhone 15 Pro
    return (word, count, tag, None), bool(doubtful)


def _say(entry: Entry) -> str:
    word, count, tag, _ = entry
    fields = [
        f"the word {word[:60]!r}",
        count is not None and f"count {count}",
        tag and f"tag {tag}",
    ]
    return ", ".join(field for field in fields if field)
