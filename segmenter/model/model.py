"""A trained model. It never changes, so threads and segmenters share it."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, NoReturn

from segmenter.errors import ModelError
from segmenter.files.reading import FilePath
from segmenter.files.writing import replacing
from segmenter.model import file, predictors
from segmenter.model.about import PARTS_OF_SPEECH, About
from segmenter.model.blocks import Blocks, Parts
from segmenter.tags.sets import TagSet, recognised
from segmenter.tags.tagger import Tagger
from segmenter.text.alphabet import alphabet_of
from segmenter.words.decoder import WordDecoder
from segmenter.words.layout import CORPUS_GRADE

if TYPE_CHECKING:
    from segmenter.estimation.counts import CorpusCounts
    from segmenter.hmm.hmm import HMM

DEFAULT = "default"


class Model:
    """`about` describes the model, and `parts` hold its arrays. Both are read-only."""

    about: About
    parts: Parts
    _taggers: dict[str, Tagger]

    def __init__(self, about: About, parts: Parts) -> None:
        about = about._replace(word_templates=tuple(sorted(parts.get("weights", ()))))
        predictors.check_parts(about, parts)
        frozen = MappingProxyType({name: Blocks.of(arrays) for name, arrays in parts.items()})
        vars(self).update(about=about, parts=frozen, _taggers={})

    @staticmethod
    def load(path: FilePath) -> Model:
        """Read and check a model file. The name `default` gives the shipped model."""
        if path == DEFAULT:
            return default_model()
        try:
            return Model.from_bytes(file.read(path))
        except ModelError as error:
            raise ModelError(f"{os.fspath(path)}: {error}") from None

    @staticmethod
    def from_bytes(data: bytes) -> Model:
        model = Model(*file.decode(bytes(data)))
        decoder_of(model)  # building them checks them
        for tagger in model.about.taggers:
            tagger_of(model, tagger.name)
        return model

    def to_bytes(self) -> bytes:
        return file.encode(self.about, self.parts)

    def save(self, path: FilePath) -> None:
        """Write the model. Only another model is ever replaced."""
        check_destination(path)
        with replacing(path) as output:
            output.write(self.to_bytes())

    @property
    def tags(self) -> list[str]:
        """The tags that it gives by default, which are none if the model only cuts."""
        return sorted(set(tag_set_of(self).tags))

    @cached_property
    def hmm(self) -> HMM:
        """π, A and B of a counted model. States are B, M, E, S (or B, E), and a symbol is
        the code point of a folded character."""
        from segmenter.estimation.word_hmm import estimate_word_hmm  # cutting needs no numpy

        steps = counts_of(self, "an HMM").steps.table()
        return estimate_word_hmm(steps, self.about.labels).over_code_points()

    def knows(self, word: str) -> bool:
        """Was the word in the training corpus?"""
        return bool(grade_of(self, word) & CORPUS_GRADE)

    @cached_property
    def _decoder(self) -> WordDecoder:
        return predictors.build_decoder(self.about, self.parts)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Model never changes")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name)

    def __reduce__(self) -> tuple[Callable[..., Model], tuple[bytes, ...]]:
        if self is default_model():
            return default_model, ()
        return Model.from_bytes, (self.to_bytes(),)

    def __deepcopy__(self, memo: object) -> Model:
        return self

    def __repr__(self) -> str:
        return f"<Model: {self.about.method}, {len(self.tags)} tags>"


def decoder_of(model: Model) -> WordDecoder:
    return model._decoder


def tagger_of(model: Model, name: str = PARTS_OF_SPEECH) -> Tagger:
    if name not in model._taggers:
        about = model.about.tagger(name)
        if about is None:
            raise ModelError(
                "this model has no tags; train one on a tagged corpus, or use the default model"
            )
        model._taggers[name] = predictors.build_tagger(about, model.parts[name])
    return model._taggers[name]


def tag_set_of(model: Model, name: str | None = None) -> TagSet:
    """The set of this name, or the model's default. Its own tags are a set with no name."""
    tagger = model.about.tagger()
    sets = (tagger.sets or [TagSet("", tagger.tags)]) if tagger else [TagSet("", ())]
    names = [each.name or recognised(each.tags) for each in sets]
    if name is not None and name not in names:
        choice = " and ".join(filter(None, names)) or "the tags of its corpus"
        has = f"it gives {choice}" if tagger else "it has no tags"
        raise ModelError(f"this model lacks the tag set {name!r}: {has}")
    return sets[names.index(name) if name else 0]


def grade_of(model: Model, word: str) -> int:
    """Where the model knows a word from (see `training.perceptron.lexicon`); 0 if it does not."""
    return model._decoder.features.dictionary.grade(alphabet_of(model.about.folding).fold(word))


def require_counts(model: Model, purpose: str) -> None:
    if model.about.method != "hmm":
        raise ModelError(
            f"{purpose} needs a counted model, and this is a perceptron, whose scores are "
            "not probabilities; `seg train CORPUS` makes a counted one"
        )


def counts_of(model: Model, purpose: str) -> CorpusCounts:
    """A copy of the counts that a model was estimated from."""
    from segmenter.model.stored_counts import from_blocks  # cutting needs no numpy

    require_counts(model, purpose)
    return from_blocks(model.about, model.parts["counts"])


def as_model(source: Model | FilePath) -> Model:
    return source if isinstance(source, Model) else Model.load(source)


def check_destination(path: FilePath) -> None:
    if os.path.isdir(path):
        raise ModelError(f"{os.fspath(path)} is a folder; name the model's file")
    if os.path.isfile(path) and os.path.getsize(path) and not file.is_model(path):
        raise ModelError(f"{os.fspath(path)} exists and is not a model; choose another name")


@cache
def default_model() -> Model:
    package = os.path.dirname(os.path.dirname(__file__))
    path = os.path.join(package, "models", "default.seg")
    if not os.path.exists(path):  # a checkout keeps models/ beside the package
        path = os.path.join(os.path.dirname(package), "models", "default.seg")
    return Model(*file.load(path))
