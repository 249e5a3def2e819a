"""A trie of code points, walked from every position of a text at once."""

from __future__ import annotations

from segmenter.buffers import zeros
from segmenter.kernels.passage import Passage
from segmenter.kernels.table import Table


class Walk:
    """The walks still alive: walk `j` began at `symbols[starts[j]]` and stands at `nodes[j]`."""

    def __init__(self, room: int) -> None:
        self.symbols = zeros("i", room)
        self.starts = zeros("i", room)
        self.nodes = zeros("i", room)
        self.keys = zeros("q", room)
        self.live = 0


class Trie:
    """A node is its number in a table whose keys are `parent << 21 | code point`.

    `children[node]` has bit `code point % 31` set for each child, which spares most lookups
    that would fail. Node 0 is both the root and "absent", so its bits stay clear.
    """

    def __init__(self, keys: memoryview) -> None:
        self.table = Table(len(keys))
        self.table.add_all(keys)
        self.children = zeros("i", len(self.table.keys))
        for node in range(1, self.table.size):
            self.link(self.table.keys[node])

    def link(self, key: int) -> None:
        if key >> 21:
            self.children[key >> 21] |= 1 << (key & 0x1FFFFF) % 31

    def reserve(self, more: int) -> None:
        self.table.reserve(more)
        if len(self.children) < len(self.table.keys):
            old = self.children
            self.children = zeros("i", len(self.table.keys))
            self.children[: len(old)] = old

    def insert(self, word: str) -> int:
        """The word's node, made if need be."""
        self.reserve(len(word))
        node = 0
        for character in word:
            node = self.extend(node, ord(character))
        return node

    def insert_words(self, text: Passage) -> memoryview:
        """The node of each word in the passage, folded."""
        nodes = zeros("i", text.words.count)
        for k in range(text.words.count):
            self.reserve(text.words.ends[k] - text.words.starts[k])
            node = 0
            for i in range(text.words.starts[k], text.words.ends[k]):
                node = self.extend(node, text.folded[i])
            nodes[k] = node
        return memoryview(nodes)

    def extend(self, node: int, symbol: int) -> int:
        self.link(node << 21 | symbol)
        return self.table.add(node << 21 | symbol)

    def child(self, node: int, symbol: int) -> int:
        if node != 0 and not self.children[node] >> symbol % 31 & 1:
            return 0
        return self.table.find(node << 21 | symbol)

    def find(self, symbols: memoryview, start: int, end: int) -> int:
        """The node of `symbols[start:end]`, or 0."""
        node = 0
        for i in range(start, end):
            node = self.child(node, symbols[i])
            if node == 0:
                break
        return node

    def advance(self, walk: Walk, length: int) -> None:
        """Take each walk of `length` symbols one further, dropping those that cannot go on."""
        kept = 0
        for j in range(walk.live):
            node, start = walk.nodes[j], walk.starts[j]
            symbol = walk.symbols[start + length]
            walk.keys[kept] = node << 21 | symbol
            walk.starts[kept] = start
            kept += self.children[node] >> symbol % 31 & 1
        walk.live = kept
        self.table.find_all(walk.keys, walk.nodes, kept)
