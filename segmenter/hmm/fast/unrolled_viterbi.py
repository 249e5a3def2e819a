"""`hmm.viterbi` with its inner loop unrolled over four states.

The plain loop takes about 1.5 times as long with four states, and three times with 44.
"""

from __future__ import annotations

from typing import Any

from segmenter.native import cython

Array = Any  # a memoryview; mypy knows only flat ones of integers

IMPOSSIBLE = float("-inf")
UNROLLED = 4


def viterbi_of_four(
    start: Array, transition: Array, table: Array, rows: Array, starts: Array, path: Array
) -> float:
    """For exactly four states. δ stays in registers, and `path` holds ψ until it is traced.

    Each state's ψ is four bits, of which three are the results of a knockout among the earlier
    states: 1 beat 0, 3 beat 2, and the winner of those two beat the winner of the first two.
    """
    total = 0.0
    delta = [0.0] * UNROLLED
    after = [0.0] * UNROLLED
    with cython.nogil:
        for sequence in range(len(starts) - 1):
            first, last = starts[sequence], starts[sequence + 1] - 1
            for j in range(UNROLLED):
                delta[j] = start[j] + table[rows[first], j]
            for t in range(first + 1, last + 1):
                psi = 0
                for j in range(UNROLLED):
                    a, b = delta[0] + transition[0, j], delta[1] + transition[1, j]
                    c, d = delta[2] + transition[2, j], delta[3] + transition[3, j]
                    ab, cd = max(a, b), max(c, d)
                    psi |= ((b > a) | (d > c) << 1 | (cd > ab) << 2) << 4 * j
                    after[j] = max(ab, cd) + table[rows[t], j]
                path[t] = psi
                for j in range(UNROLLED):
                    delta[j] = after[j]
            state = 0
            for j in range(UNROLLED):
                state = j if delta[j] > delta[state] else state
            total += delta[state]
            for t in range(last, first - 1, -1):
                psi, path[t] = path[t] >> 4 * state, state
                half = psi >> 2 & 1
                state = 2 * half + (psi >> half & 1)
    return total


def viterbi_of_many(
    start: Array,
    transition: Array,
    table: Array,
    rows: Array,
    starts: Array,
    delta: Array,
    path: Array,
) -> float:
    """For four states or more. With no ψ to keep, the C compiler vectorises the loop over `j`;
    ψ is worked out afterwards, along the best path alone."""
    states, total = len(start), 0.0
    with cython.nogil:
        for sequence in range(len(starts) - 1):
            first, last = starts[sequence], starts[sequence + 1] - 1
            for j in range(states):
                delta[first, j] = start[j] + table[rows[first], j]
            for t in range(first + 1, last + 1):
                for j in range(states):
                    delta[t, j] = IMPOSSIBLE
                for block in range((states + UNROLLED - 1) // UNROLLED):
                    i = min(UNROLLED * block, states - UNROLLED)  # the last two may overlap
                    a, b = delta[t - 1, i], delta[t - 1, i + 1]
                    c, d = delta[t - 1, i + 2], delta[t - 1, i + 3]
                    for j in range(states):
                        ab = max(a + transition[i, j], b + transition[i + 1, j])
                        cd = max(c + transition[i + 2, j], d + transition[i + 3, j])
                        delta[t, j] = max(delta[t, j], max(ab, cd))
                for j in range(states):
                    delta[t, j] += table[rows[t], j]
            state = 0
            for j in range(states):
                state = j if delta[last, j] > delta[last, state] else state
            total += delta[last, state]
            path[last] = state
            for t in range(last - 1, first - 1, -1):
                best, winner = delta[t, 0] + transition[0, state], 0
                for i in range(1, states):
                    score = delta[t, i] + transition[i, state]
                    winner += (score > best) * (i - winner)  # a branch would be mispredicted
                    best = max(best, score)
                path[t] = state = winner
    return total
