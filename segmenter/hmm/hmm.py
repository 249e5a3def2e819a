"""A hidden Markov model over numbered symbols: evaluation, decoding and learning."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from segmenter.hmm.checks import as_lengths, as_numbers, as_probabilities, as_smoothing
from segmenter.hmm.counts import START, Counts, count_steps, normalise
from segmenter.hmm.lattice import Lattice, sequence_starts
from segmenter.native.arrays import Floats, Integers

_BATCH_CELLS = 1 << 17  # steps × states worked on at once, so that they stay in the cache


class HMM:
    """λ = (π, A, B): `start` (N,), `transition` (N, N) and `emission` (N, symbols).

    A model never changes. `x` is a sequence of symbol numbers or, with `lengths`, many laid end
    to end. `history` has the log-likelihood before each Baum-Welch step that made the model.
    """

    __slots__ = ("_tables", "history", "states", "symbols")
    states: int
    symbols: int
    history: tuple[float, ...]
    _tables: tuple[bytes, ...]  # an array's owner could be made writable again; bytes cannot

    def __init__(
        self,
        start: ArrayLike,
        transition: ArrayLike,
        emission: ArrayLike,
        *,
        history: Iterable[float] = (),
    ) -> None:
        start = as_probabilities("start", start, 1)
        transition = as_probabilities("transition", transition, 2)
        emission = as_probabilities("emission", emission, 2)
        states = len(start)
        if transition.shape != (states, states) or len(emission) != states:
            raise ValueError(
                f"start has {states} states, so transition must have shape ({states}, {states}) "
                f"and emission ({states}, symbols), not {transition.shape} and {emission.shape}"
            )
        set_once = super().__setattr__
        set_once("states", states)
        set_once("symbols", emission.shape[1])
        set_once("history", tuple(history))
        set_once("_tables", (start.tobytes(), transition.tobytes(), emission.tobytes()))

    @property
    def start(self) -> Floats:
        """π[j] = P(the first state is j)."""
        return np.frombuffer(self._tables[0])

    @property
    def transition(self) -> Floats:
        """A[i, j] = P(the next state is j | this one is i)."""
        return np.frombuffer(self._tables[1]).reshape(self.states, self.states)

    @property
    def emission(self) -> Floats:
        """B[j, k] = P(the symbol is k | the state is j)."""
        return np.frombuffer(self._tables[2]).reshape(self.states, self.symbols)

    # Evaluation

    def log_likelihood(self, x: ArrayLike, lengths: ArrayLike | None = None) -> float:
        """log P(x | λ), summed over the sequences; -inf if one is impossible."""
        return float(sum(each.log_likelihoods.sum() for each in self._lattices(x, lengths)))

    def forward(self, x: ArrayLike, lengths: ArrayLike | None = None) -> Floats:
        """log α, (steps, states): log P(x[: t + 1], state at t)."""
        return np.concatenate([each.log_forward() for each in self._lattices(x, lengths)])

    def backward(self, x: ArrayLike, lengths: ArrayLike | None = None) -> Floats:
        """log β, (steps, states): log P(x[t + 1 :] | state at t)."""
        return np.concatenate([each.log_backward() for each in self._lattices(x, lengths)])

    def posteriors(self, x: ArrayLike, lengths: ArrayLike | None = None) -> Floats:
        """γ, (steps, states): P(state at t | x). An impossible sequence has zeros."""
        return np.concatenate([each.posteriors() for each in self._lattices(x, lengths)])

    def pair_posteriors(self, x: ArrayLike, lengths: ArrayLike | None = None) -> Floats:
        """ξ, (pairs, states, states): P(states at t and t + 1 | x), within each sequence."""
        return np.concatenate([each.pair_posteriors() for each in self._lattices(x, lengths)])

    # Decoding

    def viterbi(self, x: ArrayLike, lengths: ArrayLike | None = None) -> tuple[Integers, float]:
        """The likeliest path, and log P(x, path)."""
        paths, scores = zip(*(each.viterbi() for each in self._lattices(x, lengths)), strict=True)
        return np.concatenate(paths), float(sum(scores))

    def posterior_decode(self, x: ArrayLike, lengths: ArrayLike | None = None) -> Integers:
        """The likeliest state at each step. Together they may not be a possible path."""
        return np.asarray(self.posteriors(x, lengths).argmax(axis=1))

    # Learning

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
        x, path = as_numbers("symbol", x, symbols), as_numbers("state", path, states)
        if len(x) != len(path) or not len(x):
            raise ValueError(f"need one state for each symbol, not {len(path)} for {len(x)}")
        states, symbols = states or int(path.max()) + 1, symbols or int(x.max()) + 1
        previous = np.roll(path, 1)
        previous[sequence_starts(as_lengths(lengths, len(x)))[:-1]] = START
        counts = count_steps(previous, path, x, states, symbols)
        return cls(*(normalise(table + as_smoothing(smoothing)) for table in counts))

    @classmethod
    def random(cls, states: int, symbols: int, seed: int = 0) -> HMM:
        """A starting point for `fit`."""
        if min(states, symbols) < 1:
            raise ValueError("a model needs at least one state and one symbol")
        generator = np.random.default_rng(seed)
        shapes = [(states,), (states, states), (states, symbols)]
        return cls(*(normalise(generator.exponential(size=shape)) for shape in shapes))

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
        model, smoothing = self, as_smoothing(smoothing)
        history: list[float] = []
        for _ in range(iterations):
            counts, log_likelihood = model._expected_counts(x, lengths)  # E step
            history.append(log_likelihood)
            model = HMM(  # M step
                normalise(counts.start + smoothing, model.start),
                normalise(counts.transition + smoothing, model.transition),
                normalise(counts.emission + smoothing, model.emission),
                history=history,
            )
            if tolerance is not None and len(history) > 1 and history[-1] - history[-2] < tolerance:
                break
        return model

    def _expected_counts(self, x: ArrayLike, lengths: ArrayLike | None) -> tuple[Counts, float]:
        start, transition, emission = map(
            np.zeros_like, (self.start, self.transition, self.emission)
        )
        log_likelihood = 0.0
        for lattice, symbols in self._batches(x, lengths):
            counts = lattice.expected_counts()
            start += counts.start
            transition += counts.transition
            emission[:, symbols] += counts.emission
            log_likelihood += float(lattice.log_likelihoods.sum())
        return Counts(start, transition, emission), log_likelihood

    def _lattices(self, x: ArrayLike, lengths: ArrayLike | None) -> Iterator[Lattice]:
        return (lattice for lattice, _ in self._batches(x, lengths))

    def _batches(
        self, x: ArrayLike, lengths: ArrayLike | None
    ) -> Iterator[tuple[Lattice, Integers | slice]]:
        """Whole sequences, a few at a time, and the symbols that each one's table has rows for."""
        x = as_numbers("symbol", x, self.symbols)
        sizes = as_lengths(lengths, len(x))
        starts = np.append(0, np.cumsum(sizes))
        steps = max(_BATCH_CELLS // self.states, 4 * self.symbols)
        first = 0
        while True:
            last = min(int(np.searchsorted(starts, starts[first] + steps)), len(sizes))
            rows = x[starts[first] : starts[last]]
            symbols: Integers | slice = slice(None)
            if self.symbols > len(rows):  # B may be far larger than the batch
                symbols, rows = np.unique(rows, return_inverse=True)
            table = np.ascontiguousarray(self.emission[:, symbols].T)
            yield Lattice(self.start, self.transition, table, rows, sizes[first:last]), symbols
            if (first := last) == len(sizes):
                return

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("an HMM never changes; make a new one")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name)

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(type(self), history=self.history)
        return make, (self.start, self.transition, self.emission)

    def __repr__(self) -> str:
        return f"<HMM: {self.states} states, {self.symbols} symbols>"
