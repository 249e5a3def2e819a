"""The open data that the default model is built from."""

import hashlib
from functools import cache
from pathlib import Path

import regex

from segmenter import read_corpus
from segmenter.text.characters import variants

REPOSITORY = Path(__file__).parent.parent.parent
MODELS = REPOSITORY / "models"
JIEBA, CEDICT = "lexicons/jieba-dict.txt", "lexicons/cc-cedict.txt"
TERM_LISTS = [f"lexicons/thuocl-{field}.tsv" for field in ("medical", "food", "caijing", "it")]
LONGEST_SENTENCE = 200

HAN = regex.compile(r"\p{Han}+")
SENTENCE = regex.compile(r"[^。！？]+[。！？]*[”」』’）]*")
_CLAUSES = regex.compile(rf".{{1,{LONGEST_SENTENCE - 1}}}(?:[，；,;]|$)|.{{1,{LONGEST_SENTENCE}}}")


def simplified(text: str) -> str:
    return text.translate(variants())


def unspaced(text: str) -> str:
    return "".join(text.split())


def checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")


def listed(root: Path, name: str) -> list[str]:
    """The first column of a lexicon, in simplified characters."""
    rows = (line.split() for line in lines(root / name))
    return [simplified(row[0]) for row in rows if row and row[0][0] != "#"]


@cache
def pieces(root: Path, name: str) -> list[str]:
    """The parts of a file that a teacher labels one at a time: sentences, or entries."""
    if name.startswith("lexicons/"):
        return listed(root, name)
    if name.startswith("treebanks/"):
        return ["".join(sentence.words) for sentence in read_corpus(root / name)]
    return [
        piece.strip()
        for line in (root / name).read_text(encoding="utf-8").replace("\ufeff", "").splitlines()
        for sentence in SENTENCE.findall(line)
        for piece in _CLAUSES.findall(sentence)
        if piece.strip()
    ]


def raw_files(root: Path) -> list[str]:
    return sorted(f"raw/{path.name}" for path in (root / "raw").glob("*.txt"))


def running_text(root: Path) -> list[str]:
    return [*raw_files(root), "treebanks/gsdsimp-train.conllu"]
