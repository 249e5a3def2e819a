"""The guideline's tags, and where its words depart from GCDT's: idioms and -isms are whole."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cache
from pathlib import Path

import regex

import lexicons
import sources
from labels import Labelled

TAGS = (  # noqa: SIM905
    "n nr ns nt nz t s f fn v vc vm vn a ad an b z w d p c cs cd u ua y r rd rv m q e o i in id k "
    "nx ws"
).split()
MOST_PARTS = 4
_FORMS = [
    (regex.compile(r"[-+]?\d[\d.,:/\-]*[%‰]?"), "m"),
    (regex.compile(r"[[\p{P}~]--[%‰]]+", regex.V1), "w"),
    (regex.compile(r"(?=.*\p{Latin})\P{Han}+"), "nx"),
]

Cutting = tuple[str, ...]


@cache
def fixed_expressions(root: Path) -> set[str]:
    """Four-character idioms by CC-CEDICT's word, or by jieba's where both list them."""
    tags = lexicons.jieba_tags(root)
    return {
        word
        for word, kind in lexicons.cedict_kinds(root).items()
        if (len(word) == 4 and (kind == "idiom" or tags.get(word) == "i"))
        or (word.endswith("主义") and 2 < len(word) < 7)
    }


def joinable(words: list[str], wanted: Container[str]) -> Iterator[tuple[int, int, str]]:
    """Each run of several words that spells a wanted string, leftmost and longest first."""
    for first in range(len(words) - 1):
        for end in range(min(first + MOST_PARTS, len(words)), first + 1, -1):
            if (joined := "".join(words[first:end])) in wanted:
                yield first, end, joined


def simplified_words(sentence: Labelled) -> list[str]:
    return sources.simplified(" ".join(sentence.words)).split(" ")


def cuttings(sentences: Iterable[Labelled], wanted: Container[str]) -> Counter[Cutting]:
    """How often each wanted string is one word, and how often each run of whole words."""
    counts: Counter[Cutting] = Counter()
    for words in map(simplified_words, sentences):
        counts.update(zip(words))
        counts.update([tuple(words[first:end]) for first, end, _ in joinable(words, wanted)])
    return counts


def usual_cuttings(counts: Counter[Cutting]) -> dict[str, Cutting]:
    return {"".join(cutting): cutting for cutting, _ in reversed(counts.most_common())}


def usual_tags(sentences: list[Labelled]) -> dict[str, str]:
    counts = Counter(pair for s in sentences for pair in zip(s.words, s.tags or [], strict=False))
    return {word: tag for (word, tag), _ in reversed(counts.most_common())}


def brought_into_line(
    others: list[Labelled], ours: list[Labelled], expressions: set[str]
) -> list[Labelled]:
    """Sentences to GCDT's standard, cut our way wherever the two usually cut a string
    differently. A rarer cutting stays, since it is the sense that called for it: 从 马 上."""
    wanted = {w for s in others + ours for w in s.words}
    wanted = set(map(sources.simplified, wanted)) | expressions
    our_counts = cuttings(ours, wanted)
    our_way = usual_cuttings(our_counts) | {word: (word,) for word in expressions}
    changes = {
        cutting: our_way[string]
        for string, cutting in usual_cuttings(cuttings(others, wanted)).items()
        if our_way.get(string, cutting) != cutting
        and (our_counts[our_way[string]] > 2 * our_counts[cutting] + 1 or string in expressions)
    }
    strings = {"".join(cutting) for cutting in changes}
    return [_recut(sentence, changes, strings) for sentence in others]


def _recut(sentence: Labelled, changes: dict[Cutting, Cutting], strings: set[str]) -> Labelled:
    words = simplified_words(sentence)
    runs = [(first, end) for first, end, _ in joinable(words, strings)]
    end_of = {first: end for first, end in reversed(runs) if tuple(words[first:end]) in changes}
    recut: list[str] = []
    first = 0
    while first < len(words):
        end = end_of.get(first, first + 1)
        cutting = tuple(words[first:end])
        recut += changes.get(cutting, cutting)
        first = end
    return Labelled(recut)


@cache
def _tag_by_form(word: str) -> str | None:
    return next((tag for form, tag in _FORMS if form.fullmatch(word)), None)


def corrected(sentence: Labelled, expressions: set[str]) -> Labelled:
    """The teacher's slips where the guideline leaves no doubt: it splits a fixed expression,
    or gives a word without Chinese some other tag than its form's."""
    assert sentence.tags is not None
    words = simplified_words(sentence)
    tags = [_tag_by_form(word) or tag for word, tag in zip(words, sentence.tags, strict=True)]
    if not sentence.names:
        done = len(words)
        for first, end, joined in reversed(list(joinable(words, expressions))):
            if end <= done:
                words[first:end], done = [joined], first
                tags[first:end] = ["n" if joined.endswith("主义") else "i"]
    return Labelled(words, tags, sentence.names)
