"""The features of each word, for both kinds of tagger, for training and for tagging alike.

A feature is a 63-bit hash of its values and of its template's place in the model's list of
templates. The hash is part of the model format.
"""

from __future__ import annotations

from collections.abc import Sequence

from segmenter.native.buffers import items, zeros
from segmenter.native.keys import GOLDEN
from segmenter.native.table import Table
from segmenter.tags.layout import (
    CHINESE,
    FIRST,
    FIRST_AND_LENGTH,
    FIRST_TWO,
    FOREIGN,
    FORM,
    HINT,
    HINTED_ENDS,
    INNER,
    LAST,
    LAST_AND_LENGTH,
    LAST_TWO,
    LONGEST_FORM,
    LONGEST_POOLED,
    NEIGHBOURS,
    NEXT,
    NEXT_CLASS,
    NEXT_FIRST,
    NUMBER,
    OPEN,
    OPEN_NEXT_FIRST,
    OPEN_PREVIOUS_LAST,
    OPEN_SECOND_PREVIOUS,
    PICTURE,
    POOLED,
    PREVIOUS,
    PREVIOUS_AND_WORD,
    PREVIOUS_CLASS,
    PREVIOUS_LAST,
    SECOND_NEXT,
    SECOND_PREVIOUS,
    SIGN,
    TAG_WINDOW,
    TEMPLATE_COUNT,
    TEMPLATES,
    WORD,
    WORD_AND_NEXT,
    WORD_AND_NEXT_CLASS,
    WORD_AND_PREVIOUS_CLASS,
)
from segmenter.text.kinds import DIGIT, HAN, LETTER, LINK, NUMERAL, PUNCTUATION, SYLLABLE
from segmenter.text.passage import Passage, Spans

POSITIVE = 0x7FFFFFFFFFFFFFFF
UNUSED = -1


def mix(left: int, right: int) -> int:
    return ((left ^ left >> 29) * GOLDEN + right) & POSITIVE


def feature(place: int, first: int, second: int) -> int:
    return mix(mix(first, place), second)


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
    fingerprints, shapes = zeros("q", text.words.count), zeros("B", text.words.count)
    for k in range(text.words.count):
        fingerprints[k] = fingerprint(text, text.words.starts[k], text.words.ends[k])
        shapes[k] = shape(text, text.words.starts[k], text.words.ends[k])
    return memoryview(fingerprints), memoryview(shapes)


class TagWindow:
    """Scratch space. Word `j` of the window is at `j + NEIGHBOURS` in the arrays that describe
    words, and its features are `keys[key_starts[j] : key_starts[j + 1]]`."""

    def __init__(self) -> None:
        room = TAG_WINDOW + 2 * NEIGHBOURS
        self.fingerprints = zeros("q", room)
        self.entries = zeros("q", room)
        self.choices = zeros("i", room)
        self.hints = zeros("i", room)
        self.firsts = zeros("i", room)
        self.lasts = zeros("i", room)
        self.key_starts = zeros("i", TAG_WINDOW + 1)
        self.keys = zeros("q", TAG_WINDOW * TEMPLATE_COUNT)
        self.rows = zeros("q", TAG_WINDOW * TEMPLATE_COUNT)


class TagFeatures:
    """A word's marks in `vocabulary` are its lexicon's tag << 16 | its choice of tags plus one.

    Choices are numbered: each tag alone, then each shape's tags, then the words' own lists.
    """

    def __init__(
        self,
        fingerprints: memoryview,
        choice_of: memoryview,
        hint_of: memoryview,
        tags: int,
        templates: Sequence[str],
    ) -> None:
        self.tags = tags
        self.places = [UNUSED] * TEMPLATE_COUNT
        for place, name in enumerate(templates):
            self.places[TEMPLATES[name]] = place
        self.fill(fingerprints, choice_of, hint_of)

    def fill(self, fingerprints: memoryview, choice_of: memoryview, hint_of: memoryview) -> None:
        marks = zeros("i", len(fingerprints))
        for k in range(len(fingerprints)):
            marks[k] = hint_of[k] << 16 | choice_of[k] - OPEN
        self.vocabulary = Table()
        self.vocabulary.add_all(fingerprints, marks)

    def describe(
        self, text: Passage, words: Spans, window: TagWindow, start: int, end: int, first: int
    ) -> int:
        """Look up the words from `first` on, in the sentence `start:end`; give how many."""
        count = min(TAG_WINDOW, end - first)
        for j in range(count + 2 * NEIGHBOURS):
            k = first + j - NEIGHBOURS
            if start <= k < end:
                window.fingerprints[j] = fingerprint(text, words.starts[k], words.ends[k])
                window.firsts[j] = text.folded[words.starts[k]]
                window.lasts[j] = text.folded[words.ends[k] - 1]
            else:
                window.fingerprints[j] = window.firsts[j] = window.lasts[j] = 0
        self.vocabulary.find_likely(
            items(window.fingerprints), items(window.entries), count + 2 * NEIGHBOURS
        )
        for j in range(count + 2 * NEIGHBOURS):
            window.choices[j] = choice_of_entry(window.entries[j])
            window.hints[j] = window.entries[j] >> 48
        if self.places[POOLED] != UNUSED:
            for k in range(max(start, first - NEIGHBOURS), min(end, first + count + NEIGHBOURS)):
                j = k - first + NEIGHBOURS
                if window.choices[j] == OPEN or window.hints[j] != 0:
                    length = min(words.ends[k] - words.starts[k], LONGEST_POOLED)
                    form = shape(text, words.starts[k], words.ends[k])
                    window.fingerprints[j] = mix(window.entries[j] >> 32, length << 3 | form)
        return count

    def extract(
        self, text: Passage, words: Spans, window: TagWindow, first: int, count: int
    ) -> None:
        """Write the features of the words that have more than one possible tag."""
        n = 0
        for j in range(count):
            window.key_starts[j] = n
            k, here = first + j, j + NEIGHBOURS
            if 0 <= words.tags[k] < self.tags:
                window.choices[here] = words.tags[k]
            elif window.choices[here] == OPEN:
                form = shape(text, words.starts[k], words.ends[k])
                window.choices[here] = self.tags + form
                n = self.write_form(text, window, words.starts[k], words.ends[k], form, here, n)
            elif window.choices[here] >= self.tags and window.hints[here] != 0:
                n = self.put(window, n, HINTED_ENDS, window.firsts[here], 0)
                n = self.put(window, n, HINTED_ENDS, 0, window.lasts[here])
            if window.choices[here] >= self.tags:
                n = self.write_context(window, here, n)
        window.key_starts[count] = n

    def expect(self, text: Passage, start: int, end: int) -> None:
        """Start to fetch what `choice` will read."""
        self.vocabulary.expect(fingerprint(text, start, end))

    def choice(self, text: Passage, start: int, end: int) -> int:
        return choice_of_entry(self.vocabulary.find(fingerprint(text, start, end)))

    def put(self, window: TagWindow, n: int, template: int, first: int, second: int) -> int:
        if self.places[template] == UNUSED:
            return n
        window.keys[n] = feature(self.places[template], first, second)
        return n + 1

    def write_form(
        self, text: Passage, window: TagWindow, start: int, end: int, form: int, j: int, n: int
    ) -> int:
        """What a rare word looks like."""
        length, first, last = min(end - start, LONGEST_FORM), window.firsts[j], window.lasts[j]
        second, penultimate = text.folded[min(start + 1, end - 1)], text.folded[max(end - 2, start)]
        repeats = (first == second) + 2 * (last == penultimate)
        n = self.put(window, n, FIRST, first, 0)
        n = self.put(window, n, LAST, last, 0)
        n = self.put(window, n, FORM, form, length)
        n = self.put(window, n, HINT, window.hints[j], length << 2 | repeats)
        n = self.put(window, n, FIRST_AND_LENGTH, first, length)
        n = self.put(window, n, LAST_AND_LENGTH, last, length)
        n = self.put(window, n, OPEN_SECOND_PREVIOUS, window.fingerprints[j - 2], 0)
        n = self.put(window, n, OPEN_PREVIOUS_LAST, window.lasts[j - 1], 0)
        n = self.put(window, n, OPEN_NEXT_FIRST, window.firsts[j + 1], 0)
        if length < 3:
            return n
        n = self.put(window, n, INNER, second, 0)
        if length > 3:
            n = self.put(window, n, INNER, penultimate, 0)
        n = self.put(window, n, FIRST_TWO, first, second)
        return self.put(window, n, LAST_TWO, penultimate, last)

    def write_context(self, window: TagWindow, j: int, n: int) -> int:
        word = window.fingerprints[j]
        before, after = window.fingerprints[j - 1], window.fingerprints[j + 1]
        class_before = (window.choices[j - 1] + 1) << 8 | window.hints[j - 1]
        class_after = (window.choices[j + 1] + 1) << 8 | window.hints[j + 1]
        n = self.put(window, n, WORD, word, 0)
        n = self.put(window, n, PREVIOUS, before, 0)
        n = self.put(window, n, NEXT, after, 0)
        n = self.put(window, n, SECOND_PREVIOUS, window.fingerprints[j - 2], 0)
        n = self.put(window, n, SECOND_NEXT, window.fingerprints[j + 2], 0)
        n = self.put(window, n, PREVIOUS_AND_WORD, before, word)
        n = self.put(window, n, WORD_AND_NEXT, word, after)
        n = self.put(window, n, PREVIOUS_LAST, window.lasts[j - 1], 0)
        n = self.put(window, n, NEXT_FIRST, window.firsts[j + 1], 0)
        n = self.put(window, n, WORD_AND_NEXT_CLASS, word, class_after)
        n = self.put(window, n, WORD_AND_PREVIOUS_CLASS, word, class_before)
        n = self.put(window, n, NEXT_CLASS, class_after, 0)
        return self.put(window, n, PREVIOUS_CLASS, class_before, 0)


def choice_of_entry(entry: int) -> int:
    return (entry >> 32 & 0xFFFF) + OPEN
