"""The scratch space that a text is analysed in, and the pool that keeps it for the next text."""

from __future__ import annotations

import sys
from collections import deque

from segmenter.errors import InputError
from segmenter.limits import TEXT_CHARACTERS
from segmenter.native import cython
from segmenter.pipeline.strings import Strings
from segmenter.tags.tagger import TagCells
from segmenter.text.passage import Passage, Spans
from segmenter.words.decoder import WordScratch
from segmenter.words.user_trie import Matches

FIRST_ROOM = 512
KEPT_ROOM = 1 << 19  # a workspace for a longer text is not kept
KEPT_WORKSPACES = 8

# Last in, first out, so one thread always gets the same, warm workspace.
_idle: deque[Workspace] = deque(maxlen=KEPT_WORKSPACES)
# Under the GIL compiled code is never interrupted, so threads can share one cache of strings,
# and `_latest`, an idle workspace that is quicker to take than one from the deque.
_can_share = cython.compiled and getattr(sys, "_is_gil_enabled", lambda: True)()
_latest: Workspace | None = None
_strings = Strings()


class Workspace:
    """All the scratch space for one text, and then its result. One thread has it at a time."""

    def __init__(self) -> None:
        self.matches = Matches()
        self.strings = _strings if _can_share else Strings()
        self.tag_room = 0
        self.resize(FIRST_ROOM)

    def resize(self, room: int) -> None:
        self.text = Passage(room)
        self.scratch = WordScratch(room)
        self.searched = Spans(0)
        self.spans = self.text.words

    def load(self, source: str) -> None:
        if len(source) > self.text.room:
            if len(source) > TEXT_CHARACTERS:
                raise InputError(f"a text may have {TEXT_CHARACTERS:,} characters at most")
            self.resize(len(source) + min(len(source), KEPT_ROOM) // 4)
        self.source = source
        self.text.load(source)
        self.taken = 0

    def make_room_for(self, tags: int) -> None:
        if self.tag_room < tags:
            self.cells, self.tag_room = TagCells(tags), tags

    def release(self) -> None:
        self.source = ""
        if self.text.room > KEPT_ROOM:
            self.resize(FIRST_ROOM)
        global _latest
        if _can_share and _latest is None:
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
    if _latest is not None:
        space, _latest = _latest, None
    else:
        try:
            space = _idle.pop()
        except IndexError:
            space = Workspace()
    space.load(source)
    return space
