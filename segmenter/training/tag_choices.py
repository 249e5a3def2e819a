"""Which tags each word may have. Fewer choices make the tagger both faster and surer."""

from collections.abc import Collection, Iterable
from itertools import pairwise

import numpy as np

from segmenter.errors import InputError
from segmenter.limits import TAGS
from segmenter.model.blocks import Arrays
from segmenter.native.arrays import Floats, Integers, most_frequent_first
from segmenter.tags.features import describe_all
from segmenter.tags.layout import CHINESE, FOREIGN, NUMBER, OPEN, PICTURE, SHAPES, SIGN
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import Folding
from segmenter.text.passage import Passage, of_words

MOST_CHOICES = 32767

# What the common tag sets call each shape, for a corpus that has no word of that shape.
_USUAL_TAGS = {
    FOREIGN: ["X", "nx", "eng", "ws", "FW", "x", "nz", "n", "NN", "NOUN"],
    NUMBER: ["NUM", "m", "CD"],
    SIGN: ["PUNCT", "w", "wp", "PU", "x"],
    PICTURE: ["SYM", "w", "wp", "PU", "x", "PUNCT"],
}


def check_tags(tags: Collection[str]) -> None:
    if len(tags) > TAGS:
        raise InputError(
            f"the corpus has over {TAGS:,} different tags; if it is not tagged, use --format words"
        )
    for tag in tags:
        if not tag.isprintable():
            raise InputError(f"the corpus has a tag with a control character in it: {tag!r}")


def passage_of(folded_words: Iterable[str]) -> Passage:
    return of_words(" ".join(folded_words), alphabet_of(Folding()))


def describe_words(folded_words: Iterable[str]) -> tuple[Integers, Integers]:
    """Each word's fingerprint and shape, as the tagger sees them."""
    fingerprints, shapes = describe_all(passage_of(folded_words))
    return np.asarray(fingerprints), np.asarray(shapes)


class Choices:
    """Numbered lists of tags: each tag alone, then each shape's tags, then the words' own."""

    def __init__(self, lists: list[tuple[int, ...]], tags: int) -> None:
        self.lists = lists
        self._numbers = {c: n for n, c in enumerate(lists) if not tags <= n < tags + SHAPES}

    @staticmethod
    def by_shape(names: list[str], words_of_shape: Floats) -> "Choices":
        """`words_of_shape[shape, tag]` counts the words that unseen ones will be like."""
        lists: list[tuple[int, ...]] = [(tag,) for tag in range(len(names))]
        for shape, counts in enumerate(words_of_shape):
            seen = most_frequent_first(np.arange(len(names)), counts)[
                : np.count_nonzero(counts)
            ].tolist()
            usual = [names.index(name) for name in _USUAL_TAGS.get(shape, []) if name in names]
            if shape != CHINESE:  # one tag, so that no context makes a URL or an emoji a verb
                seen = [*(tag for tag in usual[:1] if tag in seen), *seen, *usual][:1]
            lists.append(tuple(sorted(seen) or range(len(names))))
        return Choices(lists, len(names))

    @staticmethod
    def unpack(arrays: Arrays, tags: int) -> "Choices":
        spans, listed = pairwise(arrays["choice_starts"]), arrays["choice_tags"]
        return Choices([tuple(listed[start:end]) for start, end in spans], tags)

    def number(self, tags: Iterable[int]) -> int:
        choice = tuple(sorted(tags))
        if choice not in self._numbers:
            if len(self.lists) == MOST_CHOICES:
                return OPEN
            self._numbers[choice] = len(self.lists)
            self.lists.append(choice)
        return self._numbers[choice]

    def numbers(self, allowed: Integers) -> Integers:
        """For a (words, tags) array of booleans."""
        numbers: Integers = allowed.argmax(axis=1)
        for word in np.flatnonzero(allowed.sum(axis=1) > 1):
            numbers[word] = self.number(np.flatnonzero(allowed[word]).tolist())
        return numbers

    def arrays(self) -> dict[str, Integers]:
        starts = np.cumsum([0, *map(len, self.lists)])
        return {"choice_starts": starts, "choice_tags": np.concatenate(self.lists)}
