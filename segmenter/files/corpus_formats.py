"""Recognise and parse each corpus format."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from segmenter.files.reading import Block
from segmenter.text.labels import LabelSet, label_words


class Sentence(NamedTuple):
    words: list[str]
    tags: list[str] | None = None
    line: int = 0

    def labels(self, labels: LabelSet = "bmes") -> str:
        """A label for each character. `tags` are the labels of the words."""
        return label_words(self.words, labels)


class Format(NamedTuple):
    description: str
    parse: Callable[[Block], Iterator[Sentence]]
    has_paragraphs: bool = False  # a sentence takes many lines, and a blank one ends it


_LINE_ID = re.compile(r"^\s*?\d{8}-\d\d-\d{3}-\d{3}(?:/m)?(?!\S)")
_PINYIN = re.compile(r"(?<=\S)\{[A-Za-z0-9]+\}(?=/)")
_COMPOUND_START = re.compile(r"(?<!\S)\[+(?=[^\s/])")
_COMPOUND_END = re.compile(r"(/[A-Za-z0-9]+)\][A-Za-z\]]*(?:/[a-z]+)?(?!\S)")
_CONLLU_ID = re.compile(r"\d+([-.]\d+)?")
_CHARACTER_LABEL = re.compile(r"([BMESIO])(?:[-_](\S+))?", re.IGNORECASE)


def _parse_words(block: Block) -> Iterator[Sentence]:
    for number, line in block.lines():
        if words := line.split():
            yield Sentence(words, None, number)


def _split_tags(block: Block, number: int, line: str, mark: str) -> Iterator[Sentence]:
    if tokens := line.split():
        words, _, tags = zip(*[token.rpartition(mark) for token in tokens], strict=True)
        if not (all(words) and all(tags)):
            token = next(
                t for t, w, tag in zip(tokens, words, tags, strict=True) if not (w and tag)
            )
            raise block.error(number, f"{token[:40]!r} is not of the form word{mark}tag")
        yield Sentence(list(words), list(tags), number)


def _parse_underscored(block: Block) -> Iterator[Sentence]:
    for number, line in block.lines():
        yield from _split_tags(block, number, line, "_")


def _parse_tagged(block: Block) -> Iterator[Sentence]:
    """People's Daily's extra marks are dropped wherever they occur."""
    for number, line in block.lines():
        line = _LINE_ID.sub("", line[:40]) + line[40:]
        if "{" in line:
            line = _PINYIN.sub("", line)
        if "]" in line and _COMPOUND_END.search(line):
            line = _COMPOUND_START.sub("", _COMPOUND_END.sub(r"\1", line))
        yield from _split_tags(block, number, line, "/")


def _paragraphs(block: Block) -> Iterator[list[tuple[int, str]]]:
    lines = []
    for number, line in block.lines():
        if line.strip():
            lines.append((number, line.strip()))
        elif lines:
            yield lines
            lines = []
    if lines:
        yield lines


def _parse_columns(block: Block) -> Iterator[Sentence]:
    for lines in _paragraphs(block):
        words, tags = [], []
        word: list[str] = []
        for number, line in lines:
            fields = line.split()
            found = _CHARACTER_LABEL.fullmatch(fields[-1]) if len(fields) > 1 else None
            label = found[1].upper() if found else "?"
            if not found or label not in "BMES":
                raise block.error(number, f"{line[:40]!r} is not a character and B, M, E or S")
            if label == ("S" if word else "M"):
                raise block.error(number, f"{line[:40]!r} cannot follow the label before it")
            word.append(fields[0])
            if label in "ES":
                words.append("".join(word))
                tags.append(found[2])
                word = []
        if word:
            raise block.error(lines[-1][0], "the sentence ends inside a word, not at an E or S")
        yield Sentence(words, tags if all(tags) else None, lines[0][0])


def _parse_vertical(block: Block) -> Iterator[Sentence]:
    for lines in _paragraphs(block):
        rows = [line.split() for _, line in lines]
        for (number, line), row in zip(lines, rows, strict=True):
            if len(row) != 2:
                raise block.error(number, f"{line[:40]!r} is not a word and its tag")
        yield Sentence([row[0] for row in rows], [row[1] for row in rows], lines[0][0])


def _parse_conllu(block: Block) -> Iterator[Sentence]:
    for lines in _paragraphs(block):
        rows = []
        for number, line in lines:
            if line.startswith("#"):
                continue
            row = line.split("\t") if "\t" in line else line.split()
            if len(row) != 10 or not _CONLLU_ID.fullmatch(row[0].strip()) or not row[1].strip():
                raise block.error(number, f"{line[:40]!r} is not a CoNLL-U word with ten columns")
            if row[0].strip().isdigit():
                rows.append(["".join(field.split()) or "_" for field in row[:5]])
        if rows:
            columns = ([row[column] for row in rows] for column in (3, 4))
            tags = next((tags for tags in columns if "_" not in tags), None)
            yield Sentence([row[1] for row in rows], tags, lines[0][0])


FORMATS = {
    "words": Format("space-separated words", _parse_words),
    "tagged": Format("word/tag", _parse_tagged),
    "pd": Format("word/tag in People's Daily's original form", _parse_tagged),
    "underscore": Format("word_tag", _parse_underscored),
    "columns": Format("B/E or BMES columns", _parse_columns, has_paragraphs=True),
    "vertical": Format("a word and its tag on each line", _parse_vertical, has_paragraphs=True),
    "conllu": Format("CoNLL-U", _parse_conllu, has_paragraphs=True),
}


def recognise(text: str) -> str:
    """The format that most of the first lines have. The odd ones are then reported as errors."""
    lines = [line[:2000] for line in text.split("\n", 2000)[:2000] if line.strip()]
    rows = [line.split() for line in lines if not line.startswith("# ")]
    tokens = [token for row in rows for token in row]

    def most(matches: list[bool]) -> bool:
        return 2 * sum(matches) > len(matches)

    if most([_is_conllu(row) for row in rows]):
        return "conllu"
    if most([len(row) > 1 and len(row[0]) == 1 and _is_label(row[-1]) for row in rows]):
        return "columns"
    if most(["/" in token[1:-1] for token in tokens]):
        marks = (_LINE_ID, _PINYIN, _COMPOUND_END)
        return "pd" if any(mark.search(line) for line in lines for mark in marks) else "tagged"
    if most(["_" in token[1:-1] for token in tokens]):
        return "underscore"
    if most([len(row) == 2 and row[1].isascii() and row[1][0].isalpha() for row in rows]):
        return "vertical"
    return "words"


def _is_conllu(row: list[str]) -> bool:
    return len(row) >= 5 and _CONLLU_ID.fullmatch(row[0]) is not None and "_" in row


def _is_label(field: str) -> bool:
    return _CHARACTER_LABEL.fullmatch(field) is not None
