"""Line up two segmentations of texts that differ a little."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, takewhile

_LONG = 5000  # characters; past this, the commonest ones are no anchors, which bounds the time


def shared_start(a: str, b: str) -> int:
    """How many characters the two begin with."""
    return sum(takewhile(bool, map(str.__eq__, a, b)))


def shared_runs(a: str, b: str) -> list[tuple[int, int, int]]:
    """Where each run of common characters starts in both texts, and its length."""
    head = shared_start(a, b)
    tail = shared_start(a[head:][::-1], b[head:][::-1])
    inner_a, inner_b = a[head : len(a) - tail], b[head : len(b) - tail]
    matcher = SequenceMatcher(None, inner_a, inner_b, autojunk=len(inner_b) > _LONG)
    inner = [(head + i, head + j, size) for i, j, size in matcher.get_matching_blocks()]
    runs = [(0, 0, head), *inner, (len(a) - tail, len(b) - tail, tail)]
    return [run for run in runs if run[2]]


def aligned_pieces(
    gold: list[str], found: list[str], runs: list[tuple[int, int, int]]
) -> Iterator[tuple[slice, slice]]:
    """The words of each, from one boundary that they share to the next."""
    gold_at, found_at = (
        {end: k for k, end in enumerate(accumulate(map(len, words), initial=0))}
        for words in (gold, found)
    )
    shared = [
        (gold_at[i + k], found_at[j + k])
        for i, j, size in runs
        for k in range(size + 1)
        if i + k in gold_at and j + k in found_at
    ]
    for (g0, f0), (g1, f1) in pairwise([(0, 0), *shared, (len(gold), len(found))]):
        if (g0, f0) != (g1, f1):
            yield slice(g0, g1), slice(f0, f1)
