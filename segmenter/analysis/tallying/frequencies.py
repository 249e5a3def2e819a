"""How often each word occurs, and in how many documents."""

import os
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import groupby

from segmenter.analysis.tallying.batches import Batch, Texts, batches_of
from segmenter.analysis.tallying.tally import Tally
from segmenter.analysis.tallying.word_tally import COLUMNS, COUNT, DOCUMENTS, tally_words
from segmenter.files.reading import FilePath
from segmenter.files.stop_words import read_stop_words
from segmenter.pipeline.segmenter import Segmenter
from segmenter.pipeline.selection import Selection
from segmenter.pipeline.workers import Threads, ordered_map

StopWords = FilePath | Iterable[str]


def count_words(
    texts: Texts,
    segmenter: Segmenter | None = None,
    *,
    only: str | Iterable[str] = (),
    stop_words: StopWords = (),
    min_length: int = 1,
    fold: bool = False,
    documents: bool = False,
    jobs: int | None = None,
) -> Counter[str]:
    """How often each word occurs or, with `documents`, how many of the texts hold it.

    `only` names the tags to keep. `stop_words` are words, a file, or `default` for the built-in
    list. `fold` counts words simplified, in half width and in lower case.
    """
    segmenter = segmenter or Segmenter()
    selection = Selection(segmenter, as_tags(only), as_stop_words(stop_words), fold=fold)
    tally = tally_batches(batches_of(texts), selection, Threads(jobs))
    counts = map(int, tally.column(DOCUMENTS if documents else COUNT))
    pairs = zip(tally.words(), counts, strict=True)
    return Counter({word: count for word, count in pairs if len(word) >= min_length})


def frequencies(tally: Tally) -> list[tuple[str, int, int]]:
    """Each word, its count and its documents; the commonest first, and then the earliest."""
    counts, documents = map(int, tally.column(COUNT)), map(int, tally.column(DOCUMENTS))
    return sorted(zip(tally.words(), counts, documents, strict=True), key=lambda row: -row[1])


def tally_batches(batches: Iterable[Batch], selection: Selection, threads: Threads) -> Tally:
    """If the selection has tags, each tag of a word gets a row, with the tag as its mark."""

    def count(batch: Batch) -> tuple[Hashable, Tally]:
        space = selection.analyse(batch.text)
        tally = tally_words(space.text, space.spans, batch.ends, selection.names is not None)
        space.release()
        return batch.part_of, tally

    total = Tally(COLUMNS)
    for document, parts in groupby(ordered_map(count, batches, threads), lambda part: part[0]):
        subtotal = total if document is None else Tally(COLUMNS)
        for _, tally in parts:
            subtotal.merge(tally)
        if document is not None:
            subtotal.fill(DOCUMENTS, 1)
            total.merge(subtotal)
    return total


def as_tags(only: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(only.replace(",", " ").split() if isinstance(only, str) else only)


def as_stop_words(source: StopWords) -> list[str]:
    return read_stop_words([source]) if isinstance(source, (str, os.PathLike)) else list(source)
