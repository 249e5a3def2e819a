"""Write a list of results in the format that the output's name asks for."""

import json
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import IO, Any

from segmenter.batch.tables.choosing import BINARY, CSV, EXCEL, JSON_LINES, PARQUET, TSV, format_of
from segmenter.batch.tables.rows import needs_extra
from segmenter.errors import InputError
from segmenter.files.compression import without_suffix
from segmenter.files.writing import open_output

Row = Sequence[str | float]

SHEET_ROWS = 1 << 20
_LIBRARIES = {EXCEL: ("openpyxl", "excel"), PARQUET: ("pyarrow", "arrow")}


def check_report(output: str) -> None:
    """Before any work."""
    format = format_of(output) or ""
    if format in BINARY and without_suffix(output) != output:
        raise InputError(f"{output}: {format} files are compressed already")
    if format in BINARY and not find_spec(_LIBRARIES[format][0]):
        raise needs_extra(output, *_LIBRARIES[format])


def write_report(output: str, header: Sequence[str], rows: Sequence[Row]) -> None:
    """Plain text and TSV have no header, so that they go into `-u`, `sort` and the like."""
    from segmenter.batch.tables.delimited import as_cell

    def joined(row: Row, delimiter: str) -> str:
        return delimiter.join(as_cell(str(cell), delimiter) for cell in row)

    format = format_of(output)
    if format in BINARY:
        rows = [[_as_unicode(c) if isinstance(c, str) else c for c in row] for row in rows]
    with open_output(output) as file:
        if format == EXCEL:
            _write_sheet(file, [header, *rows])
        elif format == PARQUET:
            _write_parquet(file, header, rows)
        elif format == JSON_LINES:
            records = (dict(zip(header, row, strict=True)) for row in rows)
            _write_lines(file, (json.dumps(record, ensure_ascii=False) for record in records))
        elif format == CSV:  # Excel takes a file without the mark for the local encoding
            _write_lines(file, ["\ufeff" + ",".join(header), *(joined(row, ",") for row in rows)])
        elif format == TSV:
            _write_lines(file, (joined(row, "\t") for row in rows))
        else:
            _write_lines(file, ("\t".join(map(str, row)).rstrip("\t") for row in rows))


def _as_unicode(text: str) -> str:
    """Half a surrogate pair can come from JSON, or from a file's name."""
    return text.encode(errors="backslashreplace").decode()


def _write_lines(file: IO[bytes], lines: Iterable[str]) -> None:
    file.writelines(f"{line}\n".encode(errors="backslashreplace") for line in lines)


def _write_sheet(file: IO[bytes], rows: list[Row]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.utils.escape import escape

    if len(rows) > SHEET_ROWS:
        raise InputError(f"a sheet holds {SHEET_ROWS:,} rows at most; use --top, or write CSV")
    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def text(value: str) -> Any:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(lambda m: escape(m[0]), value))
        cell.data_type = "s"  # never a formula
        return cell

    for row in rows:
        sheet.append([text(cell) if isinstance(cell, str) else cell for cell in row])
    book.save(file)


def _write_parquet(file: IO[bytes], header: Sequence[str], rows: Sequence[Row]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    columns = {name: [row[place] for row in rows] for place, name in enumerate(header)}
    pq.write_table(pa.table(columns), file)
