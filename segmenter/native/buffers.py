"""Flat arrays without numpy, whose import takes longer than loading a model and cutting."""

import mmap
from array import array
from contextlib import suppress
from typing import Any, TypeVar

View = TypeVar("View")

_MAPPED_FROM_BYTES = 1 << 20  # above the output for a block of a file: fresh pages are slow
_HUGE_PAGE = 1 << 21


def zeros(item: str, count: int, dense: bool = False) -> memoryview:
    """A writable array of zeros. A large one takes memory only where it is written, unless it
    is `dense`: then it asks for huge pages, which make random access much cheaper."""
    size = max(count, 1) * array(item).itemsize
    memory: bytearray | mmap.mmap
    if size < _MAPPED_FROM_BYTES:
        memory = bytearray(size)
    elif dense and hasattr(mmap, "MADV_HUGEPAGE") and 2 * size > _HUGE_PAGE:
        memory = mmap.mmap(-1, size + -size % _HUGE_PAGE, access=mmap.ACCESS_COPY)
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    else:
        memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    return memoryview(memory).cast(item)[:count]  # type: ignore[call-overload, no-any-return]


def items(view: View) -> View:
    """For a kernel's inner loop. Compiled, this is a bare pointer: see `pointers.pxd`."""
    return view


def prefetch(array: object, i: int) -> None:
    """Compiled, this starts to fetch `array[i]` into the cache, and does not wait for it."""


prefetch_place = prefetch_item = prefetch  # for a list: its pointer to an item, and the item


def new_list(size: int) -> list[Any]:
    """Compiled, its places are empty: `put` must fill each before anything reads it."""
    return [None] * size


def put(target: list[Any], i: int, value: object) -> None:
    target[i] = value


def as_named(kind: Any, fields: tuple[str | int | None, ...]) -> Any:
    """A named tuple from a new plain one. Compiled, it is the same object: see `objects.pxd`."""
    return kind._make(fields)
