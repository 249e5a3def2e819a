"""`hmm.forward_backward` in probabilities, which needs no exp and no log at each step.

A step's values are divided by their sum when they come near to underflow. That keeps them in
range together, but one state can still fall too far below the others: `grew_faint` then says
that the plain algorithm must be used.

The arguments are those of a `Lattice`, flattened: `matrix[i * states + j]` is A[i, j].
"""

from __future__ import annotations

from math import log
from typing import Any

from segmenter.native import cython
from segmenter.native.buffers import items

Array = Any  # a memoryview; mypy knows only flat ones of integers

IMPOSSIBLE = float("-inf")
RESCALE_BELOW = 1e-20


class ScaledSweeps:
    def __init__(
        self, matrix: Array, table: Array, rows: Array, starts: Array, states: int, faint: float
    ) -> None:
        self.matrix, self.table = matrix, table
        self.rows, self.starts = rows, starts
        self.states = states
        self.faint, self.grew_faint = faint, False

    def sweep(self, start: Array, backward: bool, out: Array, scales: Array) -> None:
        """out[next, j] = sum over i of out[t, i] · B[i, x[t]] · matrix[i, j]

        Forward from π, `out[t, j]` is α[t, j] without its factor B[j, x[t]]. Backward from ones,
        with A transposed, it is β. The true values are `out[t]` times the product of `scales`
        so far.
        """
        n = self.states
        with cython.nogil:
            for sequence in range(len(self.starts) - 1):
                first, end = self.starts[sequence], self.starts[sequence + 1]
                t, step = (end - 1, -1) if backward else (first, 1)
                for j in range(n):
                    out[t * n + j] = start[j]
                for _ in range(end - first - 1):
                    scales[t + step] = self.propagate(items(out), t * n, (t + step) * n, t)
                    t += step

    def likelihoods(self, start: Array, two_rows: Array, out: Array) -> None:
        """Each sequence's log-likelihood: a forward sweep that keeps only its latest step."""
        n = self.states
        with cython.nogil:
            for sequence in range(len(self.starts) - 1):
                last, here = self.starts[sequence + 1] - 1, 0
                out[sequence] = total = 0.0
                for j in range(n):
                    two_rows[j] = start[j]
                for t in range(self.starts[sequence], last):
                    scale = self.propagate(items(two_rows), here, n - here, t)
                    here = n - here
                    if scale != 1:
                        out[sequence] += log(scale)
                for j in range(n):
                    total += two_rows[here + j] * self.table[self.rows[last] * n + j]
                out[sequence] += log(total) if total > 0 else IMPOSSIBLE

    def propagate(self, out: Array, before: int, here: int, t: int) -> float:
        """One step from `out[before:]` to `out[here:]`; give what the result was divided by."""
        n, row = self.states, self.rows[t] * self.states
        matrix, table = items(self.matrix), items(self.table)
        for block in range((n + 3) // 4):  # four independent sums run side by side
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

    def combine(
        self,
        forward: Array,
        scales: Array,
        backward: Array,
        posteriors: Array,
        emitted: Array,
    ) -> None:
        """γ from the two sweeps, into `posteriors`, and added up by table row in `emitted`.

        It also rescales the sweeps so that ξ[t, i, j] = forward[t, i] · A[i, j] ·
        backward[t + 1, j]. No move leaves a sequence's last step, so its `forward` becomes zero.
        """
        n = self.states
        with cython.nogil:
            for sequence in range(len(self.starts) - 1):
                for t in range(self.starts[sequence], self.starts[sequence + 1]):
                    row, total = self.rows[t] * n, 0.0
                    for j in range(n):
                        backward[t * n + j] *= self.table[row + j]
                        total += forward[t * n + j] * backward[t * n + j]
                    share = 1 / total if total > 0 else 0.0
                    goes_on = t + 1 < self.starts[sequence + 1]
                    rescaled = share / scales[t]
                    for j in range(n):
                        posteriors[t * n + j] = forward[t * n + j] * backward[t * n + j] * share
                        backward[t * n + j] *= rescaled
                        emitted[row + j] += posteriors[t * n + j]
                        forward[t * n + j] *= self.table[row + j] * goes_on
