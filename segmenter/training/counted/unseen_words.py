"""B for a word that the corpus lacks, judged by the corpus's rare words that look like it.

    B[tag, word] ∝ P(unseen | tag) · product over its clues of P(tag | clue) / P(tag)

Its three clues are its first character, its last, and its form, which is its shape and length.
Its shape also limits the tags that it may have.
"""

from itertools import product

import numpy as np

from segmenter.estimation.tag_hmm import PSEUDO_COUNT, TagHMM
from segmenter.hmm.counts import normalise, tally
from segmenter.native.arrays import Floats, Integers, codes_of
from segmenter.native.keys import pair_key, split_key
from segmenter.tags.features import feature
from segmenter.tags.layout import LONGEST_FORM, SHAPES
from segmenter.training.tag_choices import Choices, describe_words

TEMPLATES = ("word", "first", "last", "form")  # of a counted tagger's features
WORD, FIRST, LAST, FORM = range(len(TEMPLATES))
CLUE_SMOOTHING = 6.0  # words with the tags of rare words in general, added to each clue's


class UnseenWords:
    """`factors[row_of[clue]]` is a clue's factor for each tag, and a form's includes
    P(unseen | tag). Row 0 is ones, for a clue that no rare word has."""

    def __init__(self, hmm: TagHMM) -> None:
        words, tags = list(hmm.symbol_of), len(hmm.tags)
        shapes = describe_words(words)[1]
        tag, word = np.nonzero(hmm.emitted)
        self.choices = Choices.by_shape(hmm.tags, tally(shapes[word], tag, (SHAPES, tags)))
        self.allowed = np.zeros((SHAPES, tags))
        for shape in range(SHAPES):
            self.allowed[shape, list(self.choices.lists[tags + shape])] = 1

        tag, word = tag[hmm.is_rare[word]], word[hmm.is_rare[word]]
        times = hmm.emitted[tag, word]
        clues, clue_of = np.unique(_clues(words, shapes)[:, word].ravel(), return_inverse=True)
        by_clue = tally(clue_of, np.tile(tag, 3), (len(clues), tags), np.tile(times, 3))
        prior = normalise(np.bincount(tag, times, tags) + PSEUDO_COUNT)
        ratios = normalise(by_clue + CLUE_SMOOTHING * prior) / prior

        factors: dict[int, Floats] = dict(zip(clues.tolist(), ratios, strict=True))
        for shape, length in product(range(SHAPES), range(1, LONGEST_FORM + 1)):
            form = feature(FORM, shape, length)
            factors[form] = factors.get(form, 1) * hmm.unseen
        self.row_of = {clue: row for row, clue in enumerate(factors, 1)}
        self.factors = np.array([np.ones(tags), *factors.values()])

    def emission(self, words: list[str]) -> Floats:
        """[word, tag]. It leaves out the probability of the spelling, which all tags share."""
        shapes = describe_words(words)[1]
        table: Floats = self.allowed[shapes]
        for clues in _clues(words, shapes).tolist():
            table *= self.factors[[self.row_of.get(clue, 0) for clue in clues]]
        return table


def _clues(words: list[str], shapes: Integers) -> Integers:
    """Three rows of keys, as the tagger's features have them."""
    firsts, lasts = (codes_of("".join([word[end] for word in words])) for end in (0, -1))
    lengths = np.minimum(np.fromiter(map(len, words), int), LONGEST_FORM)
    return np.array([_keys(FIRST, firsts), _keys(LAST, lasts), _keys(FORM, shapes, lengths)])


def _keys(template: int, first: Integers, second: Integers | int = 0) -> Integers:
    """`feature` for arrays, called once for each different pair of values."""
    pairs, pair_of = np.unique(pair_key(first.astype(np.int64), second), return_inverse=True)
    keys = [feature(template, *split_key(pair)) for pair in pairs.tolist()]
    return np.array(keys, np.int64)[pair_of]
