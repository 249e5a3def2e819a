"""Weigh a text's candidate keywords: each run of a few content words, and each part of the run.

Every occurrence adds to its string's weight, so tallies of parts of a text add up to the text's:

    mean IDF of its words · length · shape · verbs · not cut out of a longer run · position
"""

from __future__ import annotations

from segmenter.analysis.tallying.roles import MODIFIER, NAME, NOUN, STOP, VERB, Roles
from segmenter.analysis.tallying.tally import ABSENT, EMPTY, Tally, floats
from segmenter.native import cython
from segmenter.native.buffers import items
from segmenter.text.passage import Passage, Spans

# A candidate's mark is its number of words. STANDING counts the occurrences outside a longer run.
WEIGHT, COUNT, STANDING, COLUMNS = range(4)
MOST_WORDS = 4
RING = 8


class Run:
    """Scratch space: the latest words of the run that began at word `start`, in a ring."""

    def __init__(self) -> None:
        self.start = 0
        self.roles = [0] * RING
        self.idfs = [0.0] * RING


class Weigher:
    """Immutable, so threads share one. A word that `idf` lacks has the figure `rare`."""

    def __init__(self, roles: Roles, idf: Tally, rare: float, longest: int) -> None:
        self.roles, self.idf, self.rare, self.longest = roles, idf, rare, longest
        self.shapes = floats(MOST_WORDS)
        self.shapes[0], self.shapes[1], self.shapes[2], self.shapes[3] = 1, 1.3, 1, 0.7  # by words
        self.full_length = 4  # in characters; a shorter word is seldom a term, unless a name
        self.verb = 0.6  # for each verb
        self.unfinished = 0.3  # for ending in a modifier
        self.nested = 0.6  # for each side where the run goes on
        self.prominent = 2  # for standing in a paragraph's first or last sentence

    def weigh_all(self, text: Passage, words: Spans) -> Tally:
        tally, run = Tally(COLUMNS, words.count // 2 + 1), Run()
        with cython.nogil:
            self.weigh(text, words, 0, words.count, run, tally)
        return tally

    def weigh(
        self, text: Passage, words: Spans, first: int, last: int, run: Run, to: Tally
    ) -> None:
        """Add the candidates among the words from `first` up to `last`."""
        while first < last:
            end = text.line_end(first)
            body, closing = end, first
            for k in range(first, end - 2):
                if ends_sentence(text, words, k):
                    body, closing = min(body, k), k
            run.start = first
            for k in range(first, end + 1):
                role = self.roles.role(text, words, k) if k < end else STOP
                joins = role >= VERB and k > first and words.starts[k] == words.ends[k - 1]
                if k > run.start:
                    factor = self.prominent if k <= body or k > closing else 1.0
                    self.add_ending(text, words, run, k - 1, joins and role >= NOUN, factor, to)
                if not joins:
                    run.start = k + (role < VERB)
                if role >= VERB:
                    run.roles[k % RING], run.idfs[k % RING] = role, self.idf_of(text, words, k)
            first = end

    def idf_of(self, text: Passage, words: Spans, k: int) -> float:
        row = self.idf.find(self.roles.key(EMPTY, text, words.starts[k], words.ends[k]))
        return self.rare if row == ABSENT else self.idf.sums[row]

    def add_ending(
        self,
        text: Passage,
        words: Spans,
        run: Run,
        last: int,
        goes_on: bool,
        factor: float,
        to: Tally,
    ) -> None:
        """Add the candidates that end with the word `last`."""
        idf = 0.0
        for first in range(last, max(last - self.longest, run.start - 1), -1):
            start, end, role = words.starts[first], words.ends[last], run.roles[first % RING]
            idf += run.idfs[first % RING]
            factor *= self.verb if role == VERB else 1.0
            factor *= self.unfinished if role == MODIFIER and first == last else 1.0
            if end - start < 2:
                continue
            count = last - first + 1
            began = first > run.start and run.roles[(first - 1) % RING] > VERB
            length = 1.0 if role >= NAME else min((end - start) / self.full_length, 1.0)
            weight = idf / count * length * self.shapes[count - 1] * factor
            weight *= (self.nested if began else 1.0) * (self.nested if goes_on else 1.0)
            key = self.roles.key(EMPTY, text, start, end)
            row = to.row(key, items(text.codes), start, end, count)
            to.add(row, WEIGHT, weight)
            to.add(row, COUNT, 1)
            to.add(row, STANDING, count == 1 or not (began or goes_on))


def ends_sentence(text: Passage, words: Spans, k: int) -> bool:
    return text.folded[words.starts[k]] in (ord("。"), ord("."), ord("!"), ord("?"))
