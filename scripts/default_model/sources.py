"""The open data that the default model is built from."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import regex

from segmenter.text.characters import variants

LONGEST_SENTENCE = 200
LEXICONS = ["lexicons/jieba-dict.txt", "lexicons/cc-cedict.txt"]
HELD_OUT_GSD_SENTENCES = 100  # the end of the GSDSimp dev file, never trained on

UPOS = "ADJ ADP ADV AUX CCONJ DET NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905

SENTENCE = regex.compile(r"[^。！？]+[。！？]*[”」』’）]*")
_CLAUSES = regex.compile(rf".{{1,{LONGEST_SENTENCE - 1}}}(?:[，；,;]|$)|.{{1,{LONGEST_SENTENCE}}}")


class Word(NamedTuple):
    form: str
    upos: str
    xpos: str


def treebank(root: Path, name: str) -> list[list[Word]]:
    """A treebank's sentences, with both of its tag columns."""
    blocks = (root / f"treebanks/{name}.conllu").read_text(encoding="utf-8").split("\n\n")
    rows = [[line.split("\t") for line in block.splitlines()] for block in blocks if block.strip()]
    return [
        [Word("".join(row[1].split()), row[3], row[4]) for row in block if row[0].isdigit()]
        for block in rows
    ]


def checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def files_to_label(root: Path) -> list[str]:
    raw = sorted(f"raw/{path.name}" for path in (root / "raw").glob("*.txt"))
    return [*raw, *LEXICONS, "treebanks/gsdsimp-train.conllu"]


def texts(root: Path, name: str) -> list[str]:
    """The pieces of a file that the teacher labels, one at a time and in this order."""
    if name.startswith("treebanks/"):
        sentences = treebank(root, Path(name).stem)
        return ["".join(word.form for word in sentence) for sentence in sentences]
    lines = (root / name).read_text(encoding="utf-8").replace("\ufeff", "").splitlines()
    if name in LEXICONS:
        return [line.split()[0].translate(variants()) for line in lines if line[0] != "#"]
    return [
        piece.strip()
        for line in lines
        for sentence in SENTENCE.findall(line)
        for piece in _CLAUSES.findall(sentence)
        if piece.strip()
    ]
