"""Counted models hold log-probabilities times LOG_SCALE, in 16 bits, three to a sum."""

import numpy as np
from numpy.typing import ArrayLike

from segmenter.native.arrays import Floats

LOG_SCALE = 256
_LARGEST_LOG = 32767 // 3


def log_scores(probabilities: ArrayLike) -> Floats:
    with np.errstate(divide="ignore"):
        scores: Floats = np.clip(LOG_SCALE * np.log(probabilities), -_LARGEST_LOG, _LARGEST_LOG)
    return scores
