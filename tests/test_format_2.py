"""A file of format 2 gives the answers that release 0.3.0 gave.

The model has every word and tag template of that release, and learnt from `models/gold/written`.
`answers.txt` is what this file printed when run with that release. Never record it again.
"""

from pathlib import Path

from segmenter import Segmenter

DATA = Path(__file__).parent / "data"


def answers():
    cutter = Segmenter(DATA / "format-2" / "every-template.seg")
    lines = (DATA / "format-1" / "text.txt").read_text(encoding="utf-8").splitlines()
    return [" ".join(f"{word}/{tag}" for word, tag in cutter.tag(line)) for line in lines]


def test_the_answers_are_the_released_ones():
    assert answers() == (DATA / "format-2" / "answers.txt").read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    print(*answers(), sep="\n")
