"""jieba's `FREQ` and dictionary file, for programs that look words up or list them."""

from __future__ import annotations

import re
from collections.abc import Callable, ItemsView, Iterator, MutableMapping
from functools import cache

from segmenter.files.patterns import HAN
from segmenter.jieba.vocabulary import USUAL, Vocabulary
from segmenter.model.model import default_model, grade_of
from segmenter.words.layout import CORPUS_GRADE

_CHINESE = re.compile(f"[{HAN}]")
_STAND_IN = re.compile(r"[0a\s]")  # for any digit or letter, in the model's folded words


class Frequencies(MutableMapping[str, int]):
    """A live view. The user's words have their counts, and the model's a rough one."""

    def __init__(
        self, vocabulary: Callable[[], Vocabulary], add_word: Callable[[str, int], None]
    ) -> None:
        self._vocabulary, self._add_word = vocabulary, add_word

    def __getitem__(self, word: str) -> int:
        vocabulary = self._vocabulary()
        if word in vocabulary.counts:
            return vocabulary.counts[word]
        may_be_known = not vocabulary.replaces and isinstance(word, str) and _CHINESE.search(word)
        if may_be_known and (grade := grade_of(vocabulary.model, word)):
            return _rough_count(grade)
        raise KeyError(word)

    def __setitem__(self, word: str, count: int) -> None:
        self._add_word(word, count)

    def __delitem__(self, word: str) -> None:
        """As after `del_word` in jieba, the word stays, with a count of 0."""
        if word not in self:
            raise KeyError(word)
        self._add_word(word, 0)

    def clear(self) -> None:
        raise TypeError("FREQ cannot be emptied; to replace the words, call set_dictionary")

    def __iter__(self) -> Iterator[str]:
        return iter(all_counts(self._vocabulary()))

    def items(self) -> ItemsView[str, int]:
        return all_counts(self._vocabulary()).items()

    def __len__(self) -> int:
        return len(all_counts(self._vocabulary()))


def all_counts(vocabulary: Vocabulary) -> dict[str, int]:
    return ({} if vocabulary.replaces else _model_counts()) | vocabulary.counts


def total(vocabulary: Vocabulary) -> int:
    return vocabulary.total + (0 if vocabulary.replaces else _model_total())


def all_flags(vocabulary: Vocabulary) -> dict[str, str]:
    """Each listed word's flag, where it stands alone."""
    if vocabulary.listed_flags is None:
        vocabulary.listed_flags = _flags_alone(vocabulary)
    return vocabulary.listed_flags


def _flags_alone(vocabulary: Vocabulary) -> dict[str, str]:
    words = [word for word, count in all_counts(vocabulary).items() if count]
    space = vocabulary.tagging_engine().analyse_words("\n".join(words))
    flags = dict(space.take_pairs(space.text.size, vocabulary.tagging_engine().names or []))
    space.release()
    return {word: vocabulary.given_tags.get(word) or flags.get(word, "x") for word in words}


def _rough_count(grade: int) -> int:
    """Of a word that is rare, middling or common in the word lists or the corpus."""
    return (USUAL, USUAL, 30, 300)[max(grade >> 2 & 3, grade & CORPUS_GRADE)]


@cache
def _model_counts() -> dict[str, int]:
    from segmenter.training.dictionary_packing import unpack_dictionary  # needs numpy

    _, grades = unpack_dictionary(default_model().parts["dictionary"])
    return {
        word: _rough_count(grade)
        for word, grade in grades.items()
        if _CHINESE.search(word) and not _STAND_IN.search(word)
    }


@cache
def _model_total() -> int:
    return sum(_model_counts().values())
