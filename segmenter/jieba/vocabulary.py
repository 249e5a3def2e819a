"""A Tokenizer's words, and what jieba's frequencies mean for them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from math import log, prod
from operator import itemgetter
from threading import RLock

from segmenter.files.word_lists import Entry
from segmenter.jieba import forks
from segmenter.jieba.cutter import PLAIN, Cutter
from segmenter.jieba.routes import Router
from segmenter.pipeline.engine import Engine
from segmenter.pipeline.segmenter import Segmenter, engine_of
from segmenter.pipeline.user_words import UserWord

# Only a handful of the longer words in jieba's dictionary are so common, so whoever types such
# a frequency means "always".
ALWAYS = 99_999
USUAL = 3  # jieba's own figure for a word that it has not counted
_MEASURED = 20  # a list with so many different counts has real ones, and forces no word

Saved = tuple[bool, list[UserWord], dict[str, int], dict[str, str]]


class Vocabulary(Segmenter):
    """`counts` has the user's words. With `replaces`, those are the only listed words.

    It may change only while no thread cuts with it.
    """

    def __init__(self, replaces: bool = False) -> None:
        super().__init__(coarse=not replaces, tag_set="jieba")
        self.replaces = replaces
        self.counts: dict[str, int] = {}
        self.given_tags: dict[str, str] = {}
        self.listed_flags: dict[str, str] | None = None  # made on request, kept until a change
        self.total = 0
        self._router = Router(self._user.trie, [] if replaces else None)

    def cutter(self, lock: RLock | None) -> Cutter:
        return Cutter(engine_of(self), self.tagging_engine, self._router, lock)

    def tagging_engine(self) -> Engine:
        with forks.postponed():
            return engine_of(self, tags=True)

    def add(self, entry: Entry, may_force: bool = True) -> None:
        """As in jieba, a word that is added again keeps any count or tag that is not given."""
        word, count, tag, parts = entry
        word = word.strip()
        if not word:
            return
        old = self._user.get(word) or UserWord(word)
        if count == 0 or parts:
            count, parts, force = 0, parts or (), False
        elif count is None:
            count, force = max(self.counts.get(word, 0), self._enough_for(word)), old.force
        else:  # one character that is forced would break every word that holds it
            force = may_force and count >= ALWAYS and len(word) > 1
        self._user.add(word, tag or old.tag, parts, force)
        self._count(word, count, self.counts.get(old.word, 0) if old.word != word else 0)
        self.listed_flags = None
        if tag:
            self.given_tags[word] = tag

    def add_list(self, entries: Iterable[Entry], may_force: bool = True) -> None:
        entries = list(_one_reading(entries))
        may_force = may_force and len({count for _, count, _, _ in entries}) < _MEASURED
        for entry in entries:
            self.add(entry, may_force)

    def _count(self, word: str, count: int, of_other_spelling: int) -> None:
        self.total += count - self.counts.get(word, 0)
        self.counts[word] = count
        if (weights := self._router.weights) is not None:
            node = self._user.trie.find(word)
            weights += [0.0] * (node + 1 - len(weights))
            weights[node] = log(max(count, of_other_spelling, 1))
            self._router.log_total = log(max(self.total, 2))

    def _enough_for(self, word: str) -> int:
        """A count with which the word beats the dictionary's best way to split it."""
        if not (self.replaces and self.total):
            return USUAL
        parts = self.cutter(None).words(word, PLAIN, False)
        return (
            int(self.total * prod((self.counts.get(part) or 1) / self.total for part in parts)) + 1
        )

    def saved(self) -> Saved:
        return self.replaces, self.user_words, dict(self.counts), dict(self.given_tags)

    @staticmethod
    def restored(saved: Saved) -> Vocabulary:
        replaces, entries, counts, given_tags = saved
        vocabulary = Vocabulary(replaces)
        vocabulary.given_tags = given_tags
        for entry in entries:
            vocabulary._user.add(*entry)
        for word, count in sorted(counts.items(), key=itemgetter(1)):
            vocabulary._count(word, count, 0)
        return vocabulary


def _one_reading(entries: Iterable[Entry]) -> Iterator[Entry]:
    """`波音 747` is also read as one name. To jieba's users it is a word and its count."""
    counted: list[str] = []
    for entry in entries:
        word, count, _, _ = entry
        if count is not None or not counted or word.split()[: len(counted)] != counted:
            yield entry
        counted = [*word.split(), str(count)] if count else []


@cache
def unchanged() -> Vocabulary:
    """Every Tokenizer shares this one until it has words of its own, and needs no lock for it."""
    return Vocabulary()
