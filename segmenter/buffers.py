"""Flat arrays without numpy, whose import takes longer than loading a model and cutting."""

import mmap
from array import array
from typing import Literal

ItemType = Literal["B", "h", "i", "q"]

_MAPPED_FROM_BYTES = 1 << 18


def zeros(item: ItemType, count: int) -> memoryview:
    """A writable array of zeros. A large one takes memory only where it is written."""
    size = max(count, 1) * array(item).itemsize
    if size < _MAPPED_FROM_BYTES:
        return memoryview(bytearray(size)).cast(item)[:count]
    return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY)).cast(item)
