"""Which nominees are words."""

from itertools import pairwise
from typing import NamedTuple

from segmenter.analysis.counting.tally import Tally
from segmenter.analysis.new_words.nominees import ALIGNED, COLUMNS
from segmenter.analysis.new_words.survey import Survey
from segmenter.model.model import grade_of
from segmenter.pipeline.segmenter import Segmenter, engine_of

MOST_NOMINEES = 300_000

# Shares of a string's occurrences.
NOUNS = 0.5  # at least this many are tagged as nouns or names
COHESION = 0.4  # the rarest part of a run is in it at least this often
BOUNDED = 0.5  # the lattice expects a cut at both of its ends
NEIGHBOUR = 0.8  # no character is beside it more often
GLUED = 0.5  # it is rarer than this, beside the name that it starts or ends with


class Nominee(NamedTuple):
    """As `nominees` tallied it."""

    word: str
    cuts: int
    aligned: float
    whole: float
    nominal: float
    personal: float


class Judge:
    """`folded` are the strings that are worth a survey, as the model sees them."""

    def __init__(self, segmenter: Segmenter, tally: Tally, min_count: int) -> None:
        self._model, self._min_count = segmenter.model, min_count
        tally, fold = tally.largest(MOST_NOMINEES), engine_of(segmenter).alphabet.fold
        columns = map(tally.column, range(ALIGNED, COLUMNS))
        nominees = map(Nominee, tally.words(), tally.mark_list(), *columns)
        self._nominees = {fold(nominee.word): nominee for nominee in nominees}
        listed = {fold(entry.word) for entry in segmenter.user_words}
        self.folded = [s for s in self._nominees if s not in listed and self._is_promising(s)]

    def _is_promising(self, string: str) -> bool:
        nominee = self._nominees[string]
        if len(string) < 2:
            return False
        if grade_of(self._model, string):
            return nominee.whole >= self._min_count and nominee.personal > NOUNS * nominee.aligned
        if max(nominee.nominal, nominee.personal) < NOUNS * nominee.aligned:
            return False
        return nominee.whole > 0 or (
            nominee.aligned >= self._min_count and self._keeps_together(string)
        )

    def _keeps_together(self, string: str) -> bool:
        nominee = self._nominees[string]
        cuts = [0, *(at for at in range(len(string)) if nominee.cuts >> at & 1), len(string)]
        rarest = min(self._aligned(string[start:end]) for start, end in pairwise(cuts))
        return nominee.aligned >= COHESION * rarest

    def _aligned(self, string: str) -> float:
        return self._nominees[string].aligned if string in self._nominees else 0

    def passed(self, survey: Survey) -> list[str]:
        words = []
        for number, string in enumerate(self.folded):
            seen, _, bounded, neighbour = survey.findings(number)
            stands = seen >= self._min_count and bounded >= BOUNDED * seen
            if stands and neighbour <= NEIGHBOUR * seen and not self._is_glued(string):
                words.append(self._nominees[string].word)
        return words

    def _is_glued(self, string: str) -> bool:
        stems = (self._nominees.get(string[:end]) for end in range(2, len(string)))
        return any(
            stem.personal > NOUNS * stem.aligned and self._aligned(string) < GLUED * stem.aligned
            for stem in stems
            if stem
        )
