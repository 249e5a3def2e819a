"""π, A and B of the HMM that tags words: its states are tags, and they emit words.

    π[j]     how often a sentence starts with tag j       each pair of tags is given
    A[i, j]  how often tag j follows tag i                PSEUDO_COUNT more
    B[j, w]  how often tag j has word w                   not smoothed: a word keeps to its tags

A tag is taken to emit unseen words as often as it emitted rare ones, and B leaves room for that.
"""

from typing import NamedTuple

from segmenter.estimation.counts import START_TAG, CorpusCounts
from segmenter.hmm.counts import START, count_moves, normalise, tally
from segmenter.native.arrays import Floats, Integers

PSEUDO_COUNT = 0.1
RARE = 3  # a word seen at most this often
_ROUNDING = 1e-9  # Baum-Welch's fractions of three occurrences may add up to a little over 3


class TagHMM(NamedTuple):
    start: Floats
    transition: Floats
    emission: Floats  # [tag, word]
    unseen: Floats  # P(any word that the corpus lacks | tag)
    tags: list[str]
    symbol_of: dict[str, int]  # by word, in order
    emitted: Floats  # the counts behind `emission`
    is_rare: Integers  # by word


def estimate_tag_hmm(counts: CorpusCounts) -> TagHMM:
    tags, words = counts.tags(), sorted({word for word, _ in counts.tagged_words})
    state_of = {tag: j for j, tag in enumerate(tags)} | {START_TAG: START}
    symbol_of = {word: k for k, word in enumerate(words)}

    started, moved = count_moves(
        previous=[state_of[tag] for tag, _ in counts.tag_pairs],
        state=[state_of[tag] for _, tag in counts.tag_pairs],
        states=len(tags),
        times=list(counts.tag_pairs.values()),
    )
    emitted = tally(
        rows=[state_of[tag] for _, tag in counts.tagged_words],
        columns=[symbol_of[word] for word, _ in counts.tagged_words],
        shape=(len(tags), len(words)),
        times=list(counts.tagged_words.values()),
    )

    start, transition = normalise(started + PSEUDO_COUNT), normalise(moved + PSEUDO_COUNT)
    frequency = emitted.sum(axis=0)
    is_rare = frequency <= max(RARE, frequency.min()) + _ROUNDING
    unseen = emitted @ is_rare + PSEUDO_COUNT
    totals = emitted.sum(axis=1) + unseen
    emission = emitted / totals[:, None]
    return TagHMM(start, transition, emission, unseen / totals, tags, symbol_of, emitted, is_rare)
