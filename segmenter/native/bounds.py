"""The range of an array's values, for validating models without numpy."""

from __future__ import annotations


def within(values: memoryview, low: int, high: int) -> bool:
    """Is `low <= value < high` for every value?"""
    # Cython would choose the type by itself, but it imports numpy to do so.
    if values.itemsize == 2:
        shorts = values
        return all_within(shorts, low, high)
    ints = values
    return all_within(ints, low, high)


def all_within(values: memoryview, low: int, high: int) -> bool:
    outside = False
    for i in range(len(values)):
        outside |= (values[i] < low) | (values[i] >= high)
    return not outside
