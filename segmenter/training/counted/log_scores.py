"""A counted model's weights are log-probabilities times LOG_SCALE, in 16 bits."""

import numpy as np
from numpy.typing import ArrayLike

from segmenter.native.arrays import Floats

LOG_SCALE = 256
_LARGEST = 32767 // 3  # so that log A + log B + log λ fits in 16 bits too


def log_scores(probabilities: ArrayLike) -> Floats:
    with np.errstate(divide="ignore"):
        scores: Floats = np.clip(LOG_SCALE * np.log(probabilities), -_LARGEST, _LARGEST)
    return scores
