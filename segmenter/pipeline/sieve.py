"""Drop words from a result by their tags or their spelling, and normalize what is left."""

from __future__ import annotations

from array import array
from functools import cache

from segmenter.native import cython
from segmenter.native.buffers import items, zeros
from segmenter.native.table import NUMBER_MASK
from segmenter.native.trie import Trie
from segmenter.text.characters import CODE_POINTS, normal_form_of
from segmenter.text.kinds import LINK, PUNCTUATION, SYMBOL
from segmenter.text.passage import Passage, Spans


@cache
def normal_forms() -> memoryview:
    """By code point: what `normalize` makes of it, or 0 if it stays."""
    forms = zeros("i", CODE_POINTS)
    for code, form in normal_form_of().items():
        forms[code] = form
    return forms


class Sieve:
    """`kept_tags` has a byte for each tag, or is empty to keep them all."""

    def __init__(self, kept_tags: bytes, stop_words: list[str], fold: bool) -> None:
        self.by_tag, self.by_spelling, self.fold = bool(kept_tags), bool(stop_words), fold
        self.kept_tags = memoryview(kept_tags + b"\0")
        self.normal = normal_forms() if stop_words or fold else zeros("i", 1)
        symbols, ends = array("i"), array("i")
        for word in stop_words:
            symbols.extend([self.normal[ord(letter)] or ord(letter) for letter in word])
            ends.append(len(symbols))
        self.trie = Trie()
        self.stops = zeros("B", len(symbols) + 1)  # by node
        for node in self.trie.insert_all(memoryview(symbols), memoryview(ends)):
            self.stops[node] = 1

    def sift(self, text: Passage, words: Spans) -> None:
        codes, kept = items(text.codes), 0
        with cython.nogil:
            for k in range(words.count):
                start, end, tag = words.starts[k], words.ends[k], words.tags[k]
                if self.by_tag and not self.kept_tags[tag]:
                    continue
                if not (self.by_spelling and self.is_stop_word(text, start, end)):
                    words.starts[kept], words.ends[kept], words.tags[kept] = start, end, tag
                    kept += 1
            words.count = kept
            if self.fold:
                for i in range(text.size):
                    codes[i] = self.normal[codes[i]] or codes[i]

    def is_stop_word(self, text: Passage, start: int, end: int) -> bool:
        """A listed mark also stands for its runs, such as `~~~`."""
        codes = items(text.codes)
        is_run = text.kinds[start] in (LINK, PUNCTUATION, SYMBOL)
        for i in range(start, end):
            is_run &= codes[i] == codes[start]
        return self.is_listed(codes, start, end) or (
            is_run and self.is_listed(codes, start, start + 1)
        )

    def is_listed(self, codes: memoryview, start: int, end: int) -> bool:
        entry = 0
        for i in range(start, end):
            entry = self.trie.child(entry, self.normal[codes[i]] or codes[i])
            if entry == 0:
                return False
        return self.stops[entry & NUMBER_MASK] != 0
