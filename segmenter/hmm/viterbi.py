"""Viterbi: the likeliest path. Everything here is a logarithm.

    δ[0, j] = π[j] + B[j, x[0]]
    δ[t, j] = max over i of (δ[t - 1, i] + A[i, j]) + B[j, x[t]]
    ψ[t, j] = the i that gave that maximum

The path ends in the state with the highest δ, and ψ leads back from there. The arguments are
those of a `Lattice`, where B[j, x[t]] is `table[rows[t], j]`.
"""

from __future__ import annotations

from typing import Any

from segmenter.native import cython

Array = Any  # a memoryview; mypy knows only flat ones of integers


def viterbi(
    start: Array,
    transition: Array,
    table: Array,
    rows: Array,
    starts: Array,
    delta: Array,
    psi: Array,
    path: Array,
) -> float:
    """Fill `delta`, `psi` and `path`; give the sum of the best paths' scores."""
    states, total = len(start), 0.0
    with cython.nogil:
        for sequence in range(len(starts) - 1):
            first, last = starts[sequence], starts[sequence + 1] - 1

            for j in range(states):
                delta[first, j] = start[j] + table[rows[first], j]

            for t in range(first + 1, last + 1):
                for j in range(states):
                    best, winner = delta[t - 1, 0] + transition[0, j], 0
                    for i in range(1, states):
                        score = delta[t - 1, i] + transition[i, j]
                        winner = i if score > best else winner
                        best = max(best, score)
                    delta[t, j] = best + table[rows[t], j]
                    psi[t, j] = winner

            path[last] = 0
            for j in range(states):
                if delta[last, j] > delta[last, path[last]]:
                    path[last] = j
            total += delta[last, path[last]]

            for t in range(last, first, -1):
                path[t - 1] = psi[t, path[t]]
    return total
