"""Universal NER's files."""

from collections.abc import Iterator
from pathlib import Path

_KINDS = {"PER": "nr", "LOC": "ns", "ORG": "nt"}


def sentences(path: Path) -> Iterator[tuple[list[str], list[tuple[int, int, str]]]]:
    """Each sentence's words, and each name's first word, end and tag."""
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        names: list[tuple[int, int, str]] = []
        for k, (_, _, label, *_) in enumerate(rows):
            if label != "O":
                first = k if label[0] == "B" else names.pop()[0]
                names.append((first, k + 1, _KINDS[label[2:]]))
        yield ["".join(row[1].split()) for row in rows], names
