"""`segmenter.train`: check the options, read the corpus, and call a trainer."""

import os
from collections.abc import Iterable, Iterator
from typing import Literal

from segmenter.analysis.evaluation import with_scores
from segmenter.files.corpus import Corpus, Shard, read_shards
from segmenter.files.corpus_formats import Sentence
from segmenter.files.reading import FilePath
from segmenter.model.about import NAMES
from segmenter.model.model import Model, as_model
from segmenter.pipeline.segmenter import warn_if_uncompiled
from segmenter.pipeline.workers import Threads, Workers
from segmenter.text.characters import standard_folding
from segmenter.text.labels import STATES, LabelSet
from segmenter.training.counted.trainer import count_corpus, model_from_counts
from segmenter.training.inputs import read_dev, require_words
from segmenter.training.perceptron import trainer as perceptron
from segmenter.training.perceptron.averaging import Schedule
from segmenter.training.perceptron.dataset import Dataset
from segmenter.training.perceptron.lexicon import Lexicon
from segmenter.training.perceptron.own_tags import in_own_tags
from segmenter.training.progress import Progress


def train(
    corpus: Corpus,
    method: Literal["hmm", "perceptron"] = "hmm",
    *,
    labels: LabelSet = "bmes",
    context: int = 1,
    tags: bool = True,
    dev: Corpus | None = None,
    lexicon: FilePath | Iterable[FilePath] = (),
    base: Model | FilePath | None = None,
    epochs: int | None = None,
    seed: int = 0,
    format: str | None = None,
    encoding: str = "utf-8",
    words_encoding: str = "utf-8",
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Model:
    """Train on paths, or on sentences: lists of words or of (word, tag) pairs.

    `labels`, `context` and `workers` are for counting; `lexicon`, `base`, `epochs` and `seed`
    for the perceptron. The model's scores on `dev` go into `model.about`.
    """
    lexicons = [lexicon] if isinstance(lexicon, (str, os.PathLike)) else list(lexicon)
    if method not in ("hmm", "perceptron") or labels not in STATES or context not in (0, 1):
        raise ValueError("method is 'hmm' or 'perceptron', labels 'bmes' or 'be', context 0 or 1")
    if method == "hmm" and (lexicons or base is not None):
        raise ValueError("a lexicon or a base model needs method='perceptron'")
    if method == "perceptron" and (
        labels != "bmes" or context != 1 or (epochs is not None and epochs < 1)
    ):
        raise ValueError("the perceptron needs labels='bmes', context=1 and at least one epoch")
    warn_if_uncompiled()
    progress = progress or Progress()
    held_out = read_dev(dev, encoding)
    shards = read_shards(corpus, format=format, encoding=encoding, on_file=progress.found)

    if method == "hmm":
        counts = count_corpus(shards, tags, workers or Threads(1), progress)
        require_words(counts.size["words"], "the corpus")
        model = model_from_counts(counts, labels, context)
    else:
        start = None if base is None else as_model(base)
        folding = start.about.folding if start else standard_folding()
        has_terms = bool(start and start.about.tagger(NAMES))
        evidence = Lexicon.read(lexicons, folding, words_encoding, has_terms)
        sentences = _sentences(shards, progress)
        data = Dataset(
            in_own_tags(sentences, start) if start and tags else sentences, folding, tags
        )
        require_words(len(data.ids), "the corpus")
        schedule = Schedule(epochs or perceptron.EPOCHS, seed, progress)
        model = perceptron.fit(data, evidence, start, held_out, schedule)
    return with_scores(model, held_out)


def _sentences(shards: Iterable[Shard], progress: Progress) -> Iterator[Sentence]:
    for shard in shards:
        yield from shard.sentences()
        progress.read(shard.block.size)
