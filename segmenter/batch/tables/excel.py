"""A column of an Excel workbook, in each sheet whose header names it."""

import os
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from shutil import copyfileobj
from typing import IO, Any, NamedTuple

from segmenter.batch.tables.rows import HEADER_ROWS, Column, Results, extent, needs_extra
from segmenter.errors import InputError

CELL_CHARACTERS = 32_767


class Sheet(NamedTuple):
    """Rows and columns count from 1."""

    path: str
    title: str
    part: str  # its name in the workbook's archive
    column: int
    target: int  # where the results go
    new_header: tuple[tuple[int, str], ...]


class SheetRows(NamedTuple):
    sheet: Sheet
    rows: list[int]
    texts: list[str]
    size: int

    def rewritten(self, results: Results) -> tuple[Sheet, dict[int, str]]:
        cells = zip(self.rows, self.texts, results.strings(self.texts), strict=True)
        filled = {row: result for row, text, result in cells if text}
        for row, result in filled.items():
            if len(result) > CELL_CHARACTERS // 2 and _utf16_length(result) > CELL_CHARACTERS:
                raise InputError(
                    f"{self.sheet.path}, sheet {self.sheet.title!r}, row {row}: the result is "
                    f"longer than a cell's {CELL_CHARACTERS:,} characters; write to a .txt file"
                )
        return self.sheet, filled


def read(path: str, column: Column, size: int) -> Iterator[SheetRows]:
    sheets = _read_sheets(path, column)
    share = os.path.getsize(path) / max(sum(len(cells) for _, cells in sheets), 1)
    for sheet, cells in sheets:
        step = max(size * len(cells) // (3 * sum(map(len, cells.values())) + 1), 1)
        numbers = list(cells)
        for start in range(0, max(len(numbers), 1), step):
            rows = numbers[start : start + step]
            yield SheetRows(sheet, rows, [cells[row] for row in rows], int(share * len(rows)))


def _read_sheets(path: str, column: Column) -> list[tuple[Sheet, dict[int, str]]]:
    try:
        import openpyxl
    except ImportError:
        raise needs_extra(path, "openpyxl", "excel") from None
    found, others = [], []
    with open(path, "rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of what openpyxl would lose, were it to save the file
        try:
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                for worksheet in book.worksheets:
                    rows = _rows(worksheet)
                    top = list(islice(rows, HEADER_ROWS))
                    at = column.header_in(top)
                    if at is None:
                        others.append(f"sheet {worksheet.title!r} has {column.others(top)}")
                    else:
                        found.append(_column(path, worksheet, chain(top[at:], rows), at, column))
        except (InputError, MemoryError):
            raise
        except Exception as error:  # openpyxl lets its parsers' own errors through
            raise InputError(
                f"{path} is damaged, has a password, or is not an .xlsx workbook ({error})"
            ) from None
    if not found:
        raise InputError(f"{path} has no column {column.field!r}; {'; '.join(others)}")
    return found


def _rows(worksheet: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    worksheet.reset_dimensions()  # many programs state them wrongly
    for row in worksheet.iter_rows(values_only=True):
        yield ["" if value is None else unescape(str(value)) for value in row]


def _column(
    path: str, worksheet: Any, rows: Iterator[list[str]], above: int, column: Column
) -> tuple[Sheet, dict[int, str]]:
    header = next(rows)
    place = column.place_in(header, f"{path}, sheet {worksheet.title!r}")
    cells, used = {}, extent(header)
    for number, row in enumerate(rows, above + 2):
        if any(row):
            cells[number] = row[place] if place < len(row) else ""
            used = max(used, extent(row))
    target, new_header = (place, ()) if column.into is None else (used, ((above + 1, column.into),))
    part = worksheet._worksheet_path
    return Sheet(path, worksheet.title, part, place + 1, target + 1, new_header), cells


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def write(parts: Iterable[tuple[Sheet, dict[int, str]]], output: IO[bytes]) -> None:
    """Copy the workbook, changing only those cells. A library that loads and saves it would drop
    the values of formulas, drawings, and the digits of a number after the sixteenth."""
    from segmenter.batch.tables.sheet_xml import with_cells

    changes: dict[str, tuple[Sheet, dict[int, str]]] = {}
    for sheet, cells in parts:
        changes.setdefault(sheet.part, (sheet, dict(sheet.new_header)))[1].update(cells)
    path = sheet.path
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(output, "w") as new:
        for member in old.infolist():
            copy = zipfile.ZipInfo(member.filename, member.date_time)
            copy.compress_type, copy.file_size = zipfile.ZIP_DEFLATED, member.file_size
            try:
                if member.filename in changes:
                    sheet, cells = changes[member.filename]
                    xml = with_cells(old.read(member), sheet.column, sheet.target, cells)
                    new.writestr(copy, xml)
                else:
                    with old.open(member) as content, new.open(copy, "w") as same:
                        copyfileobj(content, same)
            except zipfile.BadZipFile as error:
                raise InputError(f"{path} is damaged ({error})") from None
            except InputError as error:
                raise InputError(f"{path}, sheet {sheet.title!r}, {error}") from None
