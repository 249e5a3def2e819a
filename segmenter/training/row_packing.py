"""Lay the sparse rows of a `Dictionary` over one another, first fit."""

from __future__ import annotations

from segmenter.native.buffers import zeros
from segmenter.words.layout import ROOT

LOOK_BACK = 64  # cells before the last row's, where the search for the next one starts


def place_rows(starts: memoryview, offsets: memoryview, reserved: int) -> memoryview:
    """A base for each row, such that no two of their cells meet. Row `r` has the ascending
    `offsets[starts[r] : starts[r + 1]]`, and the fullest rows come first."""
    bases = zeros("i", len(starts) - 1)
    used = zeros("B", 2 * reserved + 2)  # bit 0 marks a cell, and bit 1 a base
    for cell in range(reserved + 1):
        used[cell] = 1
    cell = sweep_size = 0
    for row in range(len(bases)):
        first, end = starts[row], starts[row + 1]
        if row == 0 or 4 * (end - first) < 3 * sweep_size:
            cell, sweep_size = 0, end - first  # smaller rows fit the gaps that are left
        base, k = max(cell - offsets[first], ROOT), first
        while k < end:
            base += 1
            if base + reserved >= len(used):
                used = doubled(used)
            k = first
            while k < end and not (used[base + offsets[k]] & 1 | used[base] & 2):
                k += 1
        bases[row] = base
        cell = max(cell, base + offsets[first] - LOOK_BACK)
        used[base] |= 2
        for k in range(first, end):
            used[base + offsets[k]] |= 1
    return memoryview(bases)


def doubled(old: memoryview) -> memoryview:
    new = zeros("B", 2 * len(old))
    new[: len(old)] = old
    return new
