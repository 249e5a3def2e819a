"""A trie of code points that can grow, walked from every position of a text at once."""

from __future__ import annotations

from segmenter.native.buffers import items, zeros
from segmenter.native.table import Table
from segmenter.text.passage import Passage


class Walk:
    """The walks still alive: walk `j` began at `symbols[starts[j]]` and stands at `entries[j]`."""

    def __init__(self, room: int) -> None:
        self.symbols = zeros("i", room)
        self.starts = zeros("i", room)
        self.entries = zeros("q", room)
        self.keys = zeros("q", room)
        self.live = 0


class Trie:
    """A node is its number in a table whose keys are `parent << 21 | code point`.

    A node's marks have one of 31 bits set for each child, which spares most lookups that would
    fail. Entry 0 is both the root and "absent".
    """

    def __init__(self) -> None:
        self.table = Table()

    def insert(self, word: str) -> int:
        """The word's node, made if need be."""
        self.table.reserve(len(word))
        node = 0
        for i in range(len(word)):
            children = 1 << child_bit(ord(word[i + 1])) if i + 1 < len(word) else 0
            node = self.table.add(node << 21 | ord(word[i]), children)
        return node

    def insert_words(self, text: Passage) -> memoryview:
        """The node of each word in the passage, folded."""
        nodes = zeros("i", text.words.count)
        for k in range(text.words.count):
            start, end = text.words.starts[k], text.words.ends[k]
            self.table.reserve(end - start)
            node = 0
            for i in range(start, end):
                children = (i + 1 < end) << child_bit(text.folded[i + 1])
                node = self.table.add(node << 21 | text.folded[i], children)
            nodes[k] = node
        return memoryview(nodes)

    def child(self, entry: int, symbol: int) -> int:
        if entry != 0 and not entry >> 32 >> child_bit(symbol) & 1:
            return 0
        return self.table.find((entry & 0x7FFFFFFF) << 21 | symbol)

    def find(self, symbols: memoryview, start: int, end: int) -> int:
        """The node of `symbols[start:end]`, or 0."""
        entry = 0
        for i in range(start, end):
            entry = self.child(entry, symbols[i])
            if entry == 0:
                break
        return entry & 0x7FFFFFFF

    def advance(self, walk: Walk, length: int) -> None:
        """Take each walk of `length` symbols one further, dropping those that cannot go on."""
        kept = 0
        for j in range(walk.live):
            entry, start = walk.entries[j], walk.starts[j]
            symbol = walk.symbols[start + length]
            walk.keys[kept] = (entry & 0x7FFFFFFF) << 21 | symbol
            walk.starts[kept] = start
            kept += entry >> 32 >> child_bit(symbol) & 1
        walk.live = kept
        self.table.find_all(items(walk.keys), items(walk.entries), kept)


def child_bit(symbol: int) -> int:
    return symbol % 31
