"""Find the training text that also occurs in a test or dev set, so that it can be left out."""

import json
from pathlib import Path

import regex

import sources
from segmenter import read_corpus
from segmenter.text.characters import variants

SHARED_CHARACTERS = 14  # in a row; a shorter sentence must match a whole one
_NOT_WORDS = regex.compile(r"[^\p{L}\p{N}]+")


def _bare(text: str) -> str:
    return _NOT_WORDS.sub("", text.translate(variants()))


def _pieces(sentence: str) -> set[str]:
    bare = _bare(sentence)
    starts = range(max(len(bare) - SHARED_CHARACTERS, 0) + 1)
    return {bare[start : start + SHARED_CHARACTERS] for start in starts}


def run(corpora: Path, labels: Path) -> None:
    """Write each file's overlapping pieces, by number."""
    held_out = [*corpora.rglob("*-test.*"), *corpora.rglob("gcdt-dev.*")]
    known = set()
    for sentence in read_corpus(held_out):
        for piece in sources.SENTENCE.findall("".join(sentence.words)):
            known |= _pieces(piece)
    root = corpora / "open"
    dropped = {
        name: [n for n, text in enumerate(sources.texts(root, name)) if _pieces(text) & known]
        for name in sources.files_to_label(root)
        if name not in sources.LEXICONS
    }
    (labels / "overlap.json").write_text(json.dumps(dropped, separators=(",", ":")) + "\n")
