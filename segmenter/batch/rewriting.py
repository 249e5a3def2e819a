"""What goes into one output: each input's batches, checked to fit it, and then their results."""

import sys
from collections.abc import Iterable, Iterator
from typing import IO, Any

from segmenter.batch.tables.choosing import (
    BINARY,
    CSV,
    EXCEL,
    PARQUET,
    TSV,
    format_of,
    read_lines,
    read_table,
    read_text_table,
)
from segmenter.batch.tables.rows import Column, Rows
from segmenter.errors import InputError
from segmenter.files.compression import without_suffix
from segmenter.files.reading import BLOCK_BYTES, STANDARD_STREAM, Block
from segmenter.files.writing import identity

Batch = Block | Rows


class Rewriter:
    """Reads the inputs of one output, which continue each other as if they were one file."""

    def __init__(self, destination: str, column: Column | None, size: int = BLOCK_BYTES) -> None:
        self._destination, self._column, self._size = destination, column, size
        self._wanted = format_of(destination)
        self._format: str | None = None  # of the first table
        self._names: list[str] | None = None  # in the first header
        self._lines = 0

    def read(self, source: str, encoding: str) -> Iterator[Batch]:
        if self._wanted in BINARY and without_suffix(self._destination) != self._destination:
            raise InputError(f"{self._destination}: {self._wanted} files are compressed already")
        if self._column is None:
            return self._numbered(source, read_lines(source, encoding, self._size))
        whole_rows = self._wanted in BINARY
        return self._fitted(
            source, *read_table(source, self._column, encoding, self._size, whole_rows)
        )

    def read_block(self, block: Block) -> Iterator[Batch]:
        if self._column is None:
            return self._numbered(block.source, [block])
        table = read_text_table(iter([block]), self._column, None, self._size)
        return self._fitted(block.source, *table)

    def _numbered(self, source: str, blocks: Iterable[Block]) -> Iterator[Block]:
        """Lines are numbered on from the input before, so that no two sentences share an id."""
        if self._wanted in BINARY:
            raise self._misfit(source, "plain text")
        for block in blocks:
            yield block._replace(line=self._lines + 1)
            self._lines += block.text.count("\n")

    def _fitted(self, source: str, format: str | None, batches: Iterator[Rows]) -> Iterator[Batch]:
        assert self._column is not None
        if format is None and self._wanted not in BINARY:
            return iter(())
        if self._wanted not in (None, format):
            raise self._misfit(source, format or "empty")
        if self._format not in (None, format) or self._format == self._wanted == EXCEL:
            raise self._cannot_join(source)
        self._format = format
        if format in BINARY and self._wanted is None:
            if self._column.into is not None:
                raise InputError(f"--into needs a table to add to: give -o a name like {source}'s")
            return self._numbered(source, (_as_lines(rows, source) for rows in batches))
        return self._with_one_header(source, batches) if format in (CSV, TSV) else batches

    def _with_one_header(self, source: str, tables: Iterator[Any]) -> Iterator[Rows]:
        first = next(tables)
        names = [first.delimiter, *map(str.strip, first.names)]
        if self._names is None:
            self._names = names
            # Excel takes a file without the mark for the local encoding. A pipe is spared it.
            to_file = self._destination != STANDARD_STREAM or identity(STANDARD_STREAM, sys.stdout)
            first.heading = "\ufeff" * bool(to_file) + first.heading
        elif names == self._names:
            first.heading = ""
        else:
            raise self._cannot_join(source)
        yield first
        yield from tables

    def _misfit(self, source: str, format: str) -> InputError:
        name = "standard input" if source == STANDARD_STREAM else source
        return InputError(
            f"the output keeps the input's format: {name} is {format}, "
            f"but the name {self._destination} says {self._wanted}"
        )

    def _cannot_join(self, source: str) -> InputError:
        return InputError(
            f"{source} cannot continue the table before it; give a folder as the output"
        )


def _as_lines(rows: Rows, source: str) -> Block:
    text = "".join([" ".join(text.splitlines()) + "\n" for text in rows.texts])
    return Block(text, source, 1, rows.size)


def write(results: Iterable[Any], destination: str, output: IO[bytes]) -> None:
    """A result for a text format is its pieces of bytes."""
    format = format_of(destination)
    if format == EXCEL:
        from segmenter.batch.tables import excel

        excel.write(results, output)
    elif format == PARQUET:
        from segmenter.batch.tables import parquet

        parquet.write(results, output)
    else:
        for result in results:
            output.writelines([result] if isinstance(result, bytes) else result)
            if destination == STANDARD_STREAM:
                output.flush()
