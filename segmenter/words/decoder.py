"""Decide the gaps that the rules left free, with a word model's weights."""

from __future__ import annotations

from segmenter.native.buffers import items, zeros
from segmenter.text.labels import FREE
from segmenter.text.passage import Passage
from segmenter.words.features import Window, WordFeatures
from segmenter.words.viterbi import WordLattice


class Cutter:
    """Immutable, so threads share one. Each run between spaces is decoded by itself."""

    def __init__(self, features: WordFeatures) -> None:
        self.features = features

    def cut(self, text: Passage, window: Window, lattice: WordLattice) -> None:
        start = 0
        while start < text.size:
            end = text.chunk_end(start)
            if has_free_gap(text, start, end):
                lattice.reset()
                first = start
                while first <= end:
                    count = self.score(text, window, start, end, first)
                    lattice.advance(window, items(text.gaps), first, count)
                    first += count
                lattice.trace_back(items(text.gaps), start, end)
            start = end + 1

    def score(self, text: Passage, window: Window, start: int, end: int, first: int) -> int:
        count = self.features.extract(text, window, start, end, first)
        window.add_up(items(self.features.weights), count)
        return count

    def all_scores(self, text: Passage, window: Window) -> memoryview:
        """Eight scores for each character, and for the position after each run."""
        scores = zeros("h", 8 * (text.size + 1))
        start = 0
        while start < text.size:
            end = text.chunk_end(start)
            first = start
            while start < end and first <= end:
                count = self.score(text, window, start, end, first)
                for i in range(8 * count):
                    scores[8 * first + i] = window.scores[i]
                first += count
            start = end + 1
        return memoryview(scores)


def has_free_gap(text: Passage, start: int, end: int) -> bool:
    start += 1
    while start < end and text.gaps[start] != FREE:
        start += 1
    return start < end
