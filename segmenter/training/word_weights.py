"""A word model in a form that trainers can edit, and its packing for the kernels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from segmenter.model.about import About
from segmenter.model.blocks import Arrays, Parts
from segmenter.model.model import Model
from segmenter.model.predictors import TYPES, joined_weights
from segmenter.native.arrays import Floats, Integers, codes_of, flat
from segmenter.native.keys import pair_key, split_key
from segmenter.text.labels import MOVES
from segmenter.training.dictionary_packing import pack_dictionary, unpack_dictionary
from segmenter.words.layout import CHARACTER_ROWS, LONGEST_WORD, PLACES, template_rows


def as_part(kind: str, **arrays: ArrayLike) -> dict[str, memoryview]:
    return {name: flat(values, TYPES[kind][name]) for name, values in arrays.items()}


def weightless_model(about: About, **parts: Arrays) -> Model:
    """It scores all cuts alike, so only the rules and any tagger among `parts` have a say."""
    return Model(about, {**WordWeights.zeros().pack(), **parts})


def corpus_grade(counts: Integers) -> Integers:
    """The low two bits of a word's grade: unseen, seen once, a few times, or often."""
    return np.digitize(counts, [1, 2, 8])


@dataclass
class WordWeights:
    """Characters, pairs and words are listed most frequent first, which suits the cache."""

    shared_rows: Floats  # (CHARACTER_ROWS, MOVES)
    characters: Integers
    character_rows: Floats  # (1 + characters, PLACES, MOVES); the first is for unseen characters
    pairs: Integers  # pair_key(previous character, this one)
    pair_rows: Floats  # (pairs, MOVES)
    grades: dict[str, int]  # by folded word

    @staticmethod
    def zeros(characters: ArrayLike = (), pairs: ArrayLike = ()) -> "WordWeights":
        characters, pairs = np.asarray(characters, np.int64), np.asarray(pairs, np.int64)
        return WordWeights(
            np.zeros((CHARACTER_ROWS, MOVES)),
            characters,
            np.zeros((1 + len(characters), PLACES, MOVES)),
            pairs,
            np.zeros((len(pairs), MOVES)),
            {},
        )

    def extend(self, characters: Integers, pairs: Integers | None = None) -> None:
        """Give rows to those that have none. A new character starts as an unseen one."""
        characters = characters[~np.isin(characters, self.characters)]
        unseen = np.repeat(self.character_rows[:1], len(characters), axis=0)
        self.characters = np.concatenate([self.characters, characters])
        self.character_rows = np.concatenate([self.character_rows, unseen])
        if pairs is not None:
            pairs = pairs[~np.isin(pairs, self.pairs, assume_unique=True)]
            self.pairs = np.concatenate([self.pairs, pairs])
            self.pair_rows = np.pad(self.pair_rows, [(0, len(pairs)), (0, 0)])

    def rows(self) -> Floats:
        """All the rows, in the decoder's order."""
        by_character = self.character_rows.reshape(-1, MOVES)
        return np.concatenate([self.shared_rows, by_character, self.pair_rows], dtype=np.float32)

    def set_rows(self, rows: Floats) -> None:
        end = CHARACTER_ROWS + PLACES * len(self.character_rows)
        self.shared_rows = rows[:CHARACTER_ROWS]
        self.character_rows = rows[CHARACTER_ROWS:end].reshape(-1, PLACES, MOVES)
        self.pair_rows = rows[end:]

    def pack(self) -> dict[str, Arrays]:
        """The parts `dictionary` and `weights`."""
        return self.pack_with_cells()[0]

    def pack_with_cells(self) -> tuple[dict[str, Arrays], Integers]:
        """Also where in the dictionary's units each word of `grades` is; 0 if it is too long."""
        words = [word for word in self.grades if len(word) <= LONGEST_WORD]
        codes = np.concatenate([codes_of("".join(words)), *split_key(self.pairs)])
        self.extend(np.flatnonzero(np.bincount(codes)))
        grades = [self.grades[word] for word in words]
        dictionary, cells = pack_dictionary(self.characters, self.pairs, words, grades)
        rows, places = self.rows(), template_rows(len(self.characters), len(self.pairs))
        blocks = {name: rows[at.start : at.stop] for name, at in places.items()}
        used = {name: block for name, block in blocks.items() if block.any() or name == "pairs"}
        all_cells = np.zeros(len(self.grades), np.int64)
        all_cells[[len(word) <= LONGEST_WORD for word in self.grades]] = cells
        return {
            "dictionary": as_part("dictionary", **dictionary),
            "weights": as_part("weights", **used),
        }, all_cells

    @staticmethod
    def unpack(parts: Parts) -> "WordWeights":
        dictionary = dict(parts["dictionary"])
        characters = np.asarray(dictionary["characters"])
        joined = joined_weights(parts.get("weights", {}), len(characters))
        rows = np.asarray(joined, float).reshape(-1, MOVES)
        count = len(rows) - template_rows(len(characters), 0)["pairs"].start
        spelled, grades = unpack_dictionary(dictionary)
        pairs = spelled[len(characters) + 1 :][:count]
        weights = WordWeights.zeros(characters, [pair_key(ord(p[0]), ord(p[-1])) for p in pairs])
        weights.grades = grades
        weights.set_rows(rows)
        return weights
