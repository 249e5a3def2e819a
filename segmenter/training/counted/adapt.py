"""Baum-Welch on raw text: add the counts that a model expects to the counts it was trained on."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from segmenter.analysis.evaluation import tag_accuracy, with_scores, word_f1
from segmenter.estimation.counts import CorpusCounts
from segmenter.files.corpus import Corpus
from segmenter.files.corpus_formats import Sentence
from segmenter.files.reading import FilePath
from segmenter.model.about import About
from segmenter.model.blocks import Parts
from segmenter.model.model import Model, as_model, counts_of
from segmenter.model.stored_counts import to_blocks
from segmenter.pipeline.workers import Threads, ordered_map
from segmenter.text.characters import standard_folding
from segmenter.training.counted.expected_counts import TagExpectation, WordExpectation
from segmenter.training.counted.log_scores import LOG_SCALE
from segmenter.training.counted.raw_text import RawText
from segmenter.training.counted.trainer import model_from_counts, tag_parts, word_parts
from segmenter.training.inputs import read_dev
from segmenter.training.progress import Progress
from segmenter.training.word_weights import weightless_model

ITERATIONS = 5

Expectation = WordExpectation | TagExpectation


class Task(NamedTuple):
    """What differs between adapting words and adapting tags."""

    name: str
    expectation: Callable[[Model, CorpusCounts], Expectation]
    estimate: Callable[[CorpusCounts, About], Parts]
    score: Callable[[Model, list[Sentence]], float]


WORDS = Task(
    "words",
    lambda model, _: WordExpectation(model),
    lambda counts, about: word_parts(counts, about.labels, about.context),
    word_f1,
)
TAGS = Task("tags", TagExpectation, lambda counts, _: tag_parts(counts), tag_accuracy)


def adapt(
    raw: FilePath | Iterable[FilePath],
    model: Model | FilePath | None,
    *,
    dev: Corpus | None = None,
    iterations: int = ITERATIONS,
    encoding: str = "utf-8",
    progress: Progress | None = None,
) -> Model:
    """Adapt a counted model's words, then its tagger, to the files or folders in `raw`.

    With `dev`, keep the best step. With `model=None`, learn B/E labels from the text alone,
    which gets most words wrong.
    """
    text, held_out = RawText(raw, encoding), read_dev(dev, encoding)
    baum_welch = BaumWelch(text, held_out, iterations, progress or Progress())
    if model is None:
        prior = CorpusCounts(standard_folding())
        model = _first_guess(text)
    else:
        model = as_model(model)
        prior = counts_of(model, "adapting")
    model = baum_welch.run(WORDS, model, prior)
    # A dev file without tags could not catch a tagger that got worse.
    if model.tags and (not held_out or any(sentence.tags for sentence in held_out)):
        model = baum_welch.run(TAGS, model, counts_of(model, "adapting"))
    return with_scores(model, held_out)


class BaumWelch(NamedTuple):
    text: RawText
    dev: list[Sentence]
    iterations: int
    progress: Progress

    def run(self, task: Task, model: Model, prior: CorpusCounts) -> Model:
        """The last model or, with a dev corpus, the first one that scores best on it."""
        counts, best, best_score = prior, model, -1.0
        for step in range(self.iterations + 1):
            # E step. No M step follows the last, so that one needs no counts.
            expectation, is_last = task.expectation(model, counts), step == self.iterations
            if is_last:
                log_likelihood = sum(ordered_map(expectation.log_likelihood, self.text, Threads()))
            else:
                counts, log_likelihood = _expected_counts(expectation, self.text)

            # Report on the model that the E step used.
            score = task.score(model, self.dev) if self.dev else None
            self.progress.step(task.name, step, log_likelihood, score)
            if score is None or score > best_score:
                best, best_score = model, score or 0

            # M step.
            if not is_last:
                counts.add(prior)
                parts = {**task.estimate(counts, model.about), "counts": to_blocks(counts)}
                model = Model(model.about, {**model.parts, **parts})
        return Model(best.about._replace(scores=()), best.parts)  # they were the first model's


def _expected_counts(expectation: Expectation, text: RawText) -> tuple[CorpusCounts, float]:
    total, log_likelihood = CorpusCounts(expectation.alphabet.folding), 0.0
    for counts, of_piece in ordered_map(expectation.counts, text, Threads()):
        total.add(counts)
        log_likelihood += of_piece
    return total, log_likelihood


def _first_guess(text: RawText) -> Model:
    """From a model that scores all cuts alike: only punctuation and line ends tell B from E."""
    indifferent = weightless_model(About("perceptron", LOG_SCALE, standard_folding(), "be"))
    counts, _ = _expected_counts(WordExpectation(indifferent), text)
    return model_from_counts(counts, "be", context=0)
