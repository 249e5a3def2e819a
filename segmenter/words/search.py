"""Search mode: the dictionary words inside long words."""

from __future__ import annotations

from segmenter.text.kinds import SPACE
from segmenter.text.labels import JOIN
from segmenter.text.passage import Passage, Spans
from segmenter.words.dictionary import Dictionary, grade_of
from segmenter.words.layout import LONGEST_WORD
from segmenter.words.user_trie import UserTrie


def add_inner_words(text: Passage, model: Dictionary, user: UserTrie, out: Spans) -> None:
    """List in `out` each word of the passage, after the words inside it."""
    out.count = 0
    for k in range(text.words.count):
        start, end = text.words.starts[k], text.words.ends[k]
        for first in range(start, end - 1 if end - start > 2 else start):
            if text.gaps[first] != JOIN:
                # The whole word comes last, so a match from its start stops short of its end.
                add_words_from(text, model, user, out, first, end - (first == start))
        out.append(start, end, text.words.tags[k])


def add_words_from(
    text: Passage, model: Dictionary, user: UserTrie, out: Spans, start: int, end: int
) -> None:
    known = model.step(0, model.number_of[text.folded[start]], 0)
    listed = user.trie.child(0, text.codes[start])
    for i in range(start + 1, min(end, start + LONGEST_WORD)):
        if text.kinds[i] == SPACE or (known == 0 and listed == 0):
            break
        known = model.step(known, model.number_of[text.folded[i]], i - start)
        found = grade_of(known) != 0
        if listed != 0:
            listed = user.trie.child(listed, text.codes[i])
            node = listed & 0x7FFFFFFF
            found = user.is_word(node) if user.patterns[node] != 0 else found
        if found and text.gaps[i + 1] != JOIN:
            out.append(start, i + 1, -1)
