"""Forward and backward for the four word labels: probabilities in place of the one best path.

    joint[i, move] = P(label before | text so far) · exp(score[i, move]), scaled to add up to 1
    P(move at i | text) = joint[i, move] / P(its label | text so far) · P(its label | text)

Tests hold it equal to enumeration and to the general lattice in `hmm`.
"""

from __future__ import annotations

from math import exp, log
from typing import Any

from segmenter.native.buffers import items, zeros
from segmenter.text.gaps import BOUND, CUT, FIRM, FREE, JOIN, SEAM
from segmenter.text.kinds import SPACE
from segmenter.text.labels import LABELS, MOVES, SINGLE
from segmenter.text.passage import Passage
from segmenter.words.viterbi import ZERO, WordViterbi, allows

LOWEST_LOG = -200  # so that no legal path rounds to impossible


class Forward:
    """`labels` are the probabilities at the latest position, and `joint` those of its moves."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.joint = [0.0] * MOVES
        self.labels = [0.0] * LABELS
        self.reset()

    def reset(self) -> None:
        for label in range(LABELS):
            self.labels[label] = label == SINGLE

    def step(self, scores: memoryview, position: int, gap: int) -> float:
        """Take in a character, with the gap after it; give what the log-likelihood gains."""
        top, total = -(1 << 15), 0.0
        for move in range(MOVES):
            if self.labels[move >> 1] > 0 and allows(gap, move % LABELS):
                top = max(top, scores[MOVES * position + move])
        for move in range(MOVES):
            self.joint[move] = 0
            if self.labels[move >> 1] > 0 and allows(gap, move % LABELS):
                score = max((scores[MOVES * position + move] - top) / self.scale, LOWEST_LOG)
                self.joint[move] = self.labels[move >> 1] * exp(score)
            total += self.joint[move]
        for move in range(MOVES):
            self.joint[move] /= total
        for label in range(LABELS):
            self.labels[label] = self.joint[label] + self.joint[LABELS + label]
        return log(total) + top / self.scale

    def lines(self, text: Passage, scores: memoryview) -> list[tuple[float, int]]:
        """Each line's log-likelihood, with no rules, and how many characters are not whitespace."""
        lines, total, count = [], 0.0, 0
        for i in range(text.size + 1):
            if text.kinds[i] != SPACE:
                total += self.step(items(scores), i, FREE)
                count += 1
                continue
            self.reset()
            if text.codes[i] == ord("\n") or i == text.size:
                lines.append((total, count))
                total, count = 0.0, 0
        return lines


class Posteriors:
    """A text's lattice, with a position for each character and one for the end.

    `rules` are the gaps before decoding. `gaps` adds the user's words that then won, and
    `cuts` are the best path's. `moves[MOVES * i + move]` is P(that move at `i` | text and `gaps`).
    """

    def __init__(self, size: int, scale: float) -> None:
        self.size, self.scale = size, scale
        self.scores = zeros("h", MOVES * (size + 1))
        self.moves: Any = zeros("d", MOVES * (size + 1))
        self.rules = zeros("B", size + 2)
        self.gaps = zeros("B", size + 2)
        self.cuts = zeros("B", size + 2)
        self.forward = Forward(scale)
        self.log_likelihood = 0.0

    def note_rules(self, text: Passage) -> None:
        """Before decoding. Spaces count as cuts even inside a user's word, as in the decoder."""
        for i in range(self.size + 2):
            at_space = i == 0 or text.kinds[i - 1] == SPACE or text.kinds[i] == SPACE
            self.rules[i] = self.gaps[i] = CUT if at_space else text.gaps[i]

    def note_path(self, text: Passage) -> None:
        """After decoding: the cuts, and as constraints the user's words that won or were cut."""
        for i in range(self.size + 2):
            self.cuts[i] = (self.rules[i] & CUT | text.gaps[i] & (CUT | SEAM)) != 0
            if text.gaps[i] & FIRM == FIRM:
                self.gaps[i] = CUT
        for i in range(1, self.size):
            if text.gaps[i] == BOUND and self.rules[i] & (CUT | JOIN) == 0:
                self.gaps[i] = BOUND
                self.gaps[i - 1] |= self.cuts[i - 1]
                self.gaps[i + 1] |= self.cuts[i + 1]

    def find(self) -> None:
        for i in range(self.size + 1):
            self.log_likelihood += self.forward.step(items(self.scores), i, self.gaps[i + 1])
            for move in range(MOVES):
                self.moves[MOVES * i + move] = self.forward.joint[move]
        for i in range(self.size - 1, -1, -1):
            for label in range(LABELS):
                so_far, onward = self.label(i, label), MOVES * (i + 1) + 2 * label
                in_all = self.moves[onward] + self.moves[onward + 1]
                for move in range(label, MOVES if so_far > 0 else 0, LABELS):
                    self.moves[MOVES * i + move] = self.moves[MOVES * i + move] / so_far * in_all

    def label(self, i: int, label: int) -> float:
        chance: float = self.moves[MOVES * i + label] + self.moves[MOVES * i + LABELS + label]
        return chance

    def best_move(self, i: int) -> int:
        return (self.cuts[i - 1] if i > 0 else 1) << 2 | self.cuts[i] << 1 | self.cuts[i + 1]

    def allows_move(self, i: int, move: int) -> bool:
        cut_before = move >> 1 & 1
        is_reachable = self.gaps[i] & (JOIN if cut_before else CUT) == 0
        return is_reachable and allows(self.gaps[i + 1], move % LABELS)

    def cut_probability(self, i: int) -> float:
        """Of the gap after character `i`."""
        return min(self.label(i, 1) + self.label(i, 3), 1.0)

    def word_probability(self, start: int, end: int) -> float:
        """P(its first label) times P(each next label | the one before), on the best path."""
        chance = self.label(start, self.best_move(start) % LABELS)
        for i in range(start + 1, end):
            if chance > 0:
                move = self.best_move(i)
                chance *= self.moves[MOVES * i + move] / self.label(i - 1, move >> 1)
        return min(chance, 1.0)

    def best_score(self, start: int, end: int) -> float:
        """Of the paths that obey the rules and cut at both places, with no user's word to help."""
        gaps, best = zeros("B", self.size + 2), WordViterbi(self.size + 1)
        gaps[:] = self.rules
        gaps[start] |= CUT
        gaps[end] |= CUT
        best.advance(items(self.scores), 0, items(gaps), 0, self.size + 1)
        total = best.single
        return (total - ZERO) / self.scale
