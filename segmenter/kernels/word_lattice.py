"""Viterbi for the four word labels, unrolled. Tests hold it equal to the general lattice."""

from __future__ import annotations

from segmenter.buffers import zeros
from segmenter.labels import CUT, JOIN

NEVER = -(1 << 50)


class WordLattice:
    """The best score of a path to each label, fed a window of scores at a time.

        best'[label] = max over `bit` of  best[bit << 1 | label >> 1] + score[bit << 2 | label]

    where `bit` is the cut before the previous character. `back[i]` keeps the four winning bits.
    """

    def __init__(self, room: int) -> None:
        self.back = zeros("B", room + 1)
        self.reset()

    def reset(self) -> None:
        self.middle = self.end = self.begin = NEVER
        self.single = 0

    def advance(self, scores: memoryview, gaps: memoryview, first: int, count: int) -> None:
        middle, end, begin, single = self.middle, self.end, self.begin, self.single
        for i in range(count):
            m0, m1 = middle + scores[8 * i], begin + scores[8 * i + 4]
            e0, e1 = middle + scores[8 * i + 1], begin + scores[8 * i + 5]
            b0, b1 = end + scores[8 * i + 2], single + scores[8 * i + 6]
            s0, s1 = end + scores[8 * i + 3], single + scores[8 * i + 7]
            gap = gaps[first + i + 1]
            self.back[first + i] = (m1 > m0) | (e1 > e0) << 1 | (b1 > b0) << 2 | (s1 > s0) << 3
            if_joined, if_cut = NEVER * (gap == CUT), NEVER * ((gap & JOIN) != 0)
            middle, begin = max(m0, m1) + if_joined, max(b0, b1) + if_joined
            end, single = max(e0, e1) + if_cut, max(s0, s1) + if_cut
        self.middle, self.end, self.begin, self.single = middle, end, begin, single

    def trace_back(self, gaps: memoryview, start: int, end: int) -> None:
        """Cut the gaps inside `start:end` that the best path cuts, once `end` has been scored.

        That last position is whitespace or padding, so it is labelled S; the gap after it
        may be joined by a user's word, which costs every S path alike.
        """
        label = 3
        for i in range(end, start + 1, -1):
            bit = self.back[i] >> label & 1
            gaps[i - 1] |= bit
            label = bit << 1 | label >> 1
