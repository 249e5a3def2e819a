"""What the teacher learns from, and in what order."""

import random
from pathlib import Path

import gold
import labels
import teacher
import treebanks
from overlap import Filter
from teacher import Example, Teacher


def _tag_names(sentences: list[labels.Labelled]) -> list[str]:
    return sorted({tag for sentence in sentences for tag in sentence.tags or []})


class Lessons:
    def __init__(self, root: Path, leaks: Filter, vectors: teacher.Vectors) -> None:
        self.random = random.Random(0)
        self.gold = [
            teacher.example(s) for s in leaks.clean(gold.sentences(root)) if s.text in vectors
        ]
        gcdt = leaks.clean(treebanks.words(root, "gcdt-train"))
        tags = _tag_names(gcdt)
        self.gcdt = [teacher.example(s, "gcdt_", tags, has_names=False) for s in gcdt]
        gsd = leaks.clean(treebanks.words(root, "gsdsimp-train"))
        names = {
            s.text: s.names for s in treebanks.names(root / "treebanks/names-gsdsimp-train.iob2")
        }
        tags = _tag_names(gsd)
        self.gsd = [teacher.example(s._replace(names=names[s.text]), "gsd_", tags) for s in gsd]
        raw = (name for name in labels.checksums() if name.startswith("raw/"))
        cut = (s for name in raw for s in labels.read(root, labels.WORDS_ONLY, name))
        self.cut = [
            teacher.example(s, "gcdt_", has_names=False)
            for s in leaks.clean(s for s in cut if s.text in vectors)
        ]

    def _some(self, examples: list[Example], count: int) -> list[Example]:
        return self.random.sample(examples, min(count, len(examples)))

    def warm_up(self, pupil: Teacher) -> None:
        others = self.gcdt + self.gsd
        pupil.learn([self.gold + others + self._some(self.cut, 4000) for _ in range(2)], 2e-3)

    def finish(self, pupil: Teacher, epochs: int = 6) -> None:
        mix = ((self.gcdt, 500), (self.gsd, 500), (self.cut, 1500))
        pupil.learn(
            [self.gold + [e for part in mix for e in self._some(*part)] for _ in range(epochs)],
            1.5e-3,
        )
