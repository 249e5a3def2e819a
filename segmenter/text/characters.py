"""Each code point's kind, and the character that a model sees in its place.

Folding maps one character to one: full width to half width, traditional to simplified,
every digit to `0` and every letter to `a`. Output always has the user's own characters.
"""

import json
import os
from array import array
from functools import cache
from typing import Any, NamedTuple

from segmenter.native.buffers import zeros
from segmenter.text import kinds

CODE_POINTS = 0x110000
FOLDS = 0x80  # beside a character's kind: it folds to another

_CASED_BELOW = 0x20000  # no later script has capitals
_STAND_INS = {kinds.DIGIT: "0", kinds.LETTER: "a", kinds.SYLLABLE: "a", kinds.SPACE: " "}


class Folding(NamedTuple):
    """Each character of `variants` folds to the one at the same place in `standards`."""

    variants: str = ""
    standards: str = ""


@cache
def _unicode() -> Any:
    """The tables that scripts/build_unicode_tables.py wrote."""
    with open(os.path.join(os.path.dirname(__file__), "unicode.json"), encoding="utf-8") as file:
        return json.load(file)


def standard_folding() -> Folding:
    """The one that new models get."""
    return Folding(_unicode()["fold_from"], _unicode()["fold_to"])


@cache
def variants() -> dict[int, int]:
    """The width and script folds alone, for `str.translate`."""
    return str.maketrans(*standard_folding())


def normalize(text: str) -> str:
    """The text in simplified characters, half width and lower case, for a search index."""
    return text.translate(normal_form_of())


@cache
def normal_form_of() -> dict[int, int]:
    """For the code points that `normalize` changes. One gives one, so that offsets hold."""
    lowered = {code: ord(chr(code).lower()[0]) for code in range(_CASED_BELOW)}
    lowered = {code: small for code, small in lowered.items() if small != code}
    return lowered | {code: lowered.get(to, to) for code, to in variants().items()}


def tables(folding: Folding) -> tuple[memoryview, memoryview]:
    """By code point: its kind, with FOLDS; and its fold, or 0 where it stays as it is."""
    kind_of, fold_of = zeros("B", CODE_POINTS), zeros("i", CODE_POINTS)
    runs, start = _unicode()["kind_runs"], 0
    for kind, length in zip(runs[::2], runs[1::2], strict=True):
        kind_of[start : start + length] = bytes([kind | FOLDS * (kind in _STAND_INS)]) * length
        if kind in _STAND_INS:
            fold_of[start : start + length] = array("i", [ord(_STAND_INS[kind])]) * length
        start += length
    for code, standard in str.maketrans(*folding).items():
        if not fold_of[code]:
            kind_of[code] |= FOLDS
            fold_of[code] = standard
    return kind_of.toreadonly(), fold_of.toreadonly()
