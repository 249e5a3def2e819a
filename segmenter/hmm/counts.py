"""Learning by counting: tally how often each thing happens, then make each row add up to 1."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from segmenter.native.arrays import Floats, Integers

START = -1  # the state before a sequence's first step


class Counts(NamedTuple):
    """Laid out as π, A and B are. Baum-Welch's expected counts are fractions."""

    start: Floats  # [j]: a sequence starts in state j
    transition: Floats  # [i, j]: state j follows state i
    emission: Floats  # [j, k]: state j emits symbol k


def count_steps(
    previous: Integers,
    state: Integers,
    symbol: Integers,
    states: int,
    symbols: int,
    times: Floats | None = None,
) -> Counts:
    """Step `t` went from `previous[t]` to `state[t]` and emitted `symbol[t]`, so many `times`."""
    start, transition = count_moves(previous, state, states, times)
    return Counts(start, transition, tally(state, symbol, (states, symbols), times))


def count_moves(
    previous: ArrayLike, state: ArrayLike, states: int, times: ArrayLike | None = None
) -> tuple[Floats, Floats]:
    """The counts for π, which are of the moves from START, and those for A."""
    moves = tally(np.asarray(previous) - START, state, (1 + states, states), times)
    return moves[0], moves[1:]


def tally(
    rows: ArrayLike, columns: ArrayLike, shape: tuple[int, ...], times: ArrayLike | None = None
) -> Floats:
    """A table of how often each (row, column) occurs."""
    cells = np.asarray(rows, np.intp) * shape[1] + np.asarray(columns, np.intp)
    return np.bincount(cells, times, shape[0] * shape[1]).reshape(shape).astype(float, copy=False)


def normalise(counts: Floats, otherwise: Floats | None = None) -> Floats:
    """Each row divided by its sum. A row with no counts is uniform, or that of `otherwise`."""
    sums = counts.sum(axis=-1, keepdims=True)
    rows = np.full(counts.shape, 1 / counts.shape[-1]) if otherwise is None else otherwise.copy()
    np.divide(counts, sums, out=rows, where=sums > 0)
    return rows
