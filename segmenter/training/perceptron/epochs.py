"""One pass of the averaged structured perceptron, for words and for tags.

Decode with a margin against the gold labels, and with some features hidden at random;
where the result is wrong, move weight from its labels to the gold ones. The average over
all steps is `weights - weighted_changes / steps`, so it costs nothing between mistakes.
"""

from __future__ import annotations

from segmenter.native import cython
from segmenter.native.buffers import items, zeros
from segmenter.tags.layout import TAG_WINDOW, TEMPLATE_COUNT
from segmenter.tags.tagger import TagCells, Tagger
from segmenter.text.gaps import CUT, FREE
from segmenter.text.passage import Passage
from segmenter.words.features import Window, WordFeatures
from segmenter.words.layout import FEATURES, LARGEST_WEIGHT, WINDOW
from segmenter.words.viterbi import WordViterbi

MOST_TAG_WEIGHTS = 1 << 26  # ten bytes each; past this, no new feature gets a row


class Weights:
    """The first `frozen` weights never change."""

    def __init__(self, current: memoryview, frozen: int = 0) -> None:
        self.frozen = frozen
        self.current = current
        self.weighted_changes = zeros("q", len(current))
        self.steps = 1

    def change(self, index: int, amount: int) -> None:
        if index >= self.frozen and abs(self.current[index] + amount) <= LARGEST_WEIGHT:
            self.current[index] += amount
            self.weighted_changes[index] += amount * self.steps

    def grow(self, size: int) -> None:
        larger = Weights(zeros("h", size))
        larger.current[: len(self.current)] = self.current
        larger.weighted_changes[: len(self.current)] = self.weighted_changes
        self.current, self.weighted_changes = larger.current, larger.weighted_changes


class Dropout:
    """Hides features by pointing them at row 0, with a seeded 32-bit congruential generator."""

    def __init__(self, share: float, seed: int) -> None:
        self.threshold = int(share * 65536)
        self.state = seed & 0xFFFFFFFF

    def apply(self, row: int) -> int:
        self.state = (self.state * 1664525 + 1013904223) & 0x7FFFFFFF
        return row if self.state >> 15 >= self.threshold else 0


def extract_rows(
    features: WordFeatures, text: Passage, start: int, end: int, out: memoryview
) -> None:
    """The feature rows of the sentences from `start` to `end`, each followed by one space."""
    window = Window()
    with cython.nogil:
        while start < end:
            first, stop = start, text.chunk_end(start)
            while first <= stop:
                count = features.extract(text, window, start, stop, first)
                for i in range(count):
                    for k in range(FEATURES):
                        out[(first + i) * FEATURES + k] = window.rows[WINDOW * k + i]
                first += count
            start = stop + 1


class WordPerceptron:
    """`cuts` are the gold gaps, and sentence `s` is the positions `starts[s] : starts[s + 1]`.

    `likeness[8 * a + b]` is how much a step towards move `a` adds to move `b`.
    """

    def __init__(
        self,
        weights: Weights,
        rows: memoryview,
        cuts: memoryview,
        starts: memoryview,
        longest: int,
        likeness: memoryview,
        margin: int,
        dropout: Dropout,
    ) -> None:
        self.weights = weights
        self.rows = rows
        self.cuts = cuts
        self.starts = starts
        self.likeness = likeness
        self.margin = margin
        self.dropout = dropout
        self.best = WordViterbi(longest)
        self.visible = zeros("i", longest * FEATURES)
        self.window = Window()
        self.gaps = zeros("B", longest + 1)

    def epoch(self, order: memoryview) -> None:
        with cython.nogil:
            for k in range(len(order)):
                start = self.starts[order[k]]
                size = self.starts[order[k] + 1] - start
                self.decode(start, size)
                self.update(start, size)
                self.weights.steps += 1

    def decode(self, start: int, size: int) -> None:
        for i in range(size):
            self.gaps[i] = FREE
        self.gaps[0] = self.gaps[size - 1] = self.gaps[size] = CUT
        self.best.reset(0)
        first = 0
        while first < size:
            count = min(WINDOW, size - first)
            self.score(start, first, count)
            self.best.advance(self.window.scores, 0, items(self.gaps), first, count)
            first += count
        self.best.trace_back(items(self.gaps), size - 1)

    def score(self, start: int, first: int, count: int) -> None:
        for i in range(count):
            for k in range(FEATURES):
                at = (first + i) * FEATURES + k
                row = self.dropout.apply(self.rows[start * FEATURES + at])
                self.visible[at] = self.window.rows[WINDOW * k + i] = row
        self.window.add_up(items(self.weights.current), count)
        for i in range(count):
            gold = 8 * i + move_at(items(self.cuts), start, first + i)
            self.window.scores[gold] = self.window.scores[gold] - self.margin

    def update(self, start: int, size: int) -> None:
        for i in range(size):
            gold, found = move_at(items(self.cuts), start, i), move_at(items(self.gaps), 0, i)
            if gold != found:
                for k in range(i * FEATURES, (i + 1) * FEATURES):
                    row = self.visible[k]
                    for move in range(8 if row != 0 else 0):
                        amount = self.likeness[8 * gold + move] - self.likeness[8 * found + move]
                        self.weights.change(row + move, amount)


def move_at(cuts: memoryview, start: int, i: int) -> int:
    earlier = cuts[start + i - 1] if i > 0 else 1
    return earlier << 2 | cuts[start + i] << 1 | cuts[start + i + 1]


class TagPerceptron:
    """Sentence `s` is the words `starts[s] : starts[s + 1]`.

    A feature gets its row of weights at its first mistake, so most never take memory.
    """

    def __init__(
        self,
        tagger: Tagger,
        weights: Weights,
        transitions: Weights,
        text: Passage,
        gold: memoryview,
        starts: memoryview,
        step: int,
        margin: int,
        dropout: Dropout,
    ) -> None:
        self.tagger = tagger
        self.weights = weights
        self.transitions = transitions
        self.text = text
        self.gold = gold
        self.starts = starts
        self.step = step
        self.margin = margin
        self.dropout = dropout
        self.cells = TagCells(tagger.tags)

    def epoch(self, order: memoryview) -> None:
        with cython.nogil:
            for k in range(len(order)):
                start, end = self.starts[order[k]], self.starts[order[k] + 1]
                first = start
                while first < end:
                    needed = self.tagger.keys.size + TAG_WINDOW * TEMPLATE_COUNT
                    if needed > self.room() and not self.is_full():
                        with cython.gil:
                            self.grow()
                    previous = self.gold[first - 1] if first > start else self.tagger.tags
                    count = self.decode(start, end, first, previous)
                    self.update(first, count, previous)
                    first += count
                self.weights.steps += 1
                self.transitions.steps += 1

    def room(self) -> int:
        return min(self.tagger.keys.room, len(self.weights.current) // self.tagger.tags)

    def is_full(self) -> bool:
        return self.tagger.keys.size * self.tagger.tags >= MOST_TAG_WEIGHTS

    def grow(self) -> None:
        self.tagger.keys.reserve(2 * TAG_WINDOW * TEMPLATE_COUNT)
        rows = min(
            self.tagger.keys.room,
            MOST_TAG_WEIGHTS // self.tagger.tags + 1 + TAG_WINDOW * TEMPLATE_COUNT,
        )
        self.weights.grow(max(rows * self.tagger.tags, len(self.weights.current)))
        self.tagger.weights = self.weights.current

    def decode(self, start: int, end: int, first: int, previous: int) -> int:
        count = self.tagger.prepare(self.text, self.text.words, self.cells, start, end, first)
        for n in range(self.cells.window.key_starts[count]):
            if self.dropout.apply(1) == 0:
                self.cells.window.rows[n] = self.cells.window.keys[n] = 0
        self.tagger.score(self.cells, count)
        for j in range(count):
            for cell in range(self.cells.starts[j + 1], self.cells.starts[j + 2]):
                if self.cells.tags[cell] == self.gold[first + j]:
                    self.cells.scores[cell] -= self.margin
        self.tagger.viterbi(self.cells, count, previous)
        return count

    def update(self, first: int, count: int, previous: int) -> None:
        tags = self.tagger.tags
        gold_before = found_before = previous
        for j in range(count):
            found = self.cells.path[j]
            gold = self.gold[first + j] if self.allows(j, self.gold[first + j]) else found
            if gold != found:
                for n in range(
                    self.cells.window.key_starts[j], self.cells.window.key_starts[j + 1]
                ):
                    is_new = self.cells.window.rows[n] == 0
                    if self.cells.window.keys[n] != 0 and not (is_new and self.is_full()):
                        row = self.tagger.keys.add(self.cells.window.keys[n], 0)
                        self.weights.change(row * tags + gold, self.step)
                        self.weights.change(row * tags + found, -self.step)
            if gold != found or gold_before != found_before:
                self.transitions.change(gold_before * tags + gold, self.step)
                self.transitions.change(found_before * tags + found, -self.step)
            gold_before, found_before = gold, found

    def allows(self, j: int, tag: int) -> bool:
        """No weight can win a word a tag outside its choice, so that is no mistake."""
        cell = self.cells.starts[j + 1]
        while cell < self.cells.starts[j + 2] and self.cells.tags[cell] != tag:
            cell += 1
        return cell < self.cells.starts[j + 2]
