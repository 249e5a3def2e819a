"""Set up the perceptron for words, and prune what it learns."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from segmenter.model.file import Arrays
from segmenter.model.predictors import build_cutter
from segmenter.native.arrays import Integers, flat, most_frequent_first
from segmenter.text.labels import MOVES
from segmenter.text.passage import of_words
from segmenter.training.perceptron.averaging import averaged
from segmenter.training.perceptron.dataset import Dataset
from segmenter.training.perceptron.epochs import Dropout, Weights, WordPerceptron, extract_rows
from segmenter.training.perceptron.lexicon import Lexicon
from segmenter.training.positions import Positions, pair_keys
from segmenter.words.dictionary_packing import GRADE_SHIFT
from segmenter.words.layout import CHARACTERS, CORPUS_GRADE, EDGE, FEATURES
from segmenter.words.weights import WordWeights, corpus_grade

FOLDS = 10
DROPOUT = 0.1
MARGIN = 70
SCALE = 180  # scores over this are about log-probabilities, as measured on held-out text
SMALLEST_WEIGHT = 5.0  # a pair whose weights are all smaller is pruned


def _likeness() -> Integers:
    """Moves that agree on a gap, or on a label, share what is learnt about either."""
    differ = np.arange(MOVES)[:, None] ^ np.arange(MOVES)
    shared = [differ & bits == 0 for bits in (0b100, 0b010, 0b001, 0b110, 0b011, 0b111)]
    return np.asarray(np.sum(shared, axis=0))


class WordTrainer:
    def __init__(self, data: Dataset, lexicon: Lexicon, base: Arrays | None, seed: int) -> None:
        positions = Positions.of(data.sentences())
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

        arrays, cells = self.model.pack_with_cells()
        rows = _feature_rows(data, positions, starts, listed, arrays, cells[np.argsort(order)])
        # The shared rows touch every text, so a base keeps them, unless a new lexicon needs them.
        frozen = CHARACTERS * MOVES if base and not lexicon.grades else 0
        self.weights = Weights(arrays["weights"], frozen)
        self.sentences = np.arange(len(starts) - 1)
        self.learn = WordPerceptron(
            self.weights,
            flat(rows, "i"),
            flat(positions.cuts, "B"),
            flat(starts, "i"),
            int(np.diff(starts).max()),
            flat(_likeness(), "i"),
            MARGIN,
            Dropout(DROPOUT, seed),
        ).epoch

    def snapshot(self, smallest_weight: float = SMALLEST_WEIGHT) -> Arrays:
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
    arrays: Arrays,
    cells: Integers,
) -> Integers:
    """Each tenth of the corpus knows only the other tenths' words. Otherwise no word would be
    new in training, and the model would never learn what to do with one."""
    features = build_cutter(arrays).features
    units = np.asarray(arrays["units"])
    ungraded = units[cells] & ~(255 << GRADE_SHIFT)
    text = of_words(positions.codes.tobytes().decode("utf-32-le", "surrogatepass"))
    rows = np.empty(len(positions.codes) * FEATURES, np.int32)
    for first, last in pairwise(np.linspace(0, len(starts) - 1, FOLDS + 1).astype(int)):
        inside = data.ids[data.starts[first] : data.starts[last]]
        grades = _grades(listed, data.frequency - np.bincount(inside, minlength=len(cells)))
        units[cells] = (ungraded | grades << GRADE_SHIFT) * (cells != 0)
        extract_rows(features, text, int(starts[first]), int(starts[last]), flat(rows, "i"))
    return rows
