"""Sentences as one sequence of folded characters, and the label of each.

    characters  欢 迎 我 ␣ 好 ␣
    labels      B  E  S  S  S  S

An EDGE follows each sentence. It is labelled S, so the next sentence starts as if after a word.
"""

from collections.abc import Iterable

import numpy as np

from segmenter.native.arrays import Integers, codes_of
from segmenter.text.alphabet import Alphabet
from segmenter.text.labels import LABEL_NAMES, LABELS, label_words
from segmenter.words.layout import EDGE

_NUMBER_OF_NAME = bytes.maketrans(LABEL_NAMES.encode(), bytes(range(LABELS)))


def label_sentences(
    sentences: Iterable[list[str]], alphabet: Alphabet
) -> tuple[Integers, Integers]:
    """The characters' code points, and their labels as `text.labels` numbers them."""
    words: list[str] = []
    for sentence in sentences:
        words += sentence
        words.append(chr(EDGE))
    labels = label_words(words).encode().translate(_NUMBER_OF_NAME)
    return codes_of(alphabet.fold("".join(words))), np.frombuffer(labels, np.uint8)
