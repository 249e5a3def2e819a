"""A lattice of steps by states. It holds the arrays, and picks the kernel that suits them."""

from functools import cached_property

import numpy as np

from segmenter.hmm.counts import Counts
from segmenter.hmm.fast.scaled_sweeps import ScaledSweeps
from segmenter.hmm.fast.sparse_sweeps import SparseSweeps
from segmenter.hmm.fast.unrolled_viterbi import viterbi_of_four, viterbi_of_many
from segmenter.hmm.forward_backward import backward, forward
from segmenter.hmm.viterbi import viterbi
from segmenter.native.arrays import Floats, Integers

# Scaled sweeps are exact while no state falls below FAINT and no score below FAINT_SCORE,
# since a product of two of each is then still a normal float. Past that, logarithms are used.
FAINT = 1e-100
FAINT_SCORE = 1e-50
_CHUNK_CELLS = 1 << 20  # of ξ in memory at once


class Lattice:
    """Sequences laid end to end. Step `t` gives state `j` the score `table[rows[t], j]`.

    For an HMM, `table` is B transposed and `rows` are the symbols; but scores need not sum to 1.
    Sequence `s` is the steps from `starts[s]` up to `starts[s + 1]`, and empty ones are left out.
    Where a sequence is impossible, its posteriors are zeros.
    """

    def __init__(
        self, start: Floats, transition: Floats, table: Floats, rows: Integers, lengths: Integers
    ) -> None:
        self.start, self.transition, self.table = map(
            np.ascontiguousarray, (start, transition, table)
        )
        self.rows = np.ascontiguousarray(rows, np.intp)
        self.starts = sequence_starts(lengths)
        self.firsts, self.lasts = self.starts[:-1], self.starts[1:] - 1
        self.states = len(start)
        self.shape = (len(rows), self.states)

    def viterbi(self) -> tuple[Integers, float]:
        """The best path, and the logarithm of its score."""
        path, delta = np.empty(len(self.rows), np.intp), np.empty(self.shape)
        if self.states < 4:
            psi = np.empty(self.shape, np.intp)
            return path, viterbi(*self._in_logarithms(), delta.data, psi.data, path.data)
        if self.states == 4:
            return path, viterbi_of_four(*self._in_logarithms(), path.data)
        return path, viterbi_of_many(*self._in_logarithms(), delta.data, path.data)

    def log_forward(self) -> Floats:
        if scaled := self._sweep(backward=False):
            return self._unscaled(*scaled, backward=False) + log(self.table)[self.rows]
        alpha = np.empty(self.shape)
        forward(*self._in_logarithms(), alpha.data)
        return alpha

    def log_backward(self) -> Floats:
        if scaled := self._sweep(backward=True):
            return self._unscaled(*scaled, backward=True)
        beta = np.empty(self.shape)
        backward(*self._in_logarithms()[1:], beta.data)
        return beta

    @cached_property
    def log_likelihoods(self) -> Floats:
        """One for each sequence: the sum of its last α."""
        totals, sweeps = np.empty(len(self.lasts)), self._sweeps(self.transition)
        sweeps.likelihoods(self.start.data, np.empty(2 * self.states).data, totals.data)
        if self._has_faint_scores or sweeps.grew_faint:
            return np.asarray(np.logaddexp.reduce(self.log_forward()[self.lasts], axis=1))
        return totals

    def posteriors(self) -> Floats:
        """γ, (steps, states)."""
        return self._expect(each_step=False)[0]

    def pair_posteriors(self) -> Floats:
        """ξ, (pairs of steps within a sequence, states, states)."""
        return np.delete(self._expect(each_step=True)[1], self.lasts[:-1], axis=0)

    def expected_counts(self) -> Counts:
        """Baum-Welch's E step. The symbols of its emissions are the table's rows."""
        posteriors, moved, emitted = self._expect(each_step=False)
        return Counts(posteriors[self.firsts].sum(axis=0), moved, emitted.T)

    def sparse_expected_counts(self) -> tuple[Counts, float]:
        """`expected_counts` and the log-likelihood, far faster if most of the table is zeros.
        No row of the table may be all zeros, and π and A may have none."""
        entries = np.flatnonzero(self.table)
        entry_starts = np.searchsorted(entries, np.arange(len(self.table) + 1) * self.states)
        sweeps = SparseSweeps(
            self.start.data,
            self.transition.data,
            entry_starts.data,
            (entries % self.states).data,
            self.table.take(entries).data,
            self.rows.data,
            np.append(0, np.cumsum(np.diff(entry_starts)[self.rows])).data,
        )
        started, moved = np.zeros_like(self.start), np.zeros_like(self.transition)
        by_entry, emitted = np.zeros(len(entries)), np.zeros(self.table.shape)
        log_likelihood = sweeps.expect(self.starts.data, started.data, moved.data, by_entry.data)
        emitted.put(entries, by_entry)
        return Counts(started, moved, emitted.T), log_likelihood

    def _expect(self, each_step: bool) -> tuple[Floats, Floats, Floats]:
        """γ; ξ, for each step or summed over them; and γ summed by table row."""
        scaled_alpha = self._sweep(backward=False)
        scaled_beta = scaled_alpha and self._sweep(backward=True)
        if not (scaled_alpha and scaled_beta):
            return self._expect_in_logarithms(each_step)
        (alpha, scales), (beta, _) = scaled_alpha, scaled_beta
        if len(self.rows):  # this saves `log_likelihoods` a sweep of its own
            ends = (alpha[self.lasts] * self.table[self.rows[self.lasts]]).sum(axis=1)
            self.log_likelihoods = log(ends) + np.add.reduceat(log(scales), self.firsts)
        gamma, emitted = np.empty(self.shape), np.zeros(self.table.shape)
        self._sweeps(self.transition).combine(*map(_flat, (alpha, scales, beta, gamma, emitted)))
        if each_step:
            return gamma, alpha[:-1, :, None] * self.transition * beta[1:, None, :], emitted
        return gamma, self.transition * (alpha[:-1].T @ beta[1:]), emitted

    def _expect_in_logarithms(self, each_step: bool) -> tuple[Floats, Floats, Floats]:
        """γ[t, j] = α[t, j] · β[t, j] / P(x)
        ξ[t, i, j] = α[t, i] · A[i, j] · B[j, x[t + 1]] · β[t + 1, j] / P(x)
        """
        alpha, beta = self.log_forward(), self.log_backward()
        totals = np.repeat(self.log_likelihoods, np.diff(self.starts))
        alpha -= np.where(np.isfinite(totals), totals, np.inf)[:, None]
        gamma, emitted = np.exp(alpha + beta), np.zeros(self.table.shape)
        np.add.at(emitted, self.rows, gamma)
        alpha[self.lasts] = -np.inf  # no move leaves a sequence's last step
        before, after = alpha[:-1, :, None], (beta + log(self.table)[self.rows])[1:, None, :]

        def xi(steps: slice) -> Floats:
            return np.asarray(np.exp(before[steps] + log(self.transition) + after[steps]))

        if each_step:
            return gamma, xi(slice(None)), emitted
        size = _CHUNK_CELLS // self.transition.size + 1
        chunks = (xi(slice(t, t + size)).sum(axis=0) for t in range(0, len(before), size))
        return gamma, sum(chunks, np.zeros_like(self.transition)), emitted

    def _in_logarithms(self) -> tuple[memoryview, memoryview, memoryview, memoryview, memoryview]:
        start, transition, table = map(log, (self.start, self.transition, self.table))
        return start.data, transition.data, table.data, self.rows.data, self.starts.data

    def _sweeps(self, matrix: Floats) -> ScaledSweeps:
        rows, starts = self.rows.data, self.starts.data
        return ScaledSweeps(_flat(matrix), _flat(self.table), rows, starts, self.states, FAINT)

    def _sweep(self, backward: bool) -> tuple[Floats, Floats] | None:
        """Scaled values and their scales, or None if they would not be exact."""
        if self._has_faint_scores:
            return None
        values, scales = np.empty(self.shape), np.ones(len(self.rows))
        sweeps = self._sweeps(self.transition.T if backward else self.transition)
        start = np.ones_like(self.start) if backward else self.start
        sweeps.sweep(start.data, backward, _flat(values), scales.data)
        return None if sweeps.grew_faint else (values, scales)

    def _unscaled(self, values: Floats, scales: Floats, backward: bool) -> Floats:
        """Logarithms of the true values: each step's, times the scales so far in its sequence."""
        so_far = np.cumsum(log(scales)[::-1])[::-1] if backward else np.cumsum(log(scales))
        of_others = so_far[self.lasts if backward else self.firsts]  # a first step's scale is 1
        own: Floats = so_far - np.repeat(of_others, np.diff(self.starts))
        return log(values) + own[:, None]

    @cached_property
    def _has_faint_scores(self) -> bool:
        tables = (self.start, self.transition, self.table)
        return any(np.any((scores > 0) & (scores < FAINT_SCORE)) for scores in tables)


def sequence_starts(lengths: Integers) -> Integers:
    """The first step of each sequence that is not empty, and then the number of steps."""
    return np.append(0, np.cumsum(lengths[lengths > 0])).astype(np.intp)


def log(values: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(values)


def _flat(array: Floats) -> memoryview:
    return np.ascontiguousarray(array).reshape(-1).data
