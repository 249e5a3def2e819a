"""Formats whose lines are records, with the sentence in one field: JSON Lines, CSV and TSV."""

import ast
import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from segmenter.files.corpus_formats import lines
from segmenter.files.corpus_formats.labels import Scheme, are_labelled_characters
from segmenter.files.corpus_formats.sentence import Parser, Sample, Sentence, has_han
from segmenter.files.patterns import HAN, most
from segmenter.files.reading import Block

_JSON = re.compile(r"""\s*(\{\s*["']|\[[\s\[{]*["']).*["'].*[\]}],?\s*$""")
_WORD_KEYS = ("words", "word", "tokens", "token", "segments", "seg", "cws", "tok", "form", "text")
_TAG_KEYS = ("upos", "pos", "pos_tags", "postags", "tags", "tag", "flag", "xpos", "labels", "label")
_TITLE_ROWS = 5
_SPACED = re.compile(rf"[{HAN}]\S*[ \u3000]+\S*[{HAN}]")


def is_json(sample: Sample) -> bool:
    return sample.text.lstrip()[:1] in "{[" and most(map(_JSON.match, sample.lines))


def json_lines(sample: Sample) -> Parser:
    labels = re.findall(r"""["'](\w)(?:-\w+)?["']""", sample.text, re.ASCII)
    return partial(_parse_json, scheme=Scheme.of(labels))


def _parse_json(block: Block, scheme: Scheme) -> Iterator[Sentence]:
    for number, line in block.lines():
        if not line.strip():
            continue
        try:
            is_python = re.match(r"[\s\[{(]*'", line)  # a list, as `print` writes it
            record = ast.literal_eval(line.strip()) if is_python else json.loads(line)
            tokens, tags = _tokens(record)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            problem = "is not a JSON list of words, or an object that has one under `words`"
            raise block.error(number, f"{line[:40]!r} {problem}") from None
        if isinstance(tokens, str):
            yield from _parse_text(block, number, tokens)
            continue
        pairs = [
            (word, tag)
            for token, tag in zip(tokens, tags, strict=True)
            if (word := "".join(token.replace("\ufeff", "").split()))
        ]
        if not pairs:
            continue
        words, tags = map(list, zip(*pairs, strict=True))
        if not all(isinstance(tag, str) and tag.split() == [tag] for tag in tags):
            yield Sentence(words, None, number)
        elif are_labelled_characters(words, tags):
            yield scheme.join(block, [(number, word, tag) for word, tag in pairs])
        else:
            is_entities = "O" in tags or most("-" in tag for tag in tags)
            yield Sentence(words, None if is_entities else tags, number)


def _tokens(record: Any) -> tuple[list[str] | str, list[Any]]:
    """A record's words and their tags, or its text with spaces between the words."""
    tags = None
    if isinstance(record, dict):
        values = [record[key] for key in _WORD_KEYS if key in record]
        values += [value for value in record.values() if has_han(str(value))]
        lists = [value for value in values if isinstance(value, list)]
        texts = [value for value in values if isinstance(value, str)]
        texts.sort(key=lambda text: -len(_SPACED.findall(text)))
        if texts and (not lists or (_SPACED.search(texts[0]) and not _is_named(record, lists[0]))):
            return texts[0], []
        if not lists:
            raise ValueError
        tags = next((record[k] for k in _TAG_KEYS if isinstance(record.get(k), list)), None)
        whole, record = ("" if _is_named(record, lists[0]) else "".join(texts[:1])), lists[0]
        if len("".join(whole.split())) > sum(len(str(token)) for token in record):
            raise ValueError  # its keywords or its entities, and not its words
    if not isinstance(record, list):
        raise ValueError
    pairs = list(map(_word_and_tag, record))
    if tags is None or len(tags) != len(pairs):
        tags = [tag for _, tag in pairs]
    return [word for word, _ in pairs], tags


def _is_named(record: dict[str, Any], value: list[Any]) -> bool:
    return any(record.get(key) is value for key in _WORD_KEYS)


def _word_and_tag(token: Any) -> tuple[str, Any]:
    word, tag = token, None
    if isinstance(token, dict):
        word = next((token[key] for key in _WORD_KEYS if key in token), None)
        tag = next((token[key] for key in _TAG_KEYS if key in token), None)
    elif isinstance(token, (list, tuple)):
        word, tag = token
        if has_han(str(tag)):  # a sentence of two words
            raise ValueError
    if not isinstance(word, str):
        raise ValueError
    return word, tag


def _parse_text(block: Block, number: int, text: str) -> Iterator[Sentence]:
    inner = Block(" ".join(text.replace("\ufeff", "").split()) + "\n", block.source, number)
    is_tagged = inner.text.count("/") >= inner.text.count(" ") + 1 and not has_han(text[-1:])
    return lines.parse_tagged(inner) if is_tagged else lines.parse_words(inner)


def find_column(sample: Sample) -> tuple[str, int] | None:
    """The delimiter, and the one column that has spaces between Chinese words."""
    for delimiter in "\t,;":
        if not sample.lines or 2 * sample.text.count(delimiter) < len(sample.lines):
            continue
        if delimiter != "\t" and most(f" {delimiter} " in line for line in sample.lines):
            continue
        rows = [_cells(line, delimiter) for line in sample.lines[:200]]
        width, count = Counter(map(len, rows)).most_common(1)[0]
        if width < 2 or count < 0.9 * (len(rows) - 1):
            continue
        rows = [row for row in rows if len(row) == width]
        spaced = [sum(bool(_SPACED.search(row[k])) for row in rows) for k in range(width)]
        best = max(spaced)
        if 2 * best >= len(rows) and 10 * (sum(spaced) - best) < best:
            return delimiter, spaced.index(best)
    return None


def table(sample: Sample) -> Parser:
    delimiter, column = find_column(sample) or (",", -1)
    return partial(_parse_table, delimiter=delimiter, column=column)


def _parse_table(block: Block, delimiter: str, column: int) -> Iterator[Sentence]:
    for number, line in block.lines():
        row = _cells(line, delimiter)
        if not any(map(str.strip, row)) or (number <= _TITLE_ROWS and not has_han(line)):
            continue
        if column >= len(row):
            raise block.error(number, f"{line[:40]!r} has no column {column + 1}, as the others do")
        is_header = number == 1 and len(row[column].split()) == 1
        if not is_header:
            yield from _parse_text(block, number, row[column])


def _cells(line: str, delimiter: str) -> list[str]:
    quoted = delimiter != "\t" or (line.rstrip().endswith('"') and not line.rstrip().endswith(' "'))
    if quoted and '"' in line and len(line) < csv.field_size_limit():
        return next(csv.reader([line], delimiter=delimiter))
    return line.split(delimiter)
