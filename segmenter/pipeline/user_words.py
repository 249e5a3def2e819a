"""The user's own words: hard constraints on where the text is cut."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.files.reading import FilePath
from segmenter.files.word_lists import Entry, read_word_list
from segmenter.limits import TAGS, USER_WORD_CHARACTERS
from segmenter.text.labels import BOUND, CUT, FREE
from segmenter.words.user_trie import UserTrie


class UserWord(NamedTuple):
    """A word to keep whole, perhaps with its tag; or, with `parts`, one that must be split."""

    word: str
    tag: str | None = None
    parts: tuple[str, ...] | None = None


UserItem = str | os.PathLike[str] | UserWord | tuple[str, str | None]
UserWordSource = FilePath | Iterable[UserItem] | Mapping[str, str | None]


class UserWords:
    """The entries, and the trie that finds them. `names` are the model's tags, then the user's."""

    def __init__(self, model_tags: list[str]) -> None:
        self.entries: dict[str, tuple[str | None, tuple[str, ...] | None]] = {}
        self.names = model_tags
        self.trie = UserTrie()
        self._numbers: dict[str | None, int] = {name: n for n, name in enumerate(model_tags)}
        self._numbers[None] = -1

    def add(self, word: str, tag: str | None = None, parts: tuple[str, ...] | None = None) -> None:
        """A later entry for the same word replaces an earlier one."""
        if not isinstance(word, str):
            raise TypeError(f"a user word must be a str, not {type(word).__name__}")
        word = word.strip()
        if not word:
            return
        if len(word) > USER_WORD_CHARACTERS or "\n" in word or "\r" in word:
            raise InputError(
                f"a user word is one line of at most {USER_WORD_CHARACTERS} characters: "
                f"{word[:40]!r}"
            )
        pattern = _whole(len(word)) if parts is None else _split(word, parts)
        number = self._numbers.get(tag)
        self.trie.add(word, pattern, self._add_tag(tag) if number is None else number)
        self.entries[word] = tag, parts

    def remove(self, word: str) -> None:
        if self.entries.pop(word, None) is not None:
            self.trie.add(word, b"", -1)

    def _add_tag(self, tag: str | None) -> int:
        if not isinstance(tag, str) or tag.split() != [tag] or not tag.isprintable():
            raise InputError(f"a tag is a str without spaces, not {tag!r}")
        if len(self.names) >= 2 * TAGS:
            raise InputError(f"user words may bring {TAGS:,} tags at most")
        self._numbers[tag] = len(self.names)
        self.names.append(tag)
        return self._numbers[tag]

    def __iter__(self) -> Iterator[UserWord]:
        return (UserWord(word, *entry) for word, entry in self.entries.items())


@lru_cache(maxsize=USER_WORD_CHARACTERS)
def _whole(length: int) -> bytes:
    return bytes([CUT, *[BOUND] * (length - 1), CUT])


def _split(word: str, parts: tuple[str, ...]) -> bytes:
    """Cuts between the parts. The model decides the rest."""
    if isinstance(parts, str) or "".join(parts) != word or not all(parts):
        raise InputError(f"the parts {parts!r} do not add up to {word!r}")
    return bytes([CUT]).join(bytes([FREE]) * (len(part) - 1) for part in parts).join([b"\0"] * 2)


def expand(source: UserWordSource, encoding: str = "utf-8") -> Iterator[Entry]:
    """The entries of a file, or of a list. In a list, a `Path` is a file and a `str` a word."""
    if isinstance(source, (str, os.PathLike)):
        yield from read_word_list(source, encoding)
        return
    for item in source.items() if isinstance(source, Mapping) else source:
        if isinstance(item, str):
            yield item, None, None, None
        elif isinstance(item, os.PathLike):
            yield from read_word_list(item, encoding)
        elif isinstance(item, (tuple, list)) and 1 <= len(item) <= 3:
            word, tag, parts = UserWord(*item)
            yield word, None, tag, parts
        else:
            raise TypeError(f"a user word is a str, a (word, tag) pair or a UserWord, not {item!r}")
