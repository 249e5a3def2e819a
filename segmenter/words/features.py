"""The features of each character, for training and for decoding alike. `layout` lists them.

A feature is a row of eight weights, one for each move (see `labels`), given by its offset.
Characters and pairs are the first two levels of the trie that holds the known words,
so the one lookup of a pair is also the first step of finding them.
"""

from __future__ import annotations

from segmenter.native.buffers import items, prefetch, zeros
from segmenter.text.kinds import SPACE, SYMBOL
from segmenter.text.labels import MOVES
from segmenter.text.passage import Passage
from segmenter.words.dictionary import Dictionary, Lookup
from segmenter.words.layout import (
    CHARACTER,
    CHARACTER_ROWS,
    CORPUS_LENGTHS,
    CORPUS_LENGTHS_ROWS,
    CROSSING,
    CROSSING_ROWS,
    EDGE,
    ENDING,
    ENDING_ROWS,
    FEATURES,
    LENGTHS,
    LENGTHS_AHEAD,
    LENGTHS_AHEAD_ROWS,
    LENGTHS_ROWS,
    LONGEST_WORD,
    PAIR_FEATURE,
    PATTERN,
    PATTERN_ROWS,
    PLACES,
    ROOM,
    STARTING,
    STARTING_ROWS,
    WINDOW,
)


class Window:
    """Scratch space for a few characters and their neighbours, which stays in the cache.

    Feature `k` of position `i` is `rows[WINDOW * k + i]`. In the arrays about characters,
    position 0 is at `offset`.
    """

    def __init__(self) -> None:
        self.found = Lookup()
        self.offset = 0
        self.symbols = zeros("i", ROOM)
        self.kinds = zeros("i", ROOM)
        self.rows = zeros("i", FEATURES * WINDOW)
        self.scores = zeros("h", MOVES * WINDOW)

    def set_row(self, feature: int, i: int, row: int) -> None:
        self.rows[WINDOW * feature + i] = MOVES * row

    def add_up(self, weights: memoryview, count: int) -> None:
        """Each position's eight scores. Trainers keep the weights too small to overflow."""
        for i in range(count):
            total = [0, 0, 0, 0, 0, 0, 0, 0]
            for move in range(MOVES):
                for k in range(FEATURES):
                    row = self.rows[WINDOW * k + i]
                    total[move] += weights[row + move]
            for move in range(MOVES):
                wrapped = ((total[move] + 0x8000) & 0xFFFF) - 0x8000  # as C does
                self.scores[MOVES * i + move] = wrapped

    def list_words(self, text: Passage, first: int, count: int) -> None:
        """Note in the passage which words and terms start at each position."""
        known, terms = items(text.known), items(text.terms)
        for i in range(count):
            lengths = self.found.lengths[self.offset + i]
            known[first + i] = lengths & (1 << LONGEST_WORD) - 1
            terms[first + i] = lengths >> LONGEST_WORD


class WordFeatures:
    """The dictionary's first pairs have a row in `weights`; the rest only lead to words."""

    def __init__(self, dictionary: Dictionary, characters: int, weights: memoryview) -> None:
        self.dictionary = dictionary
        self.weights = weights
        # Pairs are numbered after the characters, and their rows follow the characters' rows.
        self.pair_rows = CHARACTER_ROWS + (PLACES - 1) * (characters + 1)
        self.weighted = len(weights) // MOVES - self.pair_rows

    def extract(self, text: Passage, window: Window, start: int, end: int, first: int) -> int:
        """Fill `window.rows` from `first` on, in the run `start:end`; give how many positions.

        The run has one position more than it has characters: the move out of the last one.
        """
        count = min(WINDOW, end + 1 - first)
        low, high = max(start, first - LONGEST_WORD), min(end, first + count + LONGEST_WORD)
        size = high - low + 4
        folded, kinds = items(text.folded), items(text.kinds)
        number_of = items(self.dictionary.number_of)
        for j in range(2):
            window.symbols[j] = window.symbols[size - 1 - j] = EDGE
            window.kinds[j] = window.kinds[size - 1 - j] = SPACE
            window.found.numbers[j] = window.found.numbers[size - 1 - j] = number_of[EDGE]
        for j in range(high - low):
            window.symbols[j + 2] = code = folded[low + j]
            window.kinds[j + 2] = min(kinds[low + j], SYMBOL)
            window.found.numbers[j + 2] = number_of[code]
        window.offset = first - low + 2
        weights = items(self.weights)
        for j in range(size):
            prefetch(weights, MOVES * (CHARACTER_ROWS + PLACES * window.found.numbers[j]))
        self.dictionary.find_pairs(window.found, size)
        for j in range(1, size - 1):
            prefetch(weights, MOVES * (self.pair_rows + min(window.found.pairs[j], self.weighted)))
        self.dictionary.find_longer_words(window.found, size)
        whole_vectors = (count + 3) & ~3
        self.write_characters(window, window.offset, whole_vectors)
        self.write_words(window, window.offset, whole_vectors)
        return count

    def write_characters(self, window: Window, first: int, count: int) -> None:
        weighted, pair_rows = self.weighted, self.pair_rows
        for i in range(count):
            j = first + i
            a, b = window.symbols[j - 2], window.symbols[j - 1]
            c, d = window.symbols[j], window.symbols[j + 1]
            repeats = (b == c) | (a == c) << 1 | ((a == b) & (c == d)) << 2
            kinds = triple(window.kinds[j - 1], window.kinds[j], window.kinds[j + 1])
            window.set_row(PATTERN, i, PATTERN_ROWS + (repeats << 9 | kinds))
            for place in range(PLACES):
                row = CHARACTER_ROWS + PLACES * window.found.numbers[j - 2 + place]
                window.set_row(CHARACTER + place, i, row + place)
            pair = window.found.pairs[j]
            has_row = (pair != 0) & (pair < weighted)
            window.set_row(PAIR_FEATURE, i, pair_rows + pair if has_row else 0)

    def write_words(self, window: Window, first: int, count: int) -> None:
        """`Lookup` tells what the bits mean."""
        for i in range(count):
            j = first + i
            ending, crossing = window.found.ending[j], window.found.crossing[j]
            starting = window.found.starting[j]
            lengths = triple(ending >> 8 & 7, crossing >> 8 & 7, starting >> 8 & 7)
            in_corpus = triple(ending >> 11, crossing >> 11, starting >> 11)
            ahead = triple(
                window.found.ending[j + 1] >> 11, window.found.crossing[j + 1] >> 11, lengths & 7
            )
            window.set_row(LENGTHS, i, LENGTHS_ROWS + lengths)
            window.set_row(CORPUS_LENGTHS, i, CORPUS_LENGTHS_ROWS + in_corpus)
            window.set_row(LENGTHS_AHEAD, i, LENGTHS_AHEAD_ROWS + ahead)
            window.set_row(ENDING, i, ENDING_ROWS + (ending & 0x7FF))
            window.set_row(CROSSING, i, CROSSING_ROWS + (crossing & 0x7FF))
            window.set_row(STARTING, i, STARTING_ROWS + (starting & 0x7FF))


def triple(first: int, second: int, third: int) -> int:
    """Three numbers under 8 as one."""
    return first << 6 | second << 3 | third
