"""A whole corpus in memory, compactly, for the perceptron's many passes."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

import numpy as np

from segmenter.files.corpus_formats import Sentence
from segmenter.model.about import CorpusSize
from segmenter.native.arrays import Integers
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import Folding
from segmenter.text.passage import UNTAGGED
from segmenter.training.tag_choices import check_tags

LONGEST = 200  # words; weights change once a sentence, so a much longer one is taken in pieces


class Dataset:
    """Token `k` is the folded word `words[ids[k]]`, with tag `names[tags[k]]` or UNTAGGED.
    Sentence `s` is the tokens from `starts[s]` up to `starts[s + 1]`."""

    def __init__(
        self, sentences: Iterable[Sentence], folding: Folding, keep_tags: bool = True
    ) -> None:
        self.alphabet = alphabet_of(folding)
        word_ids: dict[str, int] = defaultdict(count().__next__)
        tag_ids: dict[str, int] = defaultdict(count().__next__)
        ids, tags, starts = array("i"), array("i"), array("i", [0])
        self.lines = checked = 0
        for words, gold, _ in sentences:
            ids.extend(map(word_ids.__getitem__, words))
            if gold and keep_tags:
                tags.extend(map(tag_ids.__getitem__, gold))
                if len(tag_ids) > checked:
                    check_tags(tag_ids)
                    checked = len(tag_ids)
            else:
                tags.extend([UNTAGGED] * len(words))
            starts.extend(
                [*range(starts[-1] + LONGEST, len(ids) - LONGEST // 2, LONGEST), len(ids)]
            )
            self.lines += 1

        folded_ids: dict[str, int] = defaultdict(count().__next__)
        refolded = np.array(
            [folded_ids[word] for word in self.alphabet.fold_words(word_ids)], np.int32
        )
        self.words = list(folded_ids)
        self.ids: Integers = refolded[np.asarray(ids)]
        self.names = sorted(tag_ids)
        renumbered = np.array([*map(self.names.index, tag_ids), UNTAGGED], np.int16)
        self.tags: Integers = renumbered[np.asarray(tags)]
        self.starts: Integers = np.asarray(starts)
        self.frequency: Integers = np.bincount(self.ids, minlength=len(self.words))

    def sentences(self) -> Iterator[list[str]]:
        tokens = np.array(self.words, object)[self.ids]
        return (tokens[start:end].tolist() for start, end in pairwise(self.starts.tolist()))

    def summary(self) -> CorpusSize:
        characters = int(self.frequency @ np.array([len(word) for word in self.words], np.int64))
        return CorpusSize(self.lines, len(self.ids), characters)
