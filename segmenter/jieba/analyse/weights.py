"""Which words may be keywords, and their TF-IDF weights."""

from __future__ import annotations

from collections.abc import Container, Mapping
from typing import Any

from segmenter.text.characters import normalize


def may_be_keyword(word: str, stop_words: Container[str]) -> bool:
    """It needs a letter or a digit: a run of marks, such as ……, is several words in jieba."""
    if len(word) > 1 and word.lower() not in stop_words:
        for character in word:
            if character.isalnum():
                return True
    return False


def tf_idf(
    found: list[Any], stop_words: Container[str], figures: Mapping[str, float], unlisted: float
) -> dict[Any, float]:
    """`found` has a text's words, or its pairs."""
    counts: dict[Any, int] = {}
    for item in found:
        if not isinstance(item, str) or len(item) > 1:
            counts[item] = counts.get(item, 0) + 1
    kept, total = [], 0
    for item, count in counts.items():
        word = item if isinstance(item, str) else item.word
        if may_be_keyword(word, stop_words):
            figure = figures.get(word)
            figure = figures.get(normalize(word), unlisted) if figure is None else figure
            kept.append((item, count * figure))
            total += count
    weights = {}
    for item, weight in kept:
        weights[item] = weight / total
    return weights
