"""The range of an array's values, for validating models without numpy."""

from __future__ import annotations


def within(values: memoryview, low: int, high: int) -> bool:
    """Is `low <= value < high` for every value?"""
    outside = False
    for i in range(len(values)):
        outside |= (values[i] < low) | (values[i] >= high)
    return not outside
