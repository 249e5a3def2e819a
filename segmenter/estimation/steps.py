"""The table that a word model is estimated from: how often each step was taken.

A step goes from one labelled character to the next. The sentence 欢迎 我, twice, gives

    previous_character  character  previous_label  label  times
    EDGE                欢         S               B      2
    欢                  迎         B               E      2
    迎                  我         E               S      2
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from segmenter.native.arrays import Floats, Integers, sum_by_key
from segmenter.text.characters import CODE_POINTS
from segmenter.text.labels import LABELS

_SHAPE = (CODE_POINTS, CODE_POINTS, LABELS, LABELS)


class Steps(NamedTuple):
    """The table's columns. Its rows are sorted, and no two are of the same step."""

    previous_character: Integers
    character: Integers
    previous_label: Integers
    label: Integers
    times: Floats


@dataclass
class StepCounts:
    """The table as a sparse array with four axes, which is quick to add to."""

    _cells: Integers = field(default_factory=lambda: np.zeros(0, np.int64))
    _times: Floats = field(default_factory=lambda: np.zeros(0))

    @staticmethod
    def of(
        previous_character: Integers,
        character: Integers,
        previous_label: Integers,
        label: Integers,
        times: Floats | None = None,
    ) -> StepCounts:
        """Count these steps, each of which was taken once, or so many `times`."""
        cells = np.ravel_multi_index((previous_character, character, previous_label, label), _SHAPE)
        if times is None:
            cells, occurrences = np.unique(cells, return_counts=True)
            return StepCounts(cells, occurrences.astype(float))
        return StepCounts(*sum_by_key(cells, times))

    def table(self) -> Steps:
        before, character, previous_label, label = np.unravel_index(self._cells, _SHAPE)
        return Steps(
            before.astype(np.int32),
            character.astype(np.int32),
            previous_label.astype(np.uint8),
            label.astype(np.uint8),
            self._times.copy(),
        )

    def add(self, other: StepCounts) -> None:
        at = np.searchsorted(self._cells, other._cells)
        is_new = np.append(self._cells, -1)[at] != other._cells
        self._times[at[~is_new]] += other._times[~is_new]
        self._cells = np.insert(self._cells, at[is_new], other._cells[is_new])
        self._times = np.insert(self._times, at[is_new], other._times[is_new])
