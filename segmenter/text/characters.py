"""Each code point's kind, and the character that models see in its place.

Folding maps one character to one: full width to half width, traditional to simplified,
every digit to `0` and every letter to `a`. Output always has the user's own characters.
"""

import json
import os
from array import array
from functools import cache
from typing import Any

from segmenter.native.buffers import zeros
from segmenter.text import kinds

CODE_POINTS = 0x110000

_STAND_INS = {kinds.DIGIT: "0", kinds.LETTER: "a", kinds.SYLLABLE: "a", kinds.SPACE: " "}


@cache
def _unicode() -> Any:
    """The tables that scripts/build_unicode_tables.py wrote."""
    with open(os.path.join(os.path.dirname(__file__), "unicode.json"), encoding="utf-8") as file:
        return json.load(file)


@cache
def variants() -> dict[int, int]:
    """The width and script folds alone, for `str.translate`."""
    tables = _unicode()
    return dict(zip(map(ord, tables["fold_from"]), map(ord, tables["fold_to"]), strict=True))


@cache
def tables() -> tuple[memoryview, memoryview]:
    """By code point: its kind, and its fold (0 where it folds to itself)."""
    kind_of = zeros("B", CODE_POINTS)
    fold_of = zeros("i", CODE_POINTS)
    for code, folded in variants().items():
        fold_of[code] = folded
    runs = _unicode()["kind_runs"]
    start = 0
    for kind, length in zip(runs[::2], runs[1::2], strict=True):
        kind_of[start : start + length] = bytes([kind]) * length
        if kind in _STAND_INS:
            fold_of[start : start + length] = array("i", [ord(_STAND_INS[kind])]) * length
        start += length
    return kind_of, fold_of


def fold(text: str) -> str:
    """The text as models see it."""
    fold_of = tables()[1]
    return "".join([chr(fold_of[code] or code) for code in map(ord, text)])
