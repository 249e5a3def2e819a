"""A model's characters, pairs and words, packed so that most of them stay in the cache.

It is a double-array trie over character numbers. A node's child by character `c` is the unit
at the node's base + c, if that unit's check is `c`; no two nodes with children share a base.

    unit = link << 38 | children << 30 | grade << 22 | check

The link of a character or a pair is its number; a pair's base is `bases[number]`. Deeper nodes
need no number, so their link is the base itself. `children` has bit `c % 8` set for each child,
which spares most lookups that would fail.

A character is followed by thousands of others, and so wide a row would not pack. It is split
into 16 rows, with their bases in `pair_bases`, whose checks have the PAIR bit as well.
"""

from __future__ import annotations

from segmenter.native.buffers import items, prefetch, zeros
from segmenter.text.characters import CODE_POINTS
from segmenter.words.layout import (
    CHECK_MASK,
    CHILDREN_SHIFT,
    CORPUS_GRADE,
    GRADE_SHIFT,
    LINK_SHIFT,
    LONGEST_WORD,
    PAIR,
    PAIR_ROW_BITS,
    ROOM,
    ROOT,
    TERM_GRADE,
)


class Lookup:
    """Scratch space: the characters' `numbers` go in, and the rest comes out.

    `pairs[j]` is the number of the pair `j - 1` and `j`. The other three are about the gap
    before `j`, and the known words there:

        longest corpus word's length << 11 | longest word's length << 8 | its grade

    `lengths[j]` has bit `n - 1` for each word of `n` characters that starts at `j`, and the
    same for terms from bit LONGEST_WORD up.
    """

    def __init__(self) -> None:
        self.numbers = zeros("i", ROOM)
        self.pairs = zeros("i", ROOM)
        self.starting = zeros("i", ROOM)
        self.crossing = zeros("i", ROOM)
        self.ending = zeros("i", ROOM)
        self.lengths = zeros("I", ROOM)
        # The walks still alive: where each began, and where it stands.
        self.starts = zeros("i", ROOM)
        self.units = zeros("q", ROOM)


class Dictionary:
    """Character `k` of `characters` has the number `k + 1`, and others 0. Pairs come next."""

    def __init__(
        self, characters: memoryview, pair_bases: memoryview, bases: memoryview, units: memoryview
    ) -> None:
        self.pair_bases = pair_bases
        self.bases = bases
        self.units = units
        self.number_of = numbers = zeros("i", CODE_POINTS)
        for number, code in enumerate(characters, 1):
            numbers[code] = number

    def links_are_sound(self, numbers: int) -> bool:
        """Does every link stay inside the arrays?"""
        sound = True
        for cell in range(len(self.units)):
            limit = len(self.bases) if self.units[cell] & PAIR else len(self.units) - numbers
            limit = min(limit, numbers) if cell < ROOT + numbers else limit
            sound &= 0 <= self.units[cell] >> LINK_SHIFT < limit
        return sound

    def pair_cell(self, first: int, second: int) -> int:
        row = first << PAIR_ROW_BITS | second & (1 << PAIR_ROW_BITS) - 1
        return self.pair_bases[row] + (second >> PAIR_ROW_BITS)

    def pair(self, first: int, second: int) -> int:
        return checked(self.units[self.pair_cell(first, second)], second | PAIR)

    def child(self, parent: int, number: int, length: int) -> int:
        base = self.bases[parent >> LINK_SHIFT] if length == 2 else parent >> LINK_SHIFT
        return checked(self.units[base + number], number)

    def step(self, unit: int, number: int, length: int) -> int:
        """Go on from a word's first `length` characters."""
        if length == 0:
            return self.units[ROOT + number]
        return (
            self.pair(unit >> LINK_SHIFT, number)
            if length == 1
            else self.child(unit, number, length)
        )

    def find_pairs(self, found: Lookup, size: int) -> None:
        """The loops that fetch have no branch, so their cache misses overlap."""
        units = items(self.units)
        for j in range(size - 2):
            found.starts[j] = self.pair_cell(found.numbers[j], found.numbers[j + 1])
            prefetch(units, found.starts[j])
        for j in range(size - 2):
            found.units[j] = checked(units[found.starts[j]], found.numbers[j + 1] | PAIR)
            prefetch(items(self.bases), found.units[j] >> LINK_SHIFT)
        found.units[size - 2] = found.units[size - 1] = 0
        for j in range((size + 3) & ~3):  # whole vectors
            word = describe(2, grade_of(found.units[j]))
            found.starting[j] = found.crossing[j + 1] = found.ending[j + 2] = word
            found.lengths[j] = length_bits(2, grade_of(found.units[j]))
            found.pairs[j + 1] = found.units[j] >> LINK_SHIFT

    def find_longer_words(self, found: Lookup, size: int) -> None:
        """Walk on from every pair at once, a character at a time."""
        live = 0
        for j in range(size - 2):
            unit = found.units[j]
            found.units[live], found.starts[live] = unit, j
            live += may_have_child(unit, found.numbers[j + 2])
        length = 3
        while live != 0 and length <= LONGEST_WORD:
            live = self.lengthen(found, live, length, size)
            length += 1

    def lengthen(self, found: Lookup, live: int, length: int, size: int) -> int:
        """Longer words come later, and overwrite shorter ones. Give how many walks go on."""
        for j in range(live):
            found.units[j] = self.child(
                found.units[j], found.numbers[found.starts[j] + length - 1], length - 1
            )
        kept = 0
        for j in range(live):
            unit, start = found.units[j], found.starts[j]
            word = describe(min(length, 7), grade_of(unit))
            # Of `Lookup`'s fields, a word replaces the last two, and a corpus word all three.
            stays = ~(0x7FF * (word != 0) | 0x3800 * (word > 0x7FF))
            found.starting[start] = found.starting[start] & stays | word
            found.ending[start + length] = found.ending[start + length] & stays | word
            found.lengths[start] |= length_bits(length, grade_of(unit))
            for gap in range(start + 1, start + length):
                found.crossing[gap] = found.crossing[gap] & stays | word
            found.units[kept], found.starts[kept] = unit, start
            kept += may_have_child(unit, found.numbers[start + length]) & (start + length < size)
        return kept

    def grade(self, folded: str) -> int:
        """A word's grade, or 0."""
        unit = 0
        for i in range(len(folded)):
            unit = self.step(unit, self.number_of[ord(folded[i])], i)
        return grade_of(unit)


def checked(unit: int, check: int) -> int:
    return unit * (unit & CHECK_MASK == check)


def grade_of(unit: int) -> int:
    return unit >> GRADE_SHIFT & 255


def may_have_child(unit: int, number: int) -> int:
    return unit >> CHILDREN_SHIFT >> (number & 7) & 1


def length_bits(length: int, grade: int) -> int:
    return ((grade != 0) | (grade & TERM_GRADE) // TERM_GRADE << LONGEST_WORD) << length - 1


def describe(length: int, grade: int) -> int:
    in_corpus = length << 11 if grade & CORPUS_GRADE else 0
    return in_corpus | length << 8 | grade if grade else 0
