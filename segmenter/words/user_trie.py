"""Find the user's words in a passage, and turn them into cuts and joins."""

from __future__ import annotations

from segmenter.limits import USER_WORD_CHARACTERS
from segmenter.native.buffers import items, zeros
from segmenter.native.trie import Trie, Walk
from segmenter.text.labels import BOUND, CUT, JOIN
from segmenter.text.passage import Passage, Spans

WINDOW = 512


class Matches:
    """Scratch space: the longest entry that starts at each position of a window."""

    def __init__(self) -> None:
        self.walk = Walk(WINDOW + USER_WORD_CHARACTERS + 1)
        self.lengths = zeros("i", WINDOW)
        self.nodes = zeros("i", WINDOW)


class UserTrie:
    """By node: `patterns` is where an entry's gaps start in `gaps` (0 for no entry), and
    `tags` is its tag plus one. A pattern has one gap more than the word has characters."""

    def __init__(self) -> None:
        self.trie = Trie()
        self.patterns = zeros("i", 1)
        self.tags = zeros("h", 1)
        self.storage = b"\0"
        self.gaps = memoryview(self.storage)
        self.offsets: dict[bytes, int] = {b"": 0}
        self.has_tags = False

    def add(self, word: str, pattern: bytes, tag: int) -> None:
        """Set an entry, or remove it with an empty pattern. No thread may be matching meanwhile."""
        node = self.trie.insert(word)
        if node >= len(self.patterns):
            patterns, tags = self.patterns, self.tags
            self.patterns, self.tags = zeros("i", 2 * node), zeros("h", 2 * node)
            self.patterns[: len(patterns)] = patterns
            self.tags[: len(tags)] = tags
        if pattern not in self.offsets:
            self.offsets[pattern] = len(self.storage)
            self.storage += pattern
            self.gaps = memoryview(self.storage)
        self.patterns[node] = self.offsets[pattern]
        self.tags[node] = tag + 1
        self.has_tags |= tag >= 0

    def mark_gaps(self, text: Passage, matches: Matches) -> None:
        """Apply the entries, leftmost and then longest."""
        first = 0 if self.trie.table.size > 1 else text.size
        while first < text.size:
            count = min(WINDOW, text.size - first)
            self.match(text, matches, first, count)
            j = 0
            while j < count:
                length = matches.lengths[j]
                if length != 0 and text.gaps[first + j] != JOIN:
                    self.apply(text, first + j, length, self.patterns[matches.nodes[j]])
                    j += length
                else:
                    j += 1
            first += j

    def match(self, text: Passage, matches: Matches, first: int, count: int) -> None:
        visible = min(count + USER_WORD_CHARACTERS, text.size - first)
        for j in range(visible):
            matches.walk.symbols[j] = text.codes[first + j]
        matches.walk.symbols[visible] = 0x1FFFFF  # no character, so every walk stops here
        for j in range(count):
            matches.walk.keys[j] = text.codes[first + j]
            matches.walk.starts[j] = j
            matches.lengths[j] = 0
        matches.walk.live = count
        self.trie.table.find_all(items(matches.walk.keys), items(matches.walk.entries), count)
        length = 1
        while matches.walk.live != 0:
            for j in range(matches.walk.live):
                node, start = matches.walk.entries[j] & 0x7FFFFFFF, matches.walk.starts[j]
                found = (self.patterns[node] != 0) & (text.gaps[first + start + length] != JOIN)
                matches.lengths[start] += found * (length - matches.lengths[start])
                matches.nodes[start] += found * (node - matches.nodes[start])
            self.trie.advance(matches.walk, length)
            length += 1

    def apply(self, text: Passage, start: int, length: int, pattern: int) -> None:
        for i in range(length + 1):
            gap = self.gaps[pattern + i]
            if gap == CUT or (gap == BOUND and text.gaps[start + i] != JOIN):
                text.gaps[start + i] = gap

    def is_word(self, node: int) -> bool:
        return self.patterns[node] != 0 and self.gaps[self.patterns[node]] == CUT

    def pin_tags(self, text: Passage, words: Spans) -> None:
        if self.has_tags:
            for k in range(words.count):
                node = self.trie.find(text.codes, words.starts[k], words.ends[k])
                if self.tags[node] != 0:
                    words.tags[k] = self.tags[node] - 1
