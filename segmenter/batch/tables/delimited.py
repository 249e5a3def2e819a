"""A column of CSV or TSV. The result is spliced into each row's own text, which keeps the rest."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from segmenter.batch.tables.rows import HEADER_ROWS, Column, Results, usual_extent, width
from segmenter.errors import InputError
from segmenter.files.reading import Block
from segmenter.limits import TEXT_CHARACTERS

DELIMITERS = ",\t;|"


class _Row(NamedTuple):
    line: int
    raw: str  # as in the file, with its line end
    cells: list[str]
    quoting: bool = True


@dataclass
class DelimitedRows:
    """Rows with a gap for each text's result: `around` is one longer than `texts`."""

    heading: str  # the header and any title above it; only a file's first batch has it
    names: list[str]
    delimiter: str
    empty: str  # how an empty result is written
    texts: list[str] = field(default_factory=list)
    around: list[str] = field(default_factory=lambda: [""])
    size: int = 0

    def rewritten(self, results: Results) -> list[bytes]:
        strings = results.strings(self.texts)
        cells = (as_cell(result, self.delimiter) or self.empty for result in strings)
        rest = chain.from_iterable(zip(cells, self.around[1:], strict=True))
        return ["".join([self.heading, self.around[0], *rest]).encode()]


def read(
    blocks: Iterator[Block], column: Column, delimiter: str, size: int
) -> Iterator[DelimitedRows]:
    """`delimiter` is the likely one. Another is taken if it gives a wider header."""
    first = next(blocks)
    while first.text.count("\n") < HEADER_ROWS and first.paused and (more := next(blocks, None)):
        first = more._replace(text=first.text + more.text, size=first.size + more.size)
    source, taken = first.source, 0

    def lines() -> Iterator[str]:
        nonlocal taken
        for block in chain([first], blocks):
            taken += block.size
            yield from io.StringIO(block.text, newline="")

    delimiter, header_at = _find_header(first, column, delimiter)
    rows = _parse(lines(), delimiter, source)
    *titles, header = islice(rows, header_at + 1)
    place, count = column.place_in(header.cells, source), len(header.cells)
    # Excel ignores the byte order mark of a file that has a `sep=` line.
    heading = "".join(row.raw for row in titles if not row.raw.startswith("sep="))
    if column.into is None:
        heading += header.raw
    else:
        heading += as_cell(column.into, delimiter).join(_after(header, count, delimiter))
    # Readers skip a blank line, so a row whose only cell is empty needs quotes.
    empty = '""' if count == 1 and column.into is None else ""
    table, characters = DelimitedRows(heading, header.cells, delimiter, empty), 0
    for row in rows:
        if len(row.cells) > count and width(row.cells[count:]):
            raise first.error(
                row.line,
                f"{len(row.cells)} cells, but the header has {count}; "
                f"a text that holds {delimiter!r} must be in quotes",
            )
        if not "".join(row.cells).strip():
            # Strict readers refuse a table in which this row has fewer cells than the others.
            grows = column.into is not None and len(row.cells) == count
            table.around[-1] += "".join(_after(row, count, delimiter)) if grows else row.raw
            continue
        if column.into is None and place < len(row.cells):
            before, after = _around(row, place)
        else:
            before, after = _after(row, place if column.into is None else count, delimiter)
        table.texts.append(row.cells[place] if place < len(row.cells) else "")
        table.around[-1] += before
        table.around.append(after)
        characters += len(row.raw)
        if characters >= size // 2:
            table.size, taken = taken, 0
            yield table
            table, characters = DelimitedRows("", header.cells, delimiter, empty), 0
    table.size = taken
    yield table


def _find_header(first: Block, column: Column, likely: str) -> tuple[str, int]:
    found: list[tuple[int, str, int]] = []
    tried: list[list[list[str]]] = []
    for delimiter in dict.fromkeys(likely + DELIMITERS):
        rows: list[list[str]] = []
        with suppress(csv.Error):
            lines = io.StringIO(first.text, newline="")
            rows += islice(csv.reader(lines, delimiter=delimiter), HEADER_ROWS)
        if (at := column.header_in(rows)) is not None:
            found.append((len(rows[at]), delimiter, at))
        tried.append(rows)
    if not found:
        raise column.missing(first.source, max(tried, key=usual_extent))
    return max(found, key=lambda header: header[0])[1:]


def _parse(lines: Iterator[str], delimiter: str, source: str) -> Iterator[_Row]:
    csv.field_size_limit(TEXT_CHARACTERS)
    again: deque[str] = deque()
    taken: list[str] = []

    def next_line() -> str:
        taken.append(again.popleft() if again else next(lines, ""))
        return taken[-1]

    line = 1
    while True:
        try:
            for cells in csv.reader(iter(next_line, ""), delimiter=delimiter, strict=True):
                yield _Row(line, "".join(taken), cells)
                line += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            if delimiter != "\t":
                raise InputError(
                    f"{source}, line {line}: a quote is not closed, "
                    f"or one inside a quoted cell is not doubled ({error})"
                ) from None
        # Much TSV has no quoting: a quote there is a character like any other.
        yield _Row(line, taken[0], taken[0].rstrip("\r\n").split("\t"), quoting=False)
        again.extendleft(reversed([later for later in taken[1:] if later]))
        line += 1
        taken.clear()


def _around(row: _Row, place: int) -> tuple[str, str]:
    """The row's text before and after one cell."""
    start, end = 0, -1
    for cell in row.cells[: place + 1]:
        start = end + 1
        quoted = row.quoting and row.raw.startswith('"', start)
        end = start + len(cell) + (cell.count('"') + 2 if quoted else 0)
    return row.raw[:start], row.raw[end:]


def _after(row: _Row, count: int, delimiter: str) -> tuple[str, str]:
    """The row's text before and after a new cell that follows `count` others."""
    end = row.raw[len(row.raw.rstrip("\r\n")) :]
    if len(row.cells) > count:
        end = _around(row, count - 1)[1]
    return row.raw[: len(row.raw) - len(end)] + delimiter * max(count + 1 - len(row.cells), 1), end


def as_cell(text: str, delimiter: str) -> str:
    if text.startswith(("=", "+", "-", "@")):  # or a spreadsheet would take it for a formula
        text = " " + text
    if delimiter in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
