"""Tally the strings that might be new words: Chinese words, and short runs of them."""

from __future__ import annotations

from segmenter.analysis.counting.roles import MODIFIER, NOUN, PERSON, STOP, Roles
from segmenter.analysis.counting.tally import EMPTY, Tally
from segmenter.native import cython
from segmenter.native.buffers import items, zeros
from segmenter.text.kinds import NUMERAL
from segmenter.text.passage import Passage, Spans

# How often a string is one word or several; one word; made of nouns; and led by a person's name.
# PRIORITY says which strings to keep when there are too many.
PRIORITY, ALIGNED, WHOLE, NOMINAL, PERSONAL, COLUMNS = range(6)
MOST_WORDS = 4
LONGEST = 10  # in characters


def nominate(text: Passage, words: Spans, roles: Roles) -> Tally:
    """A string's mark has bit `n` if it was first cut after `n` characters."""
    tally, role_of = Tally(COLUMNS, words.count + 1), zeros("B", words.count)
    with cython.nogil:
        for k in range(words.count):
            role_of[k] = roles.role(text, words, k)
        for first in range(words.count):
            start = end = words.starts[first]
            key, cuts, nominal = EMPTY, 0, True
            for k in range(first, min(first + MOST_WORDS, words.count)):
                if words.starts[k] != end or words.ends[k] - start > LONGEST:
                    break
                end = words.ends[k]
                if not is_chinese(text, words.starts[k], end):
                    break
                key = roles.key(key, text, words.starts[k], end)
                nominal &= role_of[k] >= MODIFIER
                if role_of[k] != STOP or k == first:
                    row = tally.row(key, items(text.codes), start, end, cuts)
                    tally.add(row, PRIORITY, 4 if k == first else 1)
                    tally.add(row, ALIGNED, 1)
                    tally.add(row, WHOLE, k == first)
                    tally.add(row, NOMINAL, nominal and role_of[k] >= NOUN)
                    tally.add(row, PERSONAL, role_of[first] == PERSON)
                # A name may hold a little word, as 田不易 does, but seldom starts with one.
                if role_of[k] == STOP and (k == first or end - words.starts[k] > 1):
                    break
                cuts |= 1 << end - start
    return tally


def is_chinese(text: Passage, start: int, end: int) -> bool:
    for i in range(start, end):
        if text.kinds[i] > NUMERAL and not (text.folded[i] == ord("·") and start < i < end - 1):
            return False
    return True
