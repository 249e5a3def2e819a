"""What the word and tag perceptrons share: epochs, averaging, and keeping the best."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import NamedTuple, TypeVar

import numpy as np

from segmenter.native.arrays import Floats, Integers, flat
from segmenter.training.perceptron.epochs import Weights
from segmenter.training.progress import Progress

Snapshot = TypeVar("Snapshot")

PIECES = 8  # of an epoch, so that Ctrl-C is soon heard


class Schedule(NamedTuple):
    epochs: int
    seed: int
    progress: Progress
    should_stop: Callable[[], bool] = lambda: False


def averaged(weights: Weights, size: int | None = None) -> Floats:
    changes = np.asarray(weights.weighted_changes)[:size].astype(np.float32)
    changes /= -weights.steps
    changes += np.asarray(weights.current)[:size]
    return changes


def run_epochs(
    what: str,
    learn: Callable[[memoryview], None],
    sentences: Integers,
    snapshot: Callable[[], Snapshot],
    score: Callable[[Snapshot], float] | None,
    schedule: Schedule,
) -> Snapshot:
    """The last epoch's model or, if there is a way to score them, the best."""
    shuffler = np.random.default_rng(schedule.seed)
    best, best_score = None, -1.0
    for number in range(1, schedule.epochs + 1):
        for piece in np.array_split(shuffler.permutation(sentences), PIECES):
            if schedule.should_stop():
                raise CancelledError
            learn(flat(piece, "i"))
        result = None
        if score is not None:
            current = snapshot()
            result = score(current)
            if result >= best_score:
                best, best_score = current, result
        schedule.progress.epoch(what, number, schedule.epochs, result)
    return best or snapshot()
