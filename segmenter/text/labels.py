"""The labels of characters, and the legal moves between them.

A label is two bits: is there a cut before the character, and is there one after it?

    M = 00  middle        B = 10  beginning
    E = 01  end           S = 11  single

Neighbours share the gap between them, so a legal pair of labels is three bits: a *move*.
Every word model gives each character eight scores, one for each move into it.

    text    欢    迎    我
    cuts   1   0     1     1
    label   B     E     S
    move   110   101   011      (a text starts as if after an S)

B/E labels keep the second bit alone: E ends a word, and B is any other character.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

LabelSet = Literal["bmes", "be"]

MIDDLE, END, BEGIN, SINGLE, LABELS = range(5)
LABEL_NAMES = "MEBS"
MOVES = 8
# For each move: the label that it leaves, and the one that it reaches.
MOVE_FROM = tuple(move >> 1 for move in range(MOVES))
MOVE_TO = tuple(move % LABELS for move in range(MOVES))
# For each label set: the names of its states, and the state that each two-bit label is.
STATES = {"bmes": "BMES", "be": "BE"}
STATE_OF_LABEL = {"bmes": (1, 2, 0, 3), "be": (0, 1, 0, 1)}


def label_words(words: Iterable[str], labels: LabelSet = "bmes") -> str:
    """One label for each character: `["欢迎", "我"]` is `BES`, or `BEE` in B/E labels."""
    bmes = "".join(map(_label_word, map(len, words)))
    names = "".join(STATES[labels][state] for state in STATE_OF_LABEL[labels])
    return bmes.translate(str.maketrans(LABEL_NAMES, names))


@lru_cache
def _label_word(length: int) -> str:
    return "B" + "M" * (length - 2) + "E" if length > 1 else "S" * length
