"""Baum-Welch's E step where each symbol allows few states, as a word allows few tags.

A step costs the product of its own number of states and that of the step before, not the square
of all states. Only the table's nonzero *entries* are given: those of row `r` are numbered from
`entry_starts[r]` up to `entry_starts[r + 1]`, and each has a state and a score. Every row must
have an entry, and every move a probability above zero.

α is divided at each step by `scale`, which makes it add up to 1, and β by the next step's. Then

    γ[t, j] = α[t, j] · β[t, j]
    ξ[t, i, j] = α[t - 1, i] · A[i, j] · B[j, x[t]] · β[t, j] / scale[t]
    log P(x) = sum over t of log scale[t]
"""

from __future__ import annotations

from math import log
from typing import Any

from segmenter.native import cython
from segmenter.native.buffers import zeros

Array = Any  # a memoryview; mypy knows only flat ones of integers


class SparseSweeps:
    """α and β have a *cell* for each entry of each step, from `cell_starts[t]` on."""

    def __init__(
        self,
        start: Array,
        transition: Array,
        entry_starts: Array,
        states: Array,
        scores: Array,
        rows: Array,
        cell_starts: Array,
    ) -> None:
        self.start, self.transition = start, transition
        self.entry_starts, self.states, self.scores = entry_starts, states, scores
        self.rows, self.cell_starts = rows, cell_starts
        self.alpha: Array = zeros("d", cell_starts[len(rows)])
        self.beta: Array = zeros("d", cell_starts[len(rows)])
        self.scale: Array = zeros("d", len(rows))

    def expect(self, starts: Array, started: Array, moved: Array, emitted: Array) -> float:
        """Add the expected counts to the last three, of which `emitted` is by entry. Give the
        log-likelihood."""
        total = 0.0
        with cython.nogil:
            for sequence in range(len(starts) - 1):
                first, last = starts[sequence], starts[sequence + 1] - 1
                for t in range(first, last + 1):
                    self.forward(t, t == first)
                    total += log(self.scale[t])
                for cell in range(self.cell_starts[last], self.cell_starts[last + 1]):
                    self.beta[cell] = 1
                for t in range(last, first, -1):
                    self.backward(t, moved)
                for t in range(first, last + 1):
                    for cell in range(self.cell_starts[t], self.cell_starts[t + 1]):
                        gamma, entry = self.alpha[cell] * self.beta[cell], self.entry(t, cell)
                        emitted[entry] += gamma
                        if t == first:
                            started[self.states[entry]] += gamma
        return total

    def forward(self, t: int, is_first: bool) -> None:
        """α at `t`, from α at the step before."""
        for cell in range(self.cell_starts[t], self.cell_starts[t + 1]):
            entry, reached = self.entry(t, cell), 0.0
            j = self.states[entry]
            if is_first:
                reached = self.start[j]
            else:
                for before in range(self.cell_starts[t - 1], self.cell_starts[t]):
                    i = self.states[self.entry(t - 1, before)]
                    reached += self.alpha[before] * self.transition[i, j]
            self.alpha[cell] = reached * self.scores[entry]
            self.scale[t] += self.alpha[cell]
        for cell in range(self.cell_starts[t], self.cell_starts[t + 1]):
            self.alpha[cell] /= self.scale[t]

    def backward(self, t: int, moved: Array) -> None:
        """β at the step before `t`, from β at `t`. ξ is added to `moved` on the way."""
        for cell in range(self.cell_starts[t], self.cell_starts[t + 1]):
            entry = self.entry(t, cell)
            j, onward = self.states[entry], self.scores[entry] * self.beta[cell] / self.scale[t]
            for before in range(self.cell_starts[t - 1], self.cell_starts[t]):
                i = self.states[self.entry(t - 1, before)]
                self.beta[before] += self.transition[i, j] * onward
                moved[i, j] += self.alpha[before] * self.transition[i, j] * onward

    def entry(self, t: int, cell: int) -> int:
        first: int = self.entry_starts[self.rows[t]] - self.cell_starts[t]
        return first + cell
