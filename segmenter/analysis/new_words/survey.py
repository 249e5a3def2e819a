"""What the lattice and the neighbours say of some strings, wherever they occur."""

from __future__ import annotations

from array import array
from itertools import accumulate

from segmenter.analysis.tallying.tally import floats
from segmenter.native import cython
from segmenter.native.buffers import zeros
from segmenter.native.table import NUMBER_MASK
from segmenter.native.trie import Trie
from segmenter.text.kinds import NUMERAL
from segmenter.text.labels import BEGIN, END, MIDDLE, MOVES, SINGLE
from segmenter.text.passage import Passage
from segmenter.words.posteriors import Posteriors

# Neighbours are counted in a few buckets on each side, so that each string takes the same room.
BUCKETS = 13
SEEN, AS_WORD, BOUNDED, BEFORE = range(4)
AFTER = BEFORE + BUCKETS
COLUMNS = AFTER + BUCKETS


class Survey:
    """`strings` are folded, distinct, and at least two characters long. For one thread."""

    def __init__(self, strings: list[str]) -> None:
        codes = array("i", map(ord, "".join(strings)))
        ends = array("i", accumulate(map(len, strings)))
        self.trie = Trie()
        self.numbers = zeros("i", len(codes) + 1)  # by node, from 1
        for number, node in enumerate(self.trie.insert_all(memoryview(codes), memoryview(ends)), 1):
            self.numbers[node] = number
        self.sums = floats(COLUMNS * len(strings))

    def add(self, text: Passage, lattice: Posteriors) -> None:
        with cython.nogil:
            for start in range(text.size):
                entry, end = self.trie.child(0, text.folded[start]), start + 1
                while entry != 0:
                    if self.numbers[entry & NUMBER_MASK] != 0:
                        self.note(self.numbers[entry & NUMBER_MASK] - 1, text, lattice, start, end)
                    entry = self.trie.child(entry, text.folded[end])
                    end += 1

    def note(self, number: int, text: Passage, lattice: Posteriors, start: int, end: int) -> None:
        at = COLUMNS * number
        begins = lattice.label(start, BEGIN) + lattice.label(start, SINGLE)
        ends = lattice.label(end - 1, END) + lattice.label(end - 1, SINGLE)
        self.sums[at + SEEN] += 1
        self.sums[at + AS_WORD] += word_probability(lattice, start, end)
        self.sums[at + BOUNDED] += begins * ends
        if start > 0 and text.kinds[start - 1] <= NUMERAL:
            self.sums[at + BEFORE + text.folded[start - 1] % BUCKETS] += 1
        if text.kinds[end] <= NUMERAL:
            self.sums[at + AFTER + text.folded[end] % BUCKETS] += 1

    def findings(self, number: int) -> tuple[float, float, float, float]:
        """How often a string occurs; how often it is expected to be one word, and to have a cut at
        each end; and how often it has its commonest Chinese neighbour."""
        at, neighbour = COLUMNS * number, 0.0
        for column in range(BEFORE, COLUMNS):
            neighbour = max(neighbour, self.sums[at + column])
        return self.sums[at + SEEN], self.sums[at + AS_WORD], self.sums[at + BOUNDED], neighbour


def word_probability(lattice: Posteriors, start: int, end: int) -> float:
    """Of the labels B, M … M, E, whether or not they are on the best path."""
    chance, before = lattice.label(start, BEGIN), BEGIN
    for i in range(start + 1, end):
        if chance <= 0:
            break
        move = 2 * before + (i == end - 1)
        chance *= lattice.moves[MOVES * i + move] / lattice.label(i - 1, before)
        before = MIDDLE
    return chance
