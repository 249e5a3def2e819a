"""Viterbi, forward and backward for any number of states.

The kernels know nothing of where scores come from: step `t` has the scores in row
`rows[t]` of a table. For an HMM the table is B transposed and `rows` are the symbols.
Sequence `s` is the steps from `starts[s]` up to `starts[s + 1]`, and is not empty.
"""

from __future__ import annotations

from math import exp, log, log1p
from typing import Any

from segmenter.native import cython
from segmenter.native.buffers import items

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
        self.grew_faint = False  # did a state come so near to underflow that a sweep may be wrong?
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
                if self.states <= 4:
                    total += self.viterbi_of_four(start, path, first, end)
                else:
                    self.find_best(start, best, first, end)
                    total += self.trace_back(best, path, first, end)
        return total

    def viterbi_of_four(self, start: Doubles, path: memoryview, first: int, end: int) -> float:
        """So few states fit in registers, and their back-pointers in `path` itself."""
        n, table = self.states, items(self.table)
        moves = [IMPOSSIBLE] * 16
        now = [IMPOSSIBLE] * 4
        after = [IMPOSSIBLE] * 4
        for j in range(n):
            now[j] = start[j] + table[self.rows[first] * n + j]
            for i in range(n):
                moves[4 * i + j] = self.matrix[i * n + j]
        for t in range(first + 1, end):
            pointers = 0
            for j in range(4):
                a, b, c, d = (
                    now[0] + moves[j],
                    now[1] + moves[4 + j],
                    now[2] + moves[8 + j],
                    now[3] + moves[12 + j],
                )
                ab, cd = max(a, b), max(c, d)
                pointers |= ((b > a) | (d > c) << 1 | (cd > ab) << 2) << 4 * j
                after[j] = max(ab, cd) + table[self.rows[t] * n + min(j, n - 1)]
            path[t] = pointers
            for j in range(4):
                now[j] = after[j]
        state = 0
        for j in range(n):
            state = j if now[j] > now[state] else state
        total = now[state]
        for t in range(end - 1, first - 1, -1):
            pointers, path[t] = path[t] >> 4 * state, state
            second_half = pointers >> 2 & 1
            state = 2 * second_half + (pointers >> second_half & 1)
        return total

    def find_best(self, start: Doubles, best: Doubles, first: int, end: int) -> None:
        n, matrix, table, out = self.states, items(self.matrix), items(self.table), items(best)
        for j in range(n):
            out[first * n + j] = start[j] + table[self.rows[first] * n + j]
        for t in range(first + 1, end):
            before, here, row = (t - 1) * n, t * n, self.rows[t] * n
            for j in range(n):
                out[here + j] = IMPOSSIBLE
            # Four earlier states at a time, in a loop that the C compiler vectorises.
            for block in range((n + 3) // 4):
                i = min(4 * block, n - 4)
                a, b, c, d = (
                    out[before + i],
                    out[before + i + 1],
                    out[before + i + 2],
                    out[before + i + 3],
                )
                for j in range(n):
                    ab = max(a + matrix[i * n + j], b + matrix[(i + 1) * n + j])
                    cd = max(c + matrix[(i + 2) * n + j], d + matrix[(i + 3) * n + j])
                    out[here + j] = max(out[here + j], max(ab, cd))
            for j in range(n):
                out[here + j] += table[row + j]

    def trace_back(self, best: Doubles, path: memoryview, first: int, end: int) -> float:
        """Only the back-pointers on the best path are needed, so only those are worked out."""
        n, matrix, scores = self.states, items(self.matrix), items(best)
        state, last = 0, (end - 1) * n
        for j in range(n):
            state = j if scores[last + j] > scores[last + state] else state
        total: float = scores[last + state]
        path[end - 1] = state
        for t in range(end - 2, first - 1, -1):
            top, winner = scores[t * n] + matrix[state], 0
            for i in range(1, n):
                score = scores[t * n + i] + matrix[i * n + state]
                winner += (score > top) * (i - winner)  # no branch: it would be a guess
                top = max(top, score)
            path[t] = state = winner
        return total

    def sweep(self, start: Doubles, backward: bool, out: Doubles, scales: Doubles) -> None:
        """In probabilities: out[next, j] = sum over i of out[t, i] * score[t, i] * matrix[i, j].

        Forward from π, `out` is α before the step's own score. Backward from ones, with the
        matrix transposed, it is β. The true values are `out[t]` times the product of `scales`
        so far.
        """
        n = self.states
        with cython.nogil:
            for s in range(len(self.starts) - 1):
                first, end = self.starts[s], self.starts[s + 1]
                t, step = (end - 1, -1) if backward else (first, 1)
                for j in range(n):
                    out[t * n + j] = start[j]
                for _ in range(end - first - 1):
                    scales[t + step] = self.propagate(items(out), t * n, (t + step) * n, t)
                    t += step

    def likelihoods(self, start: Doubles, two_rows: Doubles, out: Doubles) -> None:
        """Each sequence's log-likelihood: a forward sweep that keeps only its latest step."""
        n = self.states
        with cython.nogil:
            for s in range(len(self.starts) - 1):
                last, here = self.starts[s + 1] - 1, 0
                out[s] = total = 0.0
                for j in range(n):
                    two_rows[j] = start[j]
                for t in range(self.starts[s], last):
                    scale = self.propagate(items(two_rows), here, n - here, t)
                    here = n - here
                    if scale != 1:
                        out[s] += log(scale)
                for j in range(n):
                    total += two_rows[here + j] * self.table[self.rows[last] * n + j]
                out[s] += log(total) if total > 0 else IMPOSSIBLE

    def propagate(self, out: Doubles, before: int, here: int, t: int) -> float:
        """One step from `out[before:]` to `out[here:]`; give what the result was divided by."""
        n, row = self.states, self.rows[t] * self.states
        matrix, table = items(self.matrix), items(self.table)
        for block in range((n + 3) // 4):  # four sums, which do not wait for one another
            j = 4 * block
            k, p, q = min(j + 1, n - 1), min(j + 2, n - 1), min(j + 3, n - 1)
            a = b = c = d = 0.0
            for i in range(n):
                mass = out[before + i] * table[row + i]
                a += mass * matrix[i * n + j]
                b += mass * matrix[i * n + k]
                c += mass * matrix[i * n + p]
                d += mass * matrix[i * n + q]
            out[here + j], out[here + k], out[here + p], out[here + q] = a, b, c, d
        total = 0.0
        for j in range(n):
            total += out[here + j]
            if out[here + j] < self.faint and out[here + j] > 0:
                self.grew_faint = True
        if not (0 < total < RESCALE_BELOW or total * RESCALE_BELOW > 1):
            return 1
        for j in range(n):
            out[here + j] /= total
        return total

    def log_sweep(self, start: Doubles, backward: bool, out: Doubles) -> None:
        """`sweep` in logarithms: far slower, but no state is too faint for it."""
        n = self.states
        for s in range(len(self.starts) - 1):
            first, end = self.starts[s], self.starts[s + 1]
            t, step = (end - 1, -1) if backward else (first, 1)
            for j in range(n):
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
