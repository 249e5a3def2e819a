"""Forward, backward and Viterbi over any table of scores: numpy around the lattice kernel."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmenter.hmm.sweeps import Lattice

Floats = NDArray[np.floating[Any]]
Integers = NDArray[Any]

# Scaled sweeps are exact while no state falls below FAINT and no score below FAINT_SCORE,
# since a product of two of each is then still a normal float. Past that, logarithms are used.
FAINT = 1e-100
FAINT_SCORE = 1e-50
_CHUNK_CELLS = 1 << 20


def log(values: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(values)


def _flat(array: NDArray[Any]) -> memoryview:
    return np.ascontiguousarray(array).reshape(-1).data


def _is_faint(values: Floats) -> bool:
    return bool(np.any((values > 0) & (values < FAINT_SCORE)))


class Chain:
    """Sequences laid end to end. Step `t` gives state `j` the score `table[rows[t], j]`.

    Shapes: start (states,), matrix (states, states), table (any, states), rows (steps,).
    Scores need not sum to 1. Where a sequence is impossible, its posteriors are zeros.
    """

    def __init__(
        self, start: Floats, matrix: Floats, table: Floats, rows: Integers, lengths: Integers
    ) -> None:
        self.start, self.matrix, self.table = start, matrix, table
        self.rows = rows.astype(np.intp, copy=False)
        self.starts = np.append(0, np.cumsum(lengths[lengths > 0])).astype(np.intp)
        self.lasts = self.starts[1:] - 1
        self.shape = (len(rows), len(start))

    def _lattice(self, matrix: Floats, table: Floats) -> Lattice:
        rows, starts = _flat(self.rows), _flat(self.starts)
        return Lattice(_flat(matrix), _flat(table), rows, starts, self.shape[1], FAINT)

    def viterbi(self) -> tuple[Integers, float]:
        path = np.empty(len(self.rows), np.intp)
        lattice = self._lattice(log(self.matrix), log(self.table))
        return path, lattice.viterbi(
            _flat(log(self.start)), _flat(np.empty(self.shape)), _flat(path)
        )

    def _sweep(self, backward: bool) -> tuple[Floats, Floats] | None:
        """Scaled values and their scales, or None if they would not be exact."""
        if self._has_faint_scores:
            return None
        values, scales = np.empty(self.shape), np.ones(len(self.rows))
        lattice = self._lattice(self.matrix.T if backward else self.matrix, self.table)
        start = np.ones_like(self.start) if backward else self.start
        lattice.sweep(_flat(start), backward, _flat(values), _flat(scales))
        return None if lattice.grew_faint else (values, scales)

    @cached_property
    def _has_faint_scores(self) -> bool:
        return any(map(_is_faint, (self.start, self.matrix, self.table)))

    def _logarithms(self, backward: bool) -> Floats:
        scaled = self._sweep(backward)
        if scaled is None:
            values = np.empty(self.shape)
            lattice = self._lattice(
                log(self.matrix.T if backward else self.matrix), log(self.table)
            )
            start = np.zeros_like(self.start) if backward else log(self.start)
            lattice.log_sweep(_flat(start), backward, _flat(values))
            return values
        # A sweep's first step has scale 1, so a running sum restarts from its value there.
        steps = log(scaled[1])
        running = np.cumsum(steps[::-1])[::-1] if backward else np.cumsum(steps)
        origins = running[self.lasts if backward else self.starts[:-1]]
        return log(scaled[0]) + (running - np.repeat(origins, np.diff(self.starts)))[:, None]

    def log_forward(self) -> Floats:
        return self._logarithms(backward=False) + log(self.table)[self.rows]

    def log_backward(self) -> Floats:
        return self._logarithms(backward=True)

    @cached_property
    def log_likelihoods(self) -> Floats:
        """One for each sequence that is not empty."""
        totals, lattice = np.empty(len(self.lasts)), self._lattice(self.matrix, self.table)
        lattice.likelihoods(_flat(self.start), _flat(np.empty(2 * len(self.start))), _flat(totals))
        if self._has_faint_scores or lattice.grew_faint:
            return np.asarray(np.logaddexp.reduce(self.log_forward()[self.lasts], axis=1))
        return totals

    def expect(self, each_step: bool = False) -> tuple[Floats, Floats, Floats]:
        """γ (steps, states); ξ, summed or for each step but the last; and γ summed by table row."""
        emitted = np.zeros(self.table.shape)
        scaled_forward = self._sweep(backward=False)
        scaled_backward = scaled_forward and self._sweep(backward=True)
        if not (scaled_forward and scaled_backward):
            return self._expect_in_logarithms(each_step, emitted)
        (forward, scales), backward = scaled_forward, scaled_backward[0]
        if len(self.rows):  # the likelihoods come free with this sweep
            ends = (forward[self.lasts] * self.table[self.rows[self.lasts]]).sum(axis=1)
            self.log_likelihoods = log(ends) + np.add.reduceat(log(scales), self.starts[:-1])
        posteriors = np.empty(self.shape)
        self._lattice(self.matrix, self.table).combine(
            _flat(forward), _flat(scales), _flat(backward), _flat(posteriors), _flat(emitted)
        )
        if each_step:
            return posteriors, forward[:-1, :, None] * self.matrix * backward[1:, None, :], emitted
        return posteriors, self.matrix * (forward[:-1].T @ backward[1:]), emitted

    def _expect_in_logarithms(
        self, each_step: bool, emitted: Floats
    ) -> tuple[Floats, Floats, Floats]:
        forward, backward = self.log_forward(), self.log_backward()
        totals = np.repeat(self.log_likelihoods, np.diff(self.starts))
        forward -= np.where(np.isfinite(totals), totals, np.inf)[:, None]
        posteriors = np.exp(forward + backward)
        np.add.at(emitted, self.rows, posteriors)
        forward[self.lasts] = -np.inf
        before, after = forward[:-1, :, None], (backward + log(self.table)[self.rows])[1:, None, :]
        if each_step:
            return posteriors, np.exp(before + log(self.matrix) + after), emitted
        pairs, size = np.zeros_like(self.matrix), _CHUNK_CELLS // self.matrix.size + 1
        for t in range(0, len(before), size):
            pairs += np.exp(before[t : t + size] + log(self.matrix) + after[t : t + size]).sum(
                axis=0
            )
        return posteriors, pairs, emitted
