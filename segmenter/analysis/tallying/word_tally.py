"""Count the words of one batch of documents."""

from __future__ import annotations

from segmenter.analysis.tallying.tally import EMPTY, Tally, extended
from segmenter.native import cython
from segmenter.native.buffers import items
from segmenter.text.passage import Passage, Spans

COUNT, DOCUMENTS, COLUMNS = range(3)


def tally_words(text: Passage, words: Spans, ends: memoryview, by_tag: bool) -> Tally:
    """Document `d` ends at character `ends[d]`. `by_tag` gives each tag of a word its own row."""
    tally, codes, document = Tally(COLUMNS, words.count // 8 + 1), items(text.codes), 0
    with cython.nogil:
        for k in range(words.count):
            start, end, tag = words.starts[k], words.ends[k], words.tags[k] * by_tag
            while start >= ends[document]:
                document += 1
            key = extended(EMPTY, tag)
            for i in range(start, end):
                key = extended(key, codes[i])
            row = tally.row(key, codes, start, end, tag)
            tally.add(row, COUNT, 1)
            tally.add(row, DOCUMENTS, tally.notes[row] <= document)
            tally.notes[row] = document + 1
    return tally
