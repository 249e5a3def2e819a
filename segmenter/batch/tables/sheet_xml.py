"""Put text cells into a worksheet's XML, and leave its other bytes alone."""

import re
from dataclasses import dataclass
from html import escape
from xml.parsers import expat

from openpyxl.utils import column_index_from_string, get_column_letter

from segmenter.errors import InputError

# What XML cannot hold is spelled `_x001B_`, so text that looks like that is escaped too.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SPANS = re.compile(rb' spans="[^"]*"')  # a row's optional hint of which columns it uses
_DIMENSION = re.compile(rb'(dimension ref="\w+:)([A-Z]+)')


@dataclass
class _Cell:
    column: int
    start: int  # in the XML
    style: str = "0"
    has_formula: bool = False


def with_cells(xml: bytes, column: int, target: int, texts: dict[int, str]) -> bytes:
    """Each text goes into its row at `target`, in the style of that row's cell at `column`."""
    parser = expat.ParserCreate()
    letter = get_column_letter(target)
    out = bytearray()
    cells: list[_Cell] = []
    row = row_start = copied = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal row, row_start
        name = name.rpartition(":")[2]
        if name == "row":
            row, row_start = int(float(attributes.get("r", row + 1))), parser.CurrentByteIndex
            cells.clear()
        elif name == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            following = cells[-1].column + 1 if cells else 1
            number = column_index_from_string(letters) if letters else following
            cells.append(_Cell(number, parser.CurrentByteIndex, attributes.get("s", "0")))
        elif name == "f" and cells:
            cells[-1].has_formula = True

    def end(name: str) -> None:
        nonlocal copied
        if name.rpartition(":")[2] != "row" or row not in texts or not cells:
            return
        if any(cell.has_formula for cell in cells if cell.column == target):
            advice = "add a column with --into" if target == column else "give its column a header"
            raise InputError(f"cell {letter}{row}: the result would replace a formula; {advice}")
        style = next((cell.style for cell in cells if cell.column == column), "0")
        row_end = parser.CurrentByteIndex
        before = next((cell.start for cell in cells if cell.column >= target), row_end)
        out.extend(xml[copied:row_start] + _SPANS.sub(b"", xml[row_start : cells[0].start]))
        out.extend(xml[cells[0].start : before])
        out.extend(_text_cell(name.removesuffix("row"), f"{letter}{row}", style, texts[row]))
        copied = next((cell.start for cell in cells if cell.column > target), row_end)

    def widened(dimension: re.Match[bytes]) -> bytes:
        last = max(column_index_from_string(dimension[2].decode()), target)
        return dimension[1] + str(get_column_letter(last)).encode()

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(xml, True)
    out.extend(xml[copied:])
    return _DIMENSION.sub(widened, out, count=1)


def _text_cell(prefix: str, place: str, style: str, text: str) -> bytes:
    """An inline string is text whatever it begins with."""
    text = _UNSAFE.sub(lambda unsafe: f"_x{ord(unsafe[0]):04X}_", escape(text, quote=False))
    return (
        f'<{prefix}c r="{place}" s="{style}" t="inlineStr"><{prefix}is>'
        f'<{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is></{prefix}c>'
    ).encode()
