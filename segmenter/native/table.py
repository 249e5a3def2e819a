"""A hash table that numbers 64-bit keys from 1, in the order they were added."""

from __future__ import annotations

from segmenter.native import cython
from segmenter.native.buffers import items, prefetch, zeros
from segmenter.native.keys import ALL_BITS, GOLDEN

COMPILED = bool(cython.compiled)
NUMBER_MASK = 0x7FFFFFFF
AHEAD = 16  # how many keys early a slot is fetched while the table is filled


class Table:
    """Open addressing. A slot is a key and its *entry*, `marks << 32 | number`, side by side.

    Marks are 31 bits of the caller's own, so one cache line answers a whole lookup.
    `present` has a bit for each key's hash; it is small enough to stay in the cache, and spares
    most lookups that would fail. Entry 0 means "absent".
    Add frequent keys first: they get their home slots.
    """

    def __init__(self, room: int = 0) -> None:
        self.size = 1
        self.slots = zeros("q", 0)
        self.grow(room + 1)

    def reserve(self, more: int) -> None:
        """Make room for `more` calls of `add`."""
        if self.size + more > self.room:
            self.grow(max(self.size + more, 2 * self.room))

    def grow(self, room: int) -> None:
        old = self.slots
        self.room, self.width = room, 2 * room
        self.slots = zeros("q", 2 * self.width + 2, dense=True)
        self.nowhere = 2 * self.width  # a slot that stays empty
        self.present = zeros("B", self.width)
        for slot in range(len(old) // 2):
            if old[2 * slot + 1] != 0:
                at = self.probe(old[2 * slot])
                self.slots[at], self.slots[at + 1] = old[2 * slot], old[2 * slot + 1]
                self.note(old[2 * slot])

    def bit(self, key: int) -> int:
        return (((key * GOLDEN) & ALL_BITS) >> 32) * self.width >> 29

    def note(self, key: int) -> None:
        self.present[self.bit(key) >> 3] |= 1 << (self.bit(key) & 7)

    def home(self, key: int) -> int:
        return 2 * (self.bit(key) >> 3)

    def probe(self, key: int) -> int:
        """Where in `slots` the key is, or the empty place where it belongs."""
        at = self.home(key)
        while self.slots[at] != key and self.slots[at + 1] != 0:
            at = at + 2 if at + 2 < 2 * self.width else 0
        return at

    def expect(self, key: int) -> None:
        prefetch(items(self.slots), self.home(key))

    def find(self, key: int) -> int:
        return self.slots[self.probe(key) + 1]

    def add(self, key: int, marks: int) -> int:
        """The key's number, given now if need be. The marks join those that it has."""
        at = self.probe(key)
        if self.slots[at + 1] == 0:
            self.slots[at], self.slots[at + 1] = key, self.size
            self.size += 1
            self.note(key)
        self.slots[at + 1] |= marks << 32
        return self.slots[at + 1] & NUMBER_MASK

    def add_all(self, keys: memoryview, marks: memoryview) -> None:
        self.reserve(len(keys))
        with cython.nogil:
            for i in range(len(keys)):
                self.expect(keys[min(i + AHEAD, len(keys) - 1)])
                self.add(keys[i], marks[i])

    def find_all(self, keys: memoryview, entries: memoryview, count: int) -> None:
        """For keys of which many are absent."""
        present, nowhere = items(self.present), self.nowhere
        for i in range(count):
            entries[i] = self.bit(keys[i])
        for i in range(count):
            at = entries[i] >> 3
            possible = -(present[at] >> (entries[i] & 7) & 1)  # a mask, in place of a branch
            entries[i] = 2 * at & possible | nowhere & ~possible
        self.fetch(keys, entries, count)

    def find_likely(self, keys: memoryview, entries: memoryview, count: int) -> None:
        """For keys of which most are there."""
        for i in range(count):
            entries[i] = self.home(keys[i])
        self.fetch(keys, entries, count)

    def fetch(self, keys: memoryview, entries: memoryview, count: int) -> None:
        """Replace each place to look in with the key's entry."""
        slots = items(self.slots)
        for i in range(count):
            prefetch(slots, entries[i])
        for i in range(count):
            at = entries[i]
            entries[i] = slots[at + 1]
            if is_taken(slots[at] ^ keys[i], slots[at + 1]):
                entries[i] = self.find(keys[i])

    def keys(self) -> memoryview:
        """In the order of their numbers."""
        keys = zeros("q", self.size - 1)
        for slot in range(self.width):
            if self.slots[2 * slot + 1] != 0:
                keys[(self.slots[2 * slot + 1] & NUMBER_MASK) - 1] = self.slots[2 * slot]
        return memoryview(keys)


def is_taken(difference: int, entry: int) -> bool:
    """By another key? Two tests would be two branches, of which the first is a toss-up."""
    return min(difference, entry) != 0
