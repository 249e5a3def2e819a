"""Make words from characters and their labels, in whichever scheme a file has."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from segmenter.files.corpus_formats.sentence import Sentence
from segmenter.files.patterns import most
from segmenter.files.reading import Block

LABEL = re.compile(r"([BMESIO]|B[23])(?:[-_](\S+))?", re.IGNORECASE)

_INSIDE = {"I": "M", "B2": "M", "B3": "M"}
_NOT_TAGS = ("seg", "cws", "w", "word")  # as in B-SEG


def letters(labels: Iterable[str]) -> set[str]:
    return {found[1].upper() for found in map(LABEL.fullmatch, set(labels)) if found}


def are_labelled_characters(units: Sequence[str], labels: Sequence[str]) -> bool:
    """B, M, E and S are also tags in some sets, but there they are not most of the tags."""
    if not (most(map(LABEL.fullmatch, labels)) and most(len(unit) == 1 for unit in units)):
        return False
    used = letters(labels)
    return "O" in used or ("B" in used and len(used) > 1) or set(labels) <= {"S", "E"}


class Scheme(NamedTuple):
    """B/I marks where words begin. B/E and BMES mark where they end."""

    marks_ends: bool

    @staticmethod
    def of(labels: Iterable[str]) -> "Scheme":
        used = letters(labels)
        return Scheme("E" in used or not used & {"I", "M"})

    def join(self, block: Block, units: Sequence[tuple[int, str, str]]) -> Sentence:
        """`units` are each character's line, the character and its label."""
        words: list[list[str]] = []
        tags = []
        is_open = False
        for number, unit, label in units:
            found = LABEL.fullmatch(label)
            if not found:
                raise block.error(number, f"{unit[:20]!r} has {label[:20]!r}, not B, M, I, E or S")
            letter = _INSIDE.get(found[1].upper(), found[1].upper())
            if letter == "O":
                raise block.error(
                    number, "O labels mark named entities, and do not say where words end"
                )
            if not self.marks_ends and letter in "BS":
                is_open = False
            if letter == ("S" if is_open else "M"):
                raise block.error(number, f"{label[:20]!r} cannot follow the label before it")
            if not is_open:
                words.append([])
                tags.append("")
            words[-1].append(unit)
            if found[2] and found[2].lower() not in _NOT_TAGS:
                tags[-1] = found[2]
            is_open = letter not in "ES"
        if is_open and self.marks_ends:
            raise block.error(units[-1][0], "the sentence ends inside a word, not at an E or S")
        return Sentence(list(map("".join, words)), tags if all(tags) else None, units[0][0])
