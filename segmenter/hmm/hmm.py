"""A hidden Markov model over numbered symbols: evaluation, decoding and learning."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from segmenter.hmm.lattice import Chain, Floats, Integers

_TOLERANCE = 1e-6  # on a row's sum
_BATCH_CELLS = 1 << 17  # steps × states worked on at once, so that they stay in the cache


class HMM:
    """λ = (π, A, B): `start` (N,), `transition` (N, N) and `emission` (N, symbols).

    A model never changes. `x` is a sequence of symbol numbers or, with `lengths`, many laid end
    to end. `history` has the log-likelihood before each Baum-Welch step that made the model.
    """

    def __init__(self, start: ArrayLike, transition: ArrayLike, emission: ArrayLike) -> None:
        self.start = _probabilities("start", start, 1)
        self.transition = _probabilities("transition", transition, 2)
        self.emission = _probabilities("emission", emission, 2)
        self.states, self.symbols = len(self.start), self.emission.shape[1]
        if self.transition.shape != (self.states, self.states) or len(self.emission) != self.states:
            raise ValueError(
                f"start has {self.states} states, so transition must have shape "
                f"({self.states}, {self.states}) and emission ({self.states}, symbols), "
                f"not {self.transition.shape} and {self.emission.shape}"
            )
        self.history: tuple[float, ...] = ()

    @classmethod
    def random(cls, states: int, symbols: int, seed: int = 0) -> HMM:
        """A starting point for `fit`."""
        if min(states, symbols) < 1:
            raise ValueError("a model needs at least one state and one symbol")
        generator = np.random.default_rng(seed)
        shapes = [(states,), (states, states), (states, symbols)]
        return cls(*(_normalise(generator.exponential(size=shape)) for shape in shapes))

    @classmethod
    def count(
        cls,
        x: ArrayLike,
        path: ArrayLike,
        lengths: ArrayLike | None = None,
        *,
        states: int | None = None,
        symbols: int | None = None,
        smoothing: float = 0.0,
    ) -> HMM:
        """Supervised learning, where `path` has each step's state. `smoothing` is added to
        every count, and a row with no counts is uniform."""
        x, path = _numbers("symbol", x, symbols), _numbers("state", path, states)
        if len(x) != len(path) or not len(x):
            raise ValueError(f"need one state for each symbol, not {len(path)} for {len(x)}")
        states, symbols = states or int(path.max()) + 1, symbols or int(x.max()) + 1
        sizes = _lengths(lengths, len(x))
        is_first = np.zeros(len(x), bool)
        is_first[(np.cumsum(sizes) - sizes)[sizes > 0]] = True
        moves = (np.roll(path, 1) * states + path)[~is_first]
        counts = [
            np.bincount(path[is_first], minlength=states),
            np.bincount(moves, minlength=states * states).reshape(states, states),
            np.bincount(path * symbols + x, minlength=states * symbols).reshape(states, symbols),
        ]
        return cls(*(_normalise(table + _checked(smoothing)) for table in counts))

    def log_likelihood(self, x: ArrayLike, lengths: ArrayLike | None = None) -> float:
        """log P(x | λ), summed over the sequences; -inf if one is impossible."""
        return float(sum(chain.log_likelihoods.sum() for chain, _ in self._batches(x, lengths)))

    def forward(self, x: ArrayLike, lengths: ArrayLike | None = None) -> Floats:
        """log α, (steps, states): log P(x[: t + 1], state at t)."""
        return np.concatenate([chain.log_forward() for chain, _ in self._batches(x, lengths)])

    def backward(self, x: ArrayLike, lengths: ArrayLike | None = None) -> Floats:
        """log β, (steps, states): log P(x[t + 1 :] | state at t)."""
        return np.concatenate([chain.log_backward() for chain, _ in self._batches(x, lengths)])

    def posteriors(self, x: ArrayLike, lengths: ArrayLike | None = None) -> Floats:
        """γ, (steps, states): P(state at t | x). An impossible sequence has zeros."""
        return np.concatenate([chain.expect()[0] for chain, _ in self._batches(x, lengths)])

    def pair_posteriors(self, x: ArrayLike, lengths: ArrayLike | None = None) -> Floats:
        """ξ, (pairs, states, states): P(states at t and t + 1 | x), within each sequence."""
        return np.concatenate(
            [
                np.delete(chain.expect(each_step=True)[1], chain.lasts[:-1], axis=0)
                for chain, _ in self._batches(x, lengths)
            ]
        )

    def viterbi(self, x: ArrayLike, lengths: ArrayLike | None = None) -> tuple[Integers, float]:
        """The likeliest path, and log P(x, path)."""
        paths, scores = zip(*(c.viterbi() for c, _ in self._batches(x, lengths)), strict=True)
        return np.concatenate(paths), float(sum(scores))

    def posterior_decode(self, x: ArrayLike, lengths: ArrayLike | None = None) -> Integers:
        """The likeliest state at each step. Together they may not be a possible path."""
        return np.asarray(self.posteriors(x, lengths).argmax(axis=1))

    def fit(
        self,
        x: ArrayLike,
        lengths: ArrayLike | None = None,
        *,
        iterations: int = 10,
        tolerance: float | None = None,
        smoothing: float = 0.0,
    ) -> HMM:
        """Baum-Welch, from this model to a new one. It stops early when a step gains less
        log-likelihood than `tolerance`. A state that is never visited keeps its rows."""
        model, history = self, []
        for _ in range(iterations):
            counts, log_likelihood = model._expected_counts(x, lengths)
            history.append(log_likelihood)
            old = (model.start, model.transition, model.emission)
            smoothed = (table + _checked(smoothing) for table in counts)
            model = HMM(*map(_normalise, smoothed, old))
            model.history = tuple(history)
            if tolerance is not None and len(history) > 1 and history[-1] - history[-2] < tolerance:
                break
        return model

    def _expected_counts(
        self, x: ArrayLike, lengths: ArrayLike | None
    ) -> tuple[list[Floats], float]:
        start, transition = np.zeros_like(self.start), np.zeros_like(self.transition)
        emission, total = np.zeros_like(self.emission), 0.0
        for chain, symbols in self._batches(x, lengths):
            posteriors, pairs, emitted = chain.expect()
            start += posteriors[chain.starts[:-1]].sum(axis=0)
            transition += pairs
            emission[:, symbols] += emitted.T
            total += float(chain.log_likelihoods.sum())
        return [start, transition, emission], total

    def _batches(
        self, x: ArrayLike, lengths: ArrayLike | None
    ) -> Iterator[tuple[Chain, Integers | slice]]:
        """Whole sequences, a few at a time, and the symbols that each one's table has rows for."""
        x = _numbers("symbol", x, self.symbols)
        sizes = _lengths(lengths, len(x))
        starts = np.append(0, np.cumsum(sizes))
        steps = max(_BATCH_CELLS // self.states, 4 * self.symbols)
        first = 0
        while True:
            last = min(int(np.searchsorted(starts, starts[first] + steps)), len(sizes))
            rows = x[starts[first] : starts[last]]
            symbols: Integers | slice = slice(None)
            if self.symbols > len(rows):
                symbols, rows = np.unique(rows, return_inverse=True)
            table = np.ascontiguousarray(self.emission[:, symbols].T)
            yield Chain(self.start, self.transition, table, rows, sizes[first:last]), symbols
            if (first := last) == len(sizes):
                return

    def __repr__(self) -> str:
        return f"<HMM: {self.states} states, {self.symbols} symbols>"


def _probabilities(name: str, values: ArrayLike, dimensions: int) -> Floats:
    try:
        array = np.array(values, np.float64, order="C")
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be numbers, in rows of one length") from None
    if array.ndim != dimensions or not array.size:
        raise ValueError(f"{name} must have {dimensions} dimension(s), not shape {array.shape}")
    if not np.all(array >= 0):
        raise ValueError(f"{name} must hold probabilities, not negative numbers or NaN")
    sums = np.atleast_1d(array.sum(axis=-1))
    for row in np.flatnonzero(abs(sums - 1) > _TOLERANCE):
        which = f"row {row} of {name}" if dimensions == 2 else name
        raise ValueError(f"{which} must sum to 1, not {sums[row]:.7g}")
    array.flags.writeable = False
    return array


def _numbers(what: str, values: ArrayLike, limit: int | None) -> Integers:
    array = np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:  # hmmlearn's column
        array = array[:, 0]
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iub"):
        raise ValueError(f"{what}s must be a flat sequence of integers")
    for value in (array.min(), array.max()) if array.size else ():
        if value < 0 or (limit is not None and value >= limit):
            known = "0 or more" if limit is None else f"0 to {limit - 1}"
            raise ValueError(f"unknown {what} {value}: {what}s are {known}")
    return array.astype(np.intp, copy=False)


def _lengths(lengths: ArrayLike | None, steps: int) -> Integers:
    sizes = _numbers("length", [steps] if lengths is None else lengths, steps + 1)
    if sizes.sum() != steps:
        raise ValueError(f"lengths add up to {sizes.sum()}, and there are {steps} symbols")
    return sizes


def _checked(smoothing: float) -> float:
    if not 0 <= smoothing < np.inf:
        raise ValueError(f"smoothing must be 0 or more, not {smoothing}")
    return float(smoothing)


def _normalise(counts: Floats, otherwise: Floats | None = None) -> Floats:
    sums = counts.sum(axis=-1, keepdims=True)
    rows = np.full(counts.shape, 1 / counts.shape[-1]) if otherwise is None else otherwise.copy()
    np.divide(counts, sums, out=rows, where=sums > 0)
    return rows
