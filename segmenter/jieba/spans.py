"""The spans that jieba gives and a Segmenter does not: whitespace, and every listed word."""

from __future__ import annotations

from segmenter.text.gaps import JOIN
from segmenter.text.passage import UNTAGGED, Passage, Spans
from segmenter.words.search import lengths_from


def add_whitespace(text: Passage) -> bool:
    """Make a word of each whitespace character, and one of CR LF. Was there any?"""
    words, spaces = text.words, text.size
    count = words.count
    for k in range(count):
        spaces -= words.ends[k] - words.starts[k]
    if spaces == 0:
        return False
    # Move the words out of the way, then write them back with the whitespace between them.
    for k in range(count - 1, -1, -1):
        words.starts[k + spaces], words.ends[k + spaces] = words.starts[k], words.ends[k]
        words.tags[k + spaces] = words.tags[k]
    words.count = done = 0
    for k in range(spaces, spaces + count):
        add_units(text, words, done, words.starts[k])
        done = words.ends[k]
        words.append(words.starts[k], done, words.tags[k])
    add_units(text, words, done, text.size)
    return True


def add_units(text: Passage, out: Spans, start: int, end: int) -> None:
    while start < end:
        out.append(start, unit_end(text, start), UNTAGGED)
        start = out.ends[out.count - 1]


def unit_end(text: Passage, start: int) -> int:
    """The end of what is never cut: a character, a number, a Latin word, CR LF."""
    if text.codes[start] == ord("\r") and text.codes[start + 1] == ord("\n"):
        return start + 2
    end = start + 1
    while text.gaps[end] & JOIN:
        end += 1
    return end


def list_every_word(text: Passage, out: Spans) -> None:
    """Each listed word of two characters or more, and each unit that none of them covers."""
    out.count = covered = 0
    for start in range(text.size):
        lengths, end = lengths_from(text, start), start + 1
        while lengths > 1:
            lengths, end = lengths >> 1, end + 1
            if lengths & 1:
                out.append(start, end, UNTAGGED)
        covered = max(covered, end) if end > start + 1 else covered
        if text.gaps[start] & JOIN == 0:
            end = unit_end(text, start)
            if end > covered:
                out.append(start, end, UNTAGGED)
                covered = end
