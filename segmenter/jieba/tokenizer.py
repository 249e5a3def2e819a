"""jieba's Tokenizer, whose words can change after it is made."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from threading import RLock
from typing import Any, BinaryIO

from segmenter.errors import InputError
from segmenter.files.reading import Block, FilePath
from segmenter.files.word_lists import parse_word_list, read_word_list
from segmenter.jieba import forks, frequencies
from segmenter.jieba.cutter import FULL, PLAIN, SEARCH, Cutter, QuickCuts, Text, decoded
from segmenter.jieba.vocabulary import ALWAYS, Saved, Vocabulary, unchanged
from segmenter.pipeline.workers import Threads, ordered_map

_PIECE_CHARACTERS = 1 << 16


class Tokenizer(QuickCuts):
    """Safe to share between threads and to fork. `dictionary` replaces the model's words."""

    tmp_dir = cache_file = None  # nothing is cached

    def __init__(self, dictionary: FilePath | None = None) -> None:
        super().__init__()
        self.lock = RLock()
        self.dictionary: str | None = None
        self.FREQ = frequencies.Frequencies(self._vocabulary, self.add_word)
        self._own: Vocabulary | None = None
        with forks.postponed():
            forks.lock_owners.add(self)
        if dictionary is not None:
            self.set_dictionary(dictionary)

    def cut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        yield from self.lcut(sentence, cut_all, HMM)

    def cut_for_search(self, sentence: Text, HMM: bool = True) -> Iterator[str]:
        yield from self.lcut_for_search(sentence, HMM)

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[tuple[str, int, int]]:
        if not isinstance(unicode_sentence, str):
            raise ValueError("jieba: the input parameter should be unicode.")
        text = decoded(unicode_sentence)
        yield from self._ready().offsets(text, PLAIN if mode == "default" else SEARCH, HMM)

    def get_DAG(self, sentence: Text) -> dict[int, list[int]]:
        """For each position, where the listed words that start there have their last characters."""
        text = decoded(sentence)
        lasts = [[start] if self.FREQ.get(text[start]) else [] for start in range(len(text))]
        for _, start, end in self._ready().offsets(text, FULL, True):
            if end - start > 1:
                lasts[start].append(end - 1)
        return {start: found or [start] for start, found in enumerate(lasts)}

    def add_word(self, word: Text, freq: int | str | None = None, tag: str | None = None) -> None:
        """The word is evidence. A `freq` of 0 bars it, and one of 99,999 or more forces it."""
        entry = decoded(word), None if freq is None else int(freq), tag, None
        with self._editing() as vocabulary:
            vocabulary.add(entry)

    def del_word(self, word: Text) -> None:
        self.add_word(word, 0)

    def suggest_freq(self, segment: Text | Iterable[Text], tune: bool = False) -> int:
        """The `freq` for `add_word` that keeps a word whole, or that bars these parts' word.

        With `tune`, the word is always kept whole, or always cut into the parts.
        """
        parts = tuple(map(decoded, [segment] if isinstance(segment, (str, bytes)) else segment))
        word, is_split = "".join(parts), len(parts) > 1
        count = 0 if is_split else max(ALWAYS, self._vocabulary().counts.get(word, 0))
        if tune:
            with self._editing() as vocabulary:
                vocabulary.add((word, count, None, parts if is_split else None))
        return count

    def load_userdict(self, f: FilePath | Iterable[Text]) -> None:
        """A path, or an open file."""
        if isinstance(f, (str, os.PathLike)):
            with self._editing() as vocabulary:
                vocabulary.add_list(read_word_list(f))
            return
        name = str(getattr(f, "name", "the dictionary"))
        text = "".join(decoded(line).rstrip("\r\n") + "\n" for line in f)
        with self._editing() as vocabulary:
            vocabulary.add_list(parse_word_list([Block(text, name, 1)], name))

    def set_dictionary(self, dictionary_path: FilePath) -> None:
        """Its words replace the model's and, as in jieba, those that were added."""
        with self.lock, forks.postponed():
            vocabulary = Vocabulary(replaces=True)
            vocabulary.add_list(read_word_list(dictionary_path), may_force=False)
            if not vocabulary.total:
                raise InputError(f"{os.fspath(dictionary_path)} lists no words")
            vocabulary.given_tags.clear()
            self._adopt(vocabulary)
            self.dictionary = os.path.abspath(dictionary_path)

    def initialize(self, dictionary: FilePath | None = None) -> None:
        """Load the model now, not at the first call."""
        if dictionary and os.path.abspath(dictionary) != self.dictionary:
            self.set_dictionary(dictionary)
        self._ready()

    def check_initialized(self) -> None:
        self._ready()

    @property
    def initialized(self) -> bool:
        return self._cutter is not None

    @property
    def total(self) -> int:
        return frequencies.total(self._vocabulary())

    @property
    def user_word_tag_tab(self) -> dict[str, str]:
        return self._own.given_tags if self._own else {}

    def get_dict_file(self) -> BinaryIO:
        """The dictionary, or the model's words in its form: `word count flag` on each line."""
        if self.dictionary is not None:
            return open(self.dictionary, "rb")
        with forks.postponed():
            counts, flags = frequencies.all_counts(unchanged()), frequencies.all_flags(unchanged())
        return io.BytesIO(
            "".join(f"{w} {counts[w]} {flag}\n" for w, flag in flags.items()).encode()
        )

    def renew_lock(self) -> None:
        self.lock = RLock()
        if self._own is not None:
            self._adopt(self._own)

    def _ready(self) -> Cutter:
        if self._cutter is None:
            with self.lock, forks.postponed():
                self._cutter = self._cutter or unchanged().cutter(None)
        return self._cutter

    def _vocabulary(self) -> Vocabulary:
        self._ready()
        return self._own or unchanged()

    def _adopt(self, vocabulary: Vocabulary) -> None:
        self._own, self._cutter = vocabulary, vocabulary.cutter(self.lock)

    @contextmanager
    def _editing(self) -> Iterator[Vocabulary]:
        with self.lock, forks.postponed():
            if self._own is None:
                self._adopt(Vocabulary())
            yield self._vocabulary()

    def _run(self, method: str, sentence: Text, mode: int, new_words: bool) -> Any:
        """A Cutter's method, on several threads for a long text after `enable_parallel`."""
        text = decoded(sentence)
        if self._jobs == 1 or len(text) <= _PIECE_CHARACTERS:
            return getattr(self._ready(), method)(text, mode, new_words)
        with self.lock:
            cut = getattr(self._vocabulary().cutter(None), method)
            lists = ordered_map(
                lambda piece: cut(piece, mode, new_words), _pieces(text), Threads(self._jobs)
            )
            return list(chain.from_iterable(lists))

    def __reduce__(self) -> tuple[Any, ...]:
        with self.lock:
            return type(self), (), (self.dictionary, self._own and self._own.saved())

    def __setstate__(self, state: tuple[str | None, Saved | None]) -> None:
        self.dictionary, saved = state
        if saved is not None:
            with forks.postponed():
                self._adopt(Vocabulary.restored(saved))

    def __repr__(self) -> str:
        return f"<Tokenizer dictionary={self.dictionary!r}>"


def _pieces(text: str) -> Iterator[str]:
    """Whole lines, which are cut alike together or apart."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE_CHARACTERS) + 1 or len(text)
        yield text[start:end]
        start = end


dt = Tokenizer()
