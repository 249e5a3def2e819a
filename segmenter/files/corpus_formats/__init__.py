"""The corpus formats, and which of them a file has. `files.corpus` reads with them."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from segmenter.files.corpus_formats import lines, records, rows
from segmenter.files.corpus_formats.sentence import Parser, Sample, Sentence

__all__ = ["FORMATS", "Parser", "Sample", "Sentence", "recognise"]


class Format(NamedTuple):
    description: str
    parser_for: Callable[[Sample], Parser]
    has_paragraphs: bool = False  # a sentence takes many lines, and a blank one ends it


def _always(parser: Parser) -> Callable[[Sample], Parser]:
    return lambda _: parser


FORMATS = {
    "words": Format("space-separated words", _always(lines.parse_words)),
    "separated": Format("words between slashes, bars or commas", lines.separated),
    "tagged": Format("word/tag", _always(lines.parse_tagged)),
    "pd": Format("word/tag in People's Daily's original form", _always(lines.parse_tagged)),
    "underscore": Format("word_tag", _always(partial(lines.parse_marked, mark="_"))),
    "hash": Format("word#tag", _always(partial(lines.parse_marked, mark="#"))),
    "brackets": Format("word(tag)", _always(lines.parse_bracketed)),
    "labelled": Format("character/label", lines.labelled),
    "jsonl": Format("JSON Lines", records.json_lines),
    "table": Format("a table with a column of segmented text", records.table),
    "columns": Format("a character and its label on each line", rows.characters, True),
    "vertical": Format("a word on each line", rows.words, True),
    "conllu": Format("CoNLL-U", _always(rows.parse_conllu), True),
}

_ANY_NOTATION = re.compile(r"[!-~／｜\t]|[词詞]$", re.MULTILINE)


def recognise(sample: Sample, one_line: bool = False) -> str:
    """The format that most of the first lines have. The odd ones are then reported as errors."""
    if len(sample.tokens) > len(sample.lines) and not _ANY_NOTATION.search(sample.text):
        return "words"
    if not one_line and rows.is_conllu(sample):
        return "conllu"
    if records.is_json(sample):
        return "jsonl"
    if not one_line and records.find_column(sample):
        return "table"
    tagged = lines.recognise(sample)
    one_a_line = len(sample.tokens) == len(sample.lines) > 1
    if not one_line and (not tagged or one_a_line) and (layout := rows.find_layout(sample)):
        return "columns" if layout.scheme or layout.placed else "vertical"
    return tagged or ("separated" if lines.separator(sample) else "words")
