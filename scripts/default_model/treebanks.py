"""Other people's labels, to other standards."""

from collections.abc import Iterator
from pathlib import Path

from labels import Labelled, Name
from segmenter import read_corpus

_KINDS = {"PER": "nr", "LOC": "ns", "ORG": "nt"}


def words(root: Path, name: str) -> list[Labelled]:
    return [Labelled(s.words, s.tags) for s in read_corpus(root / f"treebanks/{name}.conllu")]


def names(path: Path) -> Iterator[Labelled]:
    """Universal NER's sentences. Here a name of one word is a `Name` too."""
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        found: list[Name] = []
        for k, (_, _, label, *_) in enumerate(rows):
            if label[0] == "B":
                found.append(Name(k, k + 1, _KINDS[label[2:]]))
            elif label[0] == "I":
                found[-1] = found[-1]._replace(end=k + 1)
        yield Labelled(["".join(row[1].split()) for row in rows], None, tuple(found))
