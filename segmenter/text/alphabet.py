"""Fold and classify characters, by one model's folding."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from segmenter.native.buffers import items, zeros
from segmenter.text.characters import FOLDS, Folding, tables
from segmenter.text.kinds import DIGIT, LETTER, SPACE, SYLLABLE

WIDE = 0xFEE0  # from an ASCII character to its full-width form


class Alphabet:
    def __init__(self, folding: Folding) -> None:
        self.folding = folding
        self.kind_of, self.fold_of = tables(folding)

    def folded(self, code: int) -> int:
        return self.fold_by_kind(code, self.kind_of[code])

    def fold_by_kind(self, code: int, kind: int) -> int:
        """Most characters read entry 0 of `fold_of`, so little of it needs to be in the cache."""
        folding = code & -(kind // FOLDS)
        return self.fold_of[folding] | code - folding

    def classify(self, codes: memoryview, size: int, folded: memoryview, kinds: memoryview) -> None:
        kind_of = items(self.kind_of)
        for i in range(size):
            folded[i] = kind_of[codes[i]]
        for i in range(size):
            kind = folded[i]
            folded[i], kinds[i] = self.fold_by_kind(codes[i], kind), kind & ~FOLDS

    def spelling(self, code: int) -> int:
        """Folded in width and script, but with each letter and digit still itself."""
        if self.kind_of[code] & ~FOLDS not in (DIGIT, LETTER, SYLLABLE, SPACE):
            return self.folded(code)
        if code == 0x3000:
            return ord(" ")
        return code - WIDE if ord("!") <= code - WIDE <= ord("~") else code

    def fold(self, text: str) -> str:
        """The text as the model sees it."""
        codes = zeros("i", len(text))
        for i in range(len(text)):
            codes[i] = self.folded(ord(text[i]))
        return bytes(codes).decode("utf-32-le", "surrogatepass")

    def fold_words(self, words: Iterable[str]) -> list[str]:
        """Fold many words, none with whitespace, at once."""
        return self.fold(" ".join(words)).split()


@lru_cache(maxsize=4)
def alphabet_of(folding: Folding) -> Alphabet:
    return Alphabet(folding)
