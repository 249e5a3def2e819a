"""Sentences as arrays, position by position, for the perceptron."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from segmenter.estimation.labelling import label_sentences
from segmenter.native.arrays import Integers
from segmenter.native.keys import pair_key
from segmenter.text.alphabet import Alphabet
from segmenter.text.labels import BEGIN, SINGLE


class Positions(NamedTuple):
    """Folded sentences end to end, each followed by an EDGE, and the cut before each position.

    codes   欢 迎 我 ␣ 好 ␣
    cuts   1  0  1  1  1  1  1
    """

    codes: Integers
    cuts: Integers

    @staticmethod
    def of(sentences: Iterable[list[str]], alphabet: Alphabet) -> "Positions":
        codes, labels = label_sentences(sentences, alphabet)
        starts_word = (labels == BEGIN) | (labels == SINGLE)
        return Positions(codes, np.append(starts_word, True).astype(np.uint8))


def pair_keys(codes: Integers) -> Integers:
    """For each position, the key of the previous character and this one."""
    keys: Integers = pair_key(np.roll(codes, 1).astype(np.int64), codes)
    return keys
