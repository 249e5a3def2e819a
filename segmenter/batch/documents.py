"""The documents of any input, in batches: its lines, or the cells of one column."""

from collections.abc import Iterator
from typing import NamedTuple

from segmenter.batch.tables.choosing import read_lines, read_table
from segmenter.batch.tables.rows import Column
from segmenter.files.reading import BLOCK_BYTES


class Documents(NamedTuple):
    texts: list[str]  # an empty cell is the empty string
    source: str
    size: int = 0  # how many of the file's bytes they took, for progress


def read_documents(
    path: str, field: str | None = None, encoding: str = "utf-8", size: int = BLOCK_BYTES
) -> Iterator[Documents]:
    if field is None:
        for block in read_lines(path, encoding, size):
            yield Documents([line for _, line in block.lines()], path, block.size)
    else:
        for rows in read_table(path, Column(field), encoding, size)[1]:
            yield Documents(rows.texts, path, rows.size)
