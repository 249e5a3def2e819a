"""What part a word can play in a term, by its tag, its spelling and the stop list."""

from __future__ import annotations

from segmenter.analysis.tallying.tally import ABSENT, EMPTY, Tally, normal_key
from segmenter.native.buffers import items
from segmenter.pipeline.sieve import normal_forms
from segmenter.text.kinds import HAN, LETTER, SYLLABLE
from segmenter.text.passage import Passage, Spans

STOP = 0  # also punctuation, numbers and addresses
OTHER = 1
VERB = 2
MODIFIER = 3
NOUN = 4
NAME = 5
PERSON = 6

LONGEST_WORD = 32


class Roles:
    """Immutable. `by_tag` has a role for each tag; without any, every word is a noun."""

    def __init__(self, by_tag: bytes, stop_words: Tally) -> None:
        self.by_tag = memoryview(by_tag + b"\0")
        self.tags = len(by_tag)
        self.stop_words = stop_words
        self.normal = normal_forms()

    def key(self, key: int, text: Passage, start: int, end: int) -> int:
        return normal_key(key, items(self.normal), items(text.codes), start, end)

    def role(self, text: Passage, words: Spans, k: int) -> int:
        start, end, tag = words.starts[k], words.ends[k], words.tags[k]
        role = self.by_tag[tag] if 0 <= tag < self.tags else NOUN
        if role == STOP or end - start > LONGEST_WORD:
            return STOP
        has_letters = False
        for i in range(start, end):
            if text.folded[i] == ord(":") or text.folded[i] == ord("@"):
                return STOP
            has_letters |= text.kinds[i] in (HAN, LETTER, SYLLABLE)
        is_listed = self.stop_words.find(self.key(EMPTY, text, start, end)) != ABSENT
        is_surname = role == PERSON and end - start == 1
        if not has_letters or (is_listed and not is_surname):
            return STOP
        if role == VERB:  # 吃 and 撒上 start a clause, not a term
            last = self.key(EMPTY, text, end - 1, end)
            return OTHER if end - start == 1 or self.stop_words.find(last) != ABSENT else VERB
        return role
