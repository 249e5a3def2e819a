"""The perceptron trainer: words on this thread, and tags on another."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

from segmenter.analysis.evaluation import tag_accuracy, word_f1
from segmenter.errors import ModelError
from segmenter.files.corpus_formats import Sentence
from segmenter.model.file import Arrays
from segmenter.model.model import Model
from segmenter.training.perceptron import words as word_perceptron
from segmenter.training.perceptron.averaging import Schedule, run_epochs
from segmenter.training.perceptron.dataset import Dataset
from segmenter.training.perceptron.lexicon import Lexicon
from segmenter.training.perceptron.tags import Pruning, TagTrainer
from segmenter.training.perceptron.words import WordTrainer
from segmenter.words.weights import WordWeights

EPOCHS = 16
ABOUT = {"method": "perceptron", "labels": "bmes", "scale": word_perceptron.SCALE}


def fit_words(
    data: Dataset, lexicon: Lexicon, base: Model | None, dev: list[Sentence], schedule: Schedule
) -> Arrays:
    def score(arrays: Arrays) -> float:
        return word_f1(Model(ABOUT, {"words": arrays}), dev)

    trainer = WordTrainer(data, lexicon, base.parts["words"] if base else None, schedule.seed)
    return run_epochs(
        "words",
        trainer.learn,
        trainer.sentences,
        trainer.snapshot,
        score if dev else None,
        schedule,
    )


def fit_tags(
    data: Dataset, lexicon: Lexicon, base: Model | None, dev: list[Sentence], schedule: Schedule
) -> tuple[dict[str, Any], Arrays]:
    """The names of the tags and hints, and the tagger's arrays."""
    trainer = TagTrainer(
        data, lexicon, base if base and base.tags else None, schedule.seed, Pruning()
    )
    names = {"tags": trainer.names, "hints": trainer.hints}

    def score(arrays: Arrays) -> float:
        return tag_accuracy(
            Model(ABOUT | names, {"words": WordWeights.zeros().pack(), "tags": arrays}), dev
        )

    has_tags = any(sentence.tags for sentence in dev)
    return names, run_epochs(
        "tags",
        trainer.learn,
        trainer.sentences,
        trainer.snapshot,
        score if has_tags else None,
        schedule,
    )


def fit(
    data: Dataset, lexicon: Lexicon, base: Model | None, dev: list[Sentence], schedule: Schedule
) -> Model:
    about = ABOUT | {"corpus": data.summary(), "lexicon_words": len(lexicon.grades)}
    parts = {}
    if base:
        if base.about["method"] != "perceptron":
            raise ModelError("only a perceptron can be trained further; `seg merge` adds counts")
        inherited = ("tags", "hints", "licence", "sources")
        about |= {key: base.about[key] for key in inherited if key in base.about}
        parts = dict(base.parts)
    stopped = Event()
    schedule = schedule._replace(should_stop=stopped.is_set)
    with ThreadPoolExecutor(1) as pool:
        try:
            tagging = (
                pool.submit(fit_tags, data, lexicon, base, dev, schedule) if data.names else None
            )
            parts["words"] = fit_words(data, lexicon, base, dev, schedule)
            if tagging:
                names, parts["tags"] = tagging.result()
                about |= names
        finally:
            stopped.set()
    return Model(about, parts)
