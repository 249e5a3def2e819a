"""The leak filter: no sentence that a score is taken on is learnt from."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex

import gold
import sources
import treebanks
from labels import Labelled
from segmenter import read_corpus

SHARED_CHARACTERS = 14  # in a row; a shorter sentence must match a whole one
# The build stops if one of these is missing. Any other test or dev file is held out too.
HELD_OUT = [
    *(
        f"research/{name}-test.txt"
        for name in ("pku", "msr", "cityu", "novel", "novel-tags", "cnc")
    ),
    *(
        f"research/{name}.txt"
        for name in ("novel-tags-dev", "cnc-dev", "pd199801", "msr-train-part")
    ),
    *(f"open/treebanks/{name}-test.conllu" for name in ("gcdt", "gsdsimp", "pud")),
    *(f"open/treebanks/{name}-dev.conllu" for name in ("gcdt", "gsdsimp")),
    "research/keywords-dev.tsv",
]
CASES = [
    sources.REPOSITORY / f"tests/data/{n}.jsonl" for n in ("real-text", "everyday", "user-words")
]

_NOT_WORDS = regex.compile(r"[^\p{L}\p{N}]+")


def _stretches(text: str) -> Iterator[str]:
    for sentence in sources.SENTENCE.findall(sources.simplified(text)):
        if bare := _NOT_WORDS.sub("", sentence):
            for start in range(max(len(bare) - SHARED_CHARACTERS, 0) + 1):
                yield bare[start : start + SHARED_CHARACTERS]


def _texts(path: Path) -> Iterator[str]:
    if path.suffix == ".jsonl":
        return (json.loads(line)["text"] for line in sources.lines(path) if line)
    if path.suffix == ".tsv":
        return (line.split("\t")[0] for line in sources.lines(path))
    if path.suffix == ".iob2":
        return (sentence.text for sentence in treebanks.names(path))
    return ("".join(sentence.words) for sentence in read_corpus(path))


class Filter:
    """It is made afresh from the held-out files each time, so it cannot go stale."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.known = {stretch for text in texts for stretch in _stretches(text)}

    @staticmethod
    def of(corpora: Path) -> "Filter":
        paths = {*(corpora / name for name in HELD_OUT), *CASES}
        paths |= {*corpora.rglob("*-test.*"), *corpora.rglob("*-dev.*")}
        if missing := sorted(str(path) for path in paths if not path.exists()):
            raise SystemExit(f"The leak filter needs {', '.join(missing)}")
        dev = [s.text for s in gold.sentences(corpora / "open") if gold.is_dev(s)]
        return Filter([*dev, *(text for path in paths for text in _texts(path))])

    def clean(self, sentences: Iterable[Labelled]) -> list[Labelled]:
        return [s for s in sentences if self.known.isdisjoint(_stretches(s.text))]
