"""Choose a word list's parser, and refuse a list that would do nothing, or harm."""

import re
import warnings
from operator import itemgetter

from segmenter.files.patterns import HAN, most
from segmenter.files.word_lists import cedict, input_methods, plain, tables
from segmenter.files.word_lists.entry import Entry
from segmenter.files.word_lists.listing import DoubtfulListWarning, Listing

_STRUCTURED = re.compile(r"""[\[{]\s*($|[\[{"'])|\(['"]|<[?!]?[A-Za-z][^>]*>.*(<|$)""")
_SPLIT = re.compile(r"[^|]+\s[^\s|]+(\|[^\s|]+)+\s*$")
_COUNTED_TAG = re.compile(r"(?<=\S)\s+\d+\s+[^\s\d]\S*\s*$")
_WORD = f"[{HAN}]+"
_PROVERB = re.compile(rf"[{HAN}]{{4,}}，[{HAN}]{{4,}}(\s+[\da-z]+)*\s*$")
# Most of the lines, unless a tab says that the word is meant as it stands.
_NOT_WORDS = {
    re.compile(pattern): problem
    for pattern, problem in {
        rf"^(\d+[.、)）]|\d+\s|[-*+•]\s)\s*[{HAN}]": "begins with a number or a bullet",
        rf"[{HAN}][\s,，;；、]+[{HAN}]": "holds several words, or a sentence",
        rf"[{HAN}]\s+([\d.]+\s+([\d.]+(\s|$)|[a-z]{{1,2}}\s+\S)|[a-z]+\s+[a-z]|[ㄅ-ㄩ])"
        rf"|^[a-z]{{1,5}}\s+[{HAN}]": "has more than a word, a count and a tag",
        rf"[{HAN}][。！？]": "is a sentence",
        rf"[{HAN}]\s*[/|]\s*{_WORD}\s*[/|]": "holds several words",
        rf"[{HAN}]\s*([,;:=|：，；\"']|[/_#][A-Za-z]+\b(?![{HAN}])|[(\[（<][ -~]+[)\]）>])"
        rf"|[=:,]\s*[{HAN}]": "is in a form that is not known",
    }.items()
}
# Read as words, these would match nothing.
_DECORATED = re.compile(
    rf"^['‘“「【].*[{HAN}].*['’”」】]|[{HAN}](、|（[^（]+）|@+\w+|\s+[\d.]+[万萬亿億次])$"
    r"|\\(u[\da-fA-F]{4}|n)|[\xe4-\xe9][\x80-\xbf\u0152-\u2122]{2}|\ufffd"
)
_TOTAL = re.compile(r"(?i)((grand )?total|sum|[合总總共][计計]|[总總]和)[:：]?")
_TITLE = re.compile(r"(?i)([词詞][表库庫典]|列表|清[单單]|[统統][计計]表?|\blist|\breport)$")
_LAST_NUMBER = re.compile(r"[\s,;](-?\d[\d.]{0,17})\s*$")
_ADVICE = "A list has one word on each line; if this is one, end it with a tab"
_MEASURED = 20  # so many different counts, and so many zeros, were not typed by hand


def parse(text: str, source: str) -> list[Entry]:
    listing = Listing(text, source)
    entries = _parse(listing)
    _refuse_decorated(listing, entries)
    listing.report_doubts()
    if _ends_in_a_total(entries):
        entries.pop()
    if _begins_with_a_title(entries):
        del entries[0]
    if not entries:
        warnings.warn(f"{source} lists no words", DoubtfulListWarning, stacklevel=2)
    if _zero_is_a_frequency(entries) or _zero_is_a_score_or_id(listing):
        return [
            (word, 1 if count == 0 else count, tag, parts) for word, count, tag, parts in entries
        ]
    return entries


def _parse(listing: Listing) -> list[Entry]:
    if not listing.sample or listing.mostly(cedict.LINE):
        return plain.parse(listing)
    if input_methods.is_rime(listing):
        return input_methods.parse_rime(listing)
    first = next(iter(listing.sample))
    if first in listing.matching(_STRUCTURED) and _is_structured(listing):
        raise listing.error(first, f"is JSON, XML or code. {_ADVICE}")
    if pattern := input_methods.export_pattern(listing):
        return input_methods.parse_export(listing, pattern)
    if layout := tables.layout_of(listing):
        return tables.parse(listing, layout)
    _refuse_what_is_not_words(listing)
    return plain.parse(listing)


def _is_structured(listing: Listing) -> bool:
    """Rather than a list of stop words that begins with a bracket."""
    lines = [line for line in listing.sample.values() if re.search(_WORD, line)]
    return bool(lines) and all(re.search("[\"'<]", line) for line in lines)


def _refuse_what_is_not_words(listing: Listing) -> None:
    problems: dict[int, str] = {}
    for number, line in listing.sample.items():
        line = plain.REMARK.sub("", line.lstrip()[:1000])
        if "\t" in line or any(form.match(line) for form in (_SPLIT, _PROVERB, cedict.LINE)):
            continue
        for pattern, problem in _NOT_WORDS.items():
            if pattern.search(_COUNTED_TAG.sub("", line)):
                problems.setdefault(number, problem)
    alone = len(listing.sample) == 1 and all(
        len(line.split()) == 2 for line in listing.sample.values()
    )
    if 2 * len(problems) > len(listing.sample) and not alone:  # one name may well hold a space
        number, problem = next(iter(problems.items()))
        raise listing.error(number, f"{problem}. {_ADVICE}")


def _refuse_decorated(listing: Listing, entries: list[Entry]) -> None:
    words = [entry[0] for entry in entries[: len(listing.sample)]]
    if len(words) > 1 and most(map(_DECORATED.search, words)):
        for number, line in listing.sample.items():
            if "\t" not in line and _DECORATED.search(line.strip()):
                raise listing.error(number, f"has quotes, a note or garbled text in it. {_ADVICE}")


def _begins_with_a_title(entries: list[Entry]) -> bool:
    """Any other line without a count is kept, since to lose a word is the greater harm."""
    if len(entries) < 3 or entries[0][1:3] != (None, None) or not _TITLE.search(entries[0][0]):
        return False
    return all(entry[1] is not None for entry in entries[1:])


def _ends_in_a_total(entries: list[Entry]) -> bool:
    """A spreadsheet's last row. As a word among others, 合计 has no count above all of theirs."""
    if len(entries) < 3 or not _TOTAL.fullmatch(entries[-1][0]):
        return False
    counts = [entry[1] or 0 for entry in entries]
    total = counts.pop()
    return 0 < max(counts) < total or (entries[-1][1] is None and all(counts))


def _zero_is_a_score_or_id(listing: Listing) -> bool:
    """As in a list of sentiments, -1, 0 and 1, or a vocabulary numbered from 0."""
    numbers = [found[1] for found in map(_LAST_NUMBER.search, listing.sample.values()) if found]
    is_numbered = len(numbers) > 2 and numbers == [*map(str, range(len(numbers)))]
    return is_numbered or any(number.startswith("-") for number in numbers)


def _zero_is_a_frequency(entries: list[Entry]) -> bool:
    """In a table of measured frequencies, 0 is a word that its corpus happened to lack."""
    counts = list(map(itemgetter(1), entries))
    zeros = counts.count(0)
    if zeros < _MEASURED or 10 * counts.count(None) > len(counts) or len(set(counts)) < _MEASURED:
        return False
    given = [count for count in counts if count is not None]
    return 10 * zeros > len(counts) or given == sorted(given, reverse=True)
