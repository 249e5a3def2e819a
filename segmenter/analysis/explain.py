"""Show why a text was cut as it was: a table for the terminal, and a picture of the trellis."""

import unicodedata
from html import escape
from itertools import pairwise
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.limits import EXPLAINED_CHARACTERS
from segmenter.pipeline.probabilities import Trellis
from segmenter.pipeline.segmenter import Segmenter
from segmenter.text.labels import FREE, MOVES, STATE_OF_LABEL, STATES


class Step(NamedTuple):
    character: str  # fit to print
    scores: list[float | None]  # by state, coming from the best path; None where ruled out
    probabilities: list[float]  # by state
    state: int  # on the best path
    cut: float  # the probability of a cut after the character
    is_cut: bool
    by_rule: bool


class Explanation:
    def __init__(self, segmenter: Segmenter, text: str) -> None:
        if not text.strip() or len(text) > EXPLAINED_CHARACTERS:
            raise InputError(f"a text to explain has 1 to {EXPLAINED_CHARACTERS:,} characters")
        self.states = STATES[segmenter.model.about["labels"]]
        self.state_of = STATE_OF_LABEL[segmenter.model.about["labels"]]
        tokens = segmenter.tokenize(text)
        self.words = " ".join("".join(map(_visible, token.word)) for token in tokens)
        trellis, ends = Trellis(segmenter, text), {token.end for token in tokens}
        self.steps = [self._step(trellis, i, i + 1 in ends) for i in range(len(text))]

    def _step(self, trellis: Trellis, i: int, ends_word: bool) -> Step:
        best = int(trellis.best_moves[i])
        scores: list[float | None] = [None] * len(self.states)
        probabilities = [0.0] * len(self.states)
        for label, state in enumerate(self.state_of):
            probabilities[state] += trellis.label_probabilities[i, label]
            move = best & 4 | label
            # Two labels share each B/E state; take the one that the best path could reach.
            if trellis.allowed[i, move] and (len(self.states) == 4 or move & 2 == best & 2):
                scores[state] = trellis.scores[i, move]
        cut, by_rule = float(trellis.cut_probabilities[i]), bool(trellis.gaps[i + 1] != FREE)
        is_cut = ends_word or (by_rule and cut > 0.5)
        character, state = _visible(trellis.text[i]), self.state_of[best & 3]
        return Step(character, scores, probabilities, state, cut, is_cut, by_rule)

    def table(self) -> str:
        lines = ["char  " + "".join(f"{name:>8}" for name in self.states) + "  path  P(cut after)"]
        for step in self.steps:
            scores = "".join(f"{'-' if s is None else f'{s:.2f}':>8}" for s in step.scores)
            padding = " " * (6 - _width(step.character))
            note = " cut" * step.is_cut + " by rule" * step.by_rule
            path = self.states[step.state]
            lines.append(f"{step.character}{padding}{scores}  {path:^4}  {step.cut:.3f}{note}")
        return "\n".join([*lines, "", self.words])

    def svg(self) -> str:
        bands = [self.steps[i : i + _PER_BAND] for i in range(0, len(self.steps), _PER_BAND)]
        band_height = _TOP + _ROW * len(self.states) + 40
        width = max(_LEFT + _COLUMN * len(bands[0]) + 16, 520)
        height = band_height * len(bands) + 28
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" text-anchor="middle" font-size="12" fill="{_INK}" '
            "font-family=\"'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif\">",
            f"<title>{escape(self.words)}</title>",
            f'<rect width="{width}" height="{height}" fill="white"/>',
        ]
        for number, band in enumerate(bands):
            parts += [
                f'<g transform="translate(0 {number * band_height})">',
                *self._band(band),
                "</g>",
            ]
        legend = "Circles: each label's probability. Orange: the best path, and where it cuts."
        parts.append(
            f'<text x="16" y="{height - 12}" text-anchor="start" fill="#666">{legend}</text>'
        )
        return "\n".join([*parts, "</svg>\n"])

    def _band(self, steps: list[Step]) -> list[str]:
        xs = [_LEFT + _COLUMN // 2 + _COLUMN * i for i in range(len(steps))]
        ys = [_TOP + _ROW // 2 + _ROW * state for state in range(len(self.states))]
        bottom = ys[-1] + _ROW
        parts = [f'<text x="30" y="{bottom}">P(cut)</text>']
        for y, name in zip(ys, self.states, strict=True):
            parts.append(
                f'<text x="30" y="{y + 5}" font-size="15" font-weight="bold">{name}</text>'
            )
        legal = sorted({(self.state_of[m >> 1], self.state_of[m & 3]) for m in range(MOVES)})
        for left, right in pairwise(xs):
            parts += [
                f'<path d="M{left} {ys[a]}L{right} {ys[b]}" stroke="#dde1e6"/>' for a, b in legal
            ]
        points = " ".join(f"{x},{ys[step.state]}" for x, step in zip(xs, steps, strict=True))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{_PATH}" stroke-width="3"/>')
        for x, step in zip(xs, steps, strict=True):
            size, gap = 28 if len(step.character) == 1 else 12, x + _COLUMN // 2
            parts.append(f'<text x="{x}" y="44" font-size="{size}">{escape(step.character)}</text>')
            style = f' font-weight="bold" fill="{_PATH}"' * step.is_cut
            parts.append(f'<text x="{gap}" y="{bottom}"{style}>{step.cut:.2f}</text>')
            if step.is_cut:
                parts.append(
                    f'<path d="M{gap} 16V{bottom - 16}" stroke="{_PATH}" stroke-dasharray="3 4"/>'
                )
            for state, (y, chance) in enumerate(zip(ys, step.probabilities, strict=True)):
                parts.append(_node(x, y, chance, state == step.state))
        return parts


_PER_BAND, _COLUMN, _ROW, _LEFT, _TOP = 14, 72, 46, 52, 60
_INK, _PATH, _LIKELY = "#1f2933", "#d9480f", (28, 84, 148)


def _node(x: int, y: int, chance: float, on_path: bool) -> str:
    fill = ",".join(str(round(255 + chance * (channel - 255))) for channel in _LIKELY)
    outline = f'stroke="{_PATH}" stroke-width="3"' if on_path else 'stroke="#b8c0c8"'
    ink = "white" if chance > 0.55 else _INK if chance >= 0.005 else "#9aa5b1"
    return (
        f'<circle cx="{x}" cy="{y}" r="17" fill="rgb({fill})" {outline}/>'
        f'<text x="{x}" y="{y + 4}" font-size="11" fill="{ink}">{chance:.2f}</text>'
    )


def _visible(character: str) -> str:
    """Neither a terminal nor XML should be handed a control character."""
    if character.isprintable():
        return character
    return f"U+{ord(character):04X}"


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.category(c) in ("Mn", "Me") for c in text)
