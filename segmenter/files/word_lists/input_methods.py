"""The dictionaries of input methods. Their weights rank candidates, so 0 is still a word."""

import re

from segmenter.files.patterns import HAN, most
from segmenter.files.word_lists.entry import Entry
from segmenter.files.word_lists.fields import COUNT, are_pinyin, as_count
from segmenter.files.word_lists.listing import Listing

_RIME_SETTING = re.compile(r"---$|name\s*:")
_RIME_COLUMNS = re.compile(r"^columns\s*:(.*(?:\n\s*(?:-.*|#.*))*)", re.MULTILINE)

_WORD = rf"(?P<word>(?=\S*[{HAN}])[^\s(]+)"
_WEIGHT = r"(?:\s+(?P<weight>\d{1,18}))?"
_EXPORTS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<code>[a-z']+)\s+{_WORD}{_WEIGHT}",  # Sogou's and QQ's: 'yun'shan 云杉
        rf"{_WORD}\((?P<code>[a-z|']+)\){_WEIGHT}",  # Baidu's: 云杉(yun|shan) 100
        rf"{_WORD}\s+(?P<code>[a-z'|\u00e0-\u01dc][a-z1-5'|\u00e0-\u01dc ]*?){_WEIGHT}",
    )
]


def is_rime(listing: Listing) -> bool:
    has_header = bool(listing.matching(_RIME_SETTING)) and _end_of_header(listing) > 0
    return has_header or listing.lines[0].startswith(
        ("# Rime table", "# Rime user dictionary export")
    )


def parse_rime(listing: Listing) -> list[Entry]:
    """A YAML header that ends in `...`, then the tab-separated columns that it names."""
    end = _end_of_header(listing)
    named = _RIME_COLUMNS.search("\n".join(listing.lines[:end]))
    columns = re.findall(r"\w+", re.sub("#.*", "", named[1])) if named else []
    entries: list[Entry] = []
    comments = listing.lines[end:].count("# no comment") == 0
    for number, line in listing.content(after=end):
        row = dict(zip(columns or ("text", "code", "weight"), line.split("\t"), strict=False))
        word, weight = row.get("text", "").strip(), row.get("weight", "").strip()
        if comments and line.startswith("#"):
            continue
        if not word or ("\t" not in line and re.search(rf"[{HAN}]\s+[a-z\d]", word)):
            raise listing.error(number, "is not a Rime entry, which has tabs between its columns")
        listing.check_length(number, word)
        entries.append((word, _weight(weight), None, None))
    if not entries:
        raise listing.error(
            end, "ends a Rime header, and no words follow: give the tables it imports"
        )
    return entries


def export_pattern(listing: Listing) -> re.Pattern[str] | None:
    """The form of the lines, if most are a word and its pinyin."""
    for pattern in _EXPORTS:
        lines = [pattern.fullmatch(line.strip()) for line in listing.sample.values()]
        words, codes = ([line[name] for line in lines if line] for name in ("word", "code"))
        if most(lines) and are_pinyin(words, codes):
            return pattern
    return None


def parse_export(listing: Listing, pattern: re.Pattern[str]) -> list[Entry]:
    entries: list[Entry] = []
    for number, line in listing.content():
        if found := pattern.fullmatch(line.strip()):
            word, weight = found["word"], found["weight"] or ""
        elif line.startswith((";", "#")):
            continue
        else:  # a word that has no Chinese in it, or no pinyin
            fields = line.split()
            if len(fields) > 3:
                raise listing.error(number, "is not a word and its pinyin, as the other lines are")
            word, weight = fields[min(pattern.groupindex["word"], len(fields)) - 1], ""
        listing.check_length(number, word)
        entries.append((word, _weight(weight), None, None))
    return entries


def _end_of_header(listing: Listing) -> int:
    return next((number for number, line in listing.sample.items() if line.strip() == "..."), 0)


def _weight(field: str) -> int | None:
    return as_count(field) or 1 if COUNT.fullmatch(field) else None
