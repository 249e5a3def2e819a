"""The guideline's tags, and where its words depart from GCDT's: idioms and -isms are whole."""

import math
import operator
from collections import Counter
from collections.abc import Iterable, Set
from functools import cache
from pathlib import Path

import lexicons
import sources
from labels import Labelled

TAGS = (  # noqa: SIM905
    "n nr ns nt nz t s f fn v vc vm vn a ad an b z w d p c cs cd u ua y r rd rv m q e o i in id k "
    "nx ws"
).split()
MOST_PARTS = 4
SELDOM = 7  # times as often

Split = tuple[str, ...]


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


def joinable(words: list[str], wanted: Set[str]) -> list[tuple[int, int, str]]:
    """Each run of several words that spells a wanted string, leftmost and longest first."""
    runs, found = words, []
    for more in range(1, MOST_PARTS):
        runs = list(map(operator.add, runs, words[more:]))
        if not wanted.isdisjoint(runs):
            found += [(k, k + more + 1, run) for k, run in enumerate(runs) if run in wanted]
    return sorted(found, key=lambda run: (run[0], -run[1]))


def simplified_words(sentence: Labelled) -> list[str]:
    return sources.simplified(" ".join(sentence.words)).split(" ")


def cuttings(sentences: Iterable[Labelled], wanted: Set[str]) -> Counter[Split]:
    """How often each wanted string is one word, and how often each run of whole words."""
    counts: Counter[Split] = Counter()
    for words, _, _ in sentences:
        counts.update(zip(words))
        counts.update([tuple(words[first:end]) for first, end, _ in joinable(words, wanted)])
    return counts


def usual_cuttings(counts: Counter[Split]) -> dict[str, Split]:
    return {"".join(cutting): cutting for cutting, _ in reversed(counts.most_common())}


def usual_tags(sentences: list[Labelled]) -> dict[str, str]:
    counts = Counter(pair for s in sentences for pair in zip(s.words, s.tags or [], strict=False))
    return {word: tag for (word, tag), _ in reversed(counts.most_common())}


def brought_into_line(others: list[Labelled], ours: list[Labelled]) -> list[Labelled]:
    """Sentences to GCDT's standard, cut our way wherever we seldom cut a string their way.
    A split that is rare there too stays, since it is the sense that called for it: 将 来."""
    wanted = {w for s in others + ours for w in s.words}
    our_counts = cuttings(ours, wanted)
    our_way = usual_cuttings(our_counts)
    their_counts = cuttings(others, wanted)
    their_way, changes = usual_cuttings(their_counts), {}
    for cutting in their_counts:
        way = our_way.get(string := "".join(cutting), cutting)
        least = 2 if their_way[string] == cutting else 10 if len(cutting) == 1 else math.inf
        if way != cutting and our_counts[way] >= SELDOM * our_counts[cutting] + least:
            changes[cutting] = way
    strings = {"".join(cutting) for cutting in changes}
    return [_recut(sentence, changes, strings) for sentence in others]


def _recut(sentence: Labelled, changes: dict[Split, Split], strings: set[str]) -> Labelled:
    words = sentence.words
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
