"""Between text, numpy and the flat arrays that kernels and model files hold."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmenter.model.file import Arrays
from segmenter.model.predictors import TYPES
from segmenter.tags.features import describe_all
from segmenter.text.characters import tables
from segmenter.text.passage import of_words

Integers = NDArray[Any]
Floats = NDArray[np.floating[Any]]

CODE_BITS = 0x1FFFFF

# Counted models hold log-probabilities times this, in 16 bits, three to a sum.
LOG_SCALE = 256
_LARGEST_LOG = 32767 // 3


def flat(values: ArrayLike, code: str) -> memoryview:
    """A flat array of the type that the `array` module calls `code`. Floats are rounded."""
    array = np.asarray(values)
    if array.dtype.kind == "f" and code != "d":
        array = np.rint(array)
    raw = np.ascontiguousarray(array, code).reshape(-1).view(np.uint8).data
    return raw.cast(code)  # type: ignore[call-overload, no-any-return]


def as_part(part: str, **arrays: ArrayLike) -> Arrays:
    return {name: flat(values, TYPES[part][name]) for name, values in arrays.items()}


def log_scores(probabilities: ArrayLike) -> Floats:
    with np.errstate(divide="ignore"):
        scores: Floats = np.clip(LOG_SCALE * np.log(probabilities), -_LARGEST_LOG, _LARGEST_LOG)
    return scores


def folded_codes(text: str) -> Integers:
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
    folded = np.asarray(tables()[1])[codes]
    return np.where(folded != 0, folded, codes)


def fold_words(words: Iterable[str]) -> list[str]:
    """Fold many words, none with whitespace, at once."""
    codes = folded_codes(" ".join(words))
    return codes.tobytes().decode("utf-32-le", "surrogatepass").split()


def describe_words(words: Iterable[str]) -> tuple[Integers, Integers]:
    """Each word's fingerprint and shape, as the tagger sees them."""
    prints, shapes = describe_all(of_words(" ".join(words)))
    return np.asarray(prints), np.asarray(shapes)


def sum_by_key(keys: Integers, values: ArrayLike) -> tuple[Integers, Floats]:
    distinct, inverse = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(inverse, values, len(distinct)).astype(float)


def most_frequent_first(keys: Integers, counts: ArrayLike) -> Integers:
    return keys[np.argsort(-np.asarray(counts), kind="stable")]
