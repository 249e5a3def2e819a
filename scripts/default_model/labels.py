"""Labelled sentences, and the files that hold labels without their text.

A sentence is written `[北京/ns 大学/n]nt 到/v 了/y`, or without its text `[2/ns 2/n]nt 1/v 1/y`.
A teacher's file has one such line, perhaps empty, for each piece of a source.
"""

import json
import lzma
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import regex

import sources

TAGGED = sources.MODELS / "labels" / "tagged"
WORDS_ONLY = sources.MODELS / "labels" / "words"
NAME_KINDS = ["nr", "ns", "nt", "nz"]

_TOKEN = regex.compile(r"(\[?)(.+?)(?:/([a-z]+)(?:\](n[rstz]))?)?")


class Name(NamedTuple):
    """A name of several words."""

    first: int
    end: int
    kind: str


class Labelled(NamedTuple):
    words: list[str]
    tags: list[str] | None = None
    names: tuple[Name, ...] = ()

    @property
    def text(self) -> str:
        return "".join(self.words)


@cache
def _parts(token: str) -> tuple[str, str, str | None, str | None]:
    return ("", "[", "w", None) if token == "[/w" else _TOKEN.fullmatch(token).groups()


def parse(line: str, text: str | None = None) -> Labelled:
    """With `text`, the line has lengths in place of words."""
    words, tags, names, first, at = [], [], [], 0, 0
    for k, (opens, word, tag, closes) in enumerate(map(_parts, line.split())):
        if text is not None:
            word, at = text[at : at + int(word)], at + int(word)
        words.append(word)
        tags.append(tag)
        first = k if opens else first
        if closes:
            names.append(Name(first, k + 1, closes))
    return Labelled(words, tags if tags[0] else None, tuple(names))


def written(sentence: Labelled, with_text: bool = True) -> str:
    tokens = [word if with_text else str(len(word)) for word in sentence.words]
    for k, tag in enumerate(sentence.tags or []):
        tokens[k] += f"/{tag}"
    for first, end, kind in sentence.names:
        tokens[first] = f"[{tokens[first]}"
        tokens[end - 1] += f"]{kind}"
    return " ".join(tokens)


def checksums() -> dict[str, str]:
    """By source file: the checksum of the text that was labelled."""
    return json.loads((sources.MODELS / "labels" / "checksums.json").read_text())


def verify(root: Path) -> None:
    for name, checksum in checksums().items():
        if sources.checksum(root / name) != checksum:
            raise SystemExit(f"{name} is not the file that was labelled")


def _path(folder: Path, name: str) -> Path:
    return folder / f"{Path(name).stem}.xz"


def read(root: Path, folder: Path, name: str) -> Iterator[Labelled]:
    if _path(folder, name).exists():
        lines = lzma.decompress(_path(folder, name).read_bytes()).decode().split("\n")
        for line, piece in zip(lines, sources.pieces(root, name), strict=True):
            if line:
                yield parse(line, sources.unspaced(piece))


def write(root: Path, folder: Path, name: str, sentences: Iterable[Labelled]) -> None:
    """A piece that the file repeats is labelled once."""
    waiting = {sentence.text: written(sentence, with_text=False) for sentence in sentences}
    lines = [waiting.pop(sources.unspaced(piece), "") for piece in sources.pieces(root, name)]
    folder.mkdir(exist_ok=True)
    _path(folder, name).write_bytes(lzma.compress("\n".join(lines).encode()))
    index = checksums() | {name: sources.checksum(root / name)}
    (folder.parent / "checksums.json").write_text(
        json.dumps(index, indent=1, sort_keys=True) + "\n"
    )
