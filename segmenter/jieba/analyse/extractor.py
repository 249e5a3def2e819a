"""What both ways of finding keywords share: stop words, and the form of the result."""

from typing import Any

from segmenter.files.reading import FilePath
from segmenter.files.stop_words import DEFAULT, read_stop_words


class KeywordExtractor:
    STOP_WORDS = set(read_stop_words([DEFAULT]))  # noqa: RUF012 (jieba's is a set too)

    def __init__(self) -> None:
        self.stop_words = set(self.STOP_WORDS)

    def set_stop_words(self, stop_words_path: FilePath) -> None:
        """Add a file's words to those that are never keywords."""
        self.stop_words.update(word.lower() for word in read_stop_words([stop_words_path]))


def best(weights: dict[Any, float], count: int | None, with_weights: bool) -> list[Any]:
    """All of them, if `count` is None or 0."""
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)[: count or None]
    return [(word, weights[word]) for word in ranked] if with_weights else ranked
