"""jieba's Tokenizer, whose words can change after it is made."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from threading import RLock
from typing import Any

from segmenter.files.reading import Block, FilePath
from segmenter.files.word_lists import parse_word_list, read_word_list
from segmenter.model.model import grade_of
from segmenter.pipeline.segmenter import Segmenter, engine_of
from segmenter.pipeline.user_words import UserWord
from segmenter.text.tokens import Token

Text = str | bytes

_WHITESPACE = re.compile(r"\r\n|\s")
_HAN_WORD = re.compile("[\u3400-\u9fff]{2,}")


class _Editable(Segmenter):
    """Only safe between threads under the Tokenizer's lock."""

    def add(self, word, count, tag, parts, force=False):
        self._user.add(word, tag, () if count == 0 else parts, force)

    def user_tag(self, word: str) -> str | None:
        entry = self._user.get(word)
        return entry and entry.tag

    def is_listed(self, word: str) -> bool:
        return self._user.get(word) is not None or grade_of(self.model, word) != 0


class Tokenizer:
    """`dictionary`, which replaces jieba's own, is loaded as user words."""

    def __init__(self, dictionary: FilePath | None = None) -> None:
        self.lock = RLock()
        if dictionary is not None:
            self.load_userdict(dictionary)

    @cached_property
    def segmenter(self) -> _Editable:
        return _Editable()

    def initialize(self, dictionary: FilePath | None = None) -> None:
        """Load the model now, not at the first call."""
        with self.lock:
            _ = self.segmenter
        if dictionary is not None:
            self.load_userdict(dictionary)

    def lcut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> list[str]:
        text = decoded(sentence)
        if cut_all:
            return [token.word for token in self._every_word(text)]
        if not HMM or _WHITESPACE.search(text):
            return [token.word for token in self.tokens(text, new_words=HMM)]
        with self.lock:
            return self.segmenter.cut(text)

    def cut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        yield from self.lcut(sentence, cut_all, HMM)

    def lcut_for_search(self, sentence: Text, HMM: bool = True) -> list[str]:
        return [token.word for token in self.tokens(decoded(sentence), search=True, new_words=HMM)]

    def cut_for_search(self, sentence: Text, HMM: bool = True) -> Iterator[str]:
        yield from self.lcut_for_search(sentence, HMM)

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[tuple[str, int, int]]:
        if not isinstance(unicode_sentence, str):
            raise ValueError("jieba: the input parameter should be unicode.")
        for token in self.tokens(unicode_sentence, search=mode != "default", new_words=HMM):
            yield token[:3]

    def add_word(self, word: Text, freq: int | str | None = None, tag: str | None = None) -> None:
        """The word is always kept whole, whatever its `freq`, unless that is 0."""
        word, count = decoded(word), None if freq is None else int(freq)
        with self.lock:
            self.segmenter.add(word, count, tag or self.segmenter.user_tag(word), None)

    def del_word(self, word: Text) -> None:
        self.add_word(word, 0)

    def suggest_freq(self, segment: str | Iterable[str], tune: bool = False) -> int:
        """1 for a word to keep whole and 0 for one to split, which `add_word` takes as such."""
        if isinstance(segment, str):
            if tune:
                self.add_word(segment)
            return 1
        parts = tuple(map(decoded, segment))
        if tune:
            with self.lock:
                self.segmenter.add("".join(parts), None, None, parts if len(parts) > 1 else None)
        return int(len(parts) == 1)

    def load_userdict(self, f: FilePath | Iterable[Text]) -> None:
        """A path, or an open file."""
        if isinstance(f, (str, os.PathLike)):
            entries = read_word_list(f)
        else:
            name = str(getattr(f, "name", "the dictionary"))
            text = "".join(decoded(line).rstrip("\r\n") + "\n" for line in f)
            entries = parse_word_list([Block(text, name, 1)], name)
        with self.lock:
            for entry in entries:
                self.segmenter.add(*entry)

    def tokens(
        self, text: str, tags: bool = False, search: bool = False, new_words: bool = True
    ) -> list[Token]:
        """As jieba has them: each whitespace character is a token too."""
        with self.lock:
            tokens = self.segmenter.tokenize(text, tags, search)
            if not new_words:
                tokens = [part for token in tokens for part in self._known_parts(token)]
        if search and not new_words:  # a part may also have been an inner word
            tokens = list(dict.fromkeys(tokens))
        if not _WHITESPACE.search(text):
            return tokens
        result, done = [], 0
        for token in [*tokens, Token("", len(text), len(text))]:
            for space in _WHITESPACE.finditer(text, done, max(token.start, done)):
                result.append(Token(space[0], *space.span()))
            result.append(token)
            done = max(done, token.end)
        return result[:-1]

    def _known_parts(self, token: Token) -> Iterator[Token]:
        """Break a Chinese word that no dictionary lists into the longest ones that one does."""
        if not _HAN_WORD.fullmatch(token.word) or self.segmenter.is_listed(token.word):
            yield token
            return
        longest = dict(engine_of(self.segmenter).dictionary_words(token.word))
        start = 0
        while start < len(token.word):
            end = longest.get(start, start + 1)
            yield Token(token.word[start:end], token.start + start, token.start + end, token.tag)
            start = end

    def _every_word(self, text: str) -> list[Token]:
        """Every dictionary word, and the ordinary tokens that no such word covers."""
        with self.lock:
            spans = engine_of(self.segmenter).dictionary_words(text)
        covered = {i for start, end in spans for i in range(start, end)}
        found = [Token(text[start:end], start, end) for start, end in spans]
        rest = [
            token
            for token in self.tokens(text, new_words=False)
            if not covered.issuperset(range(token.start, token.end))
        ]
        return sorted([*found, *rest], key=lambda token: token[1:3])

    def __reduce__(self) -> tuple[Any, ...]:
        with self.lock:
            return Tokenizer, (), {"entries": self.segmenter.user_words}

    def __setstate__(self, state: dict[str, list[UserWord]]) -> None:
        self.segmenter = _Editable(None, state["entries"])


def decoded(text: Text) -> str:
    return text.decode("utf-8") if isinstance(text, bytes) else text


dt = Tokenizer()
