"""Viterbi for the four word labels, unrolled. Tests hold it equal to the plain one in `hmm`."""

from __future__ import annotations

from segmenter.native.buffers import items, zeros
from segmenter.text.gaps import CUT, GAP_KINDS, JOIN, TIED
from segmenter.text.labels import BEGIN, END, LABELS, MIDDLE, MOVES, SINGLE

NEVER = -(1 << 50)
ZERO = 1 << 60  # added to every score, since unsigned numbers are quicker to compare


def allows(gap: int, label: int) -> bool:
    """May a character have this label, given what is known of the gap after it?"""
    if gap & TIED and label != MIDDLE and label != SINGLE:
        return False
    return gap & (JOIN if label & 1 else CUT) == 0


class WordViterbi:
    """The best score of a path to each label, fed a window of scores at a time.

        best'[label] = max over `bit` of  best[bit << 1 | label >> 1] + score[bit << 2 | label]

    where `bit` is the cut before the previous character. `back[i - origin]` keeps the four
    winning bits of position `i`.
    """

    def __init__(self, room: int) -> None:
        self.back = zeros("B", room + 1)
        self.penalties = [
            0 if allows(gap, label) else NEVER
            for gap in range(GAP_KINDS)
            for label in range(LABELS)
        ]
        self.reset(0)

    def reset(self, origin: int) -> None:
        self.origin = origin
        self.middle = self.end = self.begin = ZERO + NEVER
        self.single = ZERO

    def advance(
        self, scores: memoryview, at: int, gaps: memoryview, first: int, count: int
    ) -> None:
        """Take in the positions from `first` on, whose scores start at row `at`."""
        middle, end, begin, single = self.middle, self.end, self.begin, self.single
        back, done = items(self.back), first - self.origin
        for i in range(count):
            row, gap = MOVES * (at + i), LABELS * gaps[first + i + 1]
            m0, m1 = middle + scores[row + MIDDLE], begin + scores[row + LABELS + MIDDLE]
            e0, e1 = middle + scores[row + END], begin + scores[row + LABELS + END]
            b0, b1 = end + scores[row + BEGIN], single + scores[row + LABELS + BEGIN]
            s0, s1 = end + scores[row + SINGLE], single + scores[row + LABELS + SINGLE]
            middle = max(m0, m1) + self.penalties[gap + MIDDLE]
            end = max(e0, e1) + self.penalties[gap + END]
            begin = max(b0, b1) + self.penalties[gap + BEGIN]
            single = max(s0, s1) + self.penalties[gap + SINGLE]
            bits = 2 * (s1 > s0) + (b1 > b0)
            bits = 2 * bits + (e1 > e0)
            back[done + i] = 2 * bits + (m1 > m0)
        self.middle, self.end, self.begin, self.single = middle, end, begin, single

    def label_before(self, position: int, label: int) -> int:
        """On the best path to this label at this position."""
        return (self.back[position - self.origin] >> label & 1) << 1 | label >> 1

    def trace_back(self, gaps: memoryview, end: int) -> None:
        """Cut the gaps that the best path cuts, once `end` has been scored.

        That last position is whitespace or padding, so it is labelled S; the gap after it
        may be joined by a user's word, which costs every S path alike.
        """
        label = SINGLE
        for i in range(end, self.origin + 1, -1):
            label = self.label_before(i, label)
            gaps[i - 1] |= label >> 1
