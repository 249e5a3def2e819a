"""Files of format 1 give the answers that release 0.1.0 (commit bdd2985) gave.

`answers.json` is what this file printed when run with that release. Never record it again with a
later one. `counted.seg` and `perceptron.seg` were trained on GSDSimp's dev file (CC BY-SA 4.0).
"""

import json
import zlib
from pathlib import Path

import pytest

import segmenter
from segmenter import Model, Segmenter

FOLDER = Path(__file__).parent / "data" / "format-1"
LINES = (FOLDER / "text.txt").read_text(encoding="utf-8").splitlines()
MORE = [[("我", "PRON"), ("去", "VERB"), ("图书", "NOUN"), ("馆", "NOUN")]] * 8

MODELS = {
    **{path.stem: lambda path=path: Model.load(path) for path in sorted(FOLDER.glob("*.seg"))},
    "merged": lambda: segmenter.merge([FOLDER / "counted.seg", FOLDER / "tiny-counted.seg"]),
    "adapted": lambda: segmenter.adapt(FOLDER / "text.txt", FOLDER / "counted.seg", iterations=1),
    "continued": lambda: segmenter.train(MORE, "perceptron", base=FOLDER / "perceptron.seg"),
}


def answers(name):
    """For each line: the tagged words, the sum of their confidences, and any log-probability."""
    cutter = Segmenter(MODELS[name]())
    is_counted = name in ("counted", "tiny-counted", "merged", "adapted")
    return [
        [
            " ".join(f"{word}/{tag}" for word, tag in cutter.tag(line)),
            round(sum(chance for _, chance in cutter.confidence(line)), 6),
            round(cutter.score(line)[0], 6) if is_counted else 0,
        ]
        for line in (LINES[:20] if name.startswith("tiny") else LINES)
    ]


@pytest.mark.parametrize("name", MODELS)
def test_the_answers_are_the_released_ones(name):
    released = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))[name]
    for found, (words, *scores) in zip(answers(name), released, strict=True):
        assert found == [words, *(pytest.approx(score, abs=1e-5) for score in scores)]


def test_the_migration_s_folding_is_the_released_one():
    """If the standard folding changes, the migration must keep a copy of this one."""
    folding = Model.load(FOLDER / "tiny-counted.seg").about.folding
    assert zlib.crc32("".join(folding).encode()) == 599050321


if __name__ == "__main__":
    print(json.dumps({name: answers(name) for name in MODELS}, ensure_ascii=False, indent=0))
