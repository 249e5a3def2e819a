"""The Segmenter: a model and the user's words, ready to cut and tag."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from functools import cache, partial
from math import exp
from typing import Any

from segmenter.errors import ModelError
from segmenter.files.reading import FilePath
from segmenter.model.about import NAMES
from segmenter.model.model import (
    DEFAULT,
    Model,
    as_model,
    decoder_of,
    require_counts,
    tag_set_of,
    tagger_of,
)
from segmenter.model.predictors import checked
from segmenter.native.table import COMPILED
from segmenter.pipeline.engine import Engine, QuickCalls, as_text
from segmenter.pipeline.many import map_texts
from segmenter.pipeline.user_words import UserWord, UserWords, UserWordSource, expand
from segmenter.pipeline.workers import Threads
from segmenter.pipeline.workspace import Workspace
from segmenter.tags.coarse import Joiner
from segmenter.text.alphabet import alphabet_of
from segmenter.text.passage import UNTAGGED


class UncompiledWarning(RuntimeWarning):
    """The package was installed without a C compiler."""


@cache
def warn_if_uncompiled() -> None:
    if not COMPILED:
        warnings.warn(
            "segmenter's kernels are not compiled, so it runs over 100 times slower. "
            "Install a C compiler, then install it again; in a checkout, with `pip install -e .`",
            UncompiledWarning,
            stacklevel=3,
        )


class Segmenter(QuickCalls):
    """Cuts and tags text. One instance is safe to share between threads, and pickles.

    `model` is a path or a `Model`; the shipped one is the default. `user_words` is a file,
    or a list of words, `(word, tag)` pairs, `UserWord`s and `Path`s; `encoding` is that of the
    files. They are evidence, unless `force_words`. `coarse` gives names and terms as single words.
    `tag_set` is `upos`, the default, or `pku` for the shipped model.
    """

    def __init__(
        self,
        model: Model | FilePath | None = None,
        user_words: UserWordSource | None = None,
        *,
        coarse: bool = False,
        tag_set: str | None = None,
        force_words: bool = False,
        encoding: str = "utf-8",
    ) -> None:
        warn_if_uncompiled()
        self.model = as_model(DEFAULT if model is None else model)
        self.coarse, self.tag_set = coarse, tag_set
        alphabet, decoder = alphabet_of(self.model.about.folding), decoder_of(self.model)
        self._user = UserWords(alphabet, decoder, tag_set_of(self.model, tag_set))
        joiner = _joiner(self.model) if coarse else None
        self._new_engine = partial(Engine, alphabet, decoder, self._user.trie, joiner)
        super().__init__(self._new_engine())
        for word, tag, parts, force in () if user_words is None else expand(user_words, encoding):
            self._user.add(word, tag, parts, force or force_words)

    @property
    def user_words(self) -> list[UserWord]:
        return list(self._user)

    @property
    def tags(self) -> list[str]:
        """The tags that it can give, the user's included."""
        return sorted(set(self._user.names))

    def tag_words(self, words: Iterable[str]) -> list[str]:
        """A tag for each word of a sentence that is already segmented."""
        if isinstance(words, str):
            raise TypeError("tag_words takes a list of words; for a text, call tag")
        texts = [as_text(word) for word in words]
        if not all(texts):
            raise ValueError("a word cannot be empty")
        return self._engine(True).tag_words(texts)

    def confidence(self, text: str) -> list[tuple[str, float]]:
        """Each word, and the probability that the model gives to exactly that word."""
        return self._engine(False).confidence(text)

    def score(self, text: str) -> tuple[float, float]:
        """log P(text) under a counted model, and the perplexity per character."""
        require_counts(self.model, "scoring text")
        totals, counts = zip(*self._engine(False).log_likelihoods(text), strict=True)
        return _with_perplexity(sum(totals), sum(counts))

    def cut_many(self, texts: Iterable[str], jobs: int | None = None) -> Iterator[list[str]]:
        """`cut` for each text, lazily and in order, on `jobs` threads (by default, every core)."""
        return map_texts(self.cut, self._engine(False), Workspace.take_words, texts, Threads(jobs))

    def tag_many(
        self, texts: Iterable[str], jobs: int | None = None
    ) -> Iterator[list[tuple[str, str]]]:
        """`tag` for each text, as in `cut_many`."""
        engine, names = self._engine(True), self._user.names
        return map_texts(
            self.tag, engine, lambda space, end: space.take_pairs(end, names), texts, Threads(jobs)
        )

    def cut_column(self, column: Any, jobs: int | None = None) -> Any:
        """`cut` for each row of a pandas, Polars or Arrow column, as a column of the same kind."""
        from segmenter.pipeline.columns import analyse_column

        return analyse_column(self._engine(False), column, jobs)

    def tag_column(self, column: Any, jobs: int | None = None) -> Any:
        """As `cut_column`, with a struct of `word` and `tag` for each word."""
        from segmenter.pipeline.columns import analyse_column

        return analyse_column(self._engine(True), column, jobs)

    def _new_tagging_engine(self) -> Engine:
        return self._new_engine(tagger_of(self.model), self._user.names)

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(Segmenter, coarse=self.coarse, tag_set=self.tag_set)
        return make, (self.model, [tuple(entry) for entry in self._user])

    def __repr__(self) -> str:
        return f"<Segmenter: {self.model!r}, {len(self._user)} user words>"


def engine_of(segmenter: Segmenter, tags: bool = False) -> Engine:
    """The kernel behind a Segmenter's methods, for the package's own use."""
    return segmenter._engine(tags)


def score_lines(segmenter: Segmenter, text: str) -> list[tuple[float, float]]:
    """`Segmenter.score` for each line."""
    require_counts(segmenter.model, "scoring text")
    return [_with_perplexity(*line) for line in engine_of(segmenter).log_likelihoods(text)]


def _with_perplexity(log_probability: float, characters: int) -> tuple[float, float]:
    return log_probability, exp(-log_probability / max(characters, 1))


def _joiner(model: Model) -> Joiner:
    names, tagger = model.about.tagger(NAMES), model.about.tagger()
    if names is None:
        raise ModelError(
            "this model has no coarse words; the default model has, as do those trained from it"
        )
    number_of = {f"E-{tag}": n for n, tag in enumerate(tagger.tags if tagger else ())}
    tags = [number_of.get(label, UNTAGGED) for label in names.tags]
    endings = checked("coarse", model.parts["coarse"])["endings"]
    return Joiner(tagger_of(model, NAMES), names.tags, endings, tags)
