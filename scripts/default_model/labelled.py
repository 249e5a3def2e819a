"""Join the teacher's labels to the text that they belong to."""

import json
import lzma
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import regex
from segmenter.corpus.formats import Sentence
from segmenter.labels import CUT, JOIN
from segmenter.training.word_weights import WordWeights

import sources
from segmenter import Model, Segmenter
from segmenter.text.characters import variants

COARSE, FINE = 1, 2  # the bits that end a word by GCDT's standard and by GSD's

_PARTICLES = {
    *"的之地得了着过所等们吗呢吧啊啦呀嘛哦喔么哪来也矣乎哉",
    "等等",
    "而已",
    "的话",
    "似的",
}
_ADVERBS = {*"也都就还又才先再亦便却仍", "还是"}
_FORMS = [
    (regex.compile(r"[-+]?\d[\d.,:/．\-]*[%％‰]?"), "NUM"),
    (regex.compile(r"[\p{P}--[%％‰/&@#]]+", regex.V1), "PUNCT"),
    (regex.compile(r"[\p{S}\p{C}\p{M}]+"), "SYM"),
    (regex.compile(r"(?=.*\p{L})\P{Han}+"), "X"),
]

_RULES_ALONE = Segmenter(
    Model(
        {"method": "perceptron", "labels": "bmes", "scale": 1},
        {"words": WordWeights.zeros().pack()},
    )
).engine(False)


def read(root: Path, labels: Path, name: str) -> Iterator[tuple[str, bytes]]:
    """Each piece of a file that is in no test set, with its labels made to obey the rules."""
    if json.loads((labels / "checksums.json").read_text())[name] != sources.checksum(root / name):
        raise SystemExit(f"{name} is not the file that the teacher labelled")
    dropped = set(json.loads((labels / "overlap.json").read_text()).get(name, []))
    texts = sources.texts(root, name)
    packed = lzma.decompress((labels / f"{Path(name).stem}.xz").read_bytes())
    gaps = np.frombuffer(_RULES_ALONE.scores("\n".join(texts))[1], np.uint8)[1:]
    gaps = np.delete(gaps, np.cumsum([len(text) + 1 for text in texts]) - 1)
    marks = np.frombuffer(packed, np.uint8).copy()
    marks[gaps == CUT] |= COARSE | FINE
    marks[gaps & JOIN != 0] &= 255 - COARSE - FINE
    packed, start = marks.tobytes(), 0
    for number, text in enumerate(texts):
        if number not in dropped:
            yield text, packed[start : start + len(text)]
        start += len(text)


def fine_sentence(text: str, marks: bytes) -> Sentence:
    spans = [(start, end) for start, end in _spans(marks, FINE) if not text[start].isspace()]
    words = [text[start:end] for start, end in spans]
    tags = [sources.UPOS[marks[end - 1] >> 2] for _, end in spans]
    return Sentence(words, list(map(_corrected, words, tags)))


def coarse_sentence(text: str, marks: bytes, usual: dict[str, str]) -> Sentence:
    """The teacher tags GSD's words, so a larger or a smaller word takes its tag from those."""
    words, tags = [], []
    for start, end in _spans(marks, COARSE):
        word, inner = text[start:end], marks[start:end]
        if not word.isspace():
            tag = compound_tag(
                word, [sources.UPOS[inner[e - 1] >> 2] for _, e in _spans(inner, FINE)]
            )
            is_fragment = not marks[start - 1] & marks[end - 1] & FINE  # the 很 of GSD's 很高
            is_affix = (
                tag == "PART" and word.translate(variants()) not in _PARTICLES
            )  # 新 in 新房子
            if is_affix or (is_fragment and tag != "PROPN"):
                tag = usual.get(word, tag)
            words.append(word)
            tags.append(_corrected(word, tag))
    return Sentence(words, tags)


def usual_tags(sentences: list[Sentence]) -> dict[str, str]:
    counts = Counter(pair for s in sentences for pair in zip(s.words, s.tags or [], strict=True))
    return {word: tag for (word, tag), _ in reversed(counts.most_common()) if tag != "PART"}


def _corrected(word: str, tag: str) -> str:
    """GSD tags linking adverbs as conjunctions, which no dictionary does. And the treebanks
    have few words without Chinese, so the teacher is unsure of those."""
    if tag == "SCONJ" and word.translate(variants()) in _ADVERBS:
        return "ADV"
    if "一" <= word[-1] <= "鿿":
        return tag
    return next((fixed for form, fixed in _FORMS if form.fullmatch(word)), tag)


def _spans(marks: bytes, standard: int) -> Iterator[tuple[int, int]]:
    ends = [end for end, mark in enumerate(marks[:-1], 1) if mark & standard]
    return pairwise([0, *ends, len(marks)])


def compound_tag(word: str, parts: list[str]) -> str:
    """The tag of a word that GSD would split: 图书/NOUN 馆/PART is a NOUN."""
    first, last = parts[0], parts[-1]
    if len(parts) == 1:
        return first
    if (
        "PROPN" in (first, last)
        and last in ("PROPN", "NOUN", "PART")
        and word[-1] not in "人语語文们們"
    ):
        return "PROPN"
    if last == "PART":
        return (
            first if word[-1] in "们們的地得着著了过過" else "VERB" if word[-1] == "化" else "NOUN"
        )
    if last == "NOUN":
        return first if first in ("DET", "PRON") else "NOUN"
    if "VERB" in parts:
        return "VERB"
    return last if last in ("ADJ", "NUM", "AUX", "PRON", "PROPN") or first == "PART" else first
