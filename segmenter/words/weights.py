"""A word model in a form that trainers can edit, and its packing for the kernels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from segmenter.model.file import Arrays
from segmenter.native.arrays import CODE_BITS, Floats, Integers, as_part, folded_codes
from segmenter.text.labels import MOVES
from segmenter.words.dictionary_packing import pack_dictionary, unpack_dictionary
from segmenter.words.layout import CHARACTERS, LONGEST_WORD


def corpus_grade(counts: Integers) -> Integers:
    """The low two bits of a word's grade: unseen, seen once, a few times, or often."""
    return np.digitize(counts, [1, 2, 8])


@dataclass
class WordWeights:
    """Characters, pairs and words are listed most frequent first, which suits the cache."""

    shared_rows: Floats  # (CHARACTERS, MOVES)
    characters: Integers
    character_rows: Floats  # (1 + characters, 4, MOVES); the first is for unseen characters
    pairs: Integers  # previous character << 21 | this one
    pair_rows: Floats  # (pairs, MOVES)
    grades: dict[str, int]  # by folded word

    @staticmethod
    def zeros(characters: ArrayLike = (), pairs: ArrayLike = ()) -> "WordWeights":
        characters, pairs = np.asarray(characters, np.int64), np.asarray(pairs, np.int64)
        return WordWeights(
            np.zeros((CHARACTERS, MOVES)),
            characters,
            np.zeros((1 + len(characters), 4, MOVES)),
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
        """All the rows, in the kernel's order. Pair rows are numbered as their nodes are."""
        unused = np.zeros((1 + len(self.characters), MOVES))
        by_character = self.character_rows.reshape(-1, MOVES)
        parts = [self.shared_rows, by_character, unused, self.pair_rows]
        return np.concatenate(parts, dtype=np.float32)

    def set_rows(self, rows: Floats) -> None:
        end = CHARACTERS + 4 * len(self.character_rows)
        self.shared_rows = rows[:CHARACTERS]
        self.character_rows = rows[CHARACTERS:end].reshape(-1, 4, MOVES)
        self.pair_rows = rows[end + len(self.character_rows) :]

    def pack(self) -> Arrays:
        return self.pack_with_cells()[0]

    def pack_with_cells(self) -> tuple[Arrays, Integers]:
        """Also where in the dictionary's units each word of `grades` is; 0 if it is too long."""
        words = [word for word in self.grades if len(word) <= LONGEST_WORD]
        codes = np.concatenate(
            [folded_codes("".join(words)), self.pairs >> 21, self.pairs & CODE_BITS]
        )
        self.extend(np.flatnonzero(np.bincount(codes)))
        grades = [self.grades[word] for word in words]
        dictionary, cells = pack_dictionary(self.characters, self.pairs, words, grades)
        arrays = as_part("words", **dictionary, weights=self.rows())
        all_cells = np.zeros(len(self.grades), np.int64)
        all_cells[[len(word) <= LONGEST_WORD for word in self.grades]] = cells
        return arrays, all_cells

    @staticmethod
    def unpack(arrays: Arrays) -> "WordWeights":
        rows = np.asarray(arrays["weights"], float).reshape(-1, MOVES)
        characters = np.asarray(arrays["characters"])
        spelled, grades = unpack_dictionary(arrays)
        pairs = spelled[len(characters) + 1 : len(rows) - CHARACTERS - 4 * (len(characters) + 1)]
        weights = WordWeights.zeros(
            characters, [ord(pair[0]) << 21 | ord(pair[-1]) for pair in pairs]
        )
        weights.grades = grades
        weights.set_rows(rows)
        return weights
