"""The user's own words: evidence of where the text is cut, or constraints on it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.files.reading import FilePath
from segmenter.files.word_lists import Entry, read_word_list
from segmenter.limits import TAGS, USER_WORD_CHARACTERS
from segmenter.model.about import is_tag
from segmenter.pipeline.engine import Engine
from segmenter.tags.sets import TagSet, translated
from segmenter.text.alphabet import Alphabet
from segmenter.text.gaps import BOUND, FIRM, FREE
from segmenter.text.passage import UNTAGGED
from segmenter.words.decoder import WordDecoder
from segmenter.words.layout import LONGEST_ENTRY
from segmenter.words.user_trie import BARRED, FORCED, WORD, UserTrie


class UserWord(NamedTuple):
    """A word, perhaps with its tag. With `force`, it is kept whole wherever it occurs.

    With `parts`, these characters are always cut so; with `parts=()`, they are not a word.
    """

    word: str
    tag: str | None = None
    parts: tuple[str, ...] | None = None
    force: bool = False


UserItem = str | os.PathLike[str] | UserWord | tuple[str, str | None]
UserWordSource = FilePath | Iterable[UserItem] | Mapping[str, str | None]
# A UserWord's fields. A plain tuple is quicker to make, and lists run to a million lines.
Fields = tuple[str, str | None, tuple[str, ...] | None, bool]


class UserWords:
    """The entries, and the trie that finds them. `names` are the model's tags, then the user's."""

    def __init__(self, alphabet: Alphabet, decoder: WordDecoder, tag_set: TagSet) -> None:
        self.names = list(tag_set.tags)
        self.trie = UserTrie(alphabet)
        self._alphabet, self._decoder, self._tag_set = alphabet, decoder, tag_set
        self._entries: dict[int, Fields] = {}  # by node
        self._numbers: dict[str | None, int] = {None: UNTAGGED}

    def add(
        self,
        word: str,
        tag: str | None = None,
        parts: tuple[str, ...] | None = None,
        force: bool = False,
    ) -> None:
        """A later entry for the same word, in either script or width, replaces an earlier one."""
        if not isinstance(word, str):
            raise TypeError(f"a user word must be a str, not {type(word).__name__}")
        word = str.__str__(word).strip()
        if not word:
            return
        if len(word) > USER_WORD_CHARACTERS or "\n" in word or "\r" in word:
            raise InputError(
                f"a user word is one line of at most {USER_WORD_CHARACTERS} characters: "
                f"{word[:40]!r}"
            )
        if parts is None:
            is_forced = force or not self.trie.can_weigh(word)
            role, pattern = (WORD | FORCED, _whole(len(word))) if is_forced else (WORD, b"")
        elif parts:
            role, pattern = BARRED | FORCED, _split(word, parts)
        else:
            role = BARRED | FORCED * (len(word) > LONGEST_ENTRY)
            pattern = _split(word, self._likeliest_parts(word))
        number = self._numbers.get(tag)
        number = self._add_tag(tag) if number is None else number
        node = self.trie.node(word)
        self.trie.set(node, role, pattern, number)
        self._entries[node] = word, tag, parts, force

    def get(self, word: str) -> UserWord | None:
        fields = self._entries.get(self.trie.find(word))
        return fields and UserWord(*fields)

    @cached_property
    def _without_entries(self) -> Engine:
        return Engine(self._alphabet, self._decoder, UserTrie(self._alphabet))

    def _likeliest_parts(self, word: str) -> tuple[str, ...]:
        """On either side of the cut that the model minds least, if the rules allow any."""
        posteriors, space = self._without_entries.posteriors(word)
        space.release()
        chances = [0.0, *map(posteriors.cut_probability, range(len(word) - 1))]
        at = chances.index(max(chances))
        return (word[:at], word[at:]) if at else (word,)

    def _add_tag(self, tag: str | None) -> int:
        if tag is None or not is_tag(tag):
            raise InputError(f"a tag is a str without spaces, not {tag!r}")
        name = translated(tag, self._tag_set)
        if name not in self.names:
            if len(self.names) >= 2 * TAGS:
                raise InputError(f"user words may bring {TAGS:,} tags at most")
            self.names.append(name)
        self._numbers[tag] = self.names.index(name)
        return self._numbers[tag]

    def __iter__(self) -> Iterator[UserWord]:
        return map(UserWord._make, self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)


@lru_cache(maxsize=USER_WORD_CHARACTERS)
def _whole(length: int) -> bytes:
    return bytes([FIRM, *[BOUND] * (length - 1), FIRM])


def _split(word: str, parts: tuple[str, ...]) -> bytes:
    """Cuts between the parts. The model decides the rest."""
    if isinstance(parts, str) or "".join(parts) != word or not all(parts):
        raise InputError(f"the parts {parts!r} do not add up to {word!r}")
    free = bytes([FREE])
    return free + bytes([FIRM]).join(free * (len(part) - 1) for part in parts) + free


def from_entries(entries: Iterable[Entry]) -> Iterator[Fields]:
    """As in jieba, a count of 0 means "not a word"."""
    return ((word, tag, () if count == 0 else parts, False) for word, count, tag, parts in entries)


def expand(source: UserWordSource, encoding: str = "utf-8") -> Iterator[Fields]:
    """The entries of a file, or of a list. In a list, a `Path` is a file and a `str` a word."""
    if isinstance(source, (str, os.PathLike)):
        yield from from_entries(read_word_list(source, encoding))
        return
    for item in source.items() if isinstance(source, Mapping) else source:
        if isinstance(item, str):
            yield item, None, None, False
        elif isinstance(item, os.PathLike):
            yield from from_entries(read_word_list(item, encoding))
        elif isinstance(item, (tuple, list)) and 1 <= len(item) <= len(UserWord._fields):
            yield UserWord(*item)
        else:
            raise TypeError(f"a user word is a str, a (word, tag) pair or a UserWord, not {item!r}")
