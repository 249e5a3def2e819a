"""Turn spans into Python objects, which takes nearly as long as finding the spans."""

from __future__ import annotations

from typing import Any

from segmenter.native.buffers import zeros
from segmenter.native.keys import ALL_BITS, CODE_BITS, GOLDEN
from segmenter.text.passage import Passage, Spans
from segmenter.text.tokens import Token

CACHE_BITS = 14
ADMITTED = 15  # one new word in 16 is kept, so that rare ones seldom evict common ones
BATCH = 256
new_tuple = tuple.__new__


class Strings:
    """Reuses the string, and the (word, tag) pair, of a short word that was seen lately."""

    def __init__(self) -> None:
        self.keys = zeros("q", 1 << CACHE_BITS)
        self.words = [""] * (1 << CACHE_BITS)
        self.pairs = [("", "")] * (1 << CACHE_BITS)
        # Filling a list with one object would make each count of references wait for the last.
        self.blanks: list[Any] = list(range(BATCH))
        self.wanted = zeros("q", BATCH)
        self.slots = zeros("i", BATCH)
        self.missing = zeros("i", BATCH)
        self.misses = 0

    def word_list(
        self, source: str, text: Passage, spans: Spans, first: int, last: int
    ) -> list[str]:
        words = self.blanks[: last - first] if last - first <= BATCH else [""] * (last - first)
        cached, start = self.words, first
        while start < last:
            # Short loops with no branch, so that the processor overlaps their cache misses.
            size, count = min(BATCH, last - start), 0
            for j in range(size):
                self.wanted[j] = self.key_of(text, spans, start + j)
            for j in range(size):
                slot = slot_of(self.wanted[j])
                known = self.keys[slot] == self.wanted[j]
                self.slots[j], self.missing[count] = slot * known, start + j
                count += 1 - known
            for j in range(size):
                words[start - first + j] = cached[self.slots[j]]
            for j in range(count):
                words[self.missing[j] - first] = self.new_word(source, text, spans, self.missing[j])
            start += BATCH
        return words

    def key_of(self, text: Passage, spans: Spans, k: int) -> int:
        """A word of up to three characters in 63 bits; a longer one gives -1, which is not kept."""
        start = spans.starts[k]
        length = spans.ends[k] - start
        first, second, third = text.codes[start], text.codes[start + 1], text.codes[start + 2]
        key = (first + 1) | (second + 1) << CODE_BITS | (third + 1) << 2 * CODE_BITS
        return key & (ALL_BITS >> (64 - CODE_BITS * min(length, 3))) | -(length > 3)

    def new_word(self, source: str, text: Passage, spans: Spans, k: int) -> str:
        word = source[spans.starts[k] : spans.ends[k]]
        self.misses += 1
        if self.misses & ADMITTED == 0 and spans.ends[k] - spans.starts[k] <= 3:
            key = self.key_of(text, spans, k)
            self.words[slot_of(key)], self.keys[slot_of(key)] = word, key
        return word

    def pair_list(
        self, source: str, text: Passage, spans: Spans, first: int, last: int, names: list[str]
    ) -> list[tuple[str, str]]:
        pairs: list[Any] = self.word_list(source, text, spans, first, last)
        for k in range(first, last):
            word, tag, slot = (
                pairs[k - first],
                names[spans.tags[k]],
                slot_of(self.key_of(text, spans, k)),
            )
            if word is not self.words[slot]:
                pairs[k - first] = word, tag
                continue
            pair = self.pairs[slot]
            if pair[0] is not word or pair[1] is not tag:
                self.pairs[slot] = pair = word, tag
            pairs[k - first] = pair
        return pairs

    def token_list(
        self, source: str, text: Passage, spans: Spans, names: list[str] | None
    ) -> list[Token]:
        tokens: list[Any] = self.word_list(source, text, spans, 0, spans.count)
        fields: list[object] = [None, None, None, None]
        arguments = (Token, fields)  # made once, since each tuple costs as much as its word
        for k in range(spans.count):
            fields[0], fields[1], fields[2] = tokens[k], spans.starts[k], spans.ends[k]
            if names is not None:
                fields[3] = names[spans.tags[k]]
            tokens[k] = new_tuple(*arguments)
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


def slot_of(key: int) -> int:
    return ((key * GOLDEN) & ALL_BITS) >> (64 - CACHE_BITS)
