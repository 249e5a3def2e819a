"""The counting trainer: sentences → counts → π, A and B → weights → Model."""

from collections.abc import Iterable
from functools import partial

from segmenter.errors import ModelError
from segmenter.estimation.context import estimate_context_model
from segmenter.estimation.counts import CorpusCounts, count_sentences
from segmenter.estimation.steps import Steps
from segmenter.estimation.tag_hmm import estimate_tag_hmm
from segmenter.estimation.word_hmm import estimate_word_hmm
from segmenter.files.corpus import Shard
from segmenter.files.reading import FilePath
from segmenter.model.about import PARTS_OF_SPEECH, About, CorpusSize, TaggerAbout
from segmenter.model.blocks import Arrays
from segmenter.model.model import Model, as_model, counts_of
from segmenter.model.stored_counts import to_blocks
from segmenter.pipeline.workers import Workers, ordered_map
from segmenter.text.characters import standard_folding
from segmenter.text.labels import LabelSet
from segmenter.training.counted.compile_tags import compile_tagger
from segmenter.training.counted.compile_words import compile_context_model, compile_hmm, word_grades
from segmenter.training.counted.log_scores import LOG_SCALE
from segmenter.training.counted.unseen_words import TEMPLATES
from segmenter.training.progress import Progress
from segmenter.training.tag_choices import check_tags
from segmenter.training.word_weights import WordWeights


def count_corpus(
    shards: Iterable[Shard], tags: bool, workers: Workers, progress: Progress
) -> CorpusCounts:
    total = CorpusCounts(standard_folding())
    for counts, size in ordered_map(partial(_count_shard, tags=tags), shards, workers):
        total.add(counts)
        check_tags(total.tags())
        progress.read(size)
    return total


def _count_shard(shard: Shard, tags: bool) -> tuple[CorpusCounts, int]:
    """The shard's counts, and its size in bytes."""
    return count_sentences(shard.sentences(), standard_folding(), tags), shard.block.size


def model_from_counts(counts: CorpusCounts, labels: LabelSet, context: int) -> Model:
    """The model keeps its counts, for `merge` and `adapt`."""
    size = CorpusSize(**counts.size) if counts.size else None
    about = About("hmm", LOG_SCALE, counts.folding, labels, context, corpus=size)
    parts = word_parts(counts, labels, context)
    if tags := tuple(counts.tags()):
        about = about.with_tagger(TaggerAbout(PARTS_OF_SPEECH, tags, TEMPLATES))
        parts |= tag_parts(counts)
    return Model(about, parts | {"counts": to_blocks(counts)})


def word_parts(counts: CorpusCounts, labels: LabelSet, context: int) -> dict[str, Arrays]:
    weights = _word_weights(counts.steps.table(), labels, context)
    weights.grades = word_grades(counts.words)
    return weights.pack()


def _word_weights(steps: Steps, labels: LabelSet, context: int) -> WordWeights:
    if context:
        return compile_context_model(estimate_context_model(steps, labels))
    return compile_hmm(estimate_word_hmm(steps, labels), steps)


def tag_parts(counts: CorpusCounts) -> dict[str, Arrays]:
    return {PARTS_OF_SPEECH: compile_tagger(estimate_tag_hmm(counts))}


def merge(models: Iterable[Model | FilePath]) -> Model:
    """The model that training on all of these counted models' corpora at once would give."""
    loaded = map(as_model, models)
    first = next(loaded, None)
    if first is None:
        raise ModelError("merging needs at least one model")
    total, settings = counts_of(first, "merging"), (first.about.labels, first.about.context)
    for model in loaded:
        counts = counts_of(model, "merging")
        if (model.about.labels, model.about.context) != settings:
            raise ModelError(
                "merging needs models that were trained with the same labels and context"
            )
        if counts.folding != total.folding:
            raise ModelError(
                "these models fold characters differently, so their counts do not add up; "
                "train them again with one release"
            )
        total.add(counts)
        check_tags(total.tags())
    return model_from_counts(total, *settings)
