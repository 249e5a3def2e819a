import itertools
import json

import pytest
from conftest import SAMPLE, seg, write
from hypothesis import given
from hypothesis import strategies as st

import segmenter
from segmenter.analysis.evaluation import compare
from segmenter.files.corpus_formats import Sentence
from segmenter.tags.sets import sets_for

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


def with_two_tag_sets():
    model = segmenter.train([[("我", "r"), ("看", "v"), ("书", "n")]] * 5, "perceptron")
    tagger = model.about.tagger()
    return segmenter.Model(
        model.about.with_tagger(tagger._replace(sets=sets_for(tagger.tags))), model.parts
    )


@pytest.mark.parametrize(("name", "gold"), [("upos", "我/PRON 看/VERB"), ("pku", "我/r 看/v")])
def test_gold_in_either_tag_set(name, gold):
    model = with_two_tag_sets()
    scores = segmenter.evaluate([gold], segmenter.Segmenter(model, [("看", "VERB")]))
    assert (scores["tag_set"], scores["tag_accuracy"], scores["joint_f1"]) == (name, 100, 100)
    model.save("model.seg")
    named = json.loads(seg("eval", write("gold", gold), "--tag-set", "pku", "--json").stdout)
    assert named["tag_accuracy"] == (100 if name == "pku" else None)


def test_a_few_lines_may_differ():
    same = "我 看 书\n" * 30
    write("gold", same + "他 说 ： “\n好 的 。\n研究 生物 的 人 来 了\n")
    write("found", same + "他 说 ：\n“ 好 的 。\n研究生 物 得 人 来了\n")
    scores = json.loads(seg("eval", "gold", "--predicted", "found", "--json").stdout)
    assert (scores["differing_sentences"], scores["words"], scores["predicted_words"]) == (
        3,
        103,
        102,
    )
    assert scores["recall"] == pytest.approx(100 * 97 / 103, abs=1e-3)
    assert scores["precision"] == pytest.approx(100 * 97 / 102, abs=1e-3)
    assert "in 3 of them" in seg("eval", "gold", "--predicted", "found").stdout


@given(cuts, cuts, st.integers(0, 11))
def test_a_changed_character_costs_only_its_word(gold, found, changed):
    text = "一二三四五六七八九十百千"
    other = text[:changed] + "万" + text[changed + 1 :]
    spans = [list(itertools.pairwise(ends)) for ends in (gold, found)]
    right = sum(not a <= changed < b for a, b in set(spans[0]) & set(spans[1]))
    scores = compare(
        [Sentence([text[a:b] for a, b in spans[0]])],
        [Sentence([other[a:b] for a, b in spans[1]])],
        None,
    )
    assert scores["recall"] == pytest.approx(100 * right / len(spans[0]), abs=1e-3)


def test_lines_out_of_step_are_refused(sample):
    with pytest.raises(segmenter.InputError, match="the texts differ in"):
        compare(sample, [*sample[:200], *sample[201:], sample[0]], None)


def test_the_raw_text_is_no_prediction():
    gold = "今天 的 天气 非常 好\n" * 5
    command = ["eval", write("gold", gold), "--predicted"]
    assert "not segmented" in seg(*command, write("raw", gold.replace(" ", "")), status=1).stderr
    write("found/a.txt", gold)
    assert "100.00" in seg(*command, "found").stdout


def test_the_predicted_file_has_its_own_encoding():
    text = "今天 的 天气 非常 好\n"
    command = ["eval", write("gold", text, "gbk"), "--encoding", "gbk", "--predicted"]
    assert "100.00" in seg(*command, write("ours", text)).stdout
    assert "--predicted-encoding" in seg(*command, "gold", status=1).stderr
    assert "100.00" in seg(*command, "gold", "--predicted-encoding", "gbk").stdout
