"""Join fine words into coarse ones: first the names that a tagger finds, then the listed terms.

The tagger labels a name's words B, I … I, and E with its kind; every other word is O. It runs only
where a word could end a name, and over the words before it that could be inside one.
"""

from __future__ import annotations

from collections.abc import Sequence

from segmenter.native.buffers import items, zeros
from segmenter.tags.layout import OPEN, TAG_WINDOW
from segmenter.tags.tagger import TagCells, Tagger
from segmenter.text.gaps import CUT, FIRM, SEAM
from segmenter.text.passage import UNTAGGED, Passage
from segmenter.words.layout import LONGEST_ENTRY, LONGEST_WORD

OUTSIDE, BEGINS, INSIDE, ENDS = 1, 2, 4, 8
ROLES = {"O": OUTSIDE, "B": BEGINS, "I": INSIDE, "E": ENDS}
MOST_WORDS = 12  # in a name
ENDING_MASK = 0xFFFF


class Joiner:
    """Immutable, so threads share one. `labels` are the tagger's, `endings` the last characters
    of names, and `tags[label]` the tag of a name that ends with that label."""

    def __init__(
        self, tagger: Tagger, labels: Sequence[str], endings: memoryview, tags: Sequence[int]
    ) -> None:
        self.tagger = tagger
        self.outside = labels.index("O")
        self.tags = zeros("h", len(labels))
        # The first choices are the labels themselves.
        self.roles = zeros("B", len(tagger.choice_starts) - 1)
        for label in range(len(labels)):
            self.tags[label], self.roles[label] = tags[label], ROLES[labels[label][0]]
        for choice in range(len(labels), len(self.roles)):
            for c in range(tagger.choice_starts[choice], tagger.choice_starts[choice + 1]):
                self.roles[choice] |= self.roles[tagger.choice_tags[c]]
        self.is_ending = zeros("B", ENDING_MASK + 1)
        for code in endings:
            self.is_ending[code & ENDING_MASK] = 1

    def join(self, text: Passage, cells: TagCells) -> None:
        """Afterwards a name has its tag, and every other word has none."""
        text.words.clear_tags()
        end = text.words.count
        while end > 1:
            end = self.find_last_names(text, cells, end)
        join_terms(text)

    def find_last_names(self, text: Passage, cells: TagCells, end: int) -> int:
        """Among the last few words before `end`; give where the words still to look at end."""
        heads, folded, ends = items(cells.heads), items(text.folded), items(text.words.ends)
        first, count = max(end - TAG_WINDOW, 1), 0
        for k in range(first, end):
            heads[count] = k
            count += self.is_ending[folded[ends[k] - 1] & ENDING_MASK]
        for j in range(count):
            for k in range(heads[j] - 1, heads[j] + 1):
                self.tagger.features.expect(text, text.words.starts[k], ends[k])
        for j in range(count - 1, -1, -1):
            if heads[j] < end:
                end = self.find_names(text, cells, heads[j])
        return min(first, end)

    def possible_roles(self, text: Passage, k: int) -> int:
        choice = self.tagger.features.choice(text, text.words.starts[k], text.words.ends[k])
        return self.roles[choice] if choice != OPEN else BEGINS | INSIDE | ENDS

    def find_names(self, text: Passage, cells: TagCells, last: int) -> int:
        """Join the names that end at this word or shortly before; give the first word looked at."""
        if self.possible_roles(text, last) & ENDS == 0:
            return last
        first = last
        while first > max(last - MOST_WORDS, 0) and may_join(text, first):
            if self.possible_roles(text, first - 1) == OUTSIDE:
                break
            first -= 1
        if first == last:
            return last
        tags = items(text.words.tags)
        start = first - (first > 0 and text.words.ends[first - 1] == text.words.starts[first])
        end = last + 1
        end += end < text.words.count and text.words.ends[last] == text.words.starts[end]
        # The neighbours are there as context alone.
        before, after = tags[start], tags[end - 1]
        tags[start] = self.outside if start < first else before
        tags[end - 1] = self.outside if end - 1 > last else after
        self.tagger.tag(text, text.words, cells, start, end)
        begun = -1
        for k in range(first, last + 1):
            label, tags[k] = tags[k], UNTAGGED
            role = self.roles[label]
            is_name = role == ENDS and begun >= 0
            if is_name and fuse(text, text.words.starts[begun], text.words.ends[k]):
                tags[begun] = self.tags[label]
            begun = k if role == BEGINS else begun if role == INSIDE else -1
        tags[start] = before if start < first else tags[start]
        tags[end - 1] = after if end - 1 > last else tags[end - 1]
        return first


def may_join(text: Passage, k: int) -> bool:
    """To the word before it."""
    start = text.words.starts[k]
    return text.words.ends[k - 1] == start and text.gaps[start] & FIRM != FIRM


def fuse(text: Passage, start: int, end: int) -> bool:
    """Turn the cuts inside these characters into seams, unless the user has ruled that out."""
    if text.has_user_words:
        if end - start <= LONGEST_ENTRY and text.barred[start] >> end - start - 1 & 1:
            return False
        for i in range(start + 1, end):
            if text.gaps[i] & FIRM == FIRM:
                return False
    for i in range(start + 1, end):
        text.gaps[i] = SEAM if text.gaps[i] & CUT else text.gaps[i]
    return True


def join_terms(text: Passage) -> None:
    """Join the terms that are made of whole words, leftmost and then longest. On the way,
    replace the fine words of each name or term in `text.words` with one."""
    starts, ends, tags = items(text.words.starts), items(text.words.ends), items(text.words.tags)
    gaps, terms, count = items(text.gaps), items(text.terms), 0
    for k in range(text.words.count):
        start, end, tag = starts[k], ends[k], tags[k]
        if gaps[start] == SEAM:
            ends[count - 1] = end
            continue
        if end - start < LONGEST_WORD and terms[start] >> end - start != 0:
            for length in range(LONGEST_WORD, end - start, -1):
                if terms[start] >> length - 1 & 1 and gaps[start + length] & CUT:
                    tag = tag if is_one_word(text, start, start + length) else UNTAGGED
                    if fuse(text, start, start + length):
                        break
                    tag = tags[k]
        starts[count], ends[count], tags[count] = start, end, tag
        count += 1
    text.words.count = count


def is_one_word(text: Passage, start: int, end: int) -> bool:
    start += 1
    while text.gaps[start] & CUT == 0:
        start += 1
    return start == end
