"""A counted model's counts as blocks of its file.

The table of steps has a block for each column. Each other table has two: its keys as UTF-8, a line
each and with a tab between the two of a pair, and then how many times each occurred.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

import numpy as np

from segmenter.errors import damaged
from segmenter.estimation.counts import START_TAG, CorpusCounts
from segmenter.estimation.steps import StepCounts, Steps
from segmenter.model.about import About, require
from segmenter.model.blocks import Arrays
from segmenter.model.predictors import TYPES, checked
from segmenter.native.arrays import flat
from segmenter.text.labels import BEGIN, END, SINGLE
from segmenter.words.layout import EDGE

_MOST = 1e15  # a larger count is no longer exact as a float
_LEAST = 1e-15


def to_blocks(counts: CorpusCounts) -> Arrays:
    """Everything is sorted, so equal counts give equal bytes."""
    steps = counts.steps.table()._asdict()
    blocks = {name: flat(column, TYPES["counts"][name]) for name, column in steps.items()}
    return {
        **blocks,
        **_table_blocks("words", counts.words, counts.words.values()),
        **_pair_blocks("tagged_words", counts.tagged_words),
        **_pair_blocks("tag_pairs", counts.tag_pairs),
    }


def _pair_blocks(name: str, table: Counter[tuple[str, str]]) -> Arrays:
    return _table_blocks(name, map("\t".join, table), table.values())


def _table_blocks(name: str, keys: Iterable[str], times: Iterable[float]) -> Arrays:
    lines = list(keys)
    order = sorted(range(len(lines)), key=lines.__getitem__)
    text = "\n".join(map(lines.__getitem__, order)).encode("utf-8", "surrogatepass")
    return {name: memoryview(text), f"{name}_times": flat(np.fromiter(times, float)[order], "d")}


def from_blocks(about: About, part: Arrays) -> CorpusCounts:
    blocks = checked("counts", part)
    steps = Steps(*(np.asarray(blocks[name]) for name in Steps._fields))
    require(len(set(map(len, steps))) == 1 and len(steps.times), "counts")
    for times in (np.asarray(block) for block in blocks.values() if block.format == "d"):
        require(np.all((times > _LEAST) & (times < _MOST)), "counts")
    try:
        counts = CorpusCounts(
            about.folding,
            StepCounts.of(*steps),
            _table(blocks, "words"),
            _by_pair(_table(blocks, "tagged_words")),
            _by_pair(_table(blocks, "tag_pairs")),
            Counter(about.corpus._asdict() if about.corpus else {}),
        )
    except ValueError:
        raise damaged("wrong counts") from None
    require(_are_legal(steps) and _names_agree(counts, about), "counts")
    return counts


def _table(blocks: Arrays, name: str) -> Counter[str]:
    lines = str(blocks[name], "utf-8", "surrogatepass")
    return Counter(
        dict(zip(lines.split("\n") if lines else [], blocks[f"{name}_times"], strict=True))
    )


def _by_pair(table: Counter[str]) -> Counter[tuple[str, str]]:
    pairs = ((first, second) for first, second in (key.split("\t") for key in table))
    return Counter(dict(zip(pairs, table.values(), strict=True)))


def _are_legal(steps: Steps) -> bool:
    """A word starts just where the one before has ended, as one has at an EDGE."""
    has_ended = np.isin(steps.previous_label, [END, SINGLE])
    starts = np.isin(steps.label, [BEGIN, SINGLE])
    return bool(np.all(has_ended == starts) and np.all(starts[steps.previous_character == EDGE]))


def _names_agree(counts: CorpusCounts, about: About) -> bool:
    tagger = about.tagger()
    tags = list(tagger.tags if tagger else ())
    words = list(chain(counts.words, (word for word, _ in counts.tagged_words)))
    return (
        " ".join(words).split() == words
        and counts.tags() == tags == sorted({tag for _, tag in counts.tagged_words})
        and {tag for tag, _ in counts.tag_pairs} <= {START_TAG, *tags}
    )
