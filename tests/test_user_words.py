from pathlib import Path

import pytest
from conftest import write
from hypothesis import given
from hypothesis import strategies as st

from segmenter import InputError, Segmenter, UserWord


@given(
    words=st.sets(st.text("甲乙丙", min_size=1, max_size=4), max_size=6),
    text=st.text("甲乙丙", max_size=30),
)
def test_leftmost_then_longest(counted, words, text):
    text *= 25  # past the end of a window
    spans, at = set(), 0
    while at < len(text):
        length = max((len(word) for word in words if text.startswith(word, at)), default=0)
        spans |= {(at, at + length)} if length else set()
        at += length or 1
    assert spans <= {token[1:3] for token in Segmenter(counted, words).tokenize(text)}


def test_tags_spaces_and_splits(any_model):
    words = [("Model 3", "car"), ("博客", "VERB"), UserWord("欢迎", parts=("欢", "迎")), "art"]
    cutter = Segmenter(any_model, words)
    tagged = cutter.tag("欢迎Model 3博客smartphone")
    assert [word for word, _ in tagged] == ["欢", "迎", "Model 3", "博客", "smartphone"]
    assert [tag for _, tag in tagged[2:4]] == ["car", "VERB"]


def test_words_belong_to_one_segmenter():
    assert Segmenter(user_words=["到我"]).cut("来到我的") == ["来", "到我", "的"]
    assert Segmenter().cut("来到我的") == ["来到", "我", "的"]


def test_files_and_count_zero():
    write("words.txt", "\ufeff到我 3 n\r\n\r\n博客 0\r\n欢迎 欢|迎")
    for source in ("words.txt", [Path("words.txt")]):
        assert Segmenter(user_words=source).cut("欢迎，来到我的博客") == [
            *"欢迎，来",
            "到我",
            *"的博客",
        ]


@pytest.mark.parametrize(
    "word", ["长" * 201, "上\n下", UserWord("上下", parts=("上", "中")), ("上", "a b")]
)
def test_bad_entries(word):
    with pytest.raises(InputError):
        Segmenter(user_words=[word])
