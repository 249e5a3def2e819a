"""What counting keeps of a corpus. Counts add up, so shards can be counted apart."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np

from segmenter.estimation.labelling import label_sentences
from segmenter.estimation.steps import StepCounts
from segmenter.files.corpus_formats import Sentence
from segmenter.text.alphabet import Alphabet, alphabet_of
from segmenter.text.characters import Folding
from segmenter.words.layout import EDGE

START_TAG = ""  # the tag before a sentence


@dataclass
class CorpusCounts:
    """Characters and words are folded. Baum-Welch adds fractions, so counts may be floats."""

    folding: Folding
    steps: StepCounts = field(default_factory=StepCounts)  # from character to character
    words: Counter[str] = field(default_factory=Counter)
    tagged_words: Counter[tuple[str, str]] = field(default_factory=Counter)  # (word, tag)
    tag_pairs: Counter[tuple[str, str]] = field(default_factory=Counter)  # (tag, next tag)
    size: Counter[str] = field(default_factory=Counter)  # of sentences, words and characters

    def add(self, other: CorpusCounts) -> None:
        self.steps.add(other.steps)
        self.words.update(other.words)
        self.tagged_words.update(other.tagged_words)
        self.tag_pairs.update(other.tag_pairs)
        self.size.update(other.size)

    def tags(self) -> list[str]:
        return sorted({tag for _, tag in self.tag_pairs})


def count_sentences(sentences: list[Sentence], folding: Folding, tags: bool) -> CorpusCounts:
    counts, alphabet = CorpusCounts(folding), alphabet_of(folding)

    characters, labels = label_sentences((sentence.words for sentence in sentences), alphabet)
    here = np.flatnonzero(characters != EDGE)
    before = here - 1  # for the very first character that is -1, the last sentence's EDGE
    counts.steps = StepCounts.of(characters[before], characters[here], labels[before], labels[here])

    words = Counter(chain.from_iterable(sentence.words for sentence in sentences))
    for word, times in zip(alphabet.fold_words(words), words.values(), strict=True):
        counts.words[word] += times
    counts.size.update(sentences=len(sentences), words=words.total(), characters=len(here))

    if tags:
        _count_tags(sentences, alphabet, counts)
    return counts


def _count_tags(sentences: list[Sentence], alphabet: Alphabet, counts: CorpusCounts) -> None:
    tagged: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        if sentence.tags:
            tagged.update(zip(sentence.words, sentence.tags, strict=True))
            counts.tag_pairs.update(pairwise([START_TAG, *sentence.tags]))
    folded = alphabet.fold_words(word for word, _ in tagged)
    for word, ((_, tag), times) in zip(folded, tagged.items(), strict=True):
        counts.tagged_words[word, tag] += times
