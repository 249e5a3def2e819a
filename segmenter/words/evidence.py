"""Viterbi with the user's words as evidence.

An entry is a short cut through the lattice. It scores as the best path inside its span, whatever
cuts that path makes there, plus a bonus for each character after its first. So joining the model's
words is free, and moving one of its boundaries has a price.
"""

from __future__ import annotations

from segmenter.native.buffers import items, zeros
from segmenter.text.gaps import BOUND, CUT, JOIN
from segmenter.text.kinds import SPACE
from segmenter.text.labels import BEGIN, END, SINGLE
from segmenter.text.passage import Passage
from segmenter.words.features import Window
from segmenter.words.layout import LONGEST_ENTRY
from segmenter.words.viterbi import NEVER, ZERO, WordViterbi

PENDING = 2 * LONGEST_ENTRY


class Evidence:
    """Scratch space. An entry's last character has the label E or S: `place` tells them apart.

    `offers` has the best score of an entry that ends at each of the next few places. `routes` has
    that entry's length << 2 | its first label, and `taken` the routes that beat the model.
    """

    def __init__(self, room: int) -> None:
        self.inside = WordViterbi(LONGEST_ENTRY)
        self.offers = [0] * PENDING
        self.routes = [0] * PENDING
        self.taken = zeros("B", 2 * room + 2)

    def advance(
        self, best: WordViterbi, window: Window, text: Passage, first: int, count: int, bonus: int
    ) -> None:
        """As `best.advance`. The window also has scores for the entries that start in these."""
        gaps, entries = items(text.gaps), items(text.entries)
        for i in range(count):
            position = first + i
            best.advance(window.scores, i, gaps, position, 1)
            if entries[position] > 1 and gaps[position] & JOIN == 0:
                self.offer(best, window, text, position, i, bonus)
            best.end = self.settle(place(position, END), best.end)
            best.single = self.settle(place(position, SINGLE), best.single)

    def offer(
        self, best: WordViterbi, window: Window, text: Passage, start: int, at: int, bonus: int
    ) -> None:
        """`best` has just taken in the entries' first character, which is a B or an S."""
        self.inside.origin, self.inside.middle, self.inside.end = start, ZERO + NEVER, ZERO + NEVER
        self.inside.begin, self.inside.single = best.begin, best.single
        lengths, last = text.entries[start] >> 1, start + 1
        while lengths != 0 and text.gaps[last] & CUT == 0 and text.kinds[last] != SPACE:
            self.inside.advance(window.scores, at + last - start, items(text.gaps), last, 1)
            if lengths & 1:
                self.keep(start, last, END, self.inside.end + bonus * (last - start))
                self.keep(start, last, SINGLE, self.inside.single + bonus * (last - start))
            lengths, last = lengths >> 1, last + 1

    def keep(self, start: int, last: int, label: int, score: int) -> None:
        slot = place(last, label) % PENDING
        if score > self.offers[slot]:
            for position in range(last, start + 1, -1):
                label = self.inside.label_before(position, label)
            self.offers[slot] = score
            self.routes[slot] = (last + 1 - start) << 2 | BEGIN | label >> 1

    def settle(self, here: int, score: int) -> int:
        offer, self.offers[here % PENDING] = self.offers[here % PENDING], 0
        self.taken[here] = self.routes[here % PENDING] * (offer > score)
        return max(offer, score)

    def trace_back(self, best: WordViterbi, text: Passage, end: int) -> None:
        """As `best.trace_back`. The gaps inside an entry that won become BOUND."""
        gaps, taken = items(text.gaps), items(self.taken)
        position, label = end - 1, best.label_before(end, SINGLE)
        while position > best.origin:
            route = taken[place(position, label)] * (label & 1)
            if route != 0:
                for i in range(position + 2 - (route >> 2), position + 1):
                    gaps[i] = JOIN if gaps[i] == JOIN else BOUND
                position, label = position + 1 - (route >> 2), route & 3
            position, label = position - 1, best.label_before(position, label)
            if position >= best.origin:
                gaps[position + 1] |= label & 1


def place(position: int, label: int) -> int:
    return 2 * position + (label >> 1)
