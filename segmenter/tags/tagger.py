"""Tag words: score each word's possible tags, and run Viterbi over those alone."""

from __future__ import annotations

from segmenter.native.buffers import items, prefetch, zeros
from segmenter.native.table import Table
from segmenter.tags.features import TagFeatures, TagWindow
from segmenter.tags.layout import NEIGHBOURS, TAG_WINDOW
from segmenter.text.passage import Passage, Spans

FEW_TAGS = 6  # for more, whole rows add up faster than their scattered cells


class TagCells:
    """Scratch space: a cell for each possible tag of each word in a window.

    Word `j` has the cells from `starts[j + 1]` up to `starts[j + 2]`.
    Cell 0 is the tag before the window.
    """

    def __init__(self, tags: int) -> None:
        self.window = TagWindow()
        self.starts = zeros("i", TAG_WINDOW + 2)
        self.tags = zeros("i", TAG_WINDOW * tags + 1)
        self.scores = zeros("i", TAG_WINDOW * tags + 1)
        self.back = zeros("i", TAG_WINDOW * tags + 1)
        self.totals = zeros("i", tags)
        self.path = zeros("i", TAG_WINDOW)
        self.heads = zeros("i", TAG_WINDOW + 1)  # for `coarse`: the words that may end a name


class Tagger:
    """Immutable, so threads share one.

    `weights` has a row of scores, by tag, for each key in `keys`. `transitions` has one for
    each previous tag and a last one for the start of a sentence. Choice `c` allows the tags
    `choice_tags[choice_starts[c] : choice_starts[c + 1]]`.
    """

    def __init__(
        self,
        features: TagFeatures,
        keys: Table,
        weights: memoryview,
        transitions: memoryview,
        choice_starts: memoryview,
        choice_tags: memoryview,
    ) -> None:
        self.features = features
        self.keys = keys
        self.weights = weights
        self.transitions = transitions
        self.choice_starts = choice_starts
        self.choice_tags = choice_tags
        self.tags = features.tags

    def tag(self, text: Passage, words: Spans, cells: TagCells, start: int, end: int) -> None:
        """Tag the sentence of words `start:end`, keeping the tags that are already set."""
        first, previous = start, self.tags
        while first < end:
            count = self.prepare(text, words, cells, start, end, first)
            self.score(cells, count)
            self.viterbi(cells, count, previous)
            for j in range(count):
                if words.tags[first + j] < 0:
                    words.tags[first + j] = cells.path[j]
            first, previous = first + count, cells.path[count - 1]

    def prepare(
        self, text: Passage, words: Spans, cells: TagCells, start: int, end: int, first: int
    ) -> int:
        """Find the features' rows for a window of words; give how many words."""
        count = self.features.describe(text, words, cells.window, start, end, first)
        if first + count < end:
            # Every path goes through a word with one possible tag, so stop after one.
            j = count
            while j > count // 2 and not 0 <= cells.window.choices[j - 1 + NEIGHBOURS] < self.tags:
                j -= 1
            count = j if j > count // 2 else count
        self.features.extract(text, words, cells.window, first, count)
        self.keys.find_all(
            items(cells.window.keys), items(cells.window.rows), cells.window.key_starts[count]
        )
        return count

    def score(self, cells: TagCells, count: int) -> None:
        weights, rows, tags = items(self.weights), items(cells.window.rows), self.tags
        key_starts, choices = items(cells.window.key_starts), items(cells.window.choices)
        choice_starts, choice_tags = items(self.choice_starts), items(self.choice_tags)
        cell_tags, scores, totals = items(cells.tags), items(cells.scores), items(cells.totals)
        for n in range(key_starts[count]):
            rows[n] *= tags
            prefetch(weights, rows[n])
            prefetch(weights, rows[n] + tags // 2)  # a row often spans three cache lines
            prefetch(weights, rows[n] + tags - 1)
        cell = cells.starts[1] = 1
        for j in range(count):
            choice, first, end = choices[j + NEIGHBOURS], key_starts[j], key_starts[j + 1]
            if choice < tags:
                cell_tags[cell], scores[cell] = choice, 0
                cell += 1
            elif choice_starts[choice + 1] - choice_starts[choice] <= FEW_TAGS:
                for c in range(choice_starts[choice], choice_starts[choice + 1]):
                    tag, total = choice_tags[c], 0
                    for n in range(first, end):
                        total += weights[rows[n] + tag]
                    cell_tags[cell], scores[cell] = tag, total
                    cell += 1
            else:
                for tag in range(tags):
                    totals[tag] = 0
                for n in range(first, end):
                    row = rows[n]
                    for tag in range(tags):
                        totals[tag] += weights[row + tag]
                for c in range(choice_starts[choice], choice_starts[choice + 1]):
                    cell_tags[cell], scores[cell] = choice_tags[c], totals[choice_tags[c]]
                    cell += 1
            cells.starts[j + 2] = cell

    def viterbi(self, cells: TagCells, count: int, previous: int) -> None:
        """best[cell] = score[cell] + max over earlier cells of best[earlier] + transition."""
        cells.tags[0], cells.scores[0] = previous, 0
        for j in range(count):
            for cell in range(cells.starts[j + 1], cells.starts[j + 2]):
                best, winner = -(1 << 30), 0
                for earlier in range(cells.starts[j], cells.starts[j + 1]):
                    move = cells.tags[earlier] * self.tags + cells.tags[cell]
                    total = cells.scores[earlier] + self.transitions[move]
                    winner = earlier if total > best else winner
                    best = max(best, total)
                cells.scores[cell] += best
                cells.back[cell] = winner
        winner = cells.starts[count]
        for cell in range(winner + 1, cells.starts[count + 1]):
            if cells.scores[cell] > cells.scores[winner]:
                winner = cell
        for j in range(count - 1, -1, -1):
            cells.path[j] = cells.tags[winner]
            winner = cells.back[winner]
