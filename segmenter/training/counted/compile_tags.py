"""Write a tag model's probabilities as the tagger's weights.

The tagger adds up a row for each of a word's features, with a score for every tag:

    a word that was seen with     has the rows
    one tag                       none, since there is no choice
    several tags                  log B[tag, word]
    no tag, being unseen          the logarithm of each clue's factor

Its transitions are log A, and then log π as the last row.
"""

import numpy as np

from segmenter.estimation.tag_hmm import TagHMM
from segmenter.model.blocks import Arrays
from segmenter.native.arrays import most_frequent_first
from segmenter.tags.features import feature
from segmenter.training.counted.log_scores import log_scores
from segmenter.training.counted.unseen_words import WORD, UnseenWords
from segmenter.training.tag_choices import describe_words
from segmenter.training.word_weights import as_part


def compile_tagger(hmm: TagHMM) -> Arrays:
    unseen = UnseenWords(hmm)
    order = most_frequent_first(np.arange(len(hmm.symbol_of)), hmm.emitted.sum(axis=0))
    fingerprints = describe_words(hmm.symbol_of)[0][order]
    choice_of = unseen.choices.numbers((hmm.emitted > 0).T[order])
    has_several = choice_of >= len(hmm.tags)
    word_keys = [feature(WORD, word, 0) for word in fingerprints[has_several].tolist()]
    word_rows = hmm.emission.T[order[has_several]]
    return as_part(
        "tagger",
        vocabulary=fingerprints,
        choice_of=choice_of,
        hint_of=np.zeros(len(order)),
        keys=[*word_keys, *unseen.row_of],
        # Row 0 is for a feature that has no key.
        weights=log_scores(np.vstack([unseen.factors[0], word_rows, unseen.factors[1:]])),
        transitions=log_scores(np.vstack([hmm.transition, hmm.start])),
        **unseen.choices.arrays(),
    )
