"""A table of strings with sums beside them, which makes no Python object until it is read."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from segmenter.native import cython
from segmenter.native.buffers import items, zeros
from segmenter.native.keys import ALL_BITS, GOLDEN
from segmenter.pipeline.sieve import normal_forms

EMPTY = 1  # the key of the empty string
ABSENT = -1


def floats(count: int) -> memoryview[float]:
    return cast("memoryview[float]", zeros("d", count))


def extended(key: int, code: int) -> int:
    """The key of a string with one more character. Keys are 64-bit hashes: among ten million
    strings, two share one with a chance of three in a million."""
    key = ((key ^ code) * GOLDEN) & ALL_BITS
    return key ^ key >> 32


def normal_key(key: int, normal: memoryview, codes: memoryview, start: int, end: int) -> int:
    """As `extended` for several characters, whatever their script, width and case."""
    for i in range(start, end):
        key = extended(key, normal[codes[i]] or codes[i])
    return key


class Tally:
    """Rows in the order they were added. Row `r` has `keys[r]`, the spelling and the `marks[r]`
    that it first came with, and `columns` sums from `sums[r * columns]`.

    `notes[r]` is the caller's scratch space. `slots` hold row numbers plus one.
    """

    def __init__(self, columns: int, room: int = 256) -> None:
        self.columns = columns
        self.size = self.room = 0
        self.codes, self.keys = zeros("i", 4 * room), zeros("Q", 0)
        self.starts = self.marks = self.notes = zeros("i", 0)
        self.sums = floats(0)
        self.grow(1 << room.bit_length())

    def grow(self, room: int) -> None:
        keys, sums = zeros("Q", room), floats(room * self.columns)
        starts, marks, notes = zeros("i", room + 1), zeros("i", room), zeros("i", room)
        if self.size > 0:
            keys[: self.size], sums[: self.size * self.columns] = self.keys, self.sums
            starts[: self.size + 1] = self.starts
            marks[: self.size], notes[: self.size] = self.marks, self.notes
        self.keys, self.sums, self.starts = keys, sums, starts
        self.marks, self.notes = marks, notes
        self.room, self.slots = room, zeros("i", 2 * room)
        for row in range(self.size):
            self.slots[self.slot(self.keys[row])] = row + 1

    def grow_codes(self, needed: int) -> None:
        codes = zeros("i", 2 * needed)
        codes[: len(self.codes)] = self.codes
        self.codes = codes

    def slot(self, key: int) -> int:
        at = key & 2 * self.room - 1
        while self.slots[at] != 0 and self.keys[self.slots[at] - 1] != key:
            at = at + 1 & 2 * self.room - 1
        return at

    def find(self, key: int) -> int:
        """The key's row, or ABSENT."""
        return self.slots[self.slot(key)] - 1

    def row(self, key: int, codes: memoryview, start: int, end: int, mark: int) -> int:
        """The key's row, made if need be with the spelling `codes[start:end]`."""
        at = self.slot(key)
        if self.slots[at] != 0:
            return self.slots[at] - 1
        row = self.size
        if row == self.room:
            with cython.gil:
                self.grow(2 * self.room)
            at = self.slot(key)
        first = self.starts[row]
        if first + end - start > len(self.codes):
            with cython.gil:
                self.grow_codes(first + end - start)
        for i in range(end - start):
            self.codes[first + i] = codes[start + i]
        for column in range(self.columns):
            self.sums[row * self.columns + column] = 0
        self.keys[row], self.marks[row], self.notes[row] = key, mark, 0
        self.starts[row + 1] = first + end - start
        self.slots[at] = self.size = row + 1
        return row

    def add(self, row: int, column: int, amount: float) -> None:
        self.sums[row * self.columns + column] += amount

    def sum(self, row: int, column: int) -> float:
        return self.sums[row * self.columns + column]

    def take(self, other: Tally, row: int, key: int) -> None:
        """Add another tally's row to this key's."""
        start, end = other.starts[row], other.starts[row + 1]
        mine = self.row(key, items(other.codes), start, end, other.marks[row])
        for column in range(self.columns):
            self.add(mine, column, other.sum(row, column))

    def merge(self, other: Tally) -> None:
        with cython.nogil:
            for row in range(other.size):
                self.take(other, row, other.keys[row])

    def clear(self) -> None:
        """Last first, so that each row is still found where it was put."""
        while self.size > 0:
            self.size -= 1
            self.slots[self.slot(self.keys[self.size])] = 0

    def fill(self, column: int, amount: float) -> None:
        for row in range(self.size):
            self.sums[row * self.columns + column] = amount

    def largest(self, most: int) -> Tally:
        """At most so many rows: those whose first sums are above some floor."""
        floor, above = 0.0, self.size
        while above > most:
            floor, above = 1.2 * floor + 0.5, 0
            for row in range(self.size):
                above += self.sum(row, 0) >= floor
        kept = Tally(self.columns, most)
        for row in range(self.size):
            if self.sum(row, 0) >= floor:
                kept.take(self, row, self.keys[row])
        return kept

    def words(self) -> list[str]:
        text = memoryview(self.codes)[: self.starts[self.size]].tobytes()
        spelled = text.decode("utf-32-le", "surrogatepass")
        return [spelled[self.starts[row] : self.starts[row + 1]] for row in range(self.size)]

    def column(self, column: int) -> list[float]:
        return [self.sum(row, column) for row in range(self.size)]

    def mark_list(self) -> list[int]:
        return [self.marks[row] for row in range(self.size)]


def look_up_table(pairs: Iterable[tuple[str, float]]) -> Tally:
    """By `normal_key`, with one column and no spellings. Of two values, the smaller holds."""
    table, normal = Tally(1), normal_forms()
    for word, value in pairs:
        key, rows = EMPTY, table.size
        for character in word:
            key = extended(key, normal[ord(character)] or ord(character))
        row = table.row(key, items(table.codes), 0, 0, 0)
        table.sums[row] = value if row == rows else min(value, table.sums[row])
    return table
