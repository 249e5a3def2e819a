"""Model-written sentences with the kinds of fault that users of segmenters report."""

import itertools
import json

import pytest
from conftest import ROOT, read

from segmenter import Segmenter

# What the shipped model still gets wrong. Each must go on failing, or leave this list.
FAILING = {"user_word_overlap_inner-04", "everyday-05", "overlap-04"}

CASES = [
    pytest.param(
        case, id=case["id"], marks=[pytest.mark.xfail(strict=True)] * (case["id"] in FAILING)
    )
    for name in ("real-text", "user-words", "everyday")
    for case in map(json.loads, read(ROOT / f"tests/data/{name}.jsonl").splitlines())
]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    def tokens(**settings):
        return Segmenter(user_words=case.get("user_words"), **settings).tokenize(text, tags=True)

    text = case["text"]
    assert set(case["whole"]) <= {token.word for token in tokens()}
    boundaries = {offset for token in tokens() for offset in token[1:3]}
    for marked in case["breaks"]:
        start = text.index(marked.replace("|", ""))
        offsets = itertools.accumulate(map(len, marked.split("|")[:-1]))
        assert {start + offset for offset in offsets} <= boundaries
    for field, tag_set in (("tags", "upos"), ("pku", "pku")):
        for word, allowed in case.get(field, {}).items():
            at = text.index(word)
            assert next(t.tag for t in tokens(tag_set=tag_set) if t.start <= at < t.end) in allowed
    for word in case.get("coarse", ()):
        assert word in [token.word for token in tokens(coarse=True)]
