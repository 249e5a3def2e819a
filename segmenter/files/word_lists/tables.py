"""Lists saved from a spreadsheet or a database. A header, or their values, tell the columns."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from segmenter.files.compression import without_suffix
from segmenter.files.patterns import HAN, most
from segmenter.files.word_lists.entry import Entry
from segmenter.files.word_lists.fields import COUNT, KNOWN_TAGS, TAG, are_pinyin, as_count
from segmenter.files.word_lists.listing import Listing
from segmenter.files.word_lists.plain import tabbed_ending

_DELIMITERS = "\t,;，；/|:：= "
_HEADINGS = [
    re.compile(names, re.IGNORECASE)
    for names in (
        "(key)?words?|terms?|tokens?|text|entry|name|[单單]?[词詞][语語汇彙条條]?|关键词|關鍵詞"
        "|术语|術語|名称|名稱",
        "counts?|freq(uency)?|weight|[词詞][频頻]|[频頻][次率数數]|次[数數]|[权權]重",
        "tags?|u?pos|nature|flag|[词詞][性类類]",
    )
]
_HAN = re.compile(f"[{HAN}]")
_QUOTED = re.compile(r'"[^"]+"(\t|$)')
_NO_NUMBER = re.compile(r"(?i)|n/?a|nan|-?inf(inity)?|null|none|[-#?].*|.*\d.*")
_RULE = re.compile(r"[\s|:+]*[-=]{3}[-=\s|:+]*")  # under a header, as in Markdown
_FEW_TAGS = 30  # past so many different values, a column that seldom repeats is not of tags
_TITLE_ROWS = 5


class Layout(NamedTuple):
    delimiter: str
    after: int  # the header's line, or 0
    word: int
    count_: int | None
    tag: int | None
    ranks: bool  # the numbers are an input method's, or not named as counts, so 0 is a word


def layout_of(listing: Listing) -> Layout | None:
    """None if this is no table, or is in our own format."""
    named_csv = without_suffix(listing.source).lower().endswith(".csv")
    for delimiter in _DELIMITERS:
        if not most(delimiter in line for line in listing.sample.values()):
            continue
        rows = dict(_rows(listing, listing.sample.items(), delimiter))
        if not rows or (layout := _layout(rows, delimiter)) is None:
            continue
        body = [row for number, row in rows.items() if number > layout.after]
        if delimiter == "\t":
            if not layout.after and layout.count_ is None and most(map(_are_words, body)):
                problem = "holds several words. A list has one on each line, or a header"
                raise listing.error(next(iter(rows)), problem)
            return None if _is_our_own(layout, body) and not listing.mostly(_QUOTED) else layout
        if layout.after or (named_csv and delimiter in ",;"):
            return layout
        if delimiter != " " and _has_fields(layout, body):
            return layout
    return Layout(",", 0, 0, None, None, False) if listing.mostly(_QUOTED) else None


def parse(listing: Listing, layout: Layout) -> list[Entry]:
    entries: list[Entry] = []
    width = max(layout.word, layout.count_ or 0, layout.tag or 0) + 1
    for number, row in _rows(listing, listing.content(layout.after), layout.delimiter):
        if len(row) < width:
            row += [""] * width
        word = row[layout.word]
        if not word:
            raise listing.error(number, f"has no word in column {layout.word + 1}")
        listing.check_length(number, word)
        count = None
        if layout.count_ is not None and (cell := row[layout.count_]):
            if layout.delimiter != "," and cell.startswith("0,"):  # a decimal comma
                cell = cell.replace(",", ".")
            if COUNT.fullmatch(cell):
                count = as_count(cell) or int(layout.ranks)
        tag = "" if layout.tag is None else "_".join(row[layout.tag].split())
        entries.append((word, count, tag or None, None))
    return entries


def _rows(
    listing: Listing, lines: Iterable[tuple[int, str]], delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """A quoted cell may run on over several lines."""
    lines = iter(lines)
    for number, line in lines:
        if line.lstrip().startswith('"') or delimiter + '"' in line or delimiter + ' "' in line:
            while line.count('"') % 2 and (more := next(lines, None)):
                line += " " + more[1]
                if len(line) > csv.field_size_limit():
                    break
            try:
                row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            except csv.Error as error:
                raise listing.error(number, f"is not a row of a table: {error}") from None
            if line.count('"') % 2:
                raise listing.error(number, "has a quotation mark that is never closed")
        else:
            row = line.split() if delimiter == " " else line.split(delimiter)
        row = [cell.strip() for cell in row]
        if any(row) and not _RULE.fullmatch(line):
            yield number, row


def _layout(rows: dict[int, list[str]], delimiter: str) -> Layout | None:
    after, (word, count, tag) = _header(rows)
    body = [row for number, row in rows.items() if number > after]
    columns = list(zip_longest(*body, fillvalue=""))
    if not columns:
        return None
    if word is None or word >= len(columns):
        word = next((k for k, cells in enumerate(columns) if most(map(_HAN.search, cells))), 0)
    words = columns[word]
    later = {k: cells for k, cells in enumerate(columns) if k > word and any(cells)}
    pinyin = [k for k, cells in later.items() if are_pinyin(words, cells)]
    is_named = count is not None
    if count is None:
        count = next((k for k, cells in later.items() if _are_counts(cells)), None)
    if tag is None:
        tags = [k for k, cells in later.items() if k not in pinyin and _are_tags(cells)]
        known = [k for k in tags if most(cell in KNOWN_TAGS for cell in later[k] if cell)]
        tag = next(iter(known or ([] if after else tags)), None)
    if not after and count is not None and len(body) > 1:  # a header in words that we do not know
        heading, *cells = columns[count]
        if not _NO_NUMBER.fullmatch(heading) and all(map(COUNT.fullmatch, cells)):
            after = next(iter(rows))
    return Layout(delimiter, after, word, count, tag, bool(pinyin or (after and not is_named)))


def _header(rows: dict[int, list[str]]) -> tuple[int, list[int | None]]:
    """Its line, and the columns that it names as the word, the count and the tag."""
    for number, row in list(rows.items())[:_TITLE_ROWS]:
        named = [
            next((k for k, cell in enumerate(row) if heading.fullmatch(cell)), None)
            for heading in _HEADINGS
        ]
        if any(COUNT.fullmatch(cell) or cell in KNOWN_TAGS for cell in row):
            break
        is_wide = sum(map(bool, row)) > 1 or (len(row) == 2 and not row[0])  # pandas's index
        if is_wide and any(column is not None for column in named):
            return number, named
    return 0, [None, None, None]


def _are_words(row: list[str]) -> bool:
    return len(row) > 2 and all(_HAN.match(cell) and len(cell) < 6 for cell in row)


def _are_counts(cells: tuple[str, ...]) -> bool:
    filled = [cell.replace(",", ".", cell.startswith("0,")) for cell in cells if cell]
    return most(map(COUNT.fullmatch, filled[len(filled) > 1 :]))


def _are_tags(cells: tuple[str, ...]) -> bool:
    filled = [cell for cell in cells if cell]
    if len(set(filled)) > max(_FEW_TAGS, len(filled) / 2):
        return False
    repeats = 2 * len(set(filled)) <= len(filled)
    return most(TAG.fullmatch(c) or (c.isalpha() and (repeats or len(c) <= 3)) for c in filled)


def _is_our_own(layout: Layout, body: list[list[str]]) -> bool:
    """Ours may be ragged, and mixed with lines that have no tab."""
    if layout.after or layout.word or layout.ranks:
        return False
    endings = [tabbed_ending(" ".join(row[1:]).split()) for row in body]
    tags = tuple(
        ending.tag for ending in endings if ending and ending.tag and "|" not in ending.tag
    )
    return most(endings) and (not tags or _are_tags(tags))


def _has_fields(layout: Layout, body: list[list[str]]) -> bool:
    """Rather than words that hold the delimiter, as 和/或, TCP/IP and proverbs do."""
    words = [row[layout.word] for row in body if len(row) > layout.word]
    if not most(map(_HAN.search, words)) and layout.delimiter not in ",;":
        return False
    if most(re.search(rf"[=,:][{HAN}]", word) for word in words):  # another mark parts them
        return False
    if layout.count_ is not None or layout.ranks:
        return True
    if layout.delimiter in ",;" and most(len(list(filter(None, row))) == 1 for row in body):
        return True
    tags = [row[layout.tag] for row in body if layout.tag and len(row) > layout.tag]
    if layout.delimiter == "/" and most(len(row) > 2 for row in body):  # a tagged corpus
        return False
    return most(map(TAG.fullmatch, tags)) or (layout.word > 0 and layout.delimiter in ",;")
