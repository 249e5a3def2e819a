"""Copies of sentences in which two neighbours happen to spell a third word: 和 尚未, 水果 然后."""

import random
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate
from pathlib import Path

import lexicons
import sources
import standard
from labels import Labelled

TAGS = {"n", "v", "a", "d", "vn", "t", "ns", "cd"}
RATE = 0.12  # of the words with those tags
SEEN, LISTED = 3, 100  # a word is in use if the text, or jieba's corpus, has it this often


class Traps:
    def __init__(self, root: Path, whole: set[str], sentences: list[Labelled]) -> None:
        self.random = random.Random(0)
        self.counts = Counter(word for sentence in sentences for word in sentence.words)
        listed, usual = lexicons.counts(root, "jieba-dict.txt"), standard.usual_tags(sentences)
        tags, is_known = lexicons.best_tags(root), lexicons.cedict_kinds(root)
        # By an end of a word, 0 or -1, and the character there.
        self.pairs: dict[tuple[int, str], list[str]] = defaultdict(list)
        self.words: dict[tuple[int, str, str | None], list[str]] = defaultdict(list)
        for word in sorted(whole):
            is_seen = self.counts[word] >= SEEN and word in usual
            for end in (0, -1) if len(word) > 1 and sources.HAN.fullmatch(word) else ():
                if len(word) == 2 and (is_seen or listed.get(word, 0) > LISTED):
                    self.pairs[end, word[end]].append(word)
                if is_seen or word in is_known:
                    self.words[end, word[end], (usual if is_seen else tags).get(word)].append(word)
        self.choices = cache(self._choices)

    def _choices(self, end: int, neighbour: str, tag: str) -> tuple[list[str], list[float]]:
        """The words whose `end` makes a pair with the neighbouring character, and their odds."""
        pairs = self.pairs[end, neighbour]
        words = [word for pair in pairs for word in self.words[end, pair[-1 - end], tag]]
        return words, list(accumulate((self.counts[word] + 1) ** 0.7 for word in words))

    def copy(self, sentence: Labelled) -> Labelled | None:
        """Its tags are left out: the words fit, but the sentence no longer makes sense."""
        words = list(sentence.words)
        for k, tag in enumerate((sentence.tags or [])[1:-1], 1):
            if tag in TAGS and len(words[k]) > 1 and self.random.random() < RATE:
                end, neighbour = self.random.choice([(0, words[k - 1][-1]), (-1, words[k + 1][0])])
                choices, odds = self.choices(end, neighbour, tag)
                if choices and words[k - 1] == sentence.words[k - 1]:
                    words[k] = self.random.choices(choices, cum_weights=odds)[0]
        return Labelled(words) if words != sentence.words else None
