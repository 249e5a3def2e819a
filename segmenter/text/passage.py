"""A text as flat arrays, which each step of the pipeline reads and adds to."""

from __future__ import annotations

from segmenter.native import cython
from segmenter.native.buffers import items, zeros
from segmenter.text.alphabet import Alphabet
from segmenter.text.gaps import CUT
from segmenter.text.kinds import SPACE

UNTAGGED = -1
PADDING = 4


class Spans:
    """Words: word `k` is the characters from `starts[k]` up to `ends[k]`, with `tags[k]`."""

    def __init__(self, room: int) -> None:
        self.starts = zeros("i", room + 1)
        self.ends = zeros("i", room + 1)
        self.tags = zeros("h", room + 1)
        self.count = 0

    def append(self, start: int, end: int, tag: int) -> None:
        if self.count == len(self.starts):
            with cython.gil:
                self.grow()
        self.starts[self.count], self.ends[self.count], self.tags[self.count] = start, end, tag
        self.count += 1

    def grow(self) -> None:
        larger = Spans(2 * self.count)
        larger.starts[: self.count] = self.starts
        larger.ends[: self.count] = self.ends
        larger.tags[: self.count] = self.tags
        self.starts, self.ends, self.tags = larger.starts, larger.ends, larger.tags

    def clear_tags(self) -> None:
        for k in range(self.count):
            self.tags[k] = UNTAGGED


class Passage:
    """`gaps[i]` is about the gap before character `i`. Spaces pad the end of the text,
    so that a scan may look a few characters ahead without checking.

    Four arrays tell which words start at a character, with bit `n - 1` for one of `n` characters:
    the model's `known` words and its `terms`, and the user's `entries` and `barred` words.
    Each is filled only when a step needs it.
    """

    def __init__(self, room: int) -> None:
        self.room = room
        self.size = 0
        self.codes = zeros("i", room + PADDING)
        self.folded = zeros("i", room + PADDING)
        self.kinds = zeros("B", room + PADDING)
        self.gaps = zeros("B", room + PADDING)
        self.known = zeros("H", room + PADDING)
        self.terms = zeros("H", room + PADDING)
        self.entries = zeros("I", room + PADDING)
        self.barred = zeros("I", room + PADDING)
        self.has_user_words = self.has_loose_marks = False
        self.words = Spans(room)

    def load(self, text: str) -> None:
        """Copy in a text of at most `room` characters."""
        self.size = len(text)
        i = 0
        for character in text:
            self.codes[i] = ord(character)
            i += 1  # noqa: SIM113 (enumerate would box each character)
        for i in range(PADDING):
            self.codes[self.size + i] = ord(" ")

    def classify(self, alphabet: Alphabet) -> None:
        alphabet.classify(
            items(self.codes), self.size + PADDING, items(self.folded), items(self.kinds)
        )

    def split_into(self, words: list[str]) -> None:
        """Take the words that the text was joined from."""
        self.words.count = start = 0
        for word in words:
            end = start + len(word)
            self.words.append(start, end, UNTAGGED)
            start = end

    def split_at_whitespace(self) -> None:
        for i in range(self.size):
            self.gaps[i + 1] = (self.kinds[i] == SPACE) | (self.kinds[i + 1] == SPACE)
        self.collect_words()

    def chunk_end(self, start: int) -> int:
        """Where the run of characters without whitespace ends."""
        while self.kinds[start] != SPACE:
            start += 1
        return start

    def collect_words(self) -> None:
        """Turn the cuts into words, dropping whitespace."""
        gaps, kinds = items(self.gaps), items(self.kinds)
        starts, ends = items(self.words.starts), items(self.words.ends)
        count = start = 0
        for i in range(1, self.size + 1):
            # No branch: a cut is about as likely as not.
            cut = gaps[i] & CUT
            starts[count], ends[count] = start, i
            count += cut & (kinds[i - 1] != SPACE)
            start = i if cut else start
        self.words.count = count

    def line_end(self, word: int) -> int:
        """The first word after this one that is on a later line."""
        for k in range(word + 1, self.words.count):
            for i in range(self.words.ends[k - 1], self.words.starts[k]):
                if self.codes[i] == ord("\n"):
                    return k
        return self.words.count


def of_words(spaced: str, alphabet: Alphabet) -> Passage:
    """A passage of words that whitespace already separates."""
    passage = Passage(len(spaced))
    passage.load(spaced)
    passage.classify(alphabet)
    passage.split_at_whitespace()
    return passage
