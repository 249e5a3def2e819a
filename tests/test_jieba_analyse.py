"""Keywords. Given the same words and figures, they are jieba's to the last weight."""

import inspect
import warnings

import pytest
from conftest import write

import segmenter
import segmenter.jieba as layer
from segmenter.jieba import analyse as ours

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    theirs = pytest.importorskip("jieba.analyse")

OPTIONS = [
    {},
    {"topK": None},
    {"topK": 5, "allowPOS": ("n", "v")},
    {"topK": 0, "allowPOS": ["n", "ns", "vn"], "withFlag": True},
    {"withFlag": True},
]


@pytest.fixture
def text(texts):
    return "".join(texts[:60]).replace("……", "。").replace("——", "，")


def assert_same(found, expected, text, options):
    expected.tokenizer, expected.postokenizer = found.tokenizer, found.postokenizer
    expected.stop_words = found.stop_words
    weighted = expected.extract_tags(text, withWeight=True, **options)
    words, weights = zip(*found.extract_tags(text, withWeight=True, **options), strict=True)
    assert list(weights) == pytest.approx([weight for _, weight in weighted])
    every = dict(expected.extract_tags(text, withWeight=True, **options | {"topK": None}))
    assert list(weights) == pytest.approx([every[word] for word in words])
    assert found.extract_tags(text, **options) == list(words)


@pytest.mark.parametrize("options", OPTIONS)
def test_tfidf_equals_jieba_s(text, options):
    words = sorted({word for word in layer.cut(text) if word.isalpha()})[::2]
    figures = "".join(f"{word} {1 + n * 7 % 11 / 2}\n" for n, word in enumerate(words))
    path = str(write("idf.txt", figures))
    assert_same(ours.TFIDF(path), theirs.TFIDF(path), text, options)


@pytest.mark.parametrize("options", OPTIONS)
def test_textrank_equals_jieba_s(text, options):
    assert_same(ours.TextRank(), theirs.TextRank(), text, options)


def test_signatures_equal_jieba_s():
    for name in ("extract_tags", "textrank", "set_stop_words", "set_idf_path", "TFIDF", "TextRank"):
        found, expected = (inspect.signature(getattr(module, name)) for module in (ours, theirs))
        assert [(p.name, p.default) for p in found.parameters.values()] == [
            (p.name, p.default) for p in expected.parameters.values()
        ]


def test_the_shipped_figures_put_rare_words_first():
    for text in ("今天的问题是小提琴……", "今天的問題是小提琴……"):
        found = ours.extract_tags(text)
        assert found[0] == "小提琴" and set(found) <= set(layer.lcut(text)) - {"……"}
    assert ours.extract_tags("") == ours.textrank("") == []


@pytest.mark.parametrize("make", [ours.TFIDF, ours.TextRank])
def test_stop_words_belong_to_one_extractor(make):
    text, extractor = "工匠制作乐器，乐器需要木材。", make()
    extractor.set_stop_words(write("stop.txt", "\ufeff乐器\r\n"))
    assert "乐器" not in extractor.extract_tags(text) and "乐器" in make().extract_tags(text)


def test_a_bad_idf_file_is_named_and_changes_nothing():
    extractor = ours.TFIDF(write("idf.txt", "乐器 9\r\n\r\n木材 2.5\r\n"))
    with pytest.raises(segmenter.InputError, match=r"bad\.txt, line 2"):
        extractor.set_idf_path(write("bad.txt", "乐器 1\n木材\n"))
    assert extractor.extract_tags("木材和乐器", withWeight=True) == [("乐器", 4.5), ("木材", 1.25)]
