import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import segmenter
from segmenter import Segmenter, UserWord
from segmenter.model.model import grade_of


def indexed(text, cutter=segmenter):
    return [token.word for token in cutter.tokenize(text, search=True)]


def test_it_equals_a_look_up_of_every_substring(any_model, texts):
    cutter, generator = Segmenter(any_model), random.Random(0)
    text = "".join(c for c in "".join(generator.sample(texts, 60)) if "一" <= c <= "鿿")
    words = [token[1:3] for token in cutter.tokenize(text)]
    ends, expected = {end for _, end in words}, []
    for start, end in words:
        for a in range(start, end):
            for b in range(a + 2, min(a + 16, len(text)) + 1):
                fits = b <= end or (a == start and b in ends) or b - a > 2
                if fits and (a, b) != (start, end) and grade_of(any_model, text[a:b]):
                    expected.append((a, b))
        expected.append((start, end))
    assert [token[1:3] for token in cutter.tokenize(text, search=True)] == expected


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("科学", "他在科学院工作"),
        ("鱼香肉丝", "点了一份鱼香肉丝盖饭"),
        ("下雨", "明天会下雨吗"),
        ("沃森", "艾米丽·沃森来了"),
        ("4090", "买了RTX-4090显卡"),
        ("iphone", "ｉＰｈｏｎｅ15到了"),
        ("图书馆", "我們去圖書館"),
    ],
)
@pytest.mark.parametrize("coarse", [False, True])
def test_a_query_finds_the_text_that_holds_it(query, text, coarse):
    cutter = Segmenter(coarse=coarse)
    assert set(cutter.cut(query)) <= set(indexed(segmenter.normalize(text), cutter))


def test_the_user_s_words_count_and_numbers_stay_whole():
    cutter = Segmenter(user_words=["杉木", "云杉木", UserWord("云杉", parts=())])
    assert indexed("云杉木", cutter) == ["杉木", "云杉木"]
    assert indexed("3.1415，12,000") == ["3.1415", "，", "12,000"]


@given(st.text() | st.text("İΣẞＡ圖a"))
def test_normalizing_keeps_offsets_and_is_done_once(text):
    normal = segmenter.normalize(text)
    assert len(normal) == len(text) and segmenter.normalize(normal) == normal
