"""Tally the strings that might be new words: Chinese words, and short runs of them."""

from __future__ import annotations

from segmenter.analysis.tallying.roles import MODIFIER, NOUN, PERSON, Roles
from segmenter.analysis.tallying.tally import EMPTY, Tally
from segmenter.native import cython
from segmenter.native.buffers import items, zeros
from segmenter.text.kinds import NUMERAL
from segmenter.text.passage import Passage, Spans

# How often a string is one word or several; one word; made of nouns; that, with no noun beside
# it; and led by a person's name. PRIORITY says which strings to keep when there are too many.
PRIORITY, ALIGNED, WHOLE, NOMINAL, STANDING, PERSONAL, COLUMNS = range(7)
MOST_WORDS = 4
LONGEST, LONGEST_NAME = 10, 4  # in characters


def nominate(text: Passage, words: Spans, roles: Roles) -> Tally:
    """A string's mark has bit `n` if it was first cut after `n` characters."""
    tally, role_of = Tally(COLUMNS, words.count + 1), zeros("B", words.count)
    with cython.nogil:
        for k in range(words.count):
            role_of[k] = roles.role(text, words, k)
        for first in range(words.count):
            start = end = words.starts[first]
            key, cuts, nominal = EMPTY, 0, True
            began = first > 0 and words.ends[first - 1] == start and role_of[first - 1] >= NOUN
            for k in range(first, min(first + MOST_WORDS, words.count)):
                if words.starts[k] != end or words.ends[k] - start > LONGEST:
                    break
                end = words.ends[k]
                if not is_chinese(text, words.starts[k], end):
                    break
                key = roles.key(key, text, words.starts[k], end)
                nominal &= role_of[k] >= MODIFIER
                # A name may hold little words, as 田不易 does.
                if k > first and end - start > LONGEST_NAME and not nominal:
                    break
                row = tally.row(key, items(text.codes), start, end, cuts)
                goes_on = k + 1 < words.count and words.starts[k + 1] == end
                is_nested = began or (goes_on and role_of[k + 1] >= NOUN)
                is_noun = nominal and role_of[k] >= NOUN
                tally.add(row, PRIORITY, 8 if k == first else 2 if nominal else 0.5)
                tally.add(row, ALIGNED, 1)
                tally.add(row, WHOLE, k == first)
                tally.add(row, NOMINAL, is_noun)
                tally.add(row, STANDING, is_noun and not is_nested)
                tally.add(row, PERSONAL, role_of[first] == PERSON)
                cuts |= 1 << end - start
    return tally


def is_chinese(text: Passage, start: int, end: int) -> bool:
    for i in range(start, end):
        if text.kinds[i] > NUMERAL and not (text.folded[i] == ord("·") and start < i < end - 1):
            return False
    return True
