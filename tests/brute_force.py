"""Every way to cut a short text, for the decoders to be checked against."""

import itertools

import numpy as np

from segmenter.pipeline.segmenter import engine_of


def posteriors_of(cutter, text):
    posteriors, space = engine_of(cutter).posteriors(text)
    space.release()
    return posteriors


def scores_of(posteriors):
    return np.asarray(posteriors.scores).reshape(-1, 8) / posteriors.scale


def every_path(posteriors):
    """The score of each legal way to cut, by where its words end."""
    size, scores, paths = posteriors.size, scores_of(posteriors), {}
    for inner in itertools.product([0, 1], repeat=size - 1):
        cuts = np.array([1, 1, *inner, 1, 1])
        moves = cuts[:-2] << 2 | cuts[1:-1] << 1 | cuts[2:]
        if all(posteriors.allows_move(i, move) for i, move in enumerate(moves.tolist())):
            ends = tuple((np.flatnonzero(cuts[2:-1]) + 1).tolist())
            paths[ends] = scores[np.arange(size + 1), moves].sum()
    return paths
