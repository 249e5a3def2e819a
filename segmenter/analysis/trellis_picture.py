"""Draw an explanation as SVG."""

from html import escape
from itertools import pairwise

from segmenter.analysis.explain import Explanation, Step
from segmenter.text.labels import MOVES

_PER_BAND, _COLUMN, _ROW, _LEFT, _TOP = 14, 72, 46, 52, 60
_INK, _PATH, _LIKELY = "#1f2933", "#d9480f", (28, 84, 148)


def draw(explanation: Explanation) -> str:
    bands = [
        explanation.steps[i : i + _PER_BAND] for i in range(0, len(explanation.steps), _PER_BAND)
    ]
    band_height = _TOP + _ROW * len(explanation.states) + 40
    width = max(_LEFT + _COLUMN * len(bands[0]) + 16, 520)
    height = band_height * len(bands) + 28
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" text-anchor="middle" font-size="12" fill="{_INK}" '
        "font-family=\"'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif\">",
        f"<title>{escape(explanation.words)}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
    ]
    for number, band in enumerate(bands):
        parts += [
            f'<g transform="translate(0 {number * band_height})">',
            *_band(explanation, band),
            "</g>",
        ]
    legend = "Circles: each label's probability. Orange: the best path, and where it cuts."
    parts.append(f'<text x="16" y="{height - 12}" text-anchor="start" fill="#666">{legend}</text>')
    return "\n".join([*parts, "</svg>\n"])


def _band(explanation: Explanation, steps: list[Step]) -> list[str]:
    xs = [_LEFT + _COLUMN // 2 + _COLUMN * i for i in range(len(steps))]
    ys = [_TOP + _ROW // 2 + _ROW * state for state in range(len(explanation.states))]
    bottom = ys[-1] + _ROW
    parts = [f'<text x="30" y="{bottom}">P(cut)</text>']
    for y, name in zip(ys, explanation.states, strict=True):
        parts.append(f'<text x="30" y="{y + 5}" font-size="15" font-weight="bold">{name}</text>')
    legal = sorted(
        {(explanation.state_of[m >> 1], explanation.state_of[m & 3]) for m in range(MOVES)}
    )
    for left, right in pairwise(xs):
        parts += [f'<path d="M{left} {ys[a]}L{right} {ys[b]}" stroke="#dde1e6"/>' for a, b in legal]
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


def _node(x: int, y: int, chance: float, on_path: bool) -> str:
    fill = ",".join(str(round(255 + chance * (channel - 255))) for channel in _LIKELY)
    outline = f'stroke="{_PATH}" stroke-width="3"' if on_path else 'stroke="#b8c0c8"'
    ink = "white" if chance > 0.55 else _INK if chance >= 0.005 else "#9aa5b1"
    return (
        f'<circle cx="{x}" cy="{y}" r="17" fill="rgb({fill})" {outline}/>'
        f'<text x="{x}" y="{y + 4}" font-size="11" fill="{ink}">{chance:.2f}</text>'
    )
