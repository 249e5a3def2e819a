"""A hash table that numbers 64-bit keys from 1, in the order they were added."""

from __future__ import annotations

import cython

from segmenter.buffers import zeros
from segmenter.kernels.layout import ALL_BITS, GOLDEN

COMPILED = cython.compiled


class Table:
    """Open addressing over `slots`, which hold numbers; `keys[number]` confirms a hit.

    Add frequent keys first: they get their home slots, and whatever the caller keeps by
    number lies close together in the cache. Number 0 means "absent".
    """

    def __init__(self, room: int = 0) -> None:
        self.size = 1
        self.keys = zeros("q", 1)
        self.grow(room + 1)

    def reserve(self, more: int) -> None:
        """Make room for `more` calls of `add`."""
        if self.size + more > len(self.keys):
            self.grow(max(self.size + more, 2 * len(self.keys)))

    def grow(self, room: int) -> None:
        old, size = self.keys, self.size
        bits = (5 * int(room) // 2).bit_length()
        self.keys = zeros("q", room)
        self.slots = zeros("i", 1 << bits)
        self.shift = 64 - bits
        self.last_slot = (1 << bits) - 1
        self.size = 1
        for number in range(1, size):
            self.add(old[number])

    def home(self, key: int) -> int:
        return ((key * GOLDEN) & ALL_BITS) >> self.shift

    def probe(self, key: int) -> int:
        """The slot that holds the key, or the empty one where it belongs."""
        slot = self.home(key)
        while self.slots[slot] != 0 and self.keys[self.slots[slot]] != key:
            slot = (slot + 1) & self.last_slot
        return slot

    def find(self, key: int) -> int:
        return self.slots[self.probe(key)]

    def add(self, key: int) -> int:
        slot = self.probe(key)
        if self.slots[slot] == 0:
            self.slots[slot] = self.size
            self.keys[self.size] = key
            self.size += 1
        return self.slots[slot]

    def add_all(self, keys: memoryview) -> None:
        self.reserve(len(keys))
        with cython.nogil:
            for i in range(len(keys)):
                self.add(keys[i])

    def find_all(self, keys: memoryview, numbers: memoryview, count: int) -> None:
        # The first loop has no branch, so the processor overlaps its cache misses.
        for i in range(count):
            numbers[i] = self.slots[self.home(keys[i])]
        for i in range(count):
            if (numbers[i] != 0) & (self.keys[numbers[i]] != keys[i]):
                numbers[i] = self.slots[self.probe(keys[i])]
