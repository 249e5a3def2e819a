"""What the formats share: the column asked for, its header, and a batch of its rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from segmenter.errors import InputError

HEADER_ROWS = 50  # how far down a header is looked for
_LISTED_NAMES = 40


class Results(Protocol):
    """What texts become, in each form that a table may hold."""

    @property
    def as_lists(self) -> bool:
        """Whether a table that can hold lists gets `lists`, and not `strings`."""

    def strings(self, texts: list[str]) -> Iterable[str]: ...

    def json(self, texts: list[str]) -> Iterator[Iterable[bytes]]: ...

    def lists(self, arrow_array: Any) -> Any: ...


class Rows(Protocol):
    """It pickles, so that a cluster's workers can have it."""

    @property
    def size(self) -> int:
        """How many of the file's bytes it took, for progress."""

    @property
    def texts(self) -> list[str]:
        """The column's cells. An empty one is the empty string."""

    def rewritten(self, results: Results) -> Any:
        """What the format's writer takes: for a text format, pieces of bytes."""


class Column(NamedTuple):
    """The result replaces `field`, or is added as a last column named `into`."""

    field: str
    into: str | None = None

    def place_in(self, header: Sequence[str], source: str) -> int:
        names = [name.strip() for name in header]
        count = names.count(self.field.strip())
        if count == 0:
            raise self.missing(source, [header])
        if count > 1:
            raise InputError(f"{source}: {count} columns are named {self.field!r}; rename one")
        if self.into is not None and self.into.strip() in names:
            raise InputError(f"{source} already has a column {self.into!r}; choose another --into")
        return names.index(self.field.strip())

    def header_in(self, rows: Sequence[Sequence[str]]) -> int | None:
        """The first row that names the field and is wider than any title or note above it."""
        above, alone = 0, None
        for number, row in enumerate(rows):
            if self.field.strip() in map(str.strip, row):
                if width(row) > max(above, 1):
                    return number
                if alone is None and above <= 1:  # a title too, if a wider row names the field
                    alone = number
            above = max(above, width(row))
        return alone

    def missing(self, source: str, rows: Sequence[Sequence[str]]) -> InputError:
        return InputError(f"{source} has no column {self.field!r}; it has {self.others(rows)}")

    def others(self, rows: Sequence[Sequence[str]]) -> str:
        """The names in the likely header, for a message."""
        usual = usual_extent(rows)
        names = listed(next((row for row in rows if extent(row) >= usual), ()))
        for number, row in enumerate(rows, 1):
            if self.field.strip() in map(str.strip, row):
                return f"{names} (if row {number} is the header, delete the wide rows above it)"
        return names


def width(row: Sequence[str]) -> int:
    """How many cells are filled."""
    return sum(bool(cell.strip()) for cell in row)


def extent(row: Sequence[str]) -> int:
    """How many cells there are up to the last that is filled."""
    return next((count for count in range(len(row), 0, -1) if row[count - 1]), 0)


def usual_extent(rows: Sequence[Sequence[str]]) -> int:
    extents = sorted(filter(None, map(extent, rows)))
    return extents[len(extents) // 2] if extents else 0


def listed(names: Iterable[str]) -> str:
    shown = [repr(name[:60]) for name in names if name.strip()]
    return ", ".join(shown[:_LISTED_NAMES]) + ", …" * (len(shown) > _LISTED_NAMES) or "none"


def needs_extra(source: str, library: str, extra: str) -> InputError:
    return InputError(f'{source} needs {library}: pip install "zh-segmenter[{extra}]"')
