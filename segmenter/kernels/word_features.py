"""The features of each character, for training and for decoding alike.

A feature is the number of a row of eight weights, one for each move (see `labels`).
The rows of a model lie in this order:

    row 0        nothing: all zeros
    PATTERN      the kinds of three characters, and which of them repeat
    LENGTHS      the longest known word that ends at, crosses and starts at a gap
    GRADES       each of those three words with its grade: where it is known from
    CHARACTERS   four rows for each character, by where it stands: -2, -1, 0, +1
    pairs        one row for each pair (previous character, this one)

Characters and pairs are the first two levels of the trie that holds the known words,
so the one lookup of a pair is also the first step of finding them.
"""

from __future__ import annotations

from segmenter.buffers import zeros
from segmenter.kernels.layout import (
    CHARACTERS,
    CORPUS_GRADE,
    EDGE,
    FEATURES,
    GRADES,
    LENGTHS,
    LONGEST_WORD,
    PATTERN,
)
from segmenter.kernels.passage import Passage
from segmenter.kernels.trie import Trie, Walk
from segmenter.text.characters import CODE_POINTS
from segmenter.text.kinds import SPACE

WINDOW = 256  # characters scored at a time, so that scratch space stays in the cache
ROOM = WINDOW + 3 * LONGEST_WORD + 8


class Window:
    """Scratch space. Arrays run over the window and its margins; `rows` is the result."""

    def __init__(self) -> None:
        self.walk = Walk(ROOM)
        self.kinds = zeros("i", ROOM)
        self.characters = zeros("i", ROOM)
        self.pairs = zeros("i", ROOM)
        # By gap: longest corpus word's length << 11 | longest word's length << 8 | its grade.
        self.starting = zeros("i", ROOM)
        self.crossing = zeros("i", ROOM)
        self.ending = zeros("i", ROOM)
        self.rows = zeros("i", WINDOW * FEATURES)
        self.scores = zeros("h", WINDOW * 8)


class WordFeatures:
    """Nodes 1 to `characters` are single characters; nodes below `weighted` have a pair row."""

    def __init__(self, trie: Trie, grades: memoryview, characters: int, weighted: int) -> None:
        self.trie = trie
        self.grades = grades
        self.characters = characters
        self.weighted = weighted
        self.pair_rows = CHARACTERS + 4 * (characters + 1)
        self.node_of = zeros("i", CODE_POINTS)
        for node in range(1, self.characters + 1):
            self.node_of[trie.table.keys[node]] = node

    def node(self, folded: str) -> int:
        """A word's node in the trie, or 0."""
        node = 0
        for character in folded:
            node = self.trie.child(node, ord(character))
            if node == 0:
                break
        return node

    def extract(self, text: Passage, window: Window, start: int, end: int, first: int) -> int:
        """Fill `window.rows` from `first` on, in the run `start:end`; give how many positions.

        The run has one position more than it has characters: the move out of the last one.
        """
        count = min(WINDOW, end + 1 - first)
        low, high = max(start, first - LONGEST_WORD), min(end, first + count + LONGEST_WORD)
        size = high - low + 4
        for j in range(2):
            window.walk.symbols[j] = window.walk.symbols[size - 1 - j] = EDGE
            window.kinds[j] = window.kinds[size - 1 - j] = SPACE
        for j in range(high - low):
            window.walk.symbols[j + 2] = text.folded[low + j]
            window.kinds[j + 2] = min(text.kinds[low + j], 7)
        self.find_pairs(window, size)
        self.find_words(window, size)
        for i in range(count):
            self.write_rows(window, first - low + 2 + i, i * FEATURES)
        return count

    def find_pairs(self, window: Window, size: int) -> None:
        for j in range(size):
            window.characters[j] = self.node_of[window.walk.symbols[j]]
        for j in range(size - 2):
            node = window.characters[j]
            window.walk.keys[j] = node << 21 | window.walk.symbols[j + 1] if node != 0 else -1
            window.walk.starts[j] = j
        window.walk.live = size - 2
        self.trie.table.find_all(window.walk.keys, window.walk.nodes, size - 2)
        for j in range(size - 2):
            node = window.walk.nodes[j]
            window.pairs[j + 1] = node if node < self.weighted else 0

    def find_words(self, window: Window, size: int) -> None:
        """Longer words come later, and overwrite shorter ones. Masks stand in for branches."""
        for j in range(size + 1):
            window.starting[j] = window.crossing[j] = window.ending[j] = 0
        length = 2
        while window.walk.live != 0 and length <= LONGEST_WORD:
            for j in range(window.walk.live):
                grade, start = self.grades[window.walk.nodes[j]], window.walk.starts[j]
                mask = 0x7FF * (grade != 0) | 0x3800 * ((grade & CORPUS_GRADE) != 0)
                word = (min(length, 7) * 0x900 | grade) & mask
                window.starting[start] = window.starting[start] & ~mask | word
                window.ending[start + length] = window.ending[start + length] & ~mask | word
                for gap in range(1, length):
                    window.crossing[start + gap] = window.crossing[start + gap] & ~mask | word
            self.trie.advance(window.walk, length)
            length += 1

    def write_rows(self, window: Window, j: int, out: int) -> None:
        a, b = window.walk.symbols[j - 2], window.walk.symbols[j - 1]
        c, d = window.walk.symbols[j], window.walk.symbols[j + 1]
        repeats = (b == c) | (a == c) << 1 | ((a == b) & (c == d)) << 2
        kinds = window.kinds[j - 1] << 6 | window.kinds[j] << 3 | window.kinds[j + 1]
        ending, crossing, starting = window.ending[j], window.crossing[j], window.starting[j]
        lengths = (ending >> 8 & 7) << 6 | (crossing >> 8 & 7) << 3 | starting >> 8 & 7
        in_corpus = (ending >> 11) << 6 | (crossing >> 11) << 3 | starting >> 11
        ahead = (window.ending[j + 1] >> 11) << 6 | (window.crossing[j + 1] >> 11) << 3
        window.rows[out] = PATTERN + (repeats << 9 | kinds)
        window.rows[out + 1] = CHARACTERS + 4 * window.characters[j - 2]
        window.rows[out + 2] = CHARACTERS + 4 * window.characters[j - 1] + 1
        window.rows[out + 3] = CHARACTERS + 4 * window.characters[j] + 2
        window.rows[out + 4] = CHARACTERS + 4 * window.characters[j + 1] + 3
        window.rows[out + 5] = self.pair_rows + window.pairs[j] if window.pairs[j] != 0 else 0
        window.rows[out + 6] = LENGTHS + lengths
        window.rows[out + 7] = LENGTHS + 512 + in_corpus
        window.rows[out + 8] = LENGTHS + 1024 + (ahead | lengths & 7)
        window.rows[out + 9] = GRADES + (ending & 0x7FF)
        window.rows[out + 10] = GRADES + 2048 + (crossing & 0x7FF)
        window.rows[out + 11] = GRADES + 4096 + (starting & 0x7FF)


def sum_rows(weights: memoryview, rows: memoryview, scores: memoryview, count: int) -> None:
    """Each position's eight scores. Trainers keep the weights too small to overflow."""
    for i in range(count):
        total = [0, 0, 0, 0, 0, 0, 0, 0]
        for k in range(FEATURES):
            row = rows[i * FEATURES + k]
            for move in range(8):
                total[move] += weights[8 * row + move]
        for move in range(8):
            scores[8 * i + move] = ((total[move] + 0x8000) & 0xFFFF) - 0x8000  # wraps as C does
