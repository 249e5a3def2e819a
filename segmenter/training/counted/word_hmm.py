"""Smooth a corpus's counts into the HMM that cuts words.

The textbook model scores a label l and character c after l' by A[l', l] · B[l, c].
With context, the previous character c' counts too, by Kneser-Ney smoothing:

    P(l, c | l', c') = max(n(c', l', c, l) - D, 0) / n(c', l')  +  λ(c', l') · A[l', l] · B[l, c]

where λ is the probability that the discounts left over. There, A and B count each n-gram once
however often it occurred, since they only have to speak for pairs that are rare or unseen.
"""

import numpy as np

from segmenter.native.arrays import Floats, most_frequent_first, sum_by_key
from segmenter.native.keys import CODE_MASK
from segmenter.text.characters import CODE_POINTS
from segmenter.text.kinds import SPACE
from segmenter.text.labels import MOVES, STATE_OF_LABEL, STATES, LabelSet
from segmenter.training.counted.counts import Counts
from segmenter.training.counted.scores import log_scores
from segmenter.training.word_weights import WordWeights, corpus_grade
from segmenter.words.layout import EDGE, LENGTHS_ROWS, PATTERN_ROWS

DISCOUNT = 0.75
PSEUDO_COUNT = 0.1  # for each legal move
_FIRST_MOVES = [0b110, 0b111]  # into B and S, after the S that stands before a text


class WordEstimates:
    """π is `start` and A is `transition`. B is `emission` for the characters that were seen;
    its first row is for each one of the other code points."""

    def __init__(self, counts: Counts, labels: LabelSet, context: int = 0) -> None:
        self.counts, self.context = counts, context
        values = np.minimum(counts.values, 1) if context else counts.values
        self.states = states = len(STATES[labels])
        state_of = np.array(STATE_OF_LABEL[labels])
        self.source, self.target = state_of[np.arange(MOVES) >> 1], state_of[np.arange(MOVES) & 3]

        moves, is_first = counts.keys & 7, counts.keys >> 24 == EDGE
        self.start, self.transition = np.zeros(states), np.zeros((states, states))
        self.start[self.target[_FIRST_MOVES]] = PSEUDO_COUNT
        self.transition[self.source, self.target] = PSEUDO_COUNT
        np.add.at(self.start, self.target, np.bincount(moves, values * is_first, MOVES))
        later = np.bincount(moves, values * ~is_first, MOVES)
        np.add.at(self.transition, (self.source, self.target), later)
        self.start /= self.start.sum()
        self.transition /= self.transition.sum(axis=1, keepdims=True)

        codes = counts.keys >> 3 & CODE_MASK
        everything = np.concatenate([codes, counts.keys >> 24, [EDGE]])
        frequencies = np.concatenate([counts.values, 0 * counts.values, [np.inf]])
        self.characters = most_frequent_first(*sum_by_key(everything, frequencies))
        self.row_of = np.zeros(CODE_POINTS, np.int64)
        self.row_of[self.characters] = np.arange(1, len(self.characters) + 1)
        emitted = np.zeros((len(self.characters) + 1, states))
        np.add.at(emitted, (self.row_of[codes], self.target[moves]), values)
        # Each state backs off to all states together, and those to every code point alike.
        overall = _witten_bell(emitted.sum(axis=1, keepdims=True), 1 / CODE_POINTS)
        self.emission = _witten_bell(emitted, overall)

    def full_emission(self) -> Floats:
        """B, of shape (states, code points)."""
        return self.emission[self.row_of].T

    def weights(self) -> WordWeights:
        words = sorted(self.counts.words.items(), key=lambda item: (-item[1], item[0]))
        grades = corpus_grade(np.array([count for _, count in words])).tolist()
        weights = WordWeights.zeros(self.characters)
        weights.grades = dict(zip((word for word, _ in words), grades, strict=True))
        # The kinds of (previous, this, next) character show where a run starts and ends.
        by_kinds = weights.shared_rows[PATTERN_ROWS:LENGTHS_ROWS].reshape(-1, 8, 8, 8, MOVES)
        by_kinds[:] = log_scores(self.transition[self.source, self.target])
        by_kinds[:, SPACE] = log_scores(self.start[self.target])
        by_kinds[:, :, SPACE] = 0
        weights.character_rows[:, 2] = log_scores(self.emission[:, self.target])
        weights.character_rows[self.row_of[EDGE], 2] = 0
        if self.context:
            self._add_context(weights)
        return weights

    def _add_context(self, weights: WordWeights) -> None:
        """The previous character's row holds log λ, and a seen pair's row what it gains on that."""
        states, moves = self.states, self.counts.keys & 7
        pairs, pair_of = np.unique(self.counts.keys >> 3, return_inverse=True)
        by_states = self.source * states + self.target  # B/E states take two moves each
        cells, seen = sum_by_key(pair_of * states**2 + by_states[moves], self.counts.values)
        pair, source, target = np.unravel_index(cells, (len(pairs), states, states))
        kept = np.maximum(seen - DISCOUNT, 0)

        context = self.row_of[pairs >> 21][pair] * states + source
        totals = np.bincount(context, seen, self.emission.size)
        totals[totals == 0] = 1
        left_over = 1 - np.bincount(context, kept, self.emission.size) / totals

        is_first = (pairs >> 21 == EDGE)[pair]
        textbook = np.where(is_first, self.start[target], self.transition[source, target])
        textbook *= self.emission[self.row_of[pairs & CODE_MASK][pair], target]
        backed_off = (totals * left_over)[context] * textbook
        gains = np.zeros((len(pairs), states**2), np.int16)
        gains.flat[cells] = log_scores(1 + kept / np.maximum(backed_off, 1e-300)).round()

        weights.character_rows[:, 1] = log_scores(left_over.reshape(-1, states)[:, self.source])
        useful = np.flatnonzero(np.bincount(pair, kept))
        useful = most_frequent_first(useful, np.bincount(pair, seen)[useful])
        # Nothing is emitted after a run's last character, so its λ is taken back.
        weights.pairs = np.concatenate([pairs[useful], self.characters << 21 | EDGE])
        rows = [gains[useful][:, by_states], -weights.character_rows[1:, 1]]
        weights.pair_rows = np.concatenate(rows, dtype=np.float32)


def _witten_bell(counts: Floats, fallback: Floats | float) -> Floats:
    """Each column leaves as much to the unseen as it has kinds of thing seen."""
    kinds = np.minimum(counts, 1).sum(axis=0) + 1
    smoothed: Floats = (counts + kinds * fallback) / (counts.sum(axis=0) + kinds)
    return smoothed
