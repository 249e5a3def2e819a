"""The pipeline on one text: classify, apply the rules and user words, cut, tag."""

from __future__ import annotations

from collections import deque

from segmenter.errors import InputError
from segmenter.limits import TEXT_CHARACTERS
from segmenter.native import cython
from segmenter.pipeline.strings import Strings
from segmenter.tags.tagger import Tagger, TagLattice
from segmenter.text.labels import JOIN
from segmenter.text.passage import Passage, Spans
from segmenter.text.rules import mark_gaps
from segmenter.text.tokens import Token
from segmenter.words.decoder import Cutter
from segmenter.words.features import Window
from segmenter.words.search import add_inner_words, add_words_from
from segmenter.words.user_trie import Matches, UserTrie
from segmenter.words.viterbi import WordLattice

SMALL_TEXT = 512  # below this, releasing the GIL costs more than it gives
KEPT_ROOM = 1 << 19  # a workspace for a longer text is not kept
KEPT_WORKSPACES = 8

# Last in, first out, so one thread always gets the same, warm workspace.
_idle: deque[Workspace] = deque(maxlen=KEPT_WORKSPACES)
# Compiled code is never interrupted while it holds the GIL, so threads can share these.
_latest: Workspace | None = None
_strings = Strings()


class Workspace:
    """All the scratch space for one text, and then its result. One thread has it at a time."""

    def __init__(self) -> None:
        self.window = Window()
        self.matches = Matches()
        self.strings = _strings if cython.compiled else Strings()
        self.inner = Spans(0)
        self.tag_room = 0
        self.resize(SMALL_TEXT)

    def resize(self, room: int) -> None:
        self.text = Passage(room)
        self.lattice = WordLattice(room)
        self.spans = self.text.words

    def load(self, source: str) -> None:
        if len(source) > self.text.room:
            if len(source) > TEXT_CHARACTERS:
                raise InputError(f"a text may have {TEXT_CHARACTERS:,} characters at most")
            self.resize(len(source) + min(len(source), KEPT_ROOM) // 4)
        self.source = source
        self.text.load(source)
        self.taken = 0

    def make_room_for(self, tagger: Tagger) -> None:
        if self.tag_room < tagger.tags:
            self.tag_lattice = TagLattice(tagger.tags)
            self.tag_room = tagger.tags

    def release(self) -> None:
        self.source = ""
        if self.text.room > KEPT_ROOM:
            self.resize(SMALL_TEXT)
            self.inner = Spans(0)
        global _latest
        if cython.compiled and _latest is None:
            _latest = self
        else:
            _idle.append(self)

    def take(self, end: int) -> int:
        """Move past the words that start before `end`; give the first of them."""
        first = self.taken
        while self.taken < self.spans.count and self.spans.starts[self.taken] < end:
            self.taken += 1
        return first

    def take_words(self, end: int) -> list[str]:
        first = self.take(end)
        return self.strings.word_list(self.source, self.text, self.spans, first, self.taken)

    def take_pairs(self, end: int, names: list[str]) -> list[tuple[str, str]]:
        first = self.take(end)
        return self.strings.pair_list(self.source, self.text, self.spans, first, self.taken, names)


def acquire(source: str) -> Workspace:
    global _latest
    space, _latest = _latest, None
    if space is None:
        try:
            space = _idle.pop()
        except IndexError:
            space = Workspace()
    space.load(source)
    return space


def as_text(value: object) -> str:
    if type(value) is str:
        return value
    if isinstance(value, str):
        return str.__str__(value)
    advice = "; decode it first" if isinstance(value, (bytes, bytearray)) else ""
    raise TypeError(f"text must be a str, not {type(value).__name__}{advice}")


class Engine:
    """`names` are the tags by number: the tagger's, then those that only user words have."""

    def __init__(
        self, cutter: Cutter, user: UserTrie, tagger: Tagger | None, names: list[str]
    ) -> None:
        self.cutter = cutter
        self.user = user
        self.tagger = tagger
        self.names = names if tagger is not None else None

    def analyse(self, source: object, search: bool = False) -> Workspace:
        """Run the pipeline. The caller takes the result from the workspace and releases it."""
        space = acquire(as_text(source))
        if self.tagger is not None:
            space.make_room_for(self.tagger)
        if space.text.size < SMALL_TEXT:
            self.run(space, search)
        else:
            with cython.nogil:
                self.run(space, search)
        space.spans = space.inner if search else space.text.words
        return space

    def run(self, space: Workspace, search: bool) -> None:
        self.constrain(space)
        self.cutter.cut(space.text, space.window, space.lattice)
        space.text.collect_words()
        self.tag_lines(space, space.text)
        if search:
            add_inner_words(space.text, self.cutter.features.dictionary, self.user, space.inner)
            self.tag_inner_words(space)

    def constrain(self, space: Workspace) -> None:
        space.text.classify()
        mark_gaps(space.text)
        self.user.mark_gaps(space.text, space.matches)

    def tag_lines(self, space: Workspace, text: Passage) -> None:
        if self.tagger is not None:
            text.words.clear_tags()
            self.user.pin_tags(text, text.words)
            start = 0
            while start < text.words.count:
                end = text.line_end(start)
                self.tagger.tag(text, text.words, space.tag_lattice, start, end)
                start = end

    def tag_inner_words(self, space: Workspace) -> None:
        """They have no neighbours, so each is tagged as a sentence of its own."""
        if self.tagger is not None:
            self.user.pin_tags(space.text, space.inner)
            for k in range(space.inner.count):
                if space.inner.tags[k] < 0:
                    self.tagger.tag(space.text, space.inner, space.tag_lattice, k, k + 1)

    def cut(self, source: object, keep_whitespace: bool) -> list[str]:
        space = self.analyse(source)
        if keep_whitespace:
            words = space.strings.with_whitespace(space.source, space.text)
        else:
            words = space.strings.word_list(
                space.source, space.text, space.spans, 0, space.spans.count
            )
        space.release()
        return words

    def tag(self, source: object) -> list[tuple[str, str]]:
        assert self.names is not None
        space = self.analyse(source)
        pairs = space.take_pairs(space.text.size, self.names)
        space.release()
        return pairs

    def tokenize(self, source: object, search: bool) -> list[Token]:
        space = self.analyse(source, search)
        tokens = space.strings.token_list(space.source, space.text, space.spans, self.names)
        space.release()
        return tokens

    def tag_words(self, words: list[str]) -> list[str]:
        assert self.tagger is not None and self.names is not None
        space = acquire("".join(words))
        space.make_room_for(self.tagger)
        space.text.split_into(words)
        self.tag_lines(space, space.text)
        tags = [self.names[space.text.words.tags[k]] for k in range(len(words))]
        space.release()
        return tags

    def analyse_words(self, source: str) -> Workspace:
        """As `analyse`, for text whose words are already separated by whitespace."""
        assert self.tagger is not None
        space = acquire(source)
        space.make_room_for(self.tagger)
        space.spans = space.text.words
        with cython.nogil:
            space.text.split_at_whitespace()
            self.tag_lines(space, space.text)
        return space

    def dictionary_words(self, source: str) -> list[tuple[int, int]]:
        """The span of every known word of two characters or more, overlapping or not."""
        space = acquire(source)
        self.constrain(space)
        space.inner.count = 0
        for start in range(space.text.size):
            if space.text.gaps[start] != JOIN:
                add_words_from(
                    space.text,
                    self.cutter.features.dictionary,
                    self.user,
                    space.inner,
                    start,
                    space.text.size,
                )
        spans = [(space.inner.starts[k], space.inner.ends[k]) for k in range(space.inner.count)]
        space.release()
        return spans

    def scores(self, source: str) -> tuple[memoryview, bytes, bytes]:
        """What the decoder sees: each move's score, the gaps, and the characters' kinds."""
        space = acquire(source)
        self.constrain(space)
        scores = self.cutter.all_scores(space.text, space.window)
        gaps = bytes(memoryview(space.text.gaps)[: len(source) + 2])
        kinds = bytes(memoryview(space.text.kinds)[: len(source) + 1])
        space.release()
        return scores, gaps, kinds


class Cutting:
    """`Segmenter.cut` is here because a Python call would add a tenth to a short text's time."""

    def __init__(self, engine: Engine) -> None:
        self._cutting = engine

    def cut(self, text: str, keep_whitespace: bool = False) -> list[str]:
        """The words. With `keep_whitespace`, they add up to the text."""
        return self._cutting.cut(text, keep_whitespace)
