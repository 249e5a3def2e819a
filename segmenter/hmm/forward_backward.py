"""The forward and backward algorithms.

    α[0, j] = π[j] · B[j, x[0]]
    α[t, j] = sum over i of (α[t - 1, i] · A[i, j]) · B[j, x[t]]

    β[last, i] = 1
    β[t, i] = sum over j of (A[i, j] · B[j, x[t + 1]] · β[t + 1, j])

They are worked in logarithms, where a product is a sum and a sum is `log_add`, so nothing
underflows. The arguments are those of a `Lattice`, where B[j, x[t]] is `table[rows[t], j]`.
"""

from __future__ import annotations

from math import exp, log1p
from typing import Any

Array = Any  # a memoryview; mypy knows only flat ones of integers

IMPOSSIBLE = float("-inf")


def forward(
    start: Array, transition: Array, table: Array, rows: Array, starts: Array, alpha: Array
) -> None:
    states = len(transition)
    for sequence in range(len(starts) - 1):
        first, last = starts[sequence], starts[sequence + 1] - 1
        for j in range(states):
            alpha[first, j] = start[j] + table[rows[first], j]
        for t in range(first + 1, last + 1):
            for j in range(states):
                total = IMPOSSIBLE
                for i in range(states):
                    total = log_add(total, alpha[t - 1, i] + transition[i, j])
                alpha[t, j] = total + table[rows[t], j]


def backward(transition: Array, table: Array, rows: Array, starts: Array, beta: Array) -> None:
    states = len(transition)
    for sequence in range(len(starts) - 1):
        first, last = starts[sequence], starts[sequence + 1] - 1
        for i in range(states):
            beta[last, i] = 0
        for t in range(last - 1, first - 1, -1):
            for i in range(states):
                total = IMPOSSIBLE
                for j in range(states):
                    onward = table[rows[t + 1], j] + beta[t + 1, j]
                    total = log_add(total, transition[i, j] + onward)
                beta[t, i] = total


def log_add(a: float, b: float) -> float:
    """log(exp(a) + exp(b))."""
    high, low = max(a, b), min(a, b)
    return high + log1p(exp(low - high)) if low > IMPOSSIBLE else high
