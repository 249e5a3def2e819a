import pickle
import random

import pytest
from conftest import seg

import segmenter
from segmenter import Model, ModelError, Segmenter, UserWord
from segmenter.model.model import grade_of
from segmenter.native.buffers import zeros
from segmenter.words.layout import LONGEST_WORD, TERM_GRADE

PIECES = [
    "北京",
    "大学",
    "中国",
    "人民",
    "银行",
    "人工",
    "智能",
    "的",
    "在",
    "有限",
    "公司",
    "医院",
    "第一",
    "研究",
    "IBM",
    "，",
    "你",
    "好",
]
TEXT = "他在北京大学研究人工智能"


def mixtures():
    generator = random.Random(0)
    return ["".join(generator.choices([*PIECES, " ", "\n"], k=n)) for n in [*range(60), 900] * 4]


def test_a_coarse_word_is_made_of_whole_fine_words(texts):
    coarse = Segmenter(coarse=True)
    for text in [*texts, *mixtures()]:
        tokens = coarse.tokenize(text, tags=True)
        assert "".join(token.word for token in tokens) == "".join(text.split())
        assert {t.end for t in tokens} <= {t.end for t in segmenter.tokenize(text)}
        assert (
            [t.word for t in tokens] == coarse.cut(text) == [w for w, _ in coarse.confidence(text)]
        )


def test_terms_are_joined_leftmost_then_longest():
    shipped = Model.load("default")
    terms_alone = Model(shipped.about, {**shipped.parts, "coarse": {"endings": zeros("i", 0)}})
    cutter = Segmenter(terms_alone, coarse=True)
    for text in mixtures():
        fine, expected = segmenter.tokenize(text), []
        while fine:
            spans = [text[fine[0].start : token.end] for token in fine[:LONGEST_WORD]]
            last = max(k for k, s in enumerate(spans) if not k or grade_of(shipped, s) & TERM_GRADE)
            expected.append(spans[last])
            fine = fine[last + 1 :]
        assert cutter.cut(text) == expected


def test_names_that_no_list_has_are_joined_and_tagged():
    name = "岚湾市第三人民医院"
    assert not grade_of(Model.load("default"), name)
    assert (name, "nt") in segmenter.tag(f"他在{name}工作", coarse=True, tag_set="pku")
    assert f"{name}/PROPN" in seg("tag", "--coarse", f"他在{name}工作").stdout.split()


@pytest.mark.parametrize(
    "entry",
    [
        UserWord("北京", force=True),
        UserWord("北京大学", parts=("北京", "大学")),
        UserWord("北京大学", parts=()),
    ],
)
def test_the_user_can_rule_a_coarse_word_out(entry):
    assert "北京大学" in segmenter.cut(TEXT, coarse=True)
    cutter = pickle.loads(pickle.dumps(Segmenter(user_words=[entry], coarse=True)))
    assert cutter.cut(TEXT) == ["他", "在", "北京", "大学", "研究", "人工智能"]


def test_a_model_trained_from_the_shipped_one_has_coarse_words_and_others_refuse(counted):
    further = segmenter.train([["我", "看"]], "perceptron", base="default", epochs=1)
    assert "北京大学" in Segmenter(Model.from_bytes(further.to_bytes()), coarse=True).cut(TEXT)
    with pytest.raises(ModelError, match="no coarse words"):
        Segmenter(counted, coarse=True)


@pytest.mark.parametrize(
    ("text", "term", "tag"),
    [
        ("他在中央电视台工作", "中央电视台", "nt"),
        ("这一章讲法国大革命", "法国大革命", "nz"),
        ("她不是我的老师", "不是", "v"),
        ("桌上放着一块蛋糕", "一块", "m"),
    ],
)
def test_a_term_has_its_own_tag(text, term, tag):
    assert (term, tag) in segmenter.tag(text, coarse=True, tag_set="pku")
