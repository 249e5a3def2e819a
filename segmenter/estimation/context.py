"""Let a step depend on the previous character too, with Kneser-Ney smoothing.

The textbook model gives state j and character c, after state i, the probability A[i, j] · B[j, c].
Given the previous character c' as well,

    P(j, c | i, c') = max(n(c', i, c, j) - DISCOUNT, 0) / n(c', i)  +  λ[i, c'] · A[i, j] · B[j, c]
                      └───────────────── seen ─────────────────┘     └─────── backed off ───────┘

where λ is the probability that the discounts left over. Here A and B only have to speak for steps
that are rare or unseen, so they count each step once, however often it was taken.
"""

from typing import NamedTuple

import numpy as np

from segmenter.estimation.steps import StepCounts, Steps
from segmenter.estimation.word_hmm import WordHMM, estimate_word_hmm, states_of
from segmenter.hmm.counts import tally
from segmenter.native.arrays import Floats
from segmenter.text.labels import LabelSet
from segmenter.words.layout import EDGE

DISCOUNT = 0.75


class ContextModel(NamedTuple):
    hmm: WordHMM
    left_over: Floats  # λ[state, symbol], which is 1 for a context that was never seen
    steps: Steps  # with states for labels
    seen: Floats  # the two terms, for each of those steps
    backed_off: Floats


def estimate_context_model(steps: Steps, labels: LabelSet) -> ContextModel:
    hmm = estimate_word_hmm(steps._replace(times=np.minimum(steps.times, 1)), labels)
    steps = _by_state(steps, labels)
    i, j = steps.previous_label, steps.label
    previous_symbol, symbol = (
        hmm.symbol_of[steps.previous_character],
        hmm.symbol_of[steps.character],
    )

    discounted = np.maximum(steps.times - DISCOUNT, 0)
    totals = tally(i, previous_symbol, hmm.emission.shape, steps.times)
    totals[totals == 0] = 1
    left_over = 1 - tally(i, previous_symbol, hmm.emission.shape, discounted) / totals
    seen = discounted / totals[i, previous_symbol]

    moved = np.where(steps.previous_character == EDGE, hmm.start[j], hmm.transition[i, j])
    backed_off = left_over[i, previous_symbol] * moved * hmm.emission[j, symbol]
    return ContextModel(hmm, left_over, steps, seen, backed_off)


def _by_state(steps: Steps, labels: LabelSet) -> Steps:
    """With B/E labels, two labels are one state, so their rows are added up."""
    i, j = states_of(steps.previous_label, labels), states_of(steps.label, labels)
    return StepCounts.of(steps.previous_character, steps.character, i, j, steps.times).table()
