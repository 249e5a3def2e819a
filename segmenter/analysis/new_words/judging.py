"""Which nominees are words. There are three kinds, each with its own evidence.

- A *word* is a noun that the model takes for one word, at least now and then.
- A *term* is a run of nouns that it splits, though they keep together.
- A *name* is one that it reads as little words, and whose ends it gives to the words around it.
"""

from collections.abc import Container
from itertools import pairwise
from typing import NamedTuple

from segmenter.analysis.new_words.nominees import ALIGNED, COLUMNS, LONGEST_NAME
from segmenter.analysis.new_words.survey import Survey
from segmenter.analysis.tallying.tally import Tally
from segmenter.files.stop_words import DEFAULT, read_stop_words
from segmenter.model.model import grade_of
from segmenter.pipeline.segmenter import Segmenter, engine_of
from segmenter.words.layout import CORPUS_GRADE

MOST_NOMINEES = 200_000
SPEECH = frozenset("说道问")
PARTICLES = frozenset("的了着地得是在和")

# Shares of a string's occurrences.
AS_WORD = 0.25  # the lattice expects a word to be one word this often
STANDING = 0.75  # a term has no other noun beside it
COHESION = 0.4  # of a term's rarest part, those that are in the term
NAME_COHESION = 0.7  # of a name less its first or last character, those that are in the name
SAFE = 0.95  # with cuts at both ends this often, an entry will hardly move a boundary
WORD_NEIGHBOUR, NEIGHBOUR = 0.9, 0.6  # no one character is beside it more often


class Nominee(NamedTuple):
    """What the first pass tallied: see `nominees`."""

    word: str = ""
    cuts: int = 0
    aligned: float = 0
    whole: float = 0
    nominal: float = 0
    standing: float = 0
    personal: float = 0

    @property
    def is_person(self) -> bool:
        return self.personal > self.aligned / 2


class Findings(NamedTuple):
    """As `Survey.findings`."""

    seen: float
    as_word: float
    bounded: float
    neighbour: float


NOBODY = Nominee()


class Judge:
    """For a text of `size` characters. Strings are folded, as the model sees them."""

    def __init__(self, segmenter: Segmenter, tally: Tally, min_count: int, size: int) -> None:
        self._model, self._fewest, self._size = segmenter.model, min_count, size
        tally, fold = tally.largest(MOST_NOMINEES), engine_of(segmenter).alphabet.fold_words
        words, columns = tally.words(), map(tally.column, range(ALIGNED, COLUMNS))
        nominees = map(Nominee, words, tally.mark_list(), *columns)
        self._nominees = dict(zip(fold(words), nominees, strict=True))
        self._stop_words = set(fold(read_stop_words([DEFAULT])))
        listed = set(fold(entry.word for entry in segmenter.user_words))
        strings = [string for string in self._nominees if len(string) > 1 and string not in listed]
        self._words = list(filter(self._may_be_word, strings))
        self._terms = list(filter(self._may_be_term, strings))
        self._names = list(filter(self._may_be_name, strings))
        inner = [part for name in self._names for part in (name[1:], name[:-1])]
        self.to_survey = list(dict.fromkeys(self._words + self._terms + self._names + inner))

    def passed(self, survey: Survey) -> list[str]:
        """As the text first spelled them."""
        found = {s: Findings(*survey.findings(n)) for n, s in enumerate(self.to_survey)}
        # A longer text repeats more phrases by chance, so a name must recur more often in it.
        fewest = min(max(self._size // 25_000, 4), 20)
        names = [name for name in self._names if found[name].seen >= fewest]
        passed = dict.fromkeys(
            [word for word in self._words if self._is_word(word, found[word])]
            + [term for term in self._terms if _is_term(found[term])]
            + [s for s in names if _is_name(found[s], found[s[1:]], found[s[:-1]])]
        )
        kept = (s for s in passed if found[s].seen >= self._fewest)
        return [self._nominees[s].word for s in kept if not self._is_glued(s, passed)]

    def _may_be_word(self, string: str) -> bool:
        """Of those that the model has, a cast list still wants people, and listed words that its
        corpus lacked and this text is full of."""
        it = self._nominees[string]
        if not it.whole or it.nominal < it.aligned / 2:
            return False
        grade = grade_of(self._model, string)
        is_favourite = not grade & CORPUS_GRADE and it.whole > max(5, self._size / 10_000)
        return not grade or it.is_person or is_favourite

    def _is_word(self, string: str, it: Findings) -> bool:
        if self._nominees[string].is_person:
            bounded = 0.4
        elif grade_of(self._model, string):
            bounded = SAFE
        else:
            bounded = 0.8 if len(string) == 2 else 0.5  # two characters often meet by chance
        return (
            it.as_word >= AS_WORD * it.seen
            and it.bounded >= bounded * it.seen
            and it.neighbour <= WORD_NEIGHBOUR * it.seen
        )

    def _may_be_term(self, string: str) -> bool:
        it = self._nominees[string]
        if it.whole == it.aligned or it.standing < max(self._fewest, STANDING * it.aligned):
            return False
        if it.whole and grade_of(self._model, string):
            return False
        parts = [self._nominees.get(part, NOBODY) for part in self._parts(string)]
        people = [part.is_person for part in parts if part.is_person or len(part.word) > 1]
        has_title = any(people) and not all(people)
        return not has_title and it.aligned >= COHESION * min(part.aligned for part in parts)

    def _may_be_name(self, string: str) -> bool:
        longest = LONGEST_NAME if self._nominees[string].whole else 3
        if not 3 <= len(string) <= longest or not PARTICLES.isdisjoint(string):
            return False
        is_phrase = any(len(part) > 1 and part in self._stop_words for part in self._parts(string))
        return not is_phrase and not grade_of(self._model, string)

    def _parts(self, string: str) -> list[str]:
        cuts = [at for at in range(len(string)) if self._nominees[string].cuts >> at & 1]
        return [string[start:end] for start, end in pairwise([0, *cuts, len(string)])]

    def _is_glued(self, string: str, passed: Container[str]) -> bool:
        """Is it a name or a word that stands by itself, with a neighbour stuck to it?"""
        it = self._nominees[string]
        for cut in range(1, len(string)):
            head, tail = string[:cut], string[cut:]
            for stem, rest in ((head, tail), (tail, head)):
                alone = self._nominees.get(stem, NOBODY)
                if len(stem) < 2 or not alone.whole:
                    continue
                if alone.is_person and alone.whole > it.aligned / (4 if rest in SPEECH else 1):
                    return True  # 林动说
                if stem in passed and len(rest) > 1 and alone.whole > 2 * it.aligned:
                    return True  # 青云门弟子
                is_word = stem in passed or grade_of(self._model, stem)
                if is_word and rest in self._stop_words and it.whole and not it.is_person:
                    return True  # 社员们
        return False


def _is_term(it: Findings) -> bool:
    return it.bounded >= SAFE * it.seen and it.neighbour <= NEIGHBOUR * it.seen


def _is_name(it: Findings, *shorter: Findings) -> bool:
    """One whose ends the model is sure of is a set phrase; one it mostly crosses, an accident."""
    return (
        it.seen >= NAME_COHESION * max(part.seen for part in shorter)
        and 0.6 * it.seen <= it.bounded <= 0.9 * it.seen
        and it.neighbour <= NEIGHBOUR * it.seen
    )
