"""Which format a table has, and its reader."""

import os
from collections.abc import Iterator
from itertools import chain

from segmenter.batch.tables.rows import Column, Rows
from segmenter.errors import InputError
from segmenter.files.compression import without_suffix
from segmenter.files.reading import Block, read_blocks

JSON_LINES, CSV, TSV, EXCEL, PARQUET = "JSON Lines", "CSV", "TSV", "Excel", "Parquet"
BINARY = (EXCEL, PARQUET)
_SUFFIXES = {
    ".jsonl": JSON_LINES,
    ".ndjson": JSON_LINES,
    ".json": JSON_LINES,
    ".csv": CSV,
    ".tsv": TSV,
    ".xlsx": EXCEL,
    ".xlsm": EXCEL,
    ".parquet": PARQUET,
    ".pq": PARQUET,
}


def format_of(name: str) -> str | None:
    return _SUFFIXES.get(os.path.splitext(without_suffix(name))[1].lower())


def read_lines(path: str, encoding: str, size: int) -> Iterator[Block]:
    """For input with no `--field`."""
    if (format := format_of(path)) in BINARY:
        raise InputError(f"{path} is in {format} format; name its column of text with --field")
    return read_blocks(path, encoding, size)


def read_table(
    path: str, column: Column, encoding: str, size: int, whole_rows: bool = False
) -> tuple[str | None, Iterator[Rows]]:
    """The format, and batches of about `size` bytes. Only a writer needs `whole_rows`."""
    format = format_of(path)
    if format in BINARY and without_suffix(path) != path:
        raise InputError(f"{path}: {format} files are compressed already; unpack this one first")
    if format == EXCEL:
        from segmenter.batch.tables import excel

        return format, excel.read(path, column, size)
    if format == PARQUET:
        from segmenter.batch.tables import parquet

        return format, parquet.read(path, column, size, whole_rows)
    blocks = read_blocks(path, encoding, size, keep_line_ends=format != JSON_LINES)
    return read_text_table(blocks, column, format, size)


def read_text_table(
    blocks: Iterator[Block], column: Column, format: str | None, size: int
) -> tuple[str | None, Iterator[Rows]]:
    """Where no name gives the format, the first line does."""
    from segmenter.batch.tables import delimited, json_lines

    first = next(blocks, None)
    if first is None:
        return None, iter(())
    blocks = chain([first], blocks)
    if format is None:
        line = first.text.lstrip().partition("\n")[0]
        format = JSON_LINES if line[:1] in "{[" else TSV if "\t" in line else CSV
    if format == JSON_LINES:
        return format, json_lines.read(blocks, column)
    return format, delimited.read(blocks, column, "\t" if format == TSV else ",", size)
