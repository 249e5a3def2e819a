"""Inverse document frequencies: how much it says about a text that it holds a word."""

import os
import re
from collections.abc import Mapping
from functools import cache
from math import inf, log

from segmenter.analysis.tallying.tally import look_up_table
from segmenter.batch.documents import read_documents
from segmenter.batch.tables.choosing import JSON_LINES, PARQUET, TSV, format_of
from segmenter.errors import InputError
from segmenter.files.patterns import most
from segmenter.files.reading import FilePath, read_blocks

SHIPPED = os.path.join(os.path.dirname(__file__), "idf.txt")
_NUMBER = re.compile(r"[\d.,]+([eE][+-]?\d+)?")
_HIGHEST_LIKELY = 30  # the IDF of one document in ten million million


class Idf:
    """Words match in any script, width and case. An unlisted one is as `rare` as the rarest."""

    def __init__(self, figures: Mapping[str, float]) -> None:
        if not figures or not all(0 <= figure < inf for figure in figures.values()):
            raise InputError("an IDF table needs at least one word, and no negative figure")
        self.table = look_up_table(figures.items())
        self.rare = float(max(figures.values()))


IdfSource = Idf | FilePath | Mapping[str, float] | None


def as_idf(source: IdfSource) -> Idf:
    if source is None:
        return _shipped()
    if isinstance(source, Idf):
        return source
    return Idf(source if isinstance(source, Mapping) else read_idf(source))


@cache
def _shipped() -> Idf:
    return Idf(read_idf(SHIPPED))


def idf_from(documents: Mapping[str, float]) -> dict[str, float]:
    """From how many documents hold each word. The commonest is taken to be in them all."""
    commonest = max(documents.values(), default=0)
    return {word: log(1 + commonest / count) for word, count in documents.items() if count > 0}


def read_idf(path: FilePath, encoding: str = "utf-8") -> dict[str, float]:
    """Lines of `word idf`, as jieba has them, or the words, counts and documents of `seg count`."""
    name = os.fspath(path)
    if format_of(name) in (JSON_LINES, PARQUET):
        raise InputError(f"{name}: IDF figures are read from plain text, CSV or XLSX")
    counted = format_of(name) not in (None, TSV)
    fields = 1  # after the word
    if counted:
        words, counts = (_column(name, field, encoding) for field in ("word", "documents"))
        rows = [[word, count] for word, count in zip(words, counts, strict=True)]
    else:
        blocks = read_blocks(path, encoding, option="--words-encoding")
        rows = [line.split() for block in blocks for _, line in block.lines()]
        counted = most(len(row) > 2 and _NUMBER.fullmatch(row[-2]) for row in rows if row)
        fields += counted
    figures = {}
    for number, row in enumerate(rows, 1):
        if any(row) and row != ["word", "count", "documents"]:
            figures[" ".join(row[:-fields]).strip()] = _figure(row, fields, name, number)
    if not figures:
        raise InputError(f"{name} has no words")
    if counted:
        return idf_from(figures)
    if max(figures.values()) > _HIGHEST_LIKELY and not any("." in row[-1] for row in rows if row):
        raise InputError(
            f"{name} seems to hold counts, not IDF figures; "
            "give all three columns that `seg count` writes, or figures with a decimal point"
        )
    return figures


def _column(path: str, field: str, encoding: str) -> list[str]:
    return [text for batch in read_documents(path, field, encoding) for text in batch.texts]


def _figure(row: list[str], fields: int, source: str, line: int) -> float:
    try:
        if len(row) > fields and 0 <= (figure := float(row[-1])) < inf:
            return figure
    except ValueError:
        pass
    raise InputError(
        f"{source}, line {line}: expected a word and its IDF, or a word, its count and its "
        f"documents, not {' '.join(row)[:60]!r}"
    )
