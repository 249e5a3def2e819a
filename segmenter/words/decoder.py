"""Decide the gaps that the rules left free, with a word model's weights."""

from __future__ import annotations

from segmenter.native.buffers import items
from segmenter.text.gaps import CUT, JOIN
from segmenter.text.labels import MOVES
from segmenter.text.passage import Passage
from segmenter.words.evidence import Evidence
from segmenter.words.features import Window, WordFeatures
from segmenter.words.layout import LONGEST_ENTRY
from segmenter.words.viterbi import WordViterbi


class WordScratch:
    """What one thread needs to decode a text of up to `room` characters."""

    def __init__(self, room: int) -> None:
        self.window = Window()
        self.best = WordViterbi(room)
        self.evidence = Evidence(room)


class WordDecoder:
    """Immutable, so threads share one. Each run between spaces is decoded by itself.

    A score over `scale` is a natural logarithm. `bonus` is the score of a user's word, for each
    character after its first.
    """

    def __init__(self, features: WordFeatures, scale: float, bonus: int) -> None:
        self.features = features
        self.scale = scale
        self.bonus = bonus

    def cut(self, text: Passage, scratch: WordScratch, lists_words: bool) -> None:
        start = 0
        while start < text.size:
            end = text.chunk_end(start)
            if start < end and (lists_words or has_free_gap(text, start, end)):
                self.cut_run(text, scratch, start, end, lists_words)
            start = end + 1

    def cut_run(
        self, text: Passage, scratch: WordScratch, start: int, end: int, lists_words: bool
    ) -> None:
        scratch.best.reset(start)
        first = start
        while first <= end:
            count = self.score(text, scratch.window, start, end, first)
            if lists_words:
                scratch.window.list_words(text, first, count)
            if text.has_user_words:
                count -= LONGEST_ENTRY if first + count <= end else 0  # an entry looks ahead
                scratch.evidence.advance(
                    scratch.best, scratch.window, text, first, count, self.bonus
                )
            else:
                scratch.best.advance(scratch.window.scores, 0, items(text.gaps), first, count)
            first += count
        if text.has_user_words:
            scratch.evidence.trace_back(scratch.best, text, end)
        else:
            scratch.best.trace_back(items(text.gaps), end)

    def score(self, text: Passage, window: Window, start: int, end: int, first: int) -> int:
        count = self.features.extract(text, window, start, end, first)
        window.add_up(items(self.features.weights), count)
        return count

    def all_scores(self, text: Passage, window: Window, scores: memoryview) -> None:
        """Eight scores for each character, and for the position after each run."""
        start = 0
        while start < text.size:
            end = text.chunk_end(start)
            first = start
            while start < end and first <= end:
                count = self.score(text, window, start, end, first)
                for i in range(MOVES * count):
                    scores[MOVES * first + i] = window.scores[i]
                first += count
            start = end + 1


def has_free_gap(text: Passage, start: int, end: int) -> bool:
    start += 1
    while start < end and text.gaps[start] & (CUT | JOIN):
        start += 1
    return start < end
