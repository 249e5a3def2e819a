"""Set up the perceptron for words, and prune what it learns."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

import numpy as np

from segmenter.model.blocks import Arrays, Parts
from segmenter.model.predictors import build_features
from segmenter.native.arrays import Integers, flat, most_frequent_first, text_of
from segmenter.text.labels import MOVES
from segmenter.training.perceptron.averaging import averaged
from segmenter.training.perceptron.dataset import Dataset
from segmenter.training.perceptron.epochs import Dropout, Weights, WordPerceptron, extract_rows
from segmenter.training.perceptron.lexicon import Lexicon
from segmenter.training.positions import Positions, pair_keys
from segmenter.training.tag_choices import passage_of
from segmenter.training.word_weights import WordWeights, corpus_grade
from segmenter.words.layout import CHARACTER_ROWS, CORPUS_GRADE, EDGE, FEATURES, GRADE_SHIFT

FOLDS = 10
DROPOUT = 0.1
WORD_MARGIN = 70
SCALE = 180  # scores over this are about log-probabilities, as measured on held-out text
SMALLEST_WEIGHT = 5.0  # a pair whose weights are all smaller is pruned


def _likeness() -> Integers:
    """Moves that agree on a gap, or on a label, share what is learnt about either."""
    differ = np.arange(MOVES)[:, None] ^ np.arange(MOVES)
    shared = [differ & bits == 0 for bits in (0b100, 0b010, 0b001, 0b110, 0b011, 0b111)]
    return np.asarray(np.sum(shared, axis=0))


class WordTrainer:
    def __init__(
        self,
        data: Dataset,
        lexicon: Lexicon,
        base: Parts | None,
        seed: int,
        unlisted: Collection[str] = (),
        folds: int = FOLDS,
    ) -> None:
        """The corpus's `unlisted` words stay out of the finished dictionary."""
        positions = Positions.of(data.sentences(), data.alphabet)
        starts = np.append(0, np.flatnonzero(positions.codes == EDGE) + 1)
        self.model = WordWeights.unpack(base) if base else WordWeights.zeros()
        self.model.extend(
            most_frequent_first(*np.unique(positions.codes, return_counts=True)),
            most_frequent_first(*np.unique(pair_keys(positions.codes), return_counts=True)),
        )
        outside = dict(lexicon.grades)
        for word, grade in self.model.grades.items():
            outside[word] = outside.get(word, 0) | grade
        listed = np.array([outside.get(word, 0) for word in data.words])
        order = most_frequent_first(np.arange(len(data.words)), data.frequency)
        own = _grades(listed, data.frequency)
        self.model.grades = {data.words[k]: int(own[k]) for k in order.tolist()}
        self.model.grades |= {
            w: grade for w, grade in outside.items() if w not in self.model.grades
        }

        parts, cells = self.model.pack_with_cells()
        rows = _feature_rows(
            data, positions, starts, listed, parts, cells[np.argsort(order)], folds
        )
        # The shared rows touch every text, so a base keeps them, unless a new lexicon needs them.
        frozen = CHARACTER_ROWS * MOVES if base and not lexicon.grades else 0
        self.weights = Weights(flat(self.model.rows(), "h"), frozen)
        for word in unlisted:
            self.model.grades.pop(word, None)
        self.sentences = np.arange(len(starts) - 1)
        self.learn = WordPerceptron(
            self.weights,
            flat(rows, "i"),
            flat(positions.cuts, "B"),
            flat(starts, "i"),
            int(np.diff(starts).max()),
            flat(_likeness(), "i"),
            WORD_MARGIN,
            Dropout(DROPOUT, seed),
        ).epoch

    def snapshot(self, smallest_weight: float = SMALLEST_WEIGHT) -> dict[str, Arrays]:
        model = replace(self.model)
        model.set_rows(averaged(self.weights).reshape(-1, MOVES))
        kept = np.abs(model.pair_rows).max(axis=1) >= smallest_weight
        model.pairs, model.pair_rows = model.pairs[kept], model.pair_rows[kept]
        return model.pack()


def _grades(listed: Integers, counts: Integers) -> Integers:
    grades: Integers = listed & ~CORPUS_GRADE | np.maximum(
        listed & CORPUS_GRADE, corpus_grade(counts)
    )
    return grades


def _feature_rows(
    data: Dataset,
    positions: Positions,
    starts: Integers,
    listed: Integers,
    parts: Parts,
    cells: Integers,
    folds: int,
) -> Integers:
    """Each fold of the corpus knows only the other folds' words. Otherwise no word would be
    new in training, and the model would never learn what to do with one."""
    features = build_features(parts["dictionary"], parts["weights"])
    units = np.asarray(parts["dictionary"]["units"])
    ungraded = units[cells] & ~(255 << GRADE_SHIFT)
    text = passage_of([text_of(positions.codes)])
    rows = np.empty(len(positions.codes) * FEATURES, np.int32)
    for first, last in pairwise(np.linspace(0, len(starts) - 1, folds + 1).astype(int)):
        inside = data.ids[data.starts[first] : data.starts[last]]
        grades = _grades(listed, data.frequency - np.bincount(inside, minlength=len(cells)))
        units[cells] = (ungraded | grades << GRADE_SHIFT) * (cells != 0)
        extract_rows(features, text, int(starts[first]), int(starts[last]), flat(rows, "i"))
    return rows
