"""A trained model. It never changes, so threads and segmenters share it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from segmenter.errors import ModelError
from segmenter.files.reading import FilePath
from segmenter.files.writing import replacing
from segmenter.model import file, predictors
from segmenter.model.file import Arrays
from segmenter.tags.tagger import Tagger
from segmenter.text.characters import fold
from segmenter.words.decoder import Cutter
from segmenter.words.layout import CORPUS_GRADE

if TYPE_CHECKING:
    from segmenter.hmm.hmm import HMM

DEFAULT = "default"


class Model:
    """`about` describes the model, and `parts` are its arrays: words, tags and counts."""

    def __init__(self, about: Mapping[str, Any], parts: Mapping[str, Arrays]) -> None:
        predictors.check_about(about, list(parts))
        self.about = about
        self.parts = parts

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
        model = Model(*file.decode(data))
        _ = model.cutter, model.tags and model.tagger  # building them checks them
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
        """The tag set, which is empty if the model only cuts."""
        return list(self.about.get("tags", []))

    @cached_property
    def cutter(self) -> Cutter:
        return predictors.build_cutter(self.parts["words"])

    @cached_property
    def tagger(self) -> Tagger:
        if not self.tags:
            raise ModelError(
                "this model has no tags; train one on a tagged corpus, or use the default model"
            )
        return predictors.build_tagger(self.parts["tags"], len(self.tags))

    @cached_property
    def hmm(self) -> HMM:
        """π, A and B of a counted model. States are B, M, E, S (or B, E), and a symbol is
        the code point of a folded character."""
        from segmenter.training.counted.trainer import textbook_hmm

        return textbook_hmm(self)

    def require_counts(self, purpose: str) -> None:
        if self.about["method"] != "hmm":
            raise ModelError(
                f"{purpose} needs a counted model, and this is a perceptron, whose scores are "
                "not probabilities; `seg train CORPUS` makes a counted one"
            )

    def grade(self, word: str) -> int:
        """Where the model knows a word from (see `training.lexicon`); 0 if it does not."""
        return self.cutter.features.dictionary.grade(fold(word))

    def knows(self, word: str) -> bool:
        """Was the word in the training corpus?"""
        return bool(self.grade(word) & CORPUS_GRADE)

    def __reduce__(self) -> tuple[Callable[..., Model], tuple[bytes, ...]]:
        if isinstance(self.parts, _ShippedParts):
            return default_model, ()
        return Model.from_bytes, (self.to_bytes(),)

    def __deepcopy__(self, memo: object) -> Model:
        return self

    def __repr__(self) -> str:
        return f"<Model: {self.about['method']}, {len(self.tags)} tags>"


def as_model(source: Model | FilePath) -> Model:
    return source if isinstance(source, Model) else Model.load(source)


def check_destination(path: FilePath) -> None:
    if os.path.isdir(path):
        raise ModelError(f"{os.fspath(path)} is a folder; name the model's file")
    if os.path.isfile(path) and os.path.getsize(path) and not file.is_model(path):
        raise ModelError(f"{os.fspath(path)} exists and is not a model; choose another name")


class _ShippedParts(Mapping[str, Arrays]):
    """Each part is read when it is needed, so cutting does not pay for the tagger."""

    def __init__(self, path: str, names: list[str]) -> None:
        self._path, self._names = path, names

    def __getitem__(self, part: str) -> Arrays:
        if part not in self._names:
            raise KeyError(part)
        with file.opened(self._path) as archive:
            return file.read_part(archive, part)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@cache
def default_model() -> Model:
    package = os.path.dirname(os.path.dirname(__file__))
    path = os.path.join(package, "models", "default.seg")
    if not os.path.exists(path):  # a checkout keeps models/ beside the package
        path = os.path.join(os.path.dirname(package), "models", "default.seg")
    with file.opened(path) as archive:
        return Model(file.read_header(archive), _ShippedParts(path, file.part_names(archive)))
