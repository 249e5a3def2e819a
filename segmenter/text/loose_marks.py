"""A lone dash, dot or slash is inside a word or is a word: none starts or ends with one.

Only a number does, with its sign or its unit. This rule comes after the user's forced words.
"""

from __future__ import annotations

from segmenter.text.gaps import CUT, JOIN, TIED
from segmenter.text.kinds import DIGIT, LETTER, LINK, NUMERAL, SPACE
from segmenter.text.passage import Passage


def tie_loose_marks(text: Passage) -> None:
    for i in range(text.size if text.has_loose_marks else 0):
        if text.kinds[i] != LINK or (text.gaps[i] | text.gaps[i + 1]) & JOIN:
            continue
        sign, before = text.folded[i], text.kinds[i - 1] if i > 0 else SPACE
        after_number, before_number = before in (DIGIT, NUMERAL), text.kinds[i + 1] == DIGIT
        if sign in (ord("%"), ord("‰"), ord("°"), ord("℃"), ord("℉")):
            continue
        if sign in (ord("+"), ord("-")) and before_number and not after_number and before != LETTER:
            text.gaps[i] |= CUT
        elif (text.gaps[i] | text.gaps[i + 1]) & CUT or (
            sign in (ord("/"), ord("+"), ord("×"), ord("~"))
            and not (after_number and text.kinds[i + 1] in (DIGIT, NUMERAL))
        ):
            text.gaps[i] |= CUT
            text.gaps[i + 1] |= CUT
        else:
            text.gaps[i + 1] = TIED
