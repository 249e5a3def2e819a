"""The listed words in a text, as features for the teacher."""

import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import gold
import lexicons
import sources

LONGEST = 6
BUCKETS = 2048
PLACES = 9  # the start, middle and end of a word of 2, 3 or more characters; 1 is a word of one
FEATURES = PLACES * BUCKETS


class Evidence:
    def __init__(self, root: Path) -> None:
        def sizes(name: str) -> dict[str, str]:
            return {w: str(n.bit_length() // 2) for w, n in lexicons.counts(root, name).items()}

        alone = lexicons.cut_alone(root)
        facts = [
            lexicons.jieba_tags(root),
            sizes("jieba-dict.txt"),
            sizes("android-counts.tsv"),
            lexicons.cedict_kinds(root),
            {word: s.tags[0] if len(s.words) == 1 else "phrase" for word, s in alone.items()},
            lexicons.special_lists(root),
            {word: " ".join(tags[:2]) for word, tags in gold.entries(root).items()},
        ]
        words = [w for w in dict.fromkeys(w for f in facts for w in f) if len(w) <= LONGEST]
        self.numbers = {word[:end]: -1 for word in words for end in range(1, len(word))}
        self.numbers |= {word: number for number, word in enumerate(words)}
        self.facts = np.array(
            [
                [zlib.crc32(f"{k}{fact.get(word)}".encode()) % BUCKETS for word in words]
                for k, fact in enumerate(facts)
            ]
        ).T

    def __call__(self, texts: list[str], width: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each listed word's features at each of its characters, and where those stand in
        the texts when each is padded to `width`."""
        matches = []
        for row, text in enumerate(map(sources.simplified, texts)):
            for start in range(len(text)):
                for end in range(start + 1, len(text) + 1):
                    if (number := self.numbers.get(text[start:end])) is None:
                        break
                    if number >= 0:
                        matches.append((row * width + start, end - start, number))
        starts, sizes, numbers = np.array(matches, np.int64).reshape(-1, 3).T
        match = np.repeat(np.arange(len(sizes)), sizes)
        inside, size = np.arange(len(match)) - (np.cumsum(sizes) - sizes)[match], sizes[match]
        places = np.where(
            size == 1, 1, 3 * (size.clip(max=4) - 2) + (inside > 0) + (inside == size - 1)
        )
        return self.facts[numbers[match]] + BUCKETS * places[:, None], starts[match] + inside
