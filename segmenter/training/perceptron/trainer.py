"""The perceptron trainer: words on this thread, and tags on another."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from segmenter.analysis.evaluation import tag_accuracy, word_f1
from segmenter.errors import ModelError
from segmenter.files.corpus_formats import Sentence
from segmenter.model.about import About, TaggerAbout
from segmenter.model.blocks import Arrays, Parts
from segmenter.model.model import Model
from segmenter.training.perceptron.averaging import Schedule, run_epochs
from segmenter.training.perceptron.dataset import Dataset
from segmenter.training.perceptron.lexicon import Lexicon
from segmenter.training.perceptron.tags import TagSettings, TagTrainer, new_tagger
from segmenter.training.perceptron.words import SCALE, WordTrainer
from segmenter.training.word_weights import weightless_model

EPOCHS = 16


def new_about(data: Dataset) -> About:
    return About("perceptron", SCALE, data.alphabet.folding, corpus=data.summary())


def fit_words(
    data: Dataset, lexicon: Lexicon, base: Model | None, dev: list[Sentence], schedule: Schedule
) -> Parts:
    about = new_about(data)

    def score(parts: Parts) -> float:
        return word_f1(Model(about, parts), dev)

    trainer = WordTrainer(data, lexicon, base.parts if base else None, schedule.seed)
    scorer = score if dev else None
    return run_epochs("words", trainer.learn, trainer.sentences, trainer.snapshot, scorer, schedule)


def fit_tags(
    data: Dataset, lexicon: Lexicon, base: Model | None, dev: list[Sentence], schedule: Schedule
) -> tuple[TaggerAbout, Arrays]:
    inherited = base.about.tagger() if base else None
    start = base if inherited else None
    trainer = TagTrainer(
        inherited or new_tagger(data), data, lexicon, start, schedule.seed, TagSettings()
    )
    about = new_about(data).with_tagger(trainer.about)

    def score(arrays: Arrays) -> float:
        return tag_accuracy(weightless_model(about, tags=arrays), dev)

    scorer = score if any(sentence.tags for sentence in dev) else None
    arrays = run_epochs(
        "tags", trainer.learn, trainer.sentences, trainer.snapshot, scorer, schedule
    )
    return trainer.about, arrays


def fit(
    data: Dataset, lexicon: Lexicon, base: Model | None, dev: list[Sentence], schedule: Schedule
) -> Model:
    about = new_about(data)._replace(lexicon_words=len(lexicon.grades))
    parts = dict(base.parts) if base else {}
    if base:
        if base.about.method != "perceptron":
            raise ModelError("only a perceptron can be trained further; `seg merge` adds counts")
        was = base.about
        about = about._replace(taggers=was.taggers, licence=was.licence, sources=was.sources)
    stopped = Event()
    schedule = schedule._replace(should_stop=stopped.is_set)
    with ThreadPoolExecutor(1) as pool:
        try:
            tagging = (
                pool.submit(fit_tags, data, lexicon, base, dev, schedule) if data.names else None
            )
            parts |= fit_words(data, lexicon, base, dev, schedule)
            if tagging:
                tagger, parts[tagger.name] = tagging.result()
                about = about.with_tagger(tagger)
        finally:
            stopped.set()
    return Model(about, parts)
