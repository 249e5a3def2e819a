"""What both ways of finding keywords share: which words may be one, and the form of the result."""

import re
from operator import itemgetter
from typing import Any

from segmenter.files.reading import FilePath
from segmenter.files.stop_words import DEFAULT, read_stop_words

_has_letter_or_digit = re.compile(r"[^\W_]").search


class KeywordExtractor:
    STOP_WORDS = set(read_stop_words([DEFAULT]))  # noqa: RUF012 (jieba's is a set too)

    def __init__(self) -> None:
        self.stop_words = set(self.STOP_WORDS)

    def set_stop_words(self, stop_words_path: FilePath) -> None:
        """Add a file's words to those that are never keywords."""
        self.stop_words.update(word.lower() for word in read_stop_words([stop_words_path]))

    def _may_be_keyword(self, word: str) -> bool:
        """A run of marks, such as ……, is one word here and several in jieba."""
        return (
            len(word) > 1
            and word.lower() not in self.stop_words
            and (word.isalnum() or _has_letter_or_digit(word) is not None)
        )


def best(weights: dict[Any, float], count: int | None, with_weights: bool) -> list[Any]:
    """All of them, if `count` is None or 0."""
    ranked = sorted(weights.items(), key=itemgetter(1), reverse=True)[: count or None]
    return ranked if with_weights else [word for word, _ in ranked]
