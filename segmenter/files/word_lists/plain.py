"""Our own format, which takes in jieba's and HanLP's: a word, then perhaps counts and tags.

A tab ends the word for certain. With spaces, `波音 747` may be a word and its count, or a name.
Where nothing in the file settles that, both are loaded.
"""

import re
from collections import Counter
from typing import NamedTuple

from segmenter.files.patterns import HAN, most
from segmenter.files.word_lists import cedict
from segmenter.files.word_lists.entry import Entry
from segmenter.files.word_lists.fields import COUNT, KNOWN_TAGS, TAG, as_count
from segmenter.files.word_lists.listing import Listing
from segmenter.limits import USER_WORD_CHARACTERS

_DICTIONARY_LINES = 50  # so many lines with a count or a tag make a column
_NO_COUNT = ("NaN", "nan", "inf", "NULL", "None")  # as pandas and SQL write a gap
_REMEMBERED = 20_000
_FUNCTION_TAGS = frozenset("cehkpuwy")  # their words are short, so after a long one it is a letter
_END_OF_A_NAME = re.compile(r"(?i:pro|max|plus|ultra|mini|lite|air|note|mate|se|gt)|[A-Za-z]\d+\w*")
REMARK = re.compile(r"\s(#|//)\s.*")
_SPACED = re.compile(rf"[{HAN}]\s+[{HAN}]")
_ROW = re.compile(rf"[{HAN}][,，;；](\d+|[a-z]+)([,，;；]\w*)*$", re.ASCII)


class _Ending(NamedTuple):
    """The fields at the end of a line that are not part of its word."""

    fields: int = 0
    count_: int | None = None
    tag: str | None = None
    certain: bool = True


def parse(listing: Listing) -> list[Entry]:
    parser = _Parser(listing)
    entries: list[Entry] = []
    add = entries.append
    # Lists run to a million lines, and few differ in what follows the word.
    seen: dict[str, tuple[int | None, str | None]] = {}
    for number, line in listing.content():
        fields = line.split()
        word = fields[0]
        rest = line[len(word) :]
        if len(word) > USER_WORD_CHARACTERS or line[0] != word[0]:
            entries += parser.entries(number, line)
        elif known := seen.get(rest):
            add((word, known[0], known[1], None))
        elif not rest and (word.isalpha() or not _ROW.search(word)):
            add((word, None, None, None))
        elif parser.has_columns and _is_count_and_tag(fields, rest):
            known = as_count(fields[1]), fields[2] if len(fields) == 3 else None
            add((word, known[0], known[1], None))
            if len(seen) < _REMEMBERED:
                seen[rest] = known
        else:
            found = parser.entries(number, line)
            read, count, tag, _ = found[0]
            if len(found) == 1 and read == word and (tag or count or rest.isspace()):
                seen[rest] = count, tag
            entries += found
    return entries


def _is_count_and_tag(fields: list[str], rest: str) -> bool:
    return (
        (len(fields) == 2 or (len(fields) == 3 and fields[2] in KNOWN_TAGS))
        and len(fields[1]) < 19
        and fields[1].replace(".", "", 1).isdecimal()
        and (rest[0] == "\t" or "\t" not in rest)
    )


def tabbed_ending(fields: list[str]) -> _Ending | None:
    """The count and tag, if the fields after a tab are no more than that."""
    if ending := _tags_with_counts(["", *fields]):
        return ending if ending.fields == len(fields) else None
    counts = [as_count(field) for field in fields if COUNT.fullmatch(field)]
    tags = [field for field in fields if not COUNT.fullmatch(field) and field not in _NO_COUNT]
    if len(counts) > 1 or len(tags) > 1:
        return None
    return _Ending(len(fields), counts[0] if counts else None, tags[0] if tags else None)


def _tags_with_counts(fields: list[str]) -> _Ending | None:
    """HanLP's `n 12 v 1`. The commonest tag is the word's, and no count there forbids it."""
    counts: dict[str, int] = {}
    at = len(fields)
    while at > 2 and fields[at - 1].isdecimal() and TAG.fullmatch(fields[at - 2]):
        at -= 2
        counts = {fields[at]: as_count(fields[at + 1][:18]), **counts}
    if not counts:
        return None
    tag = max(counts, key=counts.__getitem__)
    return _Ending(len(fields) - at, sum(counts.values()) or 1, tag, tag in KNOWN_TAGS)


class _Parser:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        rows = [line.split() for line in listing.sample.values()]
        uses = Counter(field for row in rows for field in set(row[1:][-2:]))
        self._repeated = {field for field, count in uses.items() if count > 1}
        self.has_columns = len(rows) >= _DICTIONARY_LINES and most(
            self._spaced_ending(row).fields for row in rows
        )

    def entries(self, number: int, line: str) -> list[Entry]:
        if "\t" in line.lstrip():
            found = [self._tabbed(number, line)]
        else:
            found = cedict.entries(line) or self._spaced(
                number, REMARK.sub("", line).strip() or line.strip()
            )
        self._listing.check_length(number, found[0][0])
        return [entry for entry in found if len(entry[0]) <= USER_WORD_CHARACTERS]

    def _tabbed(self, number: int, line: str) -> Entry:
        word, rest = line.lstrip().split("\t", 1)
        word = word.strip()
        fields = REMARK.sub("", "\t" + rest).split()
        if parts := _parts(word, rest.strip()):
            return word, None, None, parts
        if ending := tabbed_ending(fields):
            return word, ending.count_, ending.tag, None
        self._listing.doubt(number, f"is read as the word {word[:60]!r}, without the rest")
        return word, None, None, None

    def _spaced(self, number: int, line: str) -> list[Entry]:
        fields = line.split()
        if len(fields) > 1 and "|" in fields[-1]:
            word = line.rsplit(None, 1)[0]
            if parts := _parts(word, fields[-1]):
                return [(word, None, None, parts)]
            if _SPACED.search(line):
                raise self._listing.error(number, "has parts that do not add up to its word")
        taken, count, tag, certain = self._spaced_ending(fields)
        word = line.rsplit(None, taken)[0] if taken else line
        if _ROW.search(word):
            raise self._listing.error(number, "has commas between its fields, unlike other lines")
        if certain or self.has_columns:
            if not taken and _SPACED.search(word):
                self._listing.doubt(number, "is read as one word, with its spaces")
            return [(word, count, tag, None)]
        if tag in _FUNCTION_TAGS and count is None and len(word) > 2:
            return [(line, None, None, None)]
        if tag and tag not in KNOWN_TAGS | self._repeated and not (count and tag.isascii()):
            self._listing.doubt(number, f"is read as one word, and as {word!r} with the tag {tag}")
        return [(word, count, tag, None), (line, None, None, None)]

    def _spaced_ending(self, fields: list[str]) -> _Ending:
        if len(fields) < 2:
            return _Ending()
        *_, before, last = fields
        if COUNT.fullmatch(last):
            pairs = _tags_with_counts(fields)
            if pairs and pairs.tag and self._may_be_tag(pairs.tag, fields[-pairs.fields - 1]):
                return pairs
            return _Ending(1, as_count(last), None, certain=not last.partition(".")[0].strip("0"))
        if len(fields) > 2 and COUNT.fullmatch(before):
            if self._may_be_tag(last, ""):
                count = as_count(before)
                return _Ending(2, count, last, certain=last in KNOWN_TAGS or not count)
        elif TAG.fullmatch(last) and self._may_be_tag(last, before):
            certain = last in KNOWN_TAGS and (len(last) > 1 or last in "nv")
            return _Ending(1, None, last, certain)
        return _Ending()

    def _may_be_tag(self, field: str, before: str) -> bool:
        if field in KNOWN_TAGS:
            return True
        if _END_OF_A_NAME.fullmatch(field) or (before and before[-1].isascii()):
            return False
        return field in self._repeated or not (field.istitle() and len(field) > 2)


def _parts(word: str, field: str) -> tuple[str, ...] | None:
    parts = tuple(field.split("|"))
    return parts if len(parts) > 1 and all(parts) and "".join(parts) == word else None
