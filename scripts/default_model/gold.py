"""The sentences in models/gold, which were model-labelled one by one to the guideline."""

import zlib
from collections.abc import Iterator
from pathlib import Path

import labels
import sources
from labels import Labelled

GOLD = sources.MODELS / "gold"


def on_shared_text(root: Path, path: Path) -> Iterator[Labelled]:
    """Each row is a raw file's name, a line's number, an offset in that line, and labels."""
    for row in filter(None, sources.lines(path)):
        name, line, offset, tokens = row.split("\t")
        text = sources.lines(root / "raw" / name)[int(line) - 1][int(offset) :]
        yield labels.parse(tokens, sources.unspaced(text))


def sentences(root: Path) -> list[Labelled]:
    found = [s for path in sorted(GOLD.glob("shared/*.tsv")) for s in on_shared_text(root, path)]
    for path in sorted(GOLD.glob("written/*.txt")):
        found += map(labels.parse, filter(None, sources.lines(path)))
    return found


def is_dev(sentence: Labelled) -> bool:
    """A tenth, chosen by its text so that adding sentences moves none."""
    return zlib.crc32(sentence.text.encode()) % 10 == 0


def allowed_tags() -> dict[str, list[str]]:
    """The tags that each of the commonest words may have, the usual one first."""
    rows = map(str.split, filter(None, sources.lines(GOLD / "word-tags.txt")))
    return {word: tags for word, *tags in rows}
