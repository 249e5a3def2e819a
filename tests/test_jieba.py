import inspect
import io
import pickle
import warnings

import pytest
from conftest import write

import segmenter.jieba as ours
import segmenter.jieba.posseg as our_posseg

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    jieba = pytest.importorskip("jieba")
    posseg = pytest.importorskip("jieba.posseg")

# Both tools agree on these words, so whole results can be compared.
TEXT = "我们  喜欢\r\n科学院\t。"


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("cut", {}),
        ("lcut", {}),
        ("lcut", {"HMM": False}),
        ("cut_for_search", {}),
        ("lcut_for_search", {}),
        ("tokenize", {}),
        ("tokenize", {"mode": "search"}),
    ],
)
def test_results_and_their_types_equal_jieba_s(name, options):
    found, expected = getattr(ours, name)(TEXT, **options), getattr(jieba, name)(TEXT, **options)
    assert type(found) is type(expected)
    assert [(type(item), item) for item in found] == [(type(item), item) for item in expected]


@pytest.mark.parametrize(
    "name",
    [
        "cut",
        "cut_for_search",
        "tokenize",
        "add_word",
        "del_word",
        "suggest_freq",
        "load_userdict",
        "initialize",
        "setLogLevel",
    ],
)
def test_signatures_equal_jieba_s(name):
    def parameters(module):
        return [
            (p.name, p.default)
            for p in inspect.signature(getattr(module, name)).parameters.values()
        ]

    assert parameters(ours) == parameters(jieba)


def test_cut_all_and_bytes():
    assert ours.lcut("我来到清华大学", cut_all=True) == jieba.lcut("我来到清华大学", cut_all=True)
    assert ours.lcut("我们".encode()) == ["我们"]


def test_no_new_words_without_hmm():
    assert "周岚生" in ours.lcut("这件事由周岚生负责") and "周岚生" not in ours.lcut(
        "这件事由周岚生负责", HMM=False
    )


def test_pairs():
    (found, *_), (expected, *_) = our_posseg.lcut("我们 好"), posseg.lcut("我们 好")
    assert (tuple(found), str(found), repr(found)) == (
        tuple(expected),
        str(expected),
        repr(expected),
    )
    assert found == our_posseg.pair("我们", "r") and len({found, found}) == 1


def test_flags():
    flags = dict(map(tuple, our_posseg.cut("李晓岚在北京的新华社学习Python 3年。")))
    expected = {
        "李晓岚": "nr",
        "在": "p",
        "北京": "ns",
        "的": "uj",
        "新华社": "nt",
        "学习": "v",
        "Python": "eng",
        " ": "x",
        "。": "x",
    }
    assert flags.items() >= expected.items()


def test_changing_the_words():
    tokenizer = ours.Tokenizer()
    tokenizer.add_word("到我", tag="zz")
    assert tuple(our_posseg.POSTokenizer(tokenizer).lcut("来到我的")[1]) == ("到我", "zz")
    assert ours.lcut("来到我的") == ["来到", "我", "的"]
    tokenizer.del_word("到我")
    tokenizer.del_word("博客")
    tokenizer.suggest_freq(("欢", "迎"), tune=True)
    assert tokenizer.lcut("欢迎，来到我的博客") == [*"欢迎，", "来到", *"我的博客"]
    tokenizer.load_userdict(write("words.txt", "我的 3 r\n"))
    tokenizer.load_userdict(io.BytesIO("博客\n".encode()))
    assert pickle.loads(pickle.dumps(tokenizer.lcut))("我的博客") == ["我的", "博客"]


def test_thousands_of_words_between_cuts():
    tokenizer = ours.Tokenizer()
    for n in range(5000):
        word = f"的{chr(0x4E00 + n)}了"
        tokenizer.add_word(word)
        assert word in tokenizer.lcut(f"我{word}吗")
