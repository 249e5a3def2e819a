"""The counting trainer: corpus, counts, estimates, Model."""

from collections.abc import Iterable
from functools import partial

from segmenter.errors import ModelError
from segmenter.files.corpus import Shard
from segmenter.files.reading import FilePath
from segmenter.hmm.hmm import HMM
from segmenter.model.about import PARTS_OF_SPEECH, About, CorpusSize, TaggerAbout
from segmenter.model.model import Model, as_model
from segmenter.pipeline.workers import Workers, ordered_map
from segmenter.text.characters import standard_folding
from segmenter.text.labels import LabelSet
from segmenter.training.counted.counts import Counts, count_shard
from segmenter.training.counted.scores import LOG_SCALE
from segmenter.training.counted.tag_hmm import TEMPLATES, TagEstimates
from segmenter.training.counted.word_hmm import WordEstimates
from segmenter.training.progress import Progress


def count(shards: Iterable[Shard], tags: bool, workers: Workers, progress: Progress) -> Counts:
    total = Counts()
    for counts, size in ordered_map(partial(count_shard, tags=tags), shards, workers):
        total.add(counts)
        progress.read(size)
    return total


def estimate(counts: Counts, labels: LabelSet, context: int) -> Model:
    parts = {
        **WordEstimates(counts, labels, context).weights().pack(),
        "counts": counts.pack(),
    }
    corpus = CorpusSize(**counts.corpus) if counts.corpus else None
    about = About("hmm", LOG_SCALE, standard_folding(), labels, context, corpus=corpus)
    if counts.tagged:
        parts["tags"] = TagEstimates(counts).pack()
        about = about.with_tagger(TaggerAbout(PARTS_OF_SPEECH, tuple(counts.tags()), TEMPLATES))
    return Model(about, parts)


def merge(models: Iterable[Model | FilePath]) -> Model:
    """The model that training on all of these counted models' corpora at once would give."""
    total, settings = Counts(), set()
    for source in models:
        model = as_model(source)
        total.add(Counts.unpack(model, "merging"))
        settings.add((model.about.labels, model.about.context))
    if len(settings) != 1:
        raise ModelError("merging needs models that were trained with the same labels and context")
    return estimate(total, *settings.pop())


def textbook_hmm(model: Model) -> HMM:
    estimates = WordEstimates(Counts.unpack(model, "an HMM"), model.about.labels)
    return HMM(estimates.start, estimates.transition, estimates.full_emission())
