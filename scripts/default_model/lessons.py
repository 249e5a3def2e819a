"""What the teacher learns from, and in what order."""

import random
from pathlib import Path

import gold
import labels
import teacher
import treebanks
from overlap import Filter
from teacher import Example, Teacher

EARLY_EPOCHS, LATE_EPOCHS = 2, 6


def _tag_names(sentences: list[labels.Labelled]) -> list[str]:
    return sorted({tag for sentence in sentences for tag in sentence.tags or []})


class Lessons:
    def __init__(self, root: Path, leaks: Filter, vectors: teacher.Vectors) -> None:
        self.random = random.Random(0)
        self.gold = list(map(teacher.example, leaks.clean(gold.sentences(root))))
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

    def teach(self, pupil: Teacher) -> None:
        """First everything, and then mostly our own standard."""
        everything = self.gold + self.gcdt + self.gsd
        pupil.learn([everything + self._some(self.cut, 4000) for _ in range(EARLY_EPOCHS)], 2e-3)
        mix = ((self.gcdt, 500), (self.gsd, 500), (self.cut, 1500))
        late = [[e for part in mix for e in self._some(*part)] for _ in range(LATE_EPOCHS)]
        pupil.learn([self.gold + others for others in late], 1.5e-3)
