"""Baum-Welch's E step: the counts that a model expects in raw text, and the text's likelihood."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count

import numpy as np

from segmenter.estimation.counts import START_TAG, CorpusCounts
from segmenter.estimation.steps import StepCounts
from segmenter.estimation.tag_hmm import estimate_tag_hmm
from segmenter.hmm.lattice import Lattice
from segmenter.model.model import Model
from segmenter.native.arrays import Floats, Integers, codes_of
from segmenter.pipeline.segmenter import Segmenter, engine_of
from segmenter.text.alphabet import alphabet_of
from segmenter.text.labels import MOVE_FROM, MOVE_TO, MOVES
from segmenter.training.counted.unseen_words import UnseenWords
from segmenter.words.layout import EDGE

NEGLIGIBLE = 0.01  # an expected count that is not worth keeping


class WordExpectation:
    """Forward and backward over labels, within the cuts that the rules force."""

    def __init__(self, model: Model) -> None:
        self.engine = engine_of(Segmenter(model))
        self.alphabet = alphabet_of(model.about.folding)

    def log_likelihood(self, text: str) -> float:
        return self._posteriors(text)[1]

    def counts(self, text: str) -> tuple[CorpusCounts, float]:
        chances, log_likelihood = self._posteriors(text)
        characters = codes_of(self.alphabet.fold(text + chr(EDGE)))
        chances[characters == EDGE] = 0
        here, move = np.nonzero(chances > NEGLIGIBLE)
        steps = StepCounts.of(
            previous_character=characters[here - 1],
            character=characters[here],
            previous_label=np.take(MOVE_FROM, move),
            label=np.take(MOVE_TO, move),
            times=chances[here, move],
        )
        return CorpusCounts(self.alphabet.folding, steps), log_likelihood

    def _posteriors(self, text: str) -> tuple[Floats, float]:
        """ξ[position, move], and the log-likelihood."""
        posteriors, workspace = self.engine.posteriors(text)
        workspace.release()
        return np.asarray(posteriors.moves).reshape(-1, MOVES), posteriors.log_likelihood


class TagExpectation:
    """Forward and backward over tags, on the words that the model cuts."""

    def __init__(self, model: Model, counts: CorpusCounts) -> None:
        self.cut = Segmenter(model).cut
        self.alphabet = alphabet_of(model.about.folding)
        self.hmm = estimate_tag_hmm(counts)
        self.unseen = UnseenWords(self.hmm)
        self.by_word = np.ascontiguousarray(self.hmm.emission.T)
        self.log_characters = np.log(len(model.parts["dictionary"]["characters"]))

    def log_likelihood(self, text: str) -> float:
        return self._expect(text)[-1]

    def counts(self, text: str) -> tuple[CorpusCounts, float]:
        words, moved, emitted, log_likelihood = self._expect(text)
        counts, tags = CorpusCounts(self.alphabet.folding), self.hmm.tags
        counts.tag_pairs.update(_entries(moved, [START_TAG, *tags], tags))
        counts.tagged_words.update(_entries(emitted, words, tags))
        return counts, log_likelihood

    def _expect(self, text: str) -> tuple[list[str], Floats, Floats, float]:
        """The different words; counts of [START_TAG or tag, tag] and of [word, tag]; and the
        log-likelihood."""
        sentences = [self.cut(line) for line in text.split("\n")]
        spellings, spelling_of_step = _numbered(chain.from_iterable(sentences))
        words, row_of_spelling = _numbered(self.alphabet.fold_words(spellings))
        rows, lengths = row_of_spelling[spelling_of_step], np.array(list(map(len, sentences)))

        symbols = np.array([self.hmm.symbol_of.get(word, -1) for word in words], np.intp)
        table, unseen_rows = self.by_word[symbols], np.flatnonzero(symbols < 0)
        unseen = [words[row] for row in unseen_rows.tolist()]
        table[unseen_rows] = self.unseen.emission(unseen)
        lattice = Lattice(self.hmm.start, self.hmm.transition, table, rows, lengths)
        counts, log_likelihood = lattice.sparse_expected_counts()

        # An unseen word is spelt out, from the model's characters with equal chances.
        spelt = np.bincount(rows)[unseen_rows] @ np.array(list(map(len, unseen)))
        log_likelihood -= float(spelt * self.log_characters)
        moved = np.vstack([counts.start, counts.transition])
        return words, moved, counts.emission.T, log_likelihood


def _numbered(words: Iterable[str]) -> tuple[list[str], Integers]:
    """The different words, and each word's place among them."""
    number_of: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(number_of.__getitem__, words), np.intp)
    return list(number_of), numbers


def _entries(
    table: Floats, row_names: list[str], column_names: list[str]
) -> dict[tuple[str, str], float]:
    rows, columns = np.nonzero(table > NEGLIGIBLE)
    names = np.array(row_names, object)[rows], np.array(column_names, object)[columns]
    return dict(zip(zip(*names, strict=True), table[rows, columns].tolist(), strict=True))
