"""Take the heaviest candidates that do not repeat one another."""

from __future__ import annotations

from segmenter.analysis.keywords.phrases import (
    COLUMNS,
    COUNT,
    MOST_WORDS,
    STANDING,
    WEIGHT,
    Run,
    Weigher,
)
from segmenter.analysis.tallying.roles import LONGEST_WORD
from segmenter.analysis.tallying.tally import ABSENT, EMPTY, Tally, normal_key
from segmenter.native import cython
from segmenter.native.buffers import items, zeros
from segmenter.pipeline.engine import SMALL_TEXT
from segmenter.text.passage import Passage, Spans

FREE, COVERED, CHOSEN = range(3)  # a candidate's note
MOST_PARTS = (MOST_WORDS * LONGEST_WORD) ** 2 // 2


class Ranker:
    """Scratch space for one thread. The keywords gather in `chosen`, best first."""

    def __init__(self, weigher: Weigher) -> None:
        self.weigher = weigher
        self.run = Run()
        self.candidates, self.chosen = Tally(COLUMNS), Tally(1, 16)
        self.heap, self.parts = zeros("i", 256), zeros("i", MOST_PARTS)

    def best_of_all(self, tally: Tally, top: int, words: int) -> list[tuple[str, float]]:
        """Keywords, with their weights for each of the text's `words`."""
        self.chosen.clear()
        self.choose(tally, top, words)
        return self.results()

    def best_of_each(
        self, text: Passage, words: Spans, ends: memoryview, top: int
    ) -> list[tuple[str, float]]:
        """As `best_of_all`, for documents that end at the characters `ends`, one after another.
        `ends` then says where each one's keywords end."""
        self.chosen.clear()
        if text.size < SMALL_TEXT:
            self.choose_for_each(text, words, ends, top)
        else:
            with cython.nogil:
                self.choose_for_each(text, words, ends, top)
        return self.results()

    def results(self) -> list[tuple[str, float]]:
        chosen, words = self.chosen, self.chosen.words()
        return [(words[row], chosen.sums[row]) for row in range(chosen.size)]

    def choose_for_each(self, text: Passage, words: Spans, ends: memoryview, top: int) -> None:
        last = 0
        for document in range(len(ends)):
            first = last
            while last < words.count and words.starts[last] < ends[document]:
                last += 1
            self.candidates.clear()
            self.weigher.weigh(text, words, first, last, self.run, self.candidates)
            self.choose(self.candidates, top, last - first)
            ends[document] = self.chosen.size

    def choose(self, tally: Tally, top: int, words: int) -> None:
        self.complete_terms(tally)
        size = tally.size
        if size > len(self.heap):
            with cython.gil:
                self.heap = zeros("i", 2 * size)
        for at in range(size - 1, -1, -1):
            self.sink(tally, at, at, size)
        while size > 0 and top > 0:
            row = self.heap[0]
            size -= 1
            self.sink(tally, self.heap[size], 0, size)
            if self.claim(tally, row):
                self.chosen.take(tally, row, self.chosen.size)
                self.chosen.sums[self.chosen.size - 1] /= words
                top -= 1

    def sink(self, tally: Tally, row: int, at: int, size: int) -> None:
        """Put the row in its place in the heap, at or below `at`."""
        while 2 * at + 1 < size:
            child = 2 * at + 1
            child += child + 1 < size and precedes(tally, self.heap[child + 1], self.heap[child])
            if precedes(tally, row, self.heap[child]):
                break
            self.heap[at] = self.heap[child]
            at = child
        self.heap[at] = row

    def complete_terms(self, tally: Tally) -> None:
        """What seldom occurs outside one recurring phrase ranks below that phrase."""
        for row in range(tally.size):
            count, weight = tally.sum(row, COUNT), 0.99 * tally.sum(row, WEIGHT)
            if 1 < tally.marks[row] <= count:
                for k in range(self.list_parts(tally, row)):
                    part = self.parts[k]
                    if part != row and 3 * tally.sum(part, COUNT) <= 4 * count:
                        tally.sums[COLUMNS * part + WEIGHT] = min(tally.sum(part, WEIGHT), weight)

    def claim(self, tally: Tally, row: int) -> bool:
        """Choose a candidate, unless it is in a chosen one or holds one, or is a mere piece of a
        longer run and shares a word with one."""
        if tally.notes[row] != FREE:
            return False
        parts = self.list_parts(tally, row)
        limit = CHOSEN if tally.sum(row, STANDING) > 0 else COVERED
        for k in range(parts):
            if tally.notes[self.parts[k]] >= limit:
                return False
        for k in range(parts):
            tally.notes[self.parts[k]] = COVERED
        tally.notes[row] = CHOSEN
        return True

    def list_parts(self, tally: Tally, row: int) -> int:
        """Put in `parts` the candidates inside this one; give how many there are."""
        codes, normal = items(tally.codes), items(self.weigher.roles.normal)
        start, end, count = tally.starts[row], tally.starts[row + 1], 0
        for first in range(start, end - 1):
            if first > start and inside_latin(codes, normal, first):
                continue
            key = normal_key(EMPTY, normal, codes, first, first + 1)
            for last in range(first + 2, end + 1):
                key = normal_key(key, normal, codes, last - 1, last)
                if last == end or not inside_latin(codes, normal, last):
                    self.parts[count] = tally.find(key)
                    count += self.parts[count] != ABSENT
        return count


def precedes(tally: Tally, row: int, other: int) -> bool:
    mine, theirs = tally.sums[COLUMNS * row + WEIGHT], tally.sums[COLUMNS * other + WEIGHT]
    return mine > theirs or (mine == theirs and row < other)


def inside_latin(codes: memoryview, normal: memoryview, gap: int) -> bool:
    """Java is no part of JavaScript."""
    before, after = normal[codes[gap - 1]] or codes[gap - 1], normal[codes[gap]] or codes[gap]
    return ord("a") <= before <= ord("z") and ord("a") <= after <= ord("z")
