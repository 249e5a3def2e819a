"""π, A and B of the HMM that cuts words: its states are labels, and they emit characters.

π[j]     how often a sentence starts in state j       each legal move is given
A[i, j]  how often state j follows state i            PSEUDO_COUNT more
B[j, k]  how often state j has character k            smoothed by Witten and Bell's method
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from segmenter.estimation.steps import Steps
from segmenter.hmm.counts import START, count_steps, normalise
from segmenter.hmm.hmm import HMM
from segmenter.native.arrays import Floats, Integers
from segmenter.text.characters import CODE_POINTS
from segmenter.text.labels import (
    BEGIN,
    MOVE_FROM,
    MOVE_TO,
    SINGLE,
    STATE_OF_LABEL,
    STATES,
    LabelSet,
)
from segmenter.words.layout import EDGE

PSEUDO_COUNT = 0.1
UNSEEN = 0  # the symbol of every character that the corpus lacks


class WordHMM(NamedTuple):
    start: Floats
    transition: Floats
    emission: Floats  # [state, symbol]; for UNSEEN, that of any one such character
    symbol_of: Integers  # by code point
    labels: LabelSet

    def over_code_points(self) -> HMM:
        return HMM(self.start, self.transition, self.emission.take(self.symbol_of, axis=1))


def estimate_word_hmm(steps: Steps, labels: LabelSet) -> WordHMM:
    characters = characters_in(steps)
    symbol_of = np.full(CODE_POINTS, UNSEEN, np.int32)
    symbol_of[characters] = 1 + np.arange(len(characters))

    is_first = steps.previous_character == EDGE
    start, transition, emission = count_steps(
        previous=np.where(is_first, START, states_of(steps.previous_label, labels)),
        state=states_of(steps.label, labels),
        symbol=symbol_of[steps.character],
        states=len(STATES[labels]),
        symbols=1 + len(characters),
        times=steps.times,
    )

    start[states_of([BEGIN, SINGLE], labels)] += PSEUDO_COUNT
    transition[states_of(MOVE_FROM, labels), states_of(MOVE_TO, labels)] += PSEUDO_COUNT
    # Each state backs off to all states together, and those to every code point alike.
    in_any_state = _witten_bell(emission.sum(axis=0, keepdims=True), 1 / CODE_POINTS)
    emission = _witten_bell(emission, in_any_state)
    return WordHMM(normalise(start), normalise(transition), emission, symbol_of, labels)


def states_of(two_bit_labels: ArrayLike, labels: LabelSet) -> Integers:
    """The state that each label is in this label set."""
    states: Integers = np.array(STATE_OF_LABEL[labels], np.int8)[np.asarray(two_bit_labels)]
    return states


def characters_in(steps: Steps) -> Integers:
    is_seen = np.zeros(CODE_POINTS, bool)
    is_seen[steps.previous_character] = is_seen[steps.character] = is_seen[EDGE] = True
    return np.flatnonzero(is_seen)


def _witten_bell(counts: Floats, fallback: Floats | float) -> Floats:
    """A row that has seen n different symbols gives n + 1 counts to `fallback`, since the more
    it has seen, the likelier a new one is."""
    spare = np.minimum(counts, 1).sum(axis=1, keepdims=True) + 1
    smoothed: Floats = (counts + spare * fallback) / (counts.sum(axis=1, keepdims=True) + spare)
    return smoothed
