import itertools
import json

import pytest
from conftest import SAMPLE, seg, write
from hypothesis import given
from hypothesis import strategies as st

import segmenter
from segmenter.analysis.evaluation import compare
from segmenter.files.corpus_formats import Sentence

cuts = st.sets(st.integers(1, 11)).map(lambda inner: [0, *sorted(inner), 12])


@given(cuts, cuts)
def test_scores_equal_their_definitions(gold, found):
    def sentence(ends):
        return Sentence(["一二三四五六七八九十百千"[a:b] for a, b in itertools.pairwise(ends)])

    scores = compare([sentence(gold)], [sentence(found)], None)
    right = len(set(itertools.pairwise(gold)) & set(itertools.pairwise(found)))
    crossing = sum(
        any(a < g < b for g in gold) and not {a, b} <= set(gold)
        for a, b in itertools.pairwise(found)
    )
    assert scores["precision"] == pytest.approx(100 * right / (len(found) - 1), abs=1e-3)
    assert scores["recall"] == pytest.approx(100 * right / (len(gold) - 1), abs=1e-3)
    assert scores["crossing_errors"] == pytest.approx(1000 * crossing / (len(gold) - 1), abs=1e-3)


def test_a_predicted_file():
    write("gold", "研究/v 生物/n 的/u 人/n\n")
    write("found", "\n研究生/n 物/n 的/u 人/v\n")
    write("known", "研究\n的\n")
    scores = json.loads(
        seg("eval", "gold", "--predicted", "found", "--vocabulary", "known", "--json").stdout
    )
    keys = ["f1", "oov_rate", "oov_recall", "crossing_errors", "joint_f1"]
    assert [scores[key] for key in keys] == [50, 50, 50, 250, 25]
    assert scores["mistakes"] == [{"gold": "研究 生物", "predicted": "研究生 物", "count": 1}]


@pytest.mark.parametrize("other", ["我 看 报\n", "我 看 书\n再 看\n", ""])
def test_different_texts_are_refused(other):
    done = seg("eval", write("gold", "我 看 书\n"), "--predicted", write("found", other), status=1)
    assert "the texts differ" in done.stderr


def test_tags_are_scored_only_in_the_model_s_own_set(counted):
    assert segmenter.evaluate(SAMPLE, counted)["tag_accuracy"] > 95
    assert segmenter.evaluate([[("我", "r"), ("看", "v")]], counted)["tag_accuracy"] is None
