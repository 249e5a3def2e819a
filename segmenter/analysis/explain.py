"""Show why a text was cut as it was: each label's score, and what each user's word did."""

import unicodedata
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.limits import EXPLAINED_CHARACTERS
from segmenter.pipeline.segmenter import Segmenter, engine_of
from segmenter.text.gaps import CUT, JOIN
from segmenter.text.labels import LABELS, MOVES, STATE_OF_LABEL, STATES
from segmenter.words.posteriors import Posteriors


class Step(NamedTuple):
    character: str  # fit to print
    scores: list[float | None]  # by state, coming from the best path; None where ruled out
    probabilities: list[float]  # by state
    state: int  # on the best path
    cut: float  # the probability of a cut after the character
    is_cut: bool
    reason: str  # if the model alone did not decide that


class WeighedEntry(NamedTuple):
    word: str
    start: int
    cost: float  # of cutting at both of its ends, against the model's own best path
    bonus: float
    won: bool


class Explanation:
    def __init__(self, segmenter: Segmenter, text: str) -> None:
        if not text.strip() or len(text) > EXPLAINED_CHARACTERS:
            raise InputError(f"a text to explain has 1 to {EXPLAINED_CHARACTERS:,} characters")
        self.states = STATES[segmenter.model.about.labels]
        self.state_of = STATE_OF_LABEL[segmenter.model.about.labels]
        tokens, engine = segmenter.tokenize(text), engine_of(segmenter)
        self.words = " ".join("".join(map(_visible, token.word)) for token in tokens)
        posteriors, space = engine.posteriors(text)
        lengths = list(space.text.entries[: len(text) * space.text.has_user_words])
        space.release()
        ends = {token.end for token in tokens}
        self.steps = [self._step(posteriors, i, c, i + 1 in ends) for i, c in enumerate(text)]
        bonus = engine.decoder.bonus / posteriors.scale
        self.entries = [
            _weighed(posteriors, text, start, start + length, bonus)
            for start, bits in enumerate(lengths)
            for length in range(2, bits.bit_length() + 1)
            if bits >> length - 1 & 1 and _is_weighed(posteriors, start, start + length)
        ]

    def _step(self, posteriors: Posteriors, i: int, character: str, ends_word: bool) -> Step:
        best = posteriors.best_move(i)
        scores: list[float | None] = [None] * len(self.states)
        probabilities = [0.0] * len(self.states)
        for label, state in enumerate(self.state_of):
            probabilities[state] += posteriors.label(i, label)
            move = best & LABELS | label
            # Two labels share each B/E state; take the one that the best path could reach.
            is_shown = len(self.states) == LABELS or move & 2 == best & 2
            if is_shown and posteriors.allows_move(i, move):
                scores[state] = posteriors.scores[MOVES * i + move] / posteriors.scale
        by_rule = posteriors.rules[i + 1] & (CUT | JOIN)
        reason = (
            " by rule" if by_rule else " by entry" * bool(posteriors.gaps[i + 1] & (CUT | JOIN))
        )
        if posteriors.cuts[i + 1] and not ends_word and not character.isspace():
            reason += " joined"
        cut, state = posteriors.cut_probability(i), self.state_of[best % LABELS]
        is_cut = ends_word or character.isspace()
        return Step(_visible(character), scores, probabilities, state, cut, is_cut, reason)

    def table(self) -> str:
        lines = ["char  " + "".join(f"{name:>8}" for name in self.states) + "  path  P(cut after)"]
        for step in self.steps:
            scores = "".join(f"{'-' if s is None else f'{s:.2f}':>8}" for s in step.scores)
            padding = " " * (6 - _width(step.character))
            note = " cut" * step.is_cut + step.reason
            path = self.states[step.state]
            lines.append(f"{step.character}{padding}{scores}  {path:^4}  {step.cut:.3f}{note}")
        lines += [""] * bool(self.entries)
        for word, start, cost, bonus, won in self.entries:
            outcome = "wins" if won else "loses" if cost >= bonus else "loses to another entry"
            lines.append(f"entry {word} at {start}: bonus {bonus:.2f}, cost {cost:.2f}, {outcome}")
        return "\n".join([*lines, "", self.words])


def _is_weighed(posteriors: Posteriors, start: int, end: int) -> bool:
    """Not if it was forced, or if a rule keeps it out."""
    rules = posteriors.rules
    inside = [rules[i] for i in range(start + 1, end)]
    is_open = not (rules[start] | rules[end]) & JOIN and not any(gap & CUT for gap in inside)
    return is_open and not all(gap & JOIN for gap in inside)


def _weighed(posteriors: Posteriors, text: str, start: int, end: int, bonus: float) -> WeighedEntry:
    cost = posteriors.best_score(0, 0) - posteriors.best_score(start, end)
    cuts = [posteriors.cuts[i] for i in range(start, end + 1)]
    won = cuts == [1, *[0] * (end - start - 1), 1]
    return WeighedEntry(text[start:end], start, cost, bonus * (end - start - 1), won)


def _visible(character: str) -> str:
    """Neither a terminal nor XML should be handed a control character."""
    if character.isprintable():
        return character
    return f"U+{ord(character):04X}"


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.category(c) in ("Mn", "Me") for c in text)
