"""Cut text into listed words alone, for `HMM=False` and for a dictionary of the user's own.

A route is a way through the text from word to word. With a dictionary, the best route has the
greatest product of frequencies, as in jieba. The model's words have none, so it has the fewest.
"""

from __future__ import annotations

from segmenter.text.gaps import CUT, JOIN, SEAM
from segmenter.text.kinds import NUMERAL
from segmenter.text.passage import UNTAGGED, Passage, Spans
from segmenter.words.layout import LONGEST_ENTRY, LONGEST_WORD
from segmenter.words.search import lengths_from
from segmenter.words.user_trie import UserTrie

REMEMBERED = 2 * LONGEST_ENTRY


class Router:
    """`weights` are the logarithms of a dictionary's counts, by the nodes of `user`.

    Its methods change a passage's gaps, and use `steps` as scratch space.
    """

    def __init__(self, user: UserTrie, weights: list[float] | None) -> None:
        self.user = user
        self.weights = weights
        self.log_total = 0.0

    def cut_everything(self, text: Passage, steps: Spans) -> None:
        """By the dictionary alone, in a passage that has only been through the rules."""
        forget_known(text, 0, text.size)
        self.route(text, steps, 0, text.size, False)

    def cut_unlisted(self, text: Passage, steps: Spans) -> None:
        """Break each new word that the model found."""
        for k in range(text.words.count):
            if is_unlisted(text, text.words.starts[k], text.words.ends[k]):
                self.route(text, steps, text.words.starts[k], text.words.ends[k], False)

    def cut_replaced(self, text: Passage, steps: Spans) -> None:
        """Break each word that the model knows and the dictionary lacks. New words stay."""
        for k in range(text.words.count):
            start, end = text.words.starts[k], text.words.ends[k]
            was_known = (
                end - start <= LONGEST_WORD and text.known[start] >> end - start - 1 & 1 != 0
            )
            forget_known(text, start, end)
            if was_known and is_unlisted(text, start, end):
                self.route(text, steps, start, end, True)

    def route(self, text: Passage, steps: Spans, start: int, end: int, joins_rest: bool) -> None:
        """With `joins_rest`, neighbours that are in no longer word stay together."""
        self.find_steps(text, steps, start, end)
        i, was_single = start, False
        while i < end:
            to = steps.ends[end - 1 - i]
            stays = joins_rest and was_single and to == i + 1
            if text.gaps[i] & (CUT | JOIN) == 0 and not stays:
                text.gaps[i] = CUT
            i, was_single = to, to == i + 1

    def find_steps(self, text: Passage, steps: Spans, start: int, end: int) -> None:
        """From the end backwards, the first word of the best route from each position."""
        scores = [0.0] * REMEMBERED
        steps.count = 0
        for i in range(end - 1, start - 1, -1):
            best, to = scores[(i + 1) % REMEMBERED], i + 1
            if text.gaps[i] & JOIN == 0:
                best += self.weight(text, i, to)
                lengths, last = lengths_from(text, i), to
                while lengths > 1 and text.gaps[last] & CUT == 0:
                    lengths, last = lengths >> 1, last + 1
                    if lengths & 1 and text.gaps[last] & JOIN == 0:
                        score = scores[last % REMEMBERED] + self.weight(text, i, last)
                        if score >= best:
                            best, to = score, last
            scores[i % REMEMBERED] = best
            steps.append(i, to, UNTAGGED)

    def weight(self, text: Passage, start: int, end: int) -> float:
        if self.weights is None:  # a cut between a coarse word's own parts costs less
            return -0.25 if text.gaps[end] == SEAM else -1.0
        node = self.user.node_at(text, start, end)
        weight = self.weights[node] if node < len(self.weights) else 0.0
        return weight - self.log_total


def is_unlisted(text: Passage, start: int, end: int) -> bool:
    """Only words of Chinese characters are looked for."""
    length = end - start
    if length < 2 or (length <= LONGEST_ENTRY and lengths_from(text, start) >> length - 1 & 1):
        return False
    while start < end and text.kinds[start] <= NUMERAL:
        start += 1
    return start == end


def forget_known(text: Passage, start: int, end: int) -> None:
    for i in range(start, end):
        text.known[i] = 0
