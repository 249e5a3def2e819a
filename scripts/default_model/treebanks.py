"""Other people's labels, to other standards."""

from collections.abc import Iterator
from pathlib import Path

import iob2
from labels import Labelled, Name
from segmenter import read_corpus


def words(root: Path, name: str) -> list[Labelled]:
    return [Labelled(s.words, s.tags) for s in read_corpus(root / f"treebanks/{name}.conllu")]


def names(path: Path) -> Iterator[Labelled]:
    """Universal NER's sentences. Here a name of one word is a `Name` too."""
    for split, found in iob2.sentences(path):
        yield Labelled(split, None, tuple(map(Name._make, found)))
