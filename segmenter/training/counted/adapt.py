"""Baum-Welch on raw text: add the counts that a model expects to the counts it was trained on."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count

import numpy as np

from segmenter.analysis.evaluation import tag_accuracy, with_scores, word_f1
from segmenter.errors import InputError
from segmenter.files.corpus import Corpus
from segmenter.files.reading import FilePath, list_files, read_blocks
from segmenter.hmm.lattice import Chain
from segmenter.model.about import About
from segmenter.model.model import Model, as_model
from segmenter.native.arrays import codes_of, sum_by_key
from segmenter.pipeline.segmenter import Segmenter, engine_of
from segmenter.pipeline.workers import Threads, ordered_map
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import standard_folding
from segmenter.text.kinds import SPACE
from segmenter.text.labels import MOVES
from segmenter.training.counted.counts import START, Counts
from segmenter.training.counted.scores import LOG_SCALE
from segmenter.training.counted.tag_hmm import TagEstimates
from segmenter.training.counted.trainer import estimate
from segmenter.training.positions import pair_keys
from segmenter.training.progress import Progress
from segmenter.training.train import read_dev
from segmenter.training.word_weights import weightless_model

ITERATIONS = 5
NEGLIGIBLE = 0.01  # an expected count that is not worth keeping
_BLOCK_BYTES = 1 << 17

# An E step for one block of text: its expected counts, and its log-likelihood.
Expect = Callable[[str], tuple[Counts, float]]


def adapt(
    raw: FilePath | Iterable[FilePath],
    model: Model | FilePath | None = None,
    *,
    dev: Corpus | None = None,
    iterations: int = ITERATIONS,
    encoding: str = "utf-8",
    progress: Progress | None = None,
) -> Model:
    """Adapt a counted model's words, then its tagger, to the files or folders in `raw`.

    With no model, learn B/E labels from the text alone. With `dev`, keep the best step.
    """
    paths = [raw] if isinstance(raw, (str, os.PathLike)) else raw
    files = [file for path in paths for file in list_files(path)]
    for file in files:
        if file == "-" or (os.path.exists(file) and not os.path.isfile(file)):
            raise InputError(f"{file}: the text is read once for each step, so it must be a file")
    held_out, report = read_dev(dev, encoding), progress or Progress()
    start = None if model is None else as_model(model)
    prior = Counts.unpack(start, "adapting") if start else Counts()
    settings = (start.about.labels, start.about.context) if start else ("be", 0)

    def texts() -> Iterator[str]:
        return (b.text for file in files for b in read_blocks(file, encoding, _BLOCK_BYTES))

    def climb(
        what: str,
        prior: Counts,
        counts: Counts,
        expectation: Callable[[Model, Counts], Expect],
        score: Callable[[Model], float] | None,
    ) -> Counts:
        best, best_score = counts, -1.0
        for step in range(iterations + 1):
            current = estimate(counts, *settings)
            expected, log_likelihood = _add_up(expectation(current, counts), texts())
            result = score(current) if score else None
            report.step(what, step, log_likelihood, result)
            if result is None or result > best_score:
                best, best_score = counts, result or 0
            counts = expected.add(prior)
        return best

    if not any(text.strip() for text in texts()):
        raise InputError("the raw text is empty")
    first = prior if start else _add_up(_word_expectation(_indifferent_model(), prior), texts())[0]
    counts = climb(
        "words", prior, first, _word_expectation, (lambda m: word_f1(m, held_out)) if dev else None
    )
    # A dev file without tags could not catch a tagger that got worse.
    if counts.tagged and (not dev or any(sentence.tags for sentence in held_out)):
        score = (lambda m: tag_accuracy(m, held_out)) if dev else None
        counts = climb("tags", counts, counts, _tag_expectation, score)
    return with_scores(estimate(counts, *settings), held_out)


def _add_up(expect: Expect, texts: Iterator[str]) -> tuple[Counts, float]:
    total, log_likelihood = Counts(), 0.0
    for counts, part in ordered_map(expect, texts, Threads()):
        total.add(counts)
        log_likelihood += part
    return total, log_likelihood


def _indifferent_model() -> Model:
    """It scores all cuts alike. Punctuation and line ends alone then tell B from E."""
    return weightless_model(About("perceptron", LOG_SCALE, standard_folding(), "be"))


def _word_expectation(model: Model, _: Counts) -> Expect:
    segmenter = Segmenter(model)

    def expect(text: str) -> tuple[Counts, float]:
        posteriors, space = engine_of(segmenter).posteriors(text)
        is_space = np.asarray(space.text.kinds[: len(text) + 1]) == SPACE
        space.release()
        codes = codes_of(alphabet_of(model.about.folding).fold(text + " "))
        moves = np.asarray(posteriors.moves).reshape(-1, MOVES)
        keys = pair_keys(codes)[:, None] << 3 | np.arange(MOVES)
        kept = (moves > NEGLIGIBLE) & ~is_space[:, None]
        return Counts(*sum_by_key(keys[kept], moves[kept])), posteriors.log_likelihood

    return expect


def _tag_expectation(model: Model, current: Counts) -> Expect:
    segmenter, estimates = Segmenter(model), TagEstimates(current)
    names, transition = estimates.names, estimates.transition
    alphabet = len(model.parts["dictionary"]["characters"])

    def expect(text: str) -> tuple[Counts, float]:
        sentences = [segmenter.cut(line) for line in text.split("\n")]
        numbers: dict[str, int] = defaultdict(count().__next__)
        rows = [
            numbers[w]
            for w in alphabet_of(model.about.folding).fold_words(
                word for words in sentences for word in words
            )
        ]
        words, lengths = list(numbers), np.array([len(words) for words in sentences])
        table = estimates.emission(words)
        chain = Chain(transition[-1], transition[:-1], table, np.array(rows), lengths)
        posteriors, pairs, emitted = chain.expect()
        pairs = np.vstack([pairs, posteriors[chain.starts[:-1]].sum(axis=0)])
        counts, before = Counts(), [*names, START]
        for row, tag in np.argwhere(emitted > NEGLIGIBLE).tolist():
            counts.tagged[words[row], names[tag]] += emitted[row, tag].item()
        for row, tag in np.argwhere(pairs > NEGLIGIBLE).tolist():
            counts.transitions[before[row], names[tag]] += pairs[row, tag].item()
        # Spelling out an unseen word costs every tag alike, so the table leaves it out.
        spelled = np.array([len(word) * (word not in estimates.row_of) for word in words])
        return counts, float(chain.log_likelihoods.sum() - spelled[rows].sum() * np.log(alphabet))

    return expect
