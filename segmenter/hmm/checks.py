"""Check the arguments of `HMM`, since the kernels check no bounds."""

import numpy as np
from numpy.typing import ArrayLike

from segmenter.native.arrays import Floats, Integers

_TOLERANCE = 1e-6  # on a row's sum


def as_probabilities(name: str, values: ArrayLike, dimensions: int) -> Floats:
    try:
        array = np.asarray(values, np.float64)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be numbers, in rows of one length") from None
    if array.ndim != dimensions or not array.size:
        raise ValueError(f"{name} must have {dimensions} dimension(s), not shape {array.shape}")
    if not np.all(array >= 0):
        raise ValueError(f"{name} must hold probabilities, not negative numbers or NaN")
    sums = np.atleast_1d(array.sum(axis=-1))
    for row in np.flatnonzero(abs(sums - 1) > _TOLERANCE):
        which = f"row {row} of {name}" if dimensions == 2 else name
        raise ValueError(f"{which} must sum to 1, not {sums[row]:.7g}")
    return array


def as_numbers(what: str, values: ArrayLike, limit: int | None) -> Integers:
    array = np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:  # hmmlearn's column
        array = array[:, 0]
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iub"):
        raise ValueError(f"{what}s must be a flat sequence of integers")
    for value in (array.min(), array.max()) if array.size else ():
        if value < 0 or (limit is not None and value >= limit):
            known = "0 or more" if limit is None else f"0 to {limit - 1}"
            raise ValueError(f"unknown {what} {value}: {what}s are {known}")
    return array.astype(np.intp, copy=False)


def as_lengths(lengths: ArrayLike | None, steps: int) -> Integers:
    sizes = as_numbers("length", [steps] if lengths is None else lengths, steps + 1)
    if sizes.sum() != steps:
        raise ValueError(f"lengths add up to {sizes.sum()}, and there are {steps} symbols")
    return sizes


def as_smoothing(smoothing: float) -> float:
    if not 0 <= smoothing < np.inf:
        raise ValueError(f"smoothing must be 0 or more, not {smoothing}")
    return float(smoothing)
