"""Search mode: the dictionary words inside long words."""

from __future__ import annotations

from segmenter.kernels.layout import LONGEST_WORD
from segmenter.kernels.passage import Passage, Spans
from segmenter.kernels.user_trie import UserTrie
from segmenter.kernels.word_features import WordFeatures
from segmenter.labels import JOIN
from segmenter.text.kinds import SPACE


def add_inner_words(text: Passage, model: WordFeatures, user: UserTrie, out: Spans) -> None:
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
    text: Passage, model: WordFeatures, user: UserTrie, out: Spans, start: int, end: int
) -> None:
    known = model.node_of[text.folded[start]]
    listed = user.trie.child(0, text.codes[start])
    for i in range(start + 1, min(end, start + LONGEST_WORD)):
        if text.kinds[i] == SPACE or (known == 0 and listed == 0):
            break
        found = False
        if known != 0:
            known = model.trie.child(known, text.folded[i])
            found = model.grades[known] != 0
        if listed != 0:
            listed = user.trie.child(listed, text.codes[i])
            found = user.is_word(listed) if user.patterns[listed] != 0 else found
        if found and text.gaps[i + 1] != JOIN:
            out.append(start, i + 1, -1)
