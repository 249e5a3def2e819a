"""Sentences as arrays, position by position: what both word trainers learn from."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from segmenter.native.arrays import Integers, codes_of
from segmenter.native.keys import pair_key
from segmenter.text.alphabet import Alphabet
from segmenter.words.layout import EDGE


class Positions(NamedTuple):
    """Folded sentences end to end, each followed by an EDGE, and the cut before each position.

    codes   欢 迎 我 ␣ 好 ␣
    cuts   1  0  1  1  1  1  1
    """

    codes: Integers
    cuts: Integers

    @staticmethod
    def of(sentences: Iterable[list[str]], alphabet: Alphabet) -> "Positions":
        # Two spaces end a sentence; a space after anything else only marks a cut.
        spaced = codes_of(alphabet.fold("".join([" ".join(words) + "  " for words in sentences])))
        is_space = spaced == EDGE
        after_space = np.roll(is_space, 1)
        kept = ~is_space | after_space
        return Positions(spaced[kept], np.append(after_space[kept], True).astype(np.uint8))

    def moves(self) -> Integers:
        before = np.roll(self.cuts[:-1], 1)
        moves: Integers = before << 2 | self.cuts[:-1] << 1 | self.cuts[1:]
        return moves


def pair_keys(codes: Integers) -> Integers:
    """For each position, the key of the previous character and this one."""
    keys: Integers = pair_key(np.roll(codes, 1).astype(np.int64), codes)
    return keys
