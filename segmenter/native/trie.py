"""A trie of code points that can grow, walked from every position of a text at once."""

from __future__ import annotations

from segmenter.native.buffers import items, zeros
from segmenter.native.keys import CODE_BITS
from segmenter.native.table import NUMBER_MASK, Table


class Walk:
    """The walks still alive: walk `j` began at `symbols[starts[j]]` and stands at `entries[j]`."""

    def __init__(self, room: int) -> None:
        self.symbols = zeros("i", room)
        self.starts = zeros("i", room)
        self.entries = zeros("q", room)
        self.keys = zeros("q", room)
        self.live = 0


class Trie:
    """A node is its number in a table whose keys are `pair_key(parent, code point)`.

    A node's marks have one of 31 bits set for each child, which spares most lookups that would
    fail. Entry 0 is both the root and "absent".
    """

    def __init__(self) -> None:
        self.table = Table()

    def insert(self, symbols: memoryview, start: int, end: int) -> int:
        """The node of `symbols[start:end]`, made if need be."""
        self.table.reserve(end - start)
        node = 0
        for i in range(start, end):
            children = 1 << child_bit(symbols[i + 1]) if i + 1 < end else 0
            node = self.table.add(key_of(node, symbols[i]), children)
        return node

    def insert_all(self, symbols: memoryview, ends: memoryview) -> memoryview:
        """The node of each word, for words that are laid end to end."""
        nodes = zeros("i", len(ends))
        for k in range(len(ends)):
            nodes[k] = self.insert(symbols, ends[k - 1] if k > 0 else 0, ends[k])
        return memoryview(nodes)

    def child(self, entry: int, symbol: int) -> int:
        if entry != 0 and not entry >> 32 >> child_bit(symbol) & 1:
            return 0
        return self.table.find(key_of(entry, symbol))

    def advance(self, walk: Walk, length: int) -> None:
        """Take each walk of `length` symbols one further, dropping those that cannot go on."""
        symbols, starts, kept = items(walk.symbols), items(walk.starts), 0
        keys, entries = items(walk.keys), items(walk.entries)
        for j in range(walk.live):
            entry, start = entries[j], starts[j]
            symbol = symbols[start + length]
            keys[kept], starts[kept] = key_of(entry, symbol), start
            kept += entry >> 32 >> child_bit(symbol) & 1
        walk.live = kept
        self.table.find_likely(keys, entries, kept)


def key_of(entry: int, symbol: int) -> int:
    return (entry & NUMBER_MASK) << CODE_BITS | symbol


def child_bit(symbol: int) -> int:
    return symbol % 31
