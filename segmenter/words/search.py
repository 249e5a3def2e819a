"""Search mode: besides each word, the other words that a query might hold.

Those are the known words inside it or across its neighbours, and its own parts: the fine words
of a coarse one, the names on either side of a dot, the letters and the digits of a code.
"""

from __future__ import annotations

from segmenter.text.gaps import CUT, JOIN, SEAM
from segmenter.text.kinds import DIGIT, HAN, LETTER, MARK, NUMERAL, PUNCTUATION, SPACE, SYLLABLE
from segmenter.text.passage import UNTAGGED, Passage, Spans
from segmenter.words.layout import LONGEST_ENTRY

SELDOM_BY_ACCIDENT = 3  # a known word this long counts even where it cuts into its neighbours


def add_search_words(text: Passage, out: Spans) -> None:
    """List in `out` each word of the passage, after the other words that start in it."""
    out.count = 0
    for k in range(text.words.count):
        start, end = text.words.starts[k], text.words.ends[k]
        part_end = start if end - start > 2 else end
        for first in range(start, end):
            lengths = lengths_from(text, first)
            if first == part_end:
                part_end = end_of_part(text, first, end)
                if part_end - first > 1 and script(text, first) != PUNCTUATION:
                    if part_end - first <= LONGEST_ENTRY:
                        lengths |= 2 << part_end - first - 2
                    elif part_end - first < end - start:
                        out.append(first, part_end, UNTAGGED)
            add_words_from(text, out, first, lengths, start, end)
        out.append(start, end, text.words.tags[k])


def add_words_from(
    text: Passage, out: Spans, first: int, lengths: int, start: int, end: int
) -> None:
    """Those of these lengths that belong with the word `start:end`."""
    last = first + 1
    while lengths > 1:
        lengths, last = lengths >> 1, last + 1
        if lengths & 1 and (first != start or last != end):
            is_whole_words = first == start and text.gaps[last] & CUT != 0
            if last <= end or is_whole_words or last - first >= SELDOM_BY_ACCIDENT:
                out.append(first, last, UNTAGGED)


def lengths_from(text: Passage, start: int) -> int:
    """A bit for each word of the model's or the user's that starts here and breaks no rule."""
    if text.gaps[start] == JOIN or text.kinds[start] == SPACE:
        return 0
    lengths = text.known[start]
    if text.has_user_words:
        lengths = (lengths | text.entries[start]) & ~text.barred[start]
    rest, length = lengths >> 1, 2
    while rest != 0:
        if text.gaps[start + length] == JOIN:
            lengths &= ~(2 << length - 2)
        rest, length = rest >> 1, length + 1
    return lengths


def end_of_part(text: Passage, start: int, end: int) -> int:
    kind, i = script(text, start), start + 1
    while i < end and text.gaps[i] != SEAM and (text.kinds[i] == MARK or script(text, i) == kind):
        i += 1
    return i


def script(text: Passage, i: int) -> int:
    """HAN, LETTER, DIGIT, SYLLABLE, or PUNCTUATION for anything else. 3.14 is all digits."""
    kind = text.kinds[i]
    if kind <= NUMERAL:
        return HAN
    if kind in (LETTER, DIGIT, SYLLABLE):
        return kind
    in_number = i > 0 and text.kinds[i - 1] == DIGIT == text.kinds[i + 1]
    return DIGIT if in_number and text.folded[i] in (ord("."), ord(",")) else PUNCTUATION
