"""Turn spans into Python objects, which takes nearly as long as finding the spans."""

from __future__ import annotations

from typing import Any

from segmenter.native.buffers import (
    as_named,
    items,
    new_list,
    prefetch,
    prefetch_item,
    prefetch_place,
    put,
    zeros,
)
from segmenter.native.keys import ALL_BITS, GOLDEN
from segmenter.text.passage import Passage, Spans
from segmenter.text.tokens import Token

CACHE_BITS = 14
ADMITTED = 15  # one new word in 16 is kept, so that rare ones seldom evict common ones
# Only a text's first words are kept. Python frees memory a megabyte at a time, so kept words from
# all through a huge result would hold on to most of it.
ADMITTED_WORDS = 1 << 17
BATCH = 256
UNKEPT = -1  # the key of a word that is never kept


class Strings:
    """Reuses the string, or the (word, tag) pair, of a short word that was seen lately.

    Slot 0 always holds None, and a word that is not kept is sent there.
    """

    def __init__(self) -> None:
        self.keys = zeros("q", 1 << CACHE_BITS)
        self.kept: list[Any] = [None] * (1 << CACHE_BITS)
        self.wanted = zeros("q", BATCH)
        self.slots = zeros("i", BATCH)
        self.misses = 0

    def word_list(
        self, source: str, text: Passage, spans: Spans, first: int, last: int
    ) -> list[str]:
        return self.gather(source, text, spans, first, last, None)

    def pair_list(
        self, source: str, text: Passage, spans: Spans, first: int, last: int, names: list[str]
    ) -> list[tuple[str, str]]:
        return self.gather(source, text, spans, first, last, names)

    def gather(
        self,
        source: str,
        text: Passage,
        spans: Spans,
        first: int,
        last: int,
        names: list[str] | None,
    ) -> list[Any]:
        """Words, or with `names` pairs.

        Making an object can let another thread in here, so that waits until all are looked up.
        """
        result, kept, start = new_list(last - first), self.kept, first
        while start < last:
            size = min(BATCH, last - start)
            self.look_up(text, spans, start, size, names is not None)
            for j in range(size):
                put(result, start - first + j, kept[self.slots[j]])
            start += BATCH
        for k in range(first, last):
            item = result[k - first]
            # Another tag set has other names for the same numbers.
            if item is None or (names is not None and tag_of(item) is not names[spans.tags[k]]):
                result[k - first] = self.make(source, text, spans, k, names)
        return result

    def look_up(self, text: Passage, spans: Spans, first: int, size: int, tagged: bool) -> None:
        """Short loops with no branch, so that the processor overlaps their cache misses."""
        keys = items(self.keys)
        for j in range(size):
            self.wanted[j] = key_of(text, spans, first + j, tagged)
            self.slots[j] = slot_of(self.wanted[j])
            prefetch(keys, self.slots[j])
            prefetch_place(self.kept, self.slots[j])
        for j in range(size):
            self.slots[j] *= keys[self.slots[j]] == self.wanted[j]
            prefetch_item(self.kept, self.slots[j])

    def make(
        self, source: str, text: Passage, spans: Spans, k: int, names: list[str] | None
    ) -> Any:
        item: Any = source[spans.starts[k] : spans.ends[k]]
        if names is not None:
            item = item, names[spans.tags[k]]
        self.misses += 1
        if self.misses & ADMITTED == 0 and k < ADMITTED_WORDS:
            key = key_of(text, spans, k, names is not None)
            if key != UNKEPT and slot_of(key) != 0:
                self.keys[slot_of(key)], self.kept[slot_of(key)] = key, item
        return item

    def token_list(
        self, source: str, text: Passage, spans: Spans, names: list[str] | None
    ) -> list[Token]:
        tokens = self.gather(source, text, spans, 0, spans.count, None)
        for k in range(spans.count):
            tag = None if names is None else names[spans.tags[k]]
            tokens[k] = as_named(Token, (tokens[k], spans.starts[k], spans.ends[k], tag))
        return tokens

    def with_whitespace(self, source: str, text: Passage) -> list[str]:
        words = self.word_list(source, text, text.words, 0, text.words.count)
        pieces = []
        done = 0
        for k in range(text.words.count):
            if done < text.words.starts[k]:
                pieces.append(source[done : text.words.starts[k]])
            pieces.append(words[k])
            done = text.words.ends[k]
        if done < text.size:
            pieces.append(source[done:])
        return pieces


def tag_of(pair: tuple[str, str]) -> str:
    return pair[1]


def key_of(text: Passage, spans: Spans, k: int, tagged: bool) -> int:
    """A word of up to three characters of 16 bits, and its tag, in one number."""
    start = spans.starts[k]
    length = spans.ends[k] - start
    first, second, third = (
        text.codes[start] + 1,
        text.codes[start + 1] + 1,
        text.codes[start + 2] + 1,
    )
    key = (first | second << 16 | third << 32) & ALL_BITS >> 64 - 16 * min(length, 3)
    is_unkept = (length > 3) | ((first | second | third) >> 16 != 0)
    tag = (spans.tags[k] + 1) * tagged
    return key | tag << 48 | -is_unkept


def slot_of(key: int) -> int:
    return ((key * GOLDEN) & ALL_BITS) >> (64 - CACHE_BITS)
