"""Turn spans into Python objects, which takes as long as finding the spans."""

from __future__ import annotations

from typing import Any

from segmenter.buffers import zeros
from segmenter.kernels.layout import ALL_BITS, GOLDEN
from segmenter.kernels.passage import Passage, Spans
from segmenter.tokens import Token

CACHE_BITS = 14
ADMITTED = 15  # one new word in 16 is kept, so that rare ones seldom evict common ones
new_tuple = tuple.__new__


class Strings:
    """Reuses the string, and the (word, tag) pair, of a short word that was seen lately."""

    def __init__(self) -> None:
        self.keys = zeros("q", 1 << CACHE_BITS)
        self.words = [""] * (1 << CACHE_BITS)
        self.pairs = [("", "")] * (1 << CACHE_BITS)
        self.slot = self.misses = 0

    def word(self, source: str, text: Passage, start: int, end: int) -> str:
        length = end - start
        if length > 3:
            return source[start:end]
        first, second, third = text.codes[start], text.codes[start + 1], text.codes[start + 2]
        key = (first + 1) | (second + 1) << 21 | (third + 1) << 42
        key &= ALL_BITS >> (64 - 21 * length)
        self.slot = slot = ((key * GOLDEN) & ALL_BITS) >> (64 - CACHE_BITS)
        if self.keys[slot] == key:
            return self.words[slot]
        word = source[start:end]
        self.misses += 1
        if self.misses & ADMITTED == 0:
            self.words[slot], self.keys[slot] = word, key
        return word

    def word_list(
        self, source: str, text: Passage, spans: Spans, first: int, last: int
    ) -> list[str]:
        words = [""] * (last - first)
        for k in range(first, last):
            words[k - first] = self.word(source, text, spans.starts[k], spans.ends[k])
        return words

    def pair_list(
        self, source: str, text: Passage, spans: Spans, first: int, last: int, names: list[str]
    ) -> list[tuple[str, str]]:
        pairs = [("", "")] * (last - first)
        for k in range(first, last):
            word = self.word(source, text, spans.starts[k], spans.ends[k])
            tag = names[spans.tags[k]]
            pair = self.pairs[self.slot]
            if pair[0] is not word or pair[1] is not tag:
                pair = (word, tag)
                if word is self.words[self.slot]:
                    self.pairs[self.slot] = pair
            pairs[k - first] = pair
        return pairs

    def token_list(
        self,
        source: str,
        text: Passage,
        spans: Spans,
        first: int,
        last: int,
        names: list[str] | None,
        origin: int,
    ) -> list[Token]:
        tokens: list[Any] = [None] * (last - first)
        fields: list[object] = [None, None, None, None]
        arguments = (Token, fields)  # made once, since each tuple costs as much as its word
        for k in range(first, last):
            start, end = spans.starts[k], spans.ends[k]
            fields[0], fields[1], fields[2] = (
                self.word(source, text, start, end),
                start - origin,
                end - origin,
            )
            if names is not None:
                fields[3] = names[spans.tags[k]]
            tokens[k - first] = new_tuple(*arguments)
        return tokens

    def with_whitespace(self, source: str, text: Passage) -> list[str]:
        pieces = []
        done = 0
        for k in range(text.words.count):
            start, end = text.words.starts[k], text.words.ends[k]
            if done < start:
                pieces.append(self.word(source, text, done, start))
            pieces.append(self.word(source, text, start, end))
            done = end
        if done < text.size:
            pieces.append(source[done:])
        return pieces
