"""The keywords of one document, of each of many, or of many together."""

import sys
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from segmenter.analysis.keywords.idf import IdfSource, as_idf
from segmenter.analysis.keywords.phrases import COLUMNS, MOST_WORDS, Weigher
from segmenter.analysis.keywords.ranking import Ranker
from segmenter.analysis.tallying.batches import BATCH_CHARACTERS, Batch, Texts, batches_of, merged
from segmenter.analysis.tallying.frequencies import StopWords, as_stop_words, as_tags
from segmenter.analysis.tallying.tag_roles import (
    default_stop_table,
    own_tags,
    roles_for,
    stop_table,
)
from segmenter.analysis.tallying.tally import Tally
from segmenter.files.stop_words import DEFAULT
from segmenter.pipeline.segmenter import Segmenter
from segmenter.pipeline.selection import Selection
from segmenter.pipeline.workers import Threads, ordered_map

Keywords = list[tuple[str, float]]


class KeywordFinder:
    """Threads can share one.

    `idf` is a file or a mapping; the shipped figures are the default. `stop_words` are words or a
    file, in place of the built-in list. Each word of a keyword has one of the tags `only`, if any
    are given, and a keyword has at most `longest` words.
    """

    def __init__(
        self,
        segmenter: Segmenter | None = None,
        *,
        idf: IdfSource = None,
        stop_words: StopWords = DEFAULT,
        only: str | Iterable[str] = (),
        longest: int = MOST_WORDS,
    ) -> None:
        if not 1 <= longest <= MOST_WORDS:
            raise ValueError(f"longest must be from 1 to {MOST_WORDS}, not {longest}")
        segmenter, only, figures = segmenter or Segmenter(), as_tags(only), as_idf(idf)
        Selection(segmenter, only)  # it refuses a tag that the model lacks
        self._selection = Selection(segmenter, tags=bool(only or own_tags(segmenter)))
        is_default = isinstance(stop_words, str) and stop_words == DEFAULT
        stops = default_stop_table() if is_default else stop_table(as_stop_words(stop_words))
        roles = roles_for(segmenter, stops, only)
        self._weigher = Weigher(roles, figures.table, figures.rare, longest)
        self._idle: list[Ranker] = []

    def find(self, text: Texts, top: int | None = 10, jobs: int | None = None) -> Keywords:
        """Keywords and their weights, best first. Several texts count as one."""
        if isinstance(text, str) and len(text) <= BATCH_CHARACTERS:
            return self.find_each([text], top)[0]
        return self.find_overall(batches_of(text), top, Threads(jobs))

    def find_each(self, texts: list[str], top: int | None = 10) -> list[Keywords]:
        """`find` for each text."""
        batch = Batch(texts)
        ends, most = batch.ends, _as_limit(top)
        try:
            ranker = self._idle.pop()
        except IndexError:
            ranker = Ranker(self._weigher)
        space = self._selection.analyse(batch.text)
        found = ranker.best_of_each(space.text, space.spans, ends, most)
        space.release()
        self._idle.append(ranker)
        return [found[start:end] for start, end in pairwise([0, *ends])]

    def find_overall(self, batches: Iterable[Batch], top: int | None, threads: Threads) -> Keywords:
        def weigh(batch: Batch) -> tuple[Tally, int]:
            space = self._selection.analyse(batch.text)
            weighed = self._weigher.weigh_all(space.text, space.spans), space.spans.count
            space.release()
            return weighed

        total, words, most = Tally(COLUMNS), 0, _as_limit(top)
        for tally, count in ordered_map(weigh, batches, threads):
            total, words = merged(total, tally), words + count
        return Ranker(self._weigher).best_of_all(total, most, words)


def keywords(
    text: Texts,
    top: int | None = 10,
    segmenter: Segmenter | None = None,
    *,
    idf: IdfSource = None,
    stop_words: StopWords = DEFAULT,
    only: str | Iterable[str] = (),
) -> Keywords:
    """`KeywordFinder.find`. For many calls with the same options, keep a `KeywordFinder`."""
    if segmenter is None and idf is None and stop_words is DEFAULT and not only:
        return _shipped().find(text, top)
    return KeywordFinder(segmenter, idf=idf, stop_words=stop_words, only=only).find(text, top)


@cache
def _shipped() -> KeywordFinder:
    return KeywordFinder()


def _as_limit(top: int | None) -> int:
    if top is not None and top < 0:
        raise ValueError(f"top cannot be negative, as {top} is")
    return sys.maxsize if top is None else min(top, sys.maxsize)
