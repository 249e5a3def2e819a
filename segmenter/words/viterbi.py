"""Viterbi for the four word labels, unrolled. Tests hold it equal to the general lattice."""

from __future__ import annotations

from segmenter.native.buffers import items, zeros
from segmenter.text.labels import CUT, JOIN
from segmenter.words.features import Window

NEVER = -(1 << 50)
ZERO = 1 << 60  # scores stay positive, since unsigned comparisons make the cheapest bits


class WordLattice:
    """The best score of a path to each label, fed a window of scores at a time.

        best'[label] = max over `bit` of  best[bit << 1 | label >> 1] + score[bit << 2 | label]

    where `bit` is the cut before the previous character. `back[i]` keeps the four winning bits.
    """

    def __init__(self, room: int) -> None:
        self.back = zeros("B", room + 1)
        # By what is known of a gap: what it costs to go against that.
        self.if_joined = [NEVER * (gap == CUT) for gap in range(8)]
        self.if_cut = [NEVER * (gap & JOIN != 0) for gap in range(8)]
        self.reset()

    def reset(self) -> None:
        self.middle = self.end = self.begin = ZERO + NEVER
        self.single = ZERO

    def advance(self, window: Window, gaps: memoryview, first: int, count: int) -> None:
        middle, end, begin, single = self.middle, self.end, self.begin, self.single
        back = items(self.back)
        for i in range(count):
            gap = gaps[first + i + 1]
            m0, m1 = middle + window.scores[8 * i], begin + window.scores[8 * i + 4]
            e0, e1 = middle + window.scores[8 * i + 1], begin + window.scores[8 * i + 5]
            b0, b1 = end + window.scores[8 * i + 2], single + window.scores[8 * i + 6]
            s0, s1 = end + window.scores[8 * i + 3], single + window.scores[8 * i + 7]
            middle, begin = max(m0, m1) + self.if_joined[gap], max(b0, b1) + self.if_joined[gap]
            end, single = max(e0, e1) + self.if_cut[gap], max(s0, s1) + self.if_cut[gap]
            bits = 2 * (s1 > s0) + (b1 > b0)
            bits = 2 * bits + (e1 > e0)
            back[first + i] = 2 * bits + (m1 > m0)
        self.middle, self.end, self.begin, self.single = middle, end, begin, single

    def trace_back(self, gaps: memoryview, start: int, end: int) -> None:
        """Cut the gaps inside `start:end` that the best path cuts, once `end` has been scored.

        That last position is whitespace or padding, so it is labelled S; the gap after it
        may be joined by a user's word, which costs every S path alike.
        """
        label, back = 3, items(self.back)
        for i in range(end, start + 1, -1):
            bit = back[i] >> label & 1
            gaps[i - 1] |= bit
            label = bit << 1 | label >> 1
