"""What the counting trainer keeps of a corpus. Counts add up, so shards can be counted apart."""

import json
from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np

from segmenter.errors import damaged
from segmenter.files.corpus import Shard
from segmenter.files.corpus_formats import Sentence
from segmenter.model.blocks import Arrays
from segmenter.model.model import Model, require_counts
from segmenter.model.predictors import checked
from segmenter.native.arrays import Floats, Integers, sum_by_key
from segmenter.native.keys import CODE_MASK
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import CODE_POINTS, standard_folding
from segmenter.training.positions import Positions, pair_keys
from segmenter.training.tag_choices import check_tags
from segmenter.training.word_weights import as_part
from segmenter.words.layout import EDGE

START = ""  # the tag before a sentence
_MOST = 1e15


@dataclass
class Counts:
    """Baum-Welch adds fractions, so counts are floats."""

    # `previous character << 24 | character << 3 | move`, sorted, and how often each occurred
    keys: Integers = field(default_factory=lambda: np.zeros(0, np.int64))
    values: Floats = field(default_factory=lambda: np.zeros(0))
    words: Counter[str] = field(default_factory=Counter)
    tagged: Counter[tuple[str, str]] = field(default_factory=Counter)  # (word, tag)
    transitions: Counter[tuple[str, str]] = field(default_factory=Counter)  # (tag, next tag)
    corpus: Counter[str] = field(default_factory=Counter)  # sentences, words and characters

    @staticmethod
    def of(sentences: list[Sentence], tags: bool) -> "Counts":
        alphabet = alphabet_of(standard_folding())
        positions = Positions.of((sentence.words for sentence in sentences), alphabet)
        keys = (pair_keys(positions.codes) << 3 | positions.moves())[positions.codes != EDGE]
        distinct, values = np.unique(keys, return_counts=True)
        counts = Counts(distinct, values.astype(float))
        words = Counter(chain.from_iterable(sentence.words for sentence in sentences))
        for word, count in zip(alphabet.fold_words(words), words.values(), strict=True):
            counts.words[word] += count
        counts.corpus.update(sentences=len(sentences), words=words.total(), characters=len(keys))
        tagged: Counter[tuple[str, str]] = Counter()
        for sentence in sentences:
            if tags and sentence.tags:
                tagged.update(zip(sentence.words, sentence.tags, strict=True))
                counts.transitions.update(pairwise([START, *sentence.tags]))
        folded = alphabet.fold_words(word for word, _ in tagged)
        for word, ((_, tag), count) in zip(folded, tagged.items(), strict=True):
            counts.tagged[word, tag] += count
        return counts

    def add(self, other: "Counts") -> "Counts":
        self.add_moves(other.keys, other.values)
        self.words.update(other.words)
        self.tagged.update(other.tagged)
        self.transitions.update(other.transitions)
        self.corpus.update(other.corpus)
        check_tags(self.tags())
        return self

    def add_moves(self, keys: Integers, values: Floats) -> None:
        keys, values = sum_by_key(keys, values)
        at = np.searchsorted(self.keys, keys)
        known = np.append(self.keys, -1)[at] == keys
        self.values[at[known]] += values[known]
        self.keys = np.insert(self.keys, at[~known], keys[~known])
        self.values = np.insert(self.values, at[~known], values[~known])

    def tags(self) -> list[str]:
        return sorted({tag for _, tag in self.transitions})

    def pack(self) -> Arrays:
        tables = [
            sorted(self.words.items()),
            sorted((*key, count) for key, count in self.tagged.items()),
            sorted((*key, count) for key, count in self.transitions.items()),
        ]
        text = json.dumps(tables, ensure_ascii=False, separators=(",", ":"))
        words = np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8)
        return as_part("counts", keys=self.keys, values=self.values, words=words)

    @staticmethod
    def unpack(model: Model, purpose: str) -> "Counts":
        require_counts(model, purpose)
        arrays = checked("counts", model.parts["counts"])
        try:
            words, tagged, transitions = json.loads(bytes(arrays["words"]))
            counts = Counts(
                np.array(arrays["keys"], np.int64),
                np.array(arrays["values"]),
                Counter(dict(words)),
                Counter({(word, tag): count for word, tag, count in tagged}),
                Counter({(tag, following): count for tag, following, count in transitions}),
                Counter(model.about.corpus._asdict() if model.about.corpus else {}),
            )
            if counts._is_sound(model.tags):
                return counts
        except (ValueError, TypeError, AttributeError, RecursionError):
            pass
        raise damaged("wrong counts")

    def _is_sound(self, tags: list[str]) -> bool:
        numbers = np.array(
            [*self.words.values(), *self.tagged.values(), *self.transitions.values()]
        )
        numbers = np.concatenate([self.values, numbers])
        characters = np.concatenate([self.keys >> 24, self.keys >> 3 & CODE_MASK])
        words = chain(self.words, (word for word, _ in self.tagged))
        return bool(
            len(self.keys) == len(self.values) > 0
            and np.all(np.diff(self.keys) > 0)
            and np.all((characters >= 0) & (characters < CODE_POINTS))
            and np.all((numbers > 0) & (numbers < _MOST))
            and all(word.split() == [word] for word in words)
            and self.tags() == tags == sorted({tag for _, tag in self.tagged})
            and {tag for tag, _ in self.transitions} <= {START, *tags}
        )


def count_shard(shard: Shard, tags: bool) -> tuple[Counts, int]:
    """The shard's counts, and its size in bytes."""
    return Counts.of(shard.sentences(), tags), shard.block.size
