"""The features of each word, for both kinds of tagger, for training and for tagging alike.

A feature is a 63-bit hash of a template and its values. The hash and the templates'
numbers are part of the model format.
"""

from __future__ import annotations

from segmenter.native.buffers import items, zeros
from segmenter.native.table import Table
from segmenter.text.kinds import DIGIT, HAN, LETTER, LINK, NUMERAL, PUNCTUATION, SYLLABLE
from segmenter.text.passage import Passage, Spans
from segmenter.words.layout import (
    CHINESE,
    FIRST,
    FOREIGN,
    FORM,
    GOLDEN,
    LAST,
    LONGEST_FORM,
    MARGIN,
    MOST_FEATURES,
    NUMBER,
    OPEN,
    PICTURE,
    SIGN,
    TAG_WINDOW,
    WORD,
)

POSITIVE = 0x7FFFFFFFFFFFFFFF


def mix(left: int, right: int) -> int:
    return ((left ^ left >> 29) * GOLDEN + right) & POSITIVE


def feature(template: int, first: int, second: int) -> int:
    return mix(mix(first, template), second)


def fingerprint(text: Passage, start: int, end: int) -> int:
    hashed = 1
    for i in range(start, end):
        hashed = mix(hashed, text.folded[i])
    return hashed


def shape(text: Passage, start: int, end: int) -> int:
    kinds = 0
    for i in range(start, end):
        kinds |= 1 << text.kinds[i]
    if kinds & (1 << HAN | 1 << NUMERAL):
        return CHINESE
    if kinds & (1 << LETTER | 1 << SYLLABLE):
        return FOREIGN
    if kinds & 1 << DIGIT:
        return NUMBER
    return SIGN if kinds & (1 << LINK | 1 << PUNCTUATION) else PICTURE


def describe_all(text: Passage) -> tuple[memoryview, memoryview]:
    """The fingerprint and the shape of each word, for trainers."""
    prints, shapes = zeros("q", text.words.count), zeros("B", text.words.count)
    for k in range(text.words.count):
        prints[k] = fingerprint(text, text.words.starts[k], text.words.ends[k])
        shapes[k] = shape(text, text.words.starts[k], text.words.ends[k])
    return memoryview(prints), memoryview(shapes)


class TagWindow:
    """Scratch space. Word `j` of the window is at `j + MARGIN` in the arrays that describe
    words, and its features are `keys[key_starts[j] : key_starts[j + 1]]`."""

    def __init__(self) -> None:
        room = TAG_WINDOW + 2 * MARGIN
        self.prints = zeros("q", room)
        self.entries = zeros("q", room)
        self.choices = zeros("i", room)
        self.hints = zeros("i", room)
        self.firsts = zeros("i", room)
        self.lasts = zeros("i", room)
        self.key_starts = zeros("i", TAG_WINDOW + 1)
        self.keys = zeros("q", TAG_WINDOW * MOST_FEATURES)
        self.rows = zeros("q", TAG_WINDOW * MOST_FEATURES)


class TagFeatures:
    """A word's marks in `vocabulary` are its lexicon's tag << 16 | its choice of tags plus one.

    Choices are numbered: each tag alone, then each shape's tags, then the words' own lists.
    """

    def __init__(
        self, prints: memoryview, choice_of: memoryview, hint_of: memoryview, tags: int
    ) -> None:
        self.tags = tags
        self.fill(prints, choice_of, hint_of)

    def fill(self, prints: memoryview, choice_of: memoryview, hint_of: memoryview) -> None:
        marks = zeros("i", len(prints))
        for k in range(len(prints)):
            marks[k] = hint_of[k] << 16 | choice_of[k] - OPEN
        self.vocabulary = Table()
        self.vocabulary.add_all(prints, marks)

    def describe(
        self, text: Passage, words: Spans, window: TagWindow, start: int, end: int, first: int
    ) -> int:
        """Look up the words from `first` on, in the sentence `start:end`; give how many."""
        count = min(TAG_WINDOW, end - first)
        for j in range(count + 2 * MARGIN):
            k = first + j - MARGIN
            if start <= k < end:
                window.prints[j] = fingerprint(text, words.starts[k], words.ends[k])
                window.firsts[j] = text.folded[words.starts[k]]
                window.lasts[j] = text.folded[words.ends[k] - 1]
            else:
                window.prints[j] = window.firsts[j] = window.lasts[j] = 0
        self.vocabulary.find_all(items(window.prints), items(window.entries), count + 2 * MARGIN)
        for j in range(count + 2 * MARGIN):
            window.choices[j] = (window.entries[j] >> 32 & 0xFFFF) + OPEN
            window.hints[j] = window.entries[j] >> 48
        return count

    def extract(
        self, text: Passage, words: Spans, window: TagWindow, first: int, count: int
    ) -> None:
        """Write the features of the words that have more than one possible tag."""
        n = 0
        for j in range(count):
            window.key_starts[j] = n
            k, here = first + j, j + MARGIN
            if 0 <= words.tags[k] < self.tags:
                window.choices[here] = words.tags[k]
            elif window.choices[here] == OPEN:
                form = shape(text, words.starts[k], words.ends[k])
                window.choices[here] = self.tags + form
                n = write_form(text, window, words.starts[k], words.ends[k], form, here, n)
            if window.choices[here] >= self.tags:
                n = write_context(window, here, n)
        window.key_starts[count] = n

    def hints(self, text: Passage) -> list[int]:
        prints = describe_all(text)[0]
        return [self.vocabulary.find(key) >> 48 for key in prints]


def write_form(
    text: Passage, window: TagWindow, start: int, end: int, form: int, j: int, n: int
) -> int:
    """What a rare word looks like."""
    length = min(end - start, LONGEST_FORM)
    second, penultimate = text.folded[min(start + 1, end - 1)], text.folded[max(end - 2, start)]
    repeats = (window.firsts[j] == second) + 2 * (window.lasts[j] == penultimate)
    window.keys[n] = feature(FIRST, window.firsts[j], 0)
    window.keys[n + 1] = feature(LAST, window.lasts[j], 0)
    window.keys[n + 2] = feature(FORM, form, length)
    window.keys[n + 3] = feature(4, window.hints[j], length << 2 | repeats)
    window.keys[n + 4] = feature(5, window.firsts[j], length)
    window.keys[n + 5] = feature(6, window.lasts[j], length)
    if length < 3:
        return n + 6
    window.keys[n + 6] = feature(7, window.firsts[j], second)
    window.keys[n + 7] = feature(8, penultimate, window.lasts[j])
    return n + 8


def write_context(window: TagWindow, j: int, n: int) -> int:
    word, before, after = window.prints[j], window.prints[j - 1], window.prints[j + 1]
    window.keys[n] = feature(WORD, word, 0)
    window.keys[n + 1] = feature(9, before, 0)
    window.keys[n + 2] = feature(10, after, 0)
    window.keys[n + 3] = feature(11, window.prints[j - 2], 0)
    window.keys[n + 4] = feature(12, window.prints[j + 2], 0)
    window.keys[n + 5] = feature(13, before, word)
    window.keys[n + 6] = feature(14, word, after)
    window.keys[n + 7] = feature(15, window.lasts[j - 1], 0)
    window.keys[n + 8] = feature(16, window.firsts[j + 1], 0)
    window.keys[n + 9] = feature(17, word, (window.choices[j + 1] + 1) << 8 | window.hints[j + 1])
    window.keys[n + 10] = feature(18, word, (window.choices[j - 1] + 1) << 8 | window.hints[j - 1])
    return n + 11
