"""Find the names and terms that a text has and the model lacks, in three passes over the text.

1. Cut it, and nominate unknown words and runs of words that keep together.
2. Survey every occurrence of each nominee, however it was cut there, and judge it.
3. Cut it with those that passed, for their counts and tags.
"""

import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from typing import NamedTuple

from segmenter.analysis.new_words.judging import Judge
from segmenter.analysis.new_words.nominees import COLUMNS, nominate
from segmenter.analysis.new_words.survey import Survey
from segmenter.analysis.tallying.batches import Batch, Texts, batches_of, merged
from segmenter.analysis.tallying.frequencies import tally_batches
from segmenter.analysis.tallying.roles import NAME
from segmenter.analysis.tallying.tag_roles import default_stop_table, own_tags, role_of, roles_for
from segmenter.analysis.tallying.tally import Tally
from segmenter.analysis.tallying.word_tally import COUNT
from segmenter.pipeline.segmenter import Segmenter, engine_of
from segmenter.pipeline.selection import Selection
from segmenter.pipeline.user_words import UserWord
from segmenter.pipeline.workers import Threads, ordered_map
from segmenter.text.characters import normalize

PIECE_CHARACTERS = 1 << 15  # a lattice takes 90 bytes for each
FEWEST = 3
COMMON_NOUN = ("NOUN", "n", "NN")


class NewWord(NamedTuple):
    word: str
    occurrences: int
    tag: str | None


def discover(
    texts: Texts,
    segmenter: Segmenter | None = None,
    *,
    min_count: int = FEWEST,
    jobs: int | None = None,
) -> list[UserWord]:
    """The names and terms that recur in the texts, commonest first, with their likely tags."""
    found = new_words(batches_of(texts), segmenter or Segmenter(), min_count, Threads(jobs))
    return [UserWord(word, tag) for word, _, tag in found]


def new_words(
    batches: Iterable[Batch], segmenter: Segmenter, min_count: int, threads: Threads
) -> list[NewWord]:
    with _rereadable(_pieces(batches)) as pieces:
        size = sum(map(len, pieces()))
        judge = Judge(segmenter, _nominees(pieces(), segmenter, threads), min_count, size)
        words = judge.passed(_survey(pieces(), segmenter, judge.to_survey, threads))
        found = _counted(pieces(), segmenter, words, threads) if words else []
    common = [entry for entry in found if entry.occurrences >= min_count]
    return [_as_term(entry, segmenter) for entry in common] if own_tags(segmenter) else common


def _as_term(entry: NewWord, segmenter: Segmenter) -> NewWord:
    """A tagger takes a long unknown word for a name or an idiom, but its parts know better."""
    parts = segmenter.tag(entry.word) if len(entry.word) > 3 else []
    if len(parts) < 2 or any(role_of(tag) >= NAME for _, tag in parts):
        return entry
    return entry._replace(tag=next((t for t in COMMON_NOUN if t in segmenter.tags), entry.tag))


def _pieces(batches: Iterable[Batch]) -> Iterator[str]:
    """Even a text without line breaks is divided, after a sentence if there is one."""
    for batch in batches:
        text, start = batch.text, 0
        while start < len(text):
            end = start + PIECE_CHARACTERS
            if end < len(text):
                end = max(text.rfind(mark, end - 2000, end) for mark in "\n。") + 1 or end
            yield text[start:end]
            start = end


@contextmanager
def _rereadable(pieces: Iterable[str]) -> Iterator[Callable[[], Iterator[str]]]:
    """A pipe or a generator can be read only once, so the text waits in a nameless file."""
    with TemporaryFile() as file:
        for piece in pieces:
            pickle.dump(piece, file)

        def read() -> Iterator[str]:
            file.seek(0)
            with suppress(EOFError):
                while True:
                    yield pickle.load(file)

        yield read


def _nominees(pieces: Iterable[str], segmenter: Segmenter, threads: Threads) -> Tally:
    selection = Selection(segmenter, tags=bool(own_tags(segmenter)))
    roles = roles_for(segmenter, default_stop_table())

    def tally(piece: str) -> Tally:
        space = selection.analyse(piece)
        nominees = nominate(space.text, space.spans, roles)
        space.release()
        return nominees

    total = Tally(COLUMNS)
    for more in ordered_map(tally, pieces, threads):
        total = merged(total, more)
    return total


def _survey(
    pieces: Iterable[str], segmenter: Segmenter, strings: list[str], threads: Threads
) -> Survey:
    survey = Survey(strings)
    for lattice, space in ordered_map(engine_of(segmenter).posteriors, pieces, threads):
        survey.add(space.text, lattice)
        space.release()
    return survey


def _counted(
    pieces: Iterable[str], segmenter: Segmenter, words: list[str], threads: Threads
) -> list[NewWord]:
    entries = [*map(UserWord, words), *segmenter.user_words]
    taught = Segmenter(segmenter.model, entries, coarse=segmenter.coarse, tag_set=segmenter.tag_set)
    selection = Selection(taught, tags=bool(segmenter.model.tags))
    tally = tally_batches((Batch([piece]) for piece in pieces), selection, threads)
    spellings, names = {normalize(word): word for word in words}, selection.names
    tags: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
    for word, count, tag in zip(tally.words(), tally.column(COUNT), tally.mark_list(), strict=True):
        if listed := spellings.get(normalize(word)):
            tags[listed][names[tag] if names else None] += int(count)
    found = [NewWord(word, uses.total(), uses.most_common(1)[0][0]) for word, uses in tags.items()]
    return sorted(found, key=lambda entry: -entry.occurrences)
