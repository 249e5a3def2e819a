"""Each of jieba's modes on one text, from the engine's spans to the list that the caller gets."""

from __future__ import annotations

from collections.abc import Callable
from threading import RLock
from typing import Any

from segmenter.jieba.pairs import pair, with_flags
from segmenter.jieba.routes import Router
from segmenter.jieba.spans import add_whitespace, list_every_word
from segmenter.pipeline.engine import Engine, as_text
from segmenter.pipeline.workspace import Workspace
from segmenter.words.search import add_search_words

PLAIN, SEARCH, FULL = 0, 1, 2

Text = str | bytes


def decoded(text: Text) -> str:
    if type(text) is str:
        return text
    return text.decode("utf-8") if isinstance(text, bytes) else as_text(text)


class Cutter:
    """`lock` is held while the user's words are read. It is None where they cannot change."""

    def __init__(
        self, cutting: Engine, new_tagging: Callable[[], Engine], router: Router, lock: RLock | None
    ) -> None:
        self.cutting = cutting
        self.tagging: Engine | None = None
        self.new_tagging = new_tagging
        self.router = router
        # Bound once: a `with` statement would cost a twentieth of a sentence's time.
        self.acquire = lock.acquire if lock else None
        self.release = lock.release if lock else None

    def words(self, source: str, mode: int, new_words: bool) -> list[str]:
        space = self.analyse(self.cutting, source, mode, new_words)
        words = word_list(space)
        space.release()
        return words

    def pairs(self, source: str, mode: int, new_words: bool) -> list[pair]:
        if self.tagging is None:
            self.tagging = self.new_tagging()
        assert self.tagging.names is not None
        space = self.analyse(self.tagging, source, mode, new_words)
        pairs = with_flags(word_list(space), space.spans, self.tagging.names)
        space.release()
        return pairs

    def offsets(self, source: str, mode: int, new_words: bool) -> list[tuple[str, int, int]]:
        space = self.analyse(self.cutting, source, mode, new_words)
        tokens: list[Any] = word_list(space)
        for k in range(space.spans.count):
            tokens[k] = tokens[k], space.spans.starts[k], space.spans.ends[k]
        space.release()
        return tokens

    def analyse(self, engine: Engine, source: str, mode: int, new_words: bool) -> Workspace:
        if self.acquire is None or self.release is None:
            return self.find_spans(engine, source, mode, new_words)
        self.acquire()
        try:
            return self.find_spans(engine, source, mode, new_words)
        finally:
            self.release()

    def find_spans(self, engine: Engine, source: str, mode: int, new_words: bool) -> Workspace:
        is_recut = not new_words or self.router.weights is not None
        if is_recut:
            space = self.recut(engine, source, new_words)
        else:
            space = engine.analyse(source, mode != PLAIN)
        if mode == FULL:
            list_every_word(space.text, space.searched)
        elif (add_whitespace(space.text) or is_recut) and mode == SEARCH:
            add_search_words(space.text, space.searched)
        space.spans = space.text.words if mode == PLAIN else space.searched
        return space

    def recut(self, engine: Engine, source: str, new_words: bool) -> Workspace:
        if self.router.weights is not None and not new_words:
            space = engine.start(source)
            engine.constrain(space)
            self.router.cut_everything(space.text, space.searched)
        else:
            space = self.cutting.analyse(source, True)  # search mode notes the known words
            space.make_room_for(engine.tag_room)
            if new_words:
                self.router.cut_replaced(space.text, space.searched)
            else:
                self.router.cut_unlisted(space.text, space.searched)
        space.text.collect_words()
        space.text.words.clear_tags()
        engine.tag_lines(space)
        return space


def word_list(space: Workspace) -> list[str]:
    return space.strings.word_list(space.source, space.text, space.spans, 0, space.spans.count)


class QuickCuts:
    """The Tokenizer's commonest methods, compiled for the same reason as the Segmenter's."""

    def __init__(self) -> None:
        self._cutter: Cutter | None = None
        self._jobs = 1

    def _run(self, method: str, sentence: Text, mode: int, new_words: bool) -> Any:
        """Methods go by name: Cython makes invalid C of `Cutter.words` used as a value."""
        raise NotImplementedError

    def _words(self, sentence: Text, mode: int, new_words: bool) -> list[str]:
        cutter = self._cutter
        if cutter is None or self._jobs > 1:
            return self._run("words", sentence, mode, new_words)  # type: ignore[no-any-return]
        return cutter.words(decoded(sentence), mode, new_words)

    def _pairs(self, sentence: Text, new_words: bool) -> list[pair]:
        cutter = self._cutter
        if cutter is None or self._jobs > 1:
            return self._run("pairs", sentence, PLAIN, new_words)  # type: ignore[no-any-return]
        return cutter.pairs(decoded(sentence), PLAIN, new_words)

    def lcut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> list[str]:
        """The words, which add up to the text; with `cut_all`, every listed word in it."""
        return self._words(sentence, FULL if cut_all else PLAIN, HMM or cut_all)

    def lcut_for_search(self, sentence: Text, HMM: bool = True) -> list[str]:
        """Each word, after the others that start in it and that a query might hold."""
        return self._words(sentence, SEARCH, HMM)
