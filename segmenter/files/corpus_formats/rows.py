"""Formats with a word or a character on each line, and a blank line after each sentence."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from segmenter.files.corpus_formats.labels import Scheme, are_labelled_characters, letters
from segmenter.files.corpus_formats.sentence import Parser, Sample, Sentence, has_han
from segmenter.files.patterns import HAN, most
from segmenter.files.reading import Block

_DELIMITERS = (",", ";", " ", "/")  # a space stands for any whitespace
_WIDEST = 15  # CoNLL-2009 has 14 columns
_ENOUGH = 500  # rows, to choose the columns
_HEADING = re.compile(r"(?i)word|token|char(acter)?|form|text|[词詞][语語]?|字符?|[汉漢]字")
_OTHER_HEADING = re.compile(r"(?i)tag|[ux]?pos|label|seg|ner|\w*id|[词詞]性|[标標][签籤记記注]")
_TAG = re.compile(rf"[A-Za-z][!-~]*|[{HAN}]{{1,3}}[词詞]")
_SPAN_LABEL = re.compile(r"O|[BIMESLU]-.+")
_PLACED = re.compile(r"(.)(\d\d?)")
_CONLLU_ID = re.compile(r"\d+([-.]\d+)?")
_CONLLU_ROW = re.compile(r"\s*\d+([-.]\d+)?(\s+\S+){9}")
_NOTE = re.compile(r"=|\w:")
_CSV_BREAK = re.compile(r"^[,;]+$", re.MULTILINE)

Row = tuple[int, list[str]]


class Layout(NamedTuple):
    """Which column holds what."""

    delimiter: str = " "
    width: int = 2
    word: int = 0
    tag: int | None = 1  # or the label, if `scheme` is given
    scheme: Scheme | None = None
    placed: bool = False  # each character has its place in its word: 我0 们1
    sentence: int | None = None  # a column that numbers the sentences
    header: str = ""


def is_conllu(sample: Sample) -> bool:
    lines = [line for line in sample.lines[:_ENOUGH] if not line.startswith("#")]
    if not any(line.lstrip()[0].isdigit() for line in lines[:3]):
        return False
    rows = [line.split() for line in lines if _CONLLU_ROW.match(line)]
    # Ten words after a line's number are not ten columns.
    return 2 * len(rows) > len(lines) and most(not has_han("".join(row[3:8])) for row in rows)


def parse_conllu(block: Block) -> Iterator[Sentence]:
    for lines in _paragraphs(block):
        rows: list[Row] = []
        for number, line in lines:
            line = line.strip()
            if line.startswith("#"):
                continue
            row = line.split("\t") if "\t" in line else line.split()
            if len(row) != 10 or not _CONLLU_ID.fullmatch(row[0].strip()) or not row[1].strip():
                raise block.error(number, f"{line[:40]!r} is not a CoNLL-U word with ten columns")
            if row[0].strip() == "1" and rows:  # files were joined without a blank line
                yield _conllu_sentence(rows, rows[0][0])
                rows = []
            if row[0].strip().isdigit():
                rows.append((number, ["".join(field.split()) or "_" for field in row[:5]]))
        if rows:
            yield _conllu_sentence(rows, lines[0][0])


def _conllu_sentence(rows: list[Row], line: int) -> Sentence:
    _, words, _, universal, other = map(list, zip(*(row for _, row in rows), strict=True))
    tags = other if set(universal) == {"_"} else universal
    return Sentence(words, None if "_" in tags else tags, line)


def find_layout(sample: Sample) -> Layout | None:
    """None unless one column holds the text, and the others say something about it."""
    if len(sample.tokens) > _WIDEST * len(sample.lines):
        return None
    lines = sample.lines[:_ENOUGH]
    is_quoted = all(line.startswith('"') for line in lines)
    for delimiter in ("\t", *_DELIMITERS) if is_quoted else _DELIMITERS:
        if delimiter == " " or 2 * sample.text.count(delimiter) > len(lines):
            rows = [_split(line, delimiter) for line in lines]
            layout = _layout(rows, delimiter, is_unbroken="\n\n" not in sample.text)
            if layout:
                return layout._replace(header=layout.header and lines[0].strip())
    if len(sample.tokens) == len(sample.lines) and _has_sentences_of_short_lines(sample):
        return Layout(width=1, tag=None, placed=most(map(_PLACED.fullmatch, sample.tokens)))
    return None


def _has_sentences_of_short_lines(sample: Sample) -> bool:
    paragraphs = len(re.findall(r"\n\s*\n", sample.text.strip())) + 1
    short = sum(map(len, sample.tokens)) <= 3 * len(sample.tokens)
    return short and 1 < paragraphs <= len(sample.lines) / 2


def _layout(rows: list[list[str]], delimiter: str, is_unbroken: bool) -> Layout | None:
    if not rows:
        return None
    header = any(map(_HEADING.fullmatch, rows[0])) and any(map(_OTHER_HEADING.fullmatch, rows[0]))
    rows = [row for row in rows[header:] if any(row)]
    width, count = (Counter(map(len, rows)).most_common(1) or [(0, 0)])[0]
    if not 1 < width <= _WIDEST or 2 * count <= len(rows):
        return None
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    chinese = [k for k, cells in enumerate(columns) if 4 * sum(map(_is_chinese, cells)) > count]
    word = chinese[0] if chinese else 0
    words = columns[word]
    if not all(_repeats_or_labels(words, columns[k]) for k in chinese[1:]):
        return None
    others = [k for k in range(width) if k != word and k not in chinese]
    if not any(most(_TAG.fullmatch(c) or c[:1].isdigit() for c in columns[k]) for k in others):
        return None
    if most(len(cell.split()) > 1 for cell in words):
        return None
    numbered = next((k for k in range(word) if _numbers_sentences(columns[k])), None)
    layout = Layout(delimiter, width, word, None, sentence=numbered, header="header" * header)
    if most(map(_PLACED.fullmatch, words)) and most(map(has_han, words)):
        return layout._replace(placed=True)
    labelled = [k for k in others if are_labelled_characters(words, columns[k])]
    if labelled:
        label = min(reversed(labelled), key=lambda k: "O" in letters(columns[k]))
        if "O" not in letters(columns[label]) or all(len(w) == 1 for w in words if has_han(w)):
            return layout._replace(tag=label, scheme=Scheme.of(columns[label]))
    if is_unbroken and word + 1 < width and most(map(str.isdecimal, columns[word + 1])):
        return layout  # words and their counts, which the check will refuse
    tags = (
        k for k in sorted(others, key=lambda k: k < word) if k != numbered and _are_tags(columns[k])
    )
    return layout._replace(tag=next(tags, None))


def _is_chinese(cell: str) -> bool:
    return bool(has_han(cell)) and not _TAG.fullmatch(cell)


def _repeats_or_labels(words: Sequence[str], cells: Sequence[str]) -> bool:
    """A second Chinese column may hold lemmas, or a few names such as 定中, but no other text."""
    return most(map(str.__eq__, words, cells)) or 4 * len(set(cells)) < len(set(words))


def _numbers_sentences(cells: Sequence[str]) -> bool:
    return most(a == b for a, b in pairwise(cells)) and all(re.search(r"\d", c) for c in cells)


def _are_tags(cells: Sequence[str]) -> bool:
    """Not the labels of names or chunks, nor each word's pinyin or gloss."""
    varied = len(set(cells)) > max(60, len(cells) / 3)
    return most(map(_TAG.fullmatch, cells)) and not (
        varied or most(map(_SPAN_LABEL.fullmatch, cells))
    )


def characters(sample: Sample) -> Parser:
    layout = find_layout(sample)
    if not layout or not (layout.scheme or layout.placed):
        width = len(sample.lines[0].split()) if sample.lines else 2
        layout = Layout(width=max(width, 2), tag=-1, scheme=Scheme.of(sample.tokens))
    return partial(_parse, layout=layout)


def words(sample: Sample) -> Parser:
    layout = find_layout(sample) or Layout()
    return partial(_parse, layout=layout._replace(scheme=None, placed=False))


def _parse(block: Block, layout: Layout) -> Iterator[Sentence]:
    if layout.delimiter in ",;":
        block = block._replace(text=_CSV_BREAK.sub("", block.text))
    column = layout.sentence
    for lines in _paragraphs(block):
        rows = _rows(block, lines, layout)
        for _, sentence in groupby(rows, lambda row: column is not None and row[1][column]):
            yield _sentence(block, list(sentence), layout)


def _rows(block: Block, lines: list[tuple[int, str]], layout: Layout) -> Iterator[Row]:
    delimiter, width, at = layout[:3]
    for number, line in lines:
        row = _split(line, delimiter)
        if line.strip() == layout.header or line.startswith("-DOCSTART-"):
            continue
        if line.startswith("#") and (len(row) != width or at or _NOTE.search(line)):
            continue
        if len(row) > width and delimiter != " ":  # the word holds the delimiter
            end = at + len(row) - width + 1
            row[at:end] = [delimiter.join(row[at:end])]
        elif len(row) > width and "\t" in line:
            row = line.strip().split("\t")
        elif len(row) == width - 1 and layout.scheme and line[0].isspace():
            continue  # a space with a label
        if len(row) == width:
            row = ["".join(cell.split()) for cell in row]
        if len(row) != width or not row[at] or (layout.tag is not None and not row[layout.tag]):
            what = "a character and its label" if layout.scheme else "a word and its tag"
            raise block.error(number, f"{line.strip()[:40]!r} is not {what}, like the other lines")
        yield number, row


def _sentence(block: Block, rows: list[Row], layout: Layout) -> Sentence:
    units = [row[layout.word] for _, row in rows]
    tags = None if layout.tag is None else [row[layout.tag] for _, row in rows]
    numbers = [number for number, _ in rows]
    if layout.placed:
        places = [_PLACED.fullmatch(unit) for unit in units]
        if None in places:
            raise block.error(numbers[places.index(None)], "no character and its place in a word")
        labelled = [(place[1], "I" if int(place[2]) else "B") for place in places if place]
        triples = [(number, *pair) for number, pair in zip(numbers, labelled, strict=True)]
        return Scheme(marks_ends=False).join(block, triples)
    if layout.scheme and tags:
        return layout.scheme.join(block, list(zip(numbers, units, tags, strict=True)))
    return Sentence(units, tags, numbers[0])


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    if delimiter != "/" and line.count('"') > 1 and len(line) < csv.field_size_limit():
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
    return [cell.strip() for cell in line.split(delimiter)]


def _paragraphs(block: Block) -> Iterator[list[tuple[int, str]]]:
    for filled, lines in groupby(block.lines(), lambda line: bool(line[1].strip())):
        if filled:
            yield list(lines)
