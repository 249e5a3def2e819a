"""Between numpy and the flat arrays that kernels and model files hold."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[Any]
Floats = NDArray[np.floating[Any]]


def flat(values: ArrayLike, code: str) -> memoryview:
    """A flat array of the type that the `array` module calls `code`. Floats are rounded."""
    array = np.asarray(values)
    if array.dtype.kind == "f" and code != "d":
        array = np.rint(array)
    raw = np.ascontiguousarray(array, code).reshape(-1).view(np.uint8).data
    return raw.cast(code)  # type: ignore[call-overload, no-any-return]


def codes_of(text: str) -> Integers:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)


def text_of(codes: Integers) -> str:
    return codes.astype(np.int32, copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def sum_by_key(keys: Integers, values: ArrayLike) -> tuple[Integers, Floats]:
    distinct, inverse = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(inverse, values, len(distinct)).astype(float)


def most_frequent_first(keys: Integers, counts: ArrayLike) -> Integers:
    return keys[np.argsort(-np.asarray(counts), kind="stable")]
