"""The Segmenter: a model and the user's words, ready to cut and tag."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import Any, TypeVar

from segmenter.files.reading import FilePath
from segmenter.model.model import DEFAULT, Model, as_model
from segmenter.native.table import COMPILED
from segmenter.pipeline.engine import Cutting, Engine, Workspace, as_text
from segmenter.pipeline.user_words import UserWord, UserWords, UserWordSource, expand
from segmenter.pipeline.workers import Threads, ordered_map
from segmenter.text.tokens import Token

Result = TypeVar("Result")

BATCH_CHARACTERS = 1 << 18  # long enough that a worker seldom waits for the GIL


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


class Segmenter(Cutting):
    """Cuts and tags text. One instance is safe to share between threads, and pickles.

    `model` is a path or a `Model`; the shipped one is the default. `user_words` is a file,
    or a list of words, `(word, tag)` pairs, `UserWord`s and `Path`s.
    """

    def __init__(
        self,
        model: Model | FilePath | None = None,
        user_words: UserWordSource | None = None,
        *,
        encoding: str = "utf-8",
    ) -> None:
        warn_if_uncompiled()
        self.model = as_model(DEFAULT if model is None else model)
        self._user = UserWords(self.model.tags)
        super().__init__(Engine(self.model.cutter, self._user.trie, None, []))
        if user_words is not None:
            for entry in expand(user_words, encoding):
                self._add(*entry)

    @property
    def user_words(self) -> list[UserWord]:
        return list(self._user)

    @cached_property
    def _tagging(self) -> Engine:
        return Engine(self.model.cutter, self._user.trie, self.model.tagger, self._user.names)

    def engine(self, tags: bool) -> Engine:
        """The kernel behind the methods below, for the package's own use."""
        return self._tagging if tags else self._cutting

    def tag(self, text: str) -> list[tuple[str, str]]:
        """The same words as `cut` gives, each with its tag."""
        return self._tagging.tag(text)

    def tokenize(self, text: str, tags: bool = False, search: bool = False) -> list[Token]:
        """The words with their offsets. `search` adds, before each, the known words inside it."""
        return (self._tagging if tags else self._cutting).tokenize(text, search)

    def tag_words(self, words: Iterable[str]) -> list[str]:
        """A tag for each word of a sentence that is already segmented."""
        if isinstance(words, str):
            raise TypeError("tag_words takes a list of words; for a text, call tag")
        checked = [as_text(word) for word in words]
        if not all(checked):
            raise ValueError("a word cannot be empty")
        return self._tagging.tag_words(checked)

    def confidence(self, text: str) -> list[tuple[str, float]]:
        """Each word, and the probability that the model gives to exactly that word."""
        from segmenter.pipeline.probabilities import Trellis

        return Trellis(self, as_text(text)).word_confidences()

    def score(self, text: str) -> tuple[float, float]:
        """log P(text) under a counted model, and the perplexity per character."""
        from segmenter.pipeline.probabilities import score_lines

        return score_lines(self, [as_text(text)])[0]

    def cut_many(self, texts: Iterable[str], jobs: int | None = None) -> Iterator[list[str]]:
        """`cut` for each text, lazily and in order, on `jobs` threads (by default, every core)."""
        return _many(self.cut, self._cutting, Workspace.take_words, texts, Threads(jobs))

    def tag_many(
        self, texts: Iterable[str], jobs: int | None = None
    ) -> Iterator[list[tuple[str, str]]]:
        """`tag` for each text, as in `cut_many`."""
        names = self._user.names
        return _many(
            self.tag, self._tagging, lambda s, end: s.take_pairs(end, names), texts, Threads(jobs)
        )

    def _add(
        self, word: str, count: int | None, tag: str | None, parts: tuple[str, ...] | None
    ) -> None:
        if count != 0:
            self._user.add(word, tag, parts)
            return
        # As in jieba, count 0 means "not a word": force the cut that the model minds least.
        from segmenter.pipeline.probabilities import Trellis

        word = word.strip()
        self._user.remove(word)
        chances = Trellis(self, word).cut_probabilities[:-1]
        if chances.any():
            at = int(chances.argmax()) + 1
            self._user.add(word, None, (word[:at], word[at:]))

    def __reduce__(self) -> tuple[Any, ...]:
        return Segmenter, (self.model, [tuple(entry) for entry in self._user])

    def __repr__(self) -> str:
        return f"<Segmenter: {self.model!r}, {len(self._user.entries)} user words>"


def _many(
    one: Callable[[str], Result],
    engine: Engine,
    take: Callable[[Workspace, int], Result],
    texts: Iterable[str],
    threads: Threads,
) -> Iterator[Result]:
    """Workers analyse batches of texts as lines of one text; objects are made as they are taken."""
    if isinstance(texts, str):
        raise TypeError("texts must be an iterable of str, not one str")
    if threads.count == 1:
        return map(one, texts)

    def analyse(batch: list[str]) -> tuple[list[str], Workspace]:
        return batch, engine.analyse("\n".join(batch))

    def results() -> Iterator[Result]:
        failures: list[Exception] = []
        for batch, space in ordered_map(analyse, _batches(texts, failures), threads, _is_small):
            end = 0
            for text in batch:
                end += len(text) + 1
                yield take(space, end)
            space.release()
        if failures:
            raise failures[0]

    return results()


def _is_small(batch: list[str]) -> bool:
    return len(batch) < 16 and sum(map(len, batch)) < 4096


def _batches(texts: Iterable[str], failures: list[Exception]) -> Iterator[list[str]]:
    """They start at one text and grow. An error waits until the texts before it are answered."""
    batch, size, limit = [], 0, 0
    try:
        for text in texts:
            batch.append(text if type(text) is str else as_text(text))
            size += len(text) + 1
            if size > limit:
                yield batch
                batch, size, limit = [], 0, min(4 * size, BATCH_CHARACTERS)
    except Exception as error:
        failures.append(error)
    if batch:
        yield batch
