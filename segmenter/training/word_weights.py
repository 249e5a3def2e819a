"""A word model in a form that trainers can edit, and its packing for the kernels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from segmenter.kernels.layout import CHARACTERS, LONGEST_WORD
from segmenter.kernels.passage import of_words
from segmenter.kernels.trie import Trie
from segmenter.labels import MOVES
from segmenter.model.file import Arrays
from segmenter.text.characters import CODE_POINTS
from segmenter.training.arrays import Floats, Integers, as_part, flat, folded_codes

CODE_BITS = 0x1FFFFF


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

    def extend(self, characters: Integers, pairs: Integers) -> None:
        """Give rows to those that have none. A new character starts as an unseen one."""
        characters = characters[~np.isin(characters, self.characters)]
        pairs = pairs[~np.isin(pairs, self.pairs)]
        unseen = np.repeat(self.character_rows[:1], len(characters), axis=0)
        self.characters = np.concatenate([self.characters, characters])
        self.character_rows = np.concatenate([self.character_rows, unseen])
        self.pairs = np.concatenate([self.pairs, pairs])
        self.pair_rows = np.concatenate([self.pair_rows, np.zeros((len(pairs), MOVES))])

    def rows(self) -> Floats:
        """All the rows, in the kernel's order. Pair rows are numbered as their nodes are."""
        unused = np.zeros((1 + len(self.characters), MOVES))
        by_character = self.character_rows.reshape(-1, MOVES)
        return np.concatenate([self.shared_rows, by_character, unused, self.pair_rows])

    def set_rows(self, rows: Floats) -> None:
        end = CHARACTERS + 4 * len(self.character_rows)
        self.shared_rows = rows[:CHARACTERS]
        self.character_rows = rows[CHARACTERS:end].reshape(-1, 4, MOVES)
        self.pair_rows = rows[end + len(self.character_rows) :]

    def pack(self) -> Arrays:
        words = [word for word in self.grades if len(word) <= LONGEST_WORD]
        # Every walk through the trie starts at a character's node.
        firsts = folded_codes("".join([word[0] for word in words]))
        self.extend(np.unique(np.concatenate([firsts, self.pairs >> 21])), self.pairs[:0])
        node_of = np.zeros(CODE_POINTS, np.int64)
        node_of[self.characters] = np.arange(1, len(self.characters) + 1)
        pair_keys = node_of[self.pairs >> 21] << 21 | self.pairs & CODE_BITS
        trie = Trie(flat(np.concatenate([self.characters, pair_keys]), "q"))
        sizes = [len(self.characters), trie.table.size]
        nodes = np.asarray(trie.insert_words(of_words(" ".join(words))))
        grades = np.zeros(trie.table.size, np.uint8)
        grades[nodes] = [self.grades[word] for word in words]
        keys = np.asarray(trie.table.keys)[1 : trie.table.size]
        return as_part("words", sizes=sizes, keys=keys, grades=grades, weights=self.rows())

    @staticmethod
    def unpack(arrays: Arrays) -> "WordWeights":
        characters, weighted = arrays["sizes"]
        keys = np.asarray(arrays["keys"])
        pair_keys = keys[characters : weighted - 1]
        pairs = keys[(pair_keys >> 21) - 1] << 21 | pair_keys & CODE_BITS
        spelled = [""]
        for key in arrays["keys"]:
            spelled.append(spelled[key >> 21] + chr(key & CODE_BITS))
        weights = WordWeights.zeros(keys[:characters], pairs)
        weights.grades = {word: g for word, g in zip(spelled, arrays["grades"], strict=True) if g}
        weights.set_rows(np.asarray(arrays["weights"], float).reshape(-1, MOVES))
        return weights
