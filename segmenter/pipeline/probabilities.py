"""A word model's lattice over a text, with probabilities in place of the one best path.

The states are the eight moves of `labels`, so a step's score may depend on both of its labels.
"""

from functools import cached_property

import numpy as np

from segmenter.hmm.lattice import Chain, Floats, Integers
from segmenter.pipeline.segmenter import Segmenter
from segmenter.text.kinds import SPACE
from segmenter.text.labels import CUT, JOIN, MOVES

_MOVE = np.arange(MOVES)
_FOLLOWS = (_MOVE[:, None] & 3 == _MOVE >> 1).astype(float)
_FIRST = (_MOVE >> 1 == 3).astype(float)
_LOWEST_LOG = -200.0  # so that no legal path rounds to impossible


class Trellis:
    """Arrays have a row for each character, and one for the end of the text."""

    def __init__(self, segmenter: Segmenter, text: str) -> None:
        self.segmenter, self.text = segmenter, text
        scores, gaps, kinds = segmenter.engine(False).scores(text)
        self.scores = np.asarray(scores).reshape(-1, MOVES) / segmenter.model.about["scale"]
        self.is_space = np.frombuffer(kinds, np.uint8) == SPACE
        self.gaps = np.frombuffer(gaps, np.uint8)
        # The decoder takes each run between spaces by itself, even inside a user's word.
        self.at_space = np.append(self.is_space, True) | np.append(True, self.is_space)

    @cached_property
    def allowed(self) -> Integers:
        """Which moves the rules and the user's words leave open, (positions, MOVES)."""
        may_cut = (self.gaps & JOIN == 0) | self.at_space
        may_join = (self.gaps != CUT) & ~self.at_space
        may = np.stack([may_join, may_cut], axis=1)
        allowed: Integers = may[:-1, _MOVE >> 1 & 1] & may[1:, _MOVE & 1]
        return allowed

    @cached_property
    def constrained(self) -> tuple[Chain, Floats]:
        return _chain(np.where(self.allowed, self.scores, -np.inf), np.array([len(self.scores)]))

    @cached_property
    def move_probabilities(self) -> Floats:
        return self.constrained[0].expect()[0]

    @cached_property
    def label_probabilities(self) -> Floats:
        """By two-bit label, (positions, 4)."""
        return self.move_probabilities[:, :4] + self.move_probabilities[:, 4:]

    @cached_property
    def cut_probabilities(self) -> Floats:
        """For the gap after each character."""
        cut = self.label_probabilities[:-1, 1::2].sum(axis=1).clip(0, 1)
        return np.where(self.gaps[1:-1] & JOIN, 0.0, cut)

    @cached_property
    def best_moves(self) -> Integers:
        cuts = self.at_space.astype(np.intp)
        cuts[[token.end for token in self.segmenter.tokenize(self.text)]] = 1
        moves: Integers = np.append(1, cuts[:-2]) << 2 | cuts[:-1] << 1 | cuts[1:]
        return moves

    def constrained_log_likelihood(self) -> float:
        """log P(text, and a cut that obeys the rules)."""
        chain, shifts = self.constrained
        return float(chain.log_likelihoods.sum() + shifts.sum())

    def word_confidences(self) -> list[tuple[str, float]]:
        """P(first label) times P(each next label | the one before), all given the text."""
        tokens, positions = self.segmenter.tokenize(self.text), np.arange(len(self.scores))
        tiny = np.finfo(float).tiny
        labels = np.log(self.label_probabilities[positions, self.best_moves & 3] + tiny)
        moves = np.log(self.move_probabilities[positions, self.best_moves] + tiny)
        running = np.cumsum(moves - np.roll(labels, 1))
        starts = np.array([token.start for token in tokens], np.intp)
        lasts = np.array([token.end - 1 for token in tokens], np.intp)
        confidences = np.exp(labels[starts] + running[lasts] - running[starts]).clip(0, 1)
        return list(zip((token.word for token in tokens), confidences.tolist(), strict=True))

    def run_log_likelihoods(self) -> tuple[Integers, Integers, Floats]:
        """Each run between spaces: its start, its length, and log P(run) with no rules."""
        edges = np.flatnonzero(np.diff(self.is_space, prepend=True))
        starts, lengths = edges[::2], edges[1::2] - edges[::2]
        chain, shifts = _chain(self.scores[~self.is_space], lengths)
        shifted = np.add.reduceat(shifts, chain.starts[:-1])
        return starts, lengths, chain.log_likelihoods + shifted


def _chain(log_scores: Floats, lengths: Integers) -> tuple[Chain, Floats]:
    """The chain, and what was taken off each step's scores to keep them in range."""
    shifts = log_scores.max(axis=1)
    table = np.exp(np.maximum(log_scores - shifts[:, None], _LOWEST_LOG)) * (log_scores > -np.inf)
    return Chain(_FIRST, _FOLLOWS, table, np.arange(len(table)), lengths), shifts


def score_lines(segmenter: Segmenter, lines: list[str]) -> list[tuple[float, float]]:
    """Each line's log-probability and its perplexity per character. Whitespace is not scored."""
    segmenter.model.require_counts("scoring text")
    starts, lengths, scores = Trellis(segmenter, "\n".join(lines)).run_log_likelihoods()
    line_of = np.searchsorted(np.cumsum([len(line) + 1 for line in lines]), starts, "right")
    totals = np.bincount(line_of, scores, len(lines))
    perplexities = np.exp(-totals / np.bincount(line_of, lengths, len(lines)).clip(1))
    return list(zip(totals.tolist(), perplexities.tolist(), strict=True))
