"""Viterbi, forward and backward for any number of states.

The kernels know nothing of where scores come from: step `t` has the scores in row
`rows[t]` of a table. For an HMM the table is B transposed and `rows` are the symbols.
Sequence `s` is the steps from `starts[s]` up to `starts[s + 1]`.
"""

from __future__ import annotations

from typing import Any

import cython

if not cython.compiled:  # compiled, the .pxd file imports these
    from math import exp, log1p

Doubles = Any  # a flat memoryview of floats, which mypy would let take integers alone

IMPOSSIBLE = float("-inf")
RESCALE_BELOW = 1e-20


class Lattice:
    """`matrix[i * states + j]` scores the move from state `i` to `j`."""

    def __init__(
        self,
        matrix: Doubles,
        table: Doubles,
        rows: memoryview,
        starts: memoryview,
        states: int,
        faint: float,
    ) -> None:
        self.faint = faint
        self.matrix = matrix
        self.table = table
        self.rows = rows
        self.starts = starts
        self.states = states

    def viterbi(self, start: Doubles, best: Doubles, path: memoryview) -> float:
        """In logarithms: best[t, j] = score[t, j] + max over i of best[t - 1, i] + matrix[i, j]."""
        total = 0.0
        with cython.nogil:
            for s in range(len(self.starts) - 1):
                first, end = self.starts[s], self.starts[s + 1]
                if first < end:
                    self.find_best(start, best, first, end)
                    total += self.trace_back(best, path, first, end)
        return total

    def find_best(self, start: Doubles, best: Doubles, first: int, end: int) -> None:
        n = self.states
        for j in range(n):
            best[first * n + j] = start[j] + self.table[self.rows[first] * n + j]
        for t in range(first + 1, end):
            before, row = (t - 1) * n, self.rows[t] * n
            # Four states at a time, whose maxima do not wait for one another.
            for block in range((n + 3) // 4):
                j = 4 * block
                k, p, q = min(j + 1, n - 1), min(j + 2, n - 1), min(j + 3, n - 1)
                a = b = c = d = IMPOSSIBLE
                for i in range(n):
                    earlier = best[before + i]
                    a = max(a, earlier + self.matrix[i * n + j])
                    b = max(b, earlier + self.matrix[i * n + k])
                    c = max(c, earlier + self.matrix[i * n + p])
                    d = max(d, earlier + self.matrix[i * n + q])
                best[t * n + j], best[t * n + k] = a + self.table[row + j], b + self.table[row + k]
                best[t * n + p], best[t * n + q] = c + self.table[row + p], d + self.table[row + q]

    def trace_back(self, best: Doubles, path: memoryview, first: int, end: int) -> float:
        """Only the back-pointers on the best path are needed, so only those are worked out."""
        n, state, total = self.states, 0, 0.0
        for t in range(end - 1, first - 1, -1):
            top, winner = IMPOSSIBLE, 0
            for i in range(n):
                score = best[t * n + i] + (self.matrix[i * n + state] if t < end - 1 else 0.0)
                winner = i if score > top else winner
                top = max(top, score)
            path[t] = state = winner
            if t == end - 1:
                total = top
        return total

    def sweep(self, start: Doubles, backward: bool, out: Doubles, scales: Doubles) -> bool:
        """In probabilities: out[next, j] = sum over i of out[t, i] * score[t, i] * matrix[i, j].

        Forward from π, `out` is α before the step's own score. Backward from ones, with the
        matrix transposed, it is β. The true values are `out[t]` times the product of `scales`
        so far. The answer says whether any state grew faint enough to be lost to underflow.
        """
        n, faint = self.states, False
        with cython.nogil:
            for s in range(len(self.starts) - 1):
                first, end = self.starts[s], self.starts[s + 1]
                t, step = (end - 1, -1) if backward else (first, 1)
                for j in range(n if first < end else 0):
                    out[t * n + j] = start[j]
                for _ in range(end - first - 1):
                    faint |= self.propagate(out, scales, t, t + step)
                    t += step
        return faint

    def propagate(self, out: Doubles, scales: Doubles, t: int, following: int) -> bool:
        n, row, here = self.states, self.rows[t] * self.states, following * self.states
        for block in range((n + 3) // 4):
            j = 4 * block
            k, p, q = min(j + 1, n - 1), min(j + 2, n - 1), min(j + 3, n - 1)
            a = b = c = d = 0.0
            for i in range(n):
                mass = out[t * n + i] * self.table[row + i]
                a += mass * self.matrix[i * n + j]
                b += mass * self.matrix[i * n + k]
                c += mass * self.matrix[i * n + p]
                d += mass * self.matrix[i * n + q]
            out[here + j], out[here + k], out[here + p], out[here + q] = a, b, c, d
        total, faint = 0.0, False
        for j in range(n):
            total += out[here + j]
            faint |= (out[here + j] > 0) & (out[here + j] < self.faint)
        if 0 < total < RESCALE_BELOW or total * RESCALE_BELOW > 1:
            scales[following] = total
            for j in range(n):
                out[here + j] /= total
        return faint

    def log_sweep(self, start: Doubles, backward: bool, out: Doubles) -> None:
        """`sweep` in logarithms: far slower, but no state is too faint for it."""
        n = self.states
        for s in range(len(self.starts) - 1):
            first, end = self.starts[s], self.starts[s + 1]
            t, step = (end - 1, -1) if backward else (first, 1)
            for j in range(n if first < end else 0):
                out[t * n + j] = start[j]
            for _ in range(end - first - 1):
                for j in range(n):
                    total = IMPOSSIBLE
                    for i in range(n):
                        mass = out[t * n + i] + self.table[self.rows[t] * n + i]
                        total = log_add(total, mass + self.matrix[i * n + j])
                    out[(t + step) * n + j] = total
                t += step

    def combine(
        self,
        forward: Doubles,
        scales: Doubles,
        backward: Doubles,
        posteriors: Doubles,
        emitted: Doubles,
    ) -> None:
        """γ from the two sweeps, also added up in `emitted` by table row.

        Afterwards ξ[t, i, j] = forward[t, i] * matrix[i, j] * backward[t + 1, j], where the
        last step of a sequence has a `forward` of zero.
        """
        n = self.states
        with cython.nogil:
            for s in range(len(self.starts) - 1):
                for t in range(self.starts[s], self.starts[s + 1]):
                    row, total = self.rows[t] * n, 0.0
                    for j in range(n):
                        backward[t * n + j] *= self.table[row + j]
                        total += forward[t * n + j] * backward[t * n + j]
                    share = 1 / total if total > 0 else 0.0
                    goes_on = t + 1 < self.starts[s + 1]
                    rescaled = share / scales[t]
                    for j in range(n):
                        posteriors[t * n + j] = forward[t * n + j] * backward[t * n + j] * share
                        backward[t * n + j] *= rescaled
                        emitted[row + j] += posteriors[t * n + j]
                        forward[t * n + j] *= self.table[row + j] * goes_on


def log_add(a: float, b: float) -> float:
    high, low = max(a, b), min(a, b)
    return high + log1p(exp(low - high)) if low > IMPOSSIBLE else high
