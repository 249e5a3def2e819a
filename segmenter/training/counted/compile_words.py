"""Write a word model's probabilities as the decoder's weights.

At each character the decoder adds up a few rows, each with a score for every move i → j. These
rows make that sum log P(j, c | i, c'), where c is the character and c' the one before:

    the row for                 holds
    the kinds of c' and c       log A[i, j], or log π[j] after a space
    the character c             log B[j, c]
    the character c'            log λ[i, c']                  with context
    the pair c' c               log (1 + seen / backed off)   with context
"""

from collections import Counter

import numpy as np

from segmenter.estimation.context import ContextModel
from segmenter.estimation.steps import Steps
from segmenter.estimation.word_hmm import UNSEEN, WordHMM, characters_in, states_of
from segmenter.native.arrays import Integers, most_frequent_first
from segmenter.native.keys import pair_key
from segmenter.text.characters import CODE_POINTS
from segmenter.text.kinds import SPACE, SYMBOL
from segmenter.text.labels import MOVE_FROM, MOVE_TO, MOVES
from segmenter.training.counted.log_scores import log_scores
from segmenter.training.word_weights import WordWeights, corpus_grade
from segmenter.words.layout import EDGE, LENGTHS_ROWS, PATTERN_ROWS

_KINDS = SYMBOL + 1  # that the decoder's features tell apart
_AS_PREVIOUS, _AS_THIS = 1, 2  # among a character's rows for the places -2, -1, 0 and +1


def compile_hmm(hmm: WordHMM, steps: Steps) -> WordWeights:
    weights = WordWeights.zeros(_characters_by_frequency(steps))
    i, j = states_of(MOVE_FROM, hmm.labels), states_of(MOVE_TO, hmm.labels)

    patterns = weights.shared_rows[PATTERN_ROWS:LENGTHS_ROWS]
    by_kinds = patterns.reshape(-1, _KINDS, _KINDS, _KINDS, MOVES)  # previous, this and next
    by_kinds[:] = log_scores(hmm.transition[i, j])
    by_kinds[:, SPACE] = log_scores(hmm.start[j])
    symbols = _symbol_of_row(hmm, weights)
    weights.character_rows[:, _AS_THIS] = log_scores(hmm.emission[j][:, symbols].T)

    # The decoder also scores the space after a run, which is no step of the HMM.
    by_kinds[:, :, SPACE] = 0
    weights.character_rows[symbols == hmm.symbol_of[EDGE], _AS_THIS] = 0
    return weights


def compile_context_model(model: ContextModel) -> WordWeights:
    hmm, steps = model.hmm, model.steps
    weights = compile_hmm(hmm, steps)
    i, j = states_of(MOVE_FROM, hmm.labels), states_of(MOVE_TO, hmm.labels)
    left_over = log_scores(model.left_over[i][:, _symbol_of_row(hmm, weights)].T)
    weights.character_rows[:, _AS_PREVIOUS] = left_over

    keys = pair_key(steps.previous_character.astype(np.int64), steps.character)
    pairs, pair_of_step = np.unique(keys, return_inverse=True)
    gains = np.zeros((len(pairs), *hmm.transition.shape), np.int16)
    gains[pair_of_step, steps.previous_label, steps.label] = np.rint(
        log_scores(1 + model.seen / model.backed_off)
    )
    useful = np.flatnonzero(np.bincount(pair_of_step, model.seen))
    useful = most_frequent_first(useful, np.bincount(pair_of_step, steps.times)[useful])

    # No step leaves a run's last character, so its pair with the space cancels its λ.
    weights.pairs = np.concatenate([pairs[useful], pair_key(weights.characters, EDGE)])
    weights.pair_rows = np.concatenate([gains[useful][:, i, j], -left_over[1:]], dtype=np.float32)
    return weights


def word_grades(words: Counter[str]) -> dict[str, int]:
    """The dictionary. It gives no scores here, but serves search mode and `Model.knows`."""
    in_order = sorted(sorted(words), key=words.__getitem__, reverse=True)
    grades = corpus_grade(np.array([words[word] for word in in_order]))
    return dict(zip(in_order, grades.tolist(), strict=True))


def _characters_by_frequency(steps: Steps) -> Integers:
    characters = characters_in(steps)
    frequency = np.bincount(steps.character, steps.times, CODE_POINTS)[characters]
    return most_frequent_first(characters, np.where(characters == EDGE, np.inf, frequency))


def _symbol_of_row(hmm: WordHMM, weights: WordWeights) -> Integers:
    return np.append(UNSEEN, hmm.symbol_of[weights.characters])
