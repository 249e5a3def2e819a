"""The features of each character, for training and for decoding alike.

A feature is a row of eight weights, one for each move (see `labels`), given by its offset.
The rows of a model lie in this order:

    row 0        nothing: all zeros
    PATTERN      the kinds of three characters, and which of them repeat
    LENGTHS      the longest known words that end at, cross and start at a gap: any word,
                 the corpus's words, and the corpus's words at the next gap
    GRADES       each of the first three with its grade: where it is known from
    CHARACTERS   four rows for each character, by where it stands: -2, -1, 0, +1
    pairs        one row for each pair (previous character, this one)

Characters and pairs are the first two levels of the trie that holds the known words,
so the one lookup of a pair is also the first step of finding them.
"""

from __future__ import annotations

from segmenter.native.buffers import items, zeros
from segmenter.text.kinds import SPACE
from segmenter.text.passage import Passage
from segmenter.words.dictionary import ROOM, Dictionary, Lookup
from segmenter.words.layout import (
    CHARACTERS,
    EDGE,
    FEATURES,
    GRADES,
    LENGTHS,
    LONGEST_WORD,
    PATTERN,
    WINDOW,
)


class Window:
    """Scratch space for a few characters and their margins, which stays in the cache.

    Feature `k` of position `i` is `rows[256 * k + i]`. The sizes are written out, here and in
    the .pxd file, so that the C compiler can unroll and vectorise the loops.
    """

    def __init__(self) -> None:
        self.found = Lookup()
        self.symbols = zeros("i", ROOM)
        self.kinds = zeros("i", ROOM)
        self.rows = zeros("i", FEATURES * WINDOW)
        self.scores = zeros("h", 8 * WINDOW)

    def add_up(self, weights: memoryview, count: int) -> None:
        """Each position's eight scores. Trainers keep the weights too small to overflow."""
        for i in range(count):
            total = [0, 0, 0, 0, 0, 0, 0, 0]
            for move in range(8):
                for k in range(12):
                    row = self.rows[256 * k + i]
                    total[move] += weights[row + move]
            for move in range(8):
                self.scores[8 * i + move] = ((total[move] + 0x8000) & 0xFFFF) - 0x8000  # as C wraps


class WordFeatures:
    """The dictionary's first pairs have a row in `weights`; the rest only lead to words."""

    def __init__(self, dictionary: Dictionary, characters: int, weights: memoryview) -> None:
        self.dictionary = dictionary
        self.weights = weights
        self.pair_rows = CHARACTERS + 4 * (characters + 1)
        self.weighted = len(weights) // 8 - self.pair_rows

    def extract(self, text: Passage, window: Window, start: int, end: int, first: int) -> int:
        """Fill `window.rows` from `first` on, in the run `start:end`; give how many positions.

        The run has one position more than it has characters: the move out of the last one.
        """
        count = min(WINDOW, end + 1 - first)
        low, high = max(start, first - LONGEST_WORD), min(end, first + count + LONGEST_WORD)
        size = high - low + 4
        folded, kinds, number_of = (
            items(text.folded),
            items(text.kinds),
            items(self.dictionary.number_of),
        )
        for j in range(2):
            window.symbols[j] = window.symbols[size - 1 - j] = EDGE
            window.kinds[j] = window.kinds[size - 1 - j] = SPACE
            window.found.numbers[j] = window.found.numbers[size - 1 - j] = number_of[EDGE]
        for j in range(high - low):
            window.symbols[j + 2] = code = folded[low + j]
            window.kinds[j + 2] = min(kinds[low + j], 7)
            window.found.numbers[j + 2] = number_of[code]
        self.dictionary.find_pairs(window.found, size)
        whole_vectors = (count + 3) & ~3
        self.write_characters(window, first - low + 2, whole_vectors)
        for i in range(count):  # so that the pairs' rows reach the cache while words are found
            window.scores[i] = self.weights[window.rows[256 * 5 + i]]
        self.dictionary.find_longer_words(window.found, size)
        self.write_words(window, first - low + 2, whole_vectors)
        return count

    def write_characters(self, window: Window, first: int, count: int) -> None:
        weighted, pair_rows = self.weighted, self.pair_rows
        for i in range(count):
            j = first + i
            a, b, c, d = (
                window.symbols[j - 2],
                window.symbols[j - 1],
                window.symbols[j],
                window.symbols[j + 1],
            )
            repeats = (b == c) | (a == c) << 1 | ((a == b) & (c == d)) << 2
            kinds = window.kinds[j - 1] << 6 | window.kinds[j] << 3 | window.kinds[j + 1]
            window.rows[i] = 8 * (PATTERN + (repeats << 9 | kinds))
            for k in range(4):
                row = CHARACTERS + 4 * window.found.numbers[j - 2 + k]
                window.rows[256 * (k + 1) + i] = 8 * (row + k)
            pair = window.found.pairs[j]
            window.rows[256 * 5 + i] = (
                8 * (pair_rows + pair) if (pair != 0) & (pair < weighted) else 0
            )

    def write_words(self, window: Window, first: int, count: int) -> None:
        for i in range(count):
            j = first + i
            ending, crossing, starting = (
                window.found.ending[j],
                window.found.crossing[j],
                window.found.starting[j],
            )
            lengths = (ending >> 8 & 7) << 6 | (crossing >> 8 & 7) << 3 | starting >> 8 & 7
            in_corpus = (ending >> 11) << 6 | (crossing >> 11) << 3 | starting >> 11
            ahead = (window.found.ending[j + 1] >> 11) << 6 | (
                window.found.crossing[j + 1] >> 11
            ) << 3
            window.rows[256 * 6 + i] = 8 * (LENGTHS + lengths)
            window.rows[256 * 7 + i] = 8 * (LENGTHS + 512 + in_corpus)
            window.rows[256 * 8 + i] = 8 * (LENGTHS + 1024 + (ahead | lengths & 7))
            window.rows[256 * 9 + i] = 8 * (GRADES + (ending & 0x7FF))
            window.rows[256 * 10 + i] = 8 * (GRADES + 2048 + (crossing & 0x7FF))
            window.rows[256 * 11 + i] = 8 * (GRADES + 4096 + (starting & 0x7FF))
