"""The layer's calls, against jieba's own and against plain versions of each mode."""

import inspect
import io
import pickle
import random
import warnings
from pathlib import Path

import pytest
from conftest import write
from hypothesis import given
from hypothesis import strategies as st

import segmenter
import segmenter.jieba as ours
import segmenter.jieba.posseg as our_posseg

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    jieba = pytest.importorskip("jieba")
    posseg = pytest.importorskip("jieba.posseg")

# Both tools agree on these words, so whole results can be compared.
TEXT = "我们  喜欢\r\n科学院\t。"
PIECES = [*"我们北京大学研究生命起源的了周岚", *" \n\r\t\u3000，·-a3", "\r\n", "👍🏽", "New York"]
mixtures = st.lists(st.sampled_from([*PIECES, "北京大学", "科学院", "人工智能"])).map("".join)


@pytest.fixture
def tokenizer():
    return ours.Tokenizer()


@pytest.fixture(scope="module", params=["unchanged", "added to", "replaced"])
def any_tokenizer(request, tmp_path_factory):
    tokenizer = ours.Tokenizer()
    if request.param == "replaced":
        words = "研究 9\n研究生 5\n生命 7\n起源 3\n北京 4 ns\n学院 2\n"
        tokenizer.set_dictionary(write(tmp_path_factory.mktemp("jieba") / "words.txt", words))
    if request.param != "unchanged":
        tokenizer.add_word("New York", tag="ns")
        tokenizer.add_word("周岚")
        tokenizer.suggest_freq(("我", "们"), True)
    return tokenizer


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


def test_signatures_equal_jieba_s():
    def parameters(function):
        return [(p.name, p.default) for p in inspect.signature(function).parameters.values()]

    functions = {name for name in ours.__all__ if callable(getattr(ours, name))}
    for name in functions - {"install", "lcut", "lcut_for_search", "strdecode"}:
        assert parameters(getattr(ours, name)) == parameters(getattr(jieba, name)), name
    assert parameters(ours.lcut) == parameters(jieba.cut)
    assert parameters(our_posseg.lcut) == parameters(posseg.lcut)


def test_it_is_the_segmenter_with_coarse_words_and_jieba_s_flags(texts):
    plain = segmenter.Segmenter(coarse=True, tag_set="jieba")
    for text in texts:
        assert [tuple(found) for found in our_posseg.cut(text) if found.word.strip()] == plain.tag(
            text
        )
        searched = [token[:3] for token in plain.tokenize(text, search=True)]
        assert [token for token in ours.tokenize(text, "search") if token[0].strip()] == searched


@given(text=mixtures, hmm=st.booleans())
def test_the_modes_agree_and_lose_nothing(any_tokenizer, text, hmm):
    words = any_tokenizer.lcut(text, HMM=hmm)
    assert "".join(words) == text
    spaced = {word for word in words if ours.re_skip_default.search(word)}
    assert spaced <= {*" \n\r\t\u3000", "\r\n", "New York"}
    assert words.count("\r\n") == text.count("\r\n")
    pairs = our_posseg.POSTokenizer(any_tokenizer).lcut(text, hmm)
    assert [found.word for found in pairs] == words
    assert all(found.flag == "x" for found in pairs if found.word.isspace())
    tokens = list(any_tokenizer.tokenize(text, HMM=hmm))
    searched = list(any_tokenizer.tokenize(text, "search", hmm))
    assert [word for word, _, _ in tokens] == words
    assert [word for word, _, _ in searched] == any_tokenizer.lcut_for_search(text, hmm)
    assert [token for token in searched if token in tokens] == tokens
    assert all(text[start:end] == word for word, start, end in searched)


@given(text=st.text("我们北京大学研究生命起源的了周岚科院 ", max_size=20))
def test_cut_all_gives_every_listed_word_and_the_characters_left_over(any_tokenizer, text):
    spans = [(i, j) for i in range(len(text)) for j in range(i + 2, len(text) + 1)]
    spans = [(i, j) for i, j in spans if any_tokenizer.FREQ.get(text[i:j])]
    spans += [(k, k + 1) for k in range(len(text)) if not any(i <= k < j for i, j in spans)]
    assert any_tokenizer.lcut(text, cut_all=True) == [text[i:j] for i, j in sorted(spans)]


def test_cut_all_keeps_latin_words_and_numbers_whole():
    assert ours.lcut("Python 3.14\r\n", cut_all=True) == ["Python", " ", "3.14", "\r\n"]


def test_without_hmm_every_chinese_word_is_listed(texts):
    unlisted = set()
    for text in [*texts, "这件事由周岚生负责"]:
        words = ours.lcut(text)
        new = {w for w in words if len(w) > 1 and min(w) >= "一" <= max(w) <= "鿿"}
        unlisted |= {word for word in new if not ours.get_FREQ(word)}
        plain = ours.lcut(text, HMM=False)
        assert not unlisted & set(plain) and set(words) - new <= set(plain)
        assert all(ours.get_FREQ(word) or len(word) == 1 for word in set(plain) - set(words))
    assert unlisted


def test_bytes_and_other_types():
    assert ours.lcut("我们".encode()) == ["我们"] and ours.lcut("") == []
    with pytest.raises(TypeError, match="must be a str, not float"):
        ours.lcut(float("nan"))


def test_pairs():
    (found, *_), (expected, *_) = our_posseg.lcut("我们 好"), posseg.lcut("我们 好")
    for show in (tuple, str, repr, lambda pair: pair.encode("utf-8")):
        assert show(found) == show(expected)
    assert found == our_posseg.pair("我们", "r") == pickle.loads(pickle.dumps(found))
    assert found != ("我们", "r") and len({found, our_posseg.pair("我们", "r")}) == 1
    assert min(found, our_posseg.pair("一", "m")).word == "一"
    found.flag = "mine"
    assert our_posseg.lcut("我们 好")[0].flag == "r"


def test_flags():
    flags = dict(map(tuple, our_posseg.cut("他在北京的大学里学了Python 。")))
    expected = {
        "在": "p",
        "北京": "ns",
        "的": "uj",
        "了": "ul",
        "Python": "eng",
        " ": "x",
        "。": "x",
    }
    assert flags.items() >= expected.items()


def test_added_words_are_evidence(tokenizer):
    tokenizer.load_userdict(io.StringIO("人参 50 n\n和服\n云杉木板 nz\n"))
    assert "参加" in tokenizer.lcut("老人参加了比赛") and "服务" in tokenizer.lcut("产品和服务")
    assert our_posseg.pair("云杉木板", "nz") in our_posseg.POSTokenizer(tokenizer).lcut(
        "买云杉木板"
    )
    assert ours.get_FREQ("云杉木板") is None


@pytest.mark.parametrize(
    "insist",
    [
        lambda tokenizer: tokenizer.suggest_freq("和服", True),
        lambda tokenizer: tokenizer.add_word("和服", tokenizer.suggest_freq("和服")),
        lambda tokenizer: tokenizer.add_word("和服", 10**9),
        lambda tokenizer: tokenizer.load_userdict(write("words.txt", "和服 1000000 n\n")),
    ],
)
def test_a_word_can_be_insisted_on(tokenizer, insist):
    insist(tokenizer)
    assert tokenizer.lcut("产品和服务") == ["产品", "和服", "务"]
    tokenizer.add_word("和服", tag="nz")
    assert "和服" in pickle.loads(pickle.dumps(tokenizer.lcut))("产品和服务")
    tokenizer.add_word("和服", 5)
    assert "服务" in tokenizer.lcut("产品和服务")


def test_counts_that_were_measured_and_single_characters_force_nothing(tokenizer):
    counted = "".join(f"云{chr(0x4E00 + n)} {n + 1}\n" for n in range(30))
    tokenizer.load_userdict(write("words.txt", f"和服 1000000\n{counted}"))
    tokenizer.suggest_freq("品", True)
    assert tokenizer.lcut("产品和服务") == ["产品", "和", "服务"]


def test_a_deleted_word_stays_inside_longer_ones(tokenizer):
    tokenizer.del_word("学生")
    assert "学生会" in tokenizer.lcut("他加入了学生会") and tokenizer.FREQ["学生"] == 0
    for mode in (
        tokenizer.lcut,
        tokenizer.lcut_for_search,
        lambda text: tokenizer.lcut(text, True),
    ):
        assert "学生" not in mode("学生会里有很多学生")
    tokenizer.add_word("学生")
    assert "学生" in tokenizer.lcut("这里有很多学生")


def test_splits_stay_forced(tokenizer):
    assert tokenizer.suggest_freq(("北京", "大学")) == 0 and tokenizer.lcut("北京大学") == [
        "北京大学"
    ]
    tokenizer.suggest_freq(("北京", "大学"), True)
    tokenizer.suggest_freq(["欢", "迎"], True)
    tokenizer.add_word("欢迎光临")
    assert tokenizer.lcut("北京大学") == ["北京", "大学"] and tokenizer.lcut("欢迎光临")[0] == "欢"


def test_a_list_that_cannot_be_read_changes_nothing(tokenizer):
    with pytest.raises(segmenter.InputError, match=r"words\.txt"):
        tokenizer.load_userdict(write("words.txt", "云杉木板\n" + "长" * 300))
    with pytest.raises(FileNotFoundError):
        tokenizer.set_dictionary("missing.txt")
    assert "云杉木板" not in tokenizer.FREQ and tokenizer.lcut("我们") == ["我们"]


def test_thousands_of_words_between_cuts(tokenizer):
    for n in range(3000):
        word = f"的{chr(0x4E00 + n)}了"
        tokenizer.suggest_freq(word, True)
        assert word in tokenizer.lcut(f"我{word}吗")


@pytest.mark.parametrize("seed", range(5))
def test_a_dictionary_without_hmm_cuts_exactly_as_in_jieba(seed):
    rng = random.Random(seed)

    def some(most):
        return "".join(rng.choices("研究生命起源", k=rng.randint(1, most)))

    counts = {word: rng.randint(1, 10**6) for word in [*"研究生命起源", *map(some, [4] * 60)]}
    path = str(write("words.txt", "".join(f"{word} {count}\n" for word, count in counts.items())))
    found, expected = ours.Tokenizer(path), jieba.Tokenizer(path)
    expected.tmp_dir = "."
    for word in ("起源研究生", "命命命命命"):
        found.add_word(word)
        expected.add_word(word)
    copy = pickle.loads(pickle.dumps(found))
    for text in (f"{some(90)}，ab {some(9)}" for _ in range(30)):
        words, theirs = found.lcut(text, HMM=False), expected.lcut(text, HMM=False)
        # The same words in another order are a tie, which rounding settles.
        assert sorted(words) == sorted(theirs) == sorted(copy.lcut(text, HMM=False))
    text = some(90)
    assert found.get_DAG(text) == expected.get_DAG(text)
    assert found.total == expected.total and all(found.FREQ[w] == counts[w] for w in counts)


def test_a_dictionary_replaces_the_model_s_words_and_those_that_were_added(tokenizer):
    tokenizer.suggest_freq("究生", True)
    path = write("words.txt", "研究 9 vn\n生命 7\n起源 3\n科学 2\n云杉木板 1\n")
    tokenizer.set_dictionary(path)
    assert tokenizer.lcut("研究生命起源") == ["研究", "生命", "起源"]
    assert tokenizer.lcut("科学院，云杉木板，朋友") == [
        "科学",
        "院",
        "，",
        "云杉木板",
        "，",
        "朋友",
    ]
    assert tokenizer.lcut("朋友研究", HMM=False) == ["朋", "友", "研究"]
    assert tokenizer.lcut("研究生命", cut_all=True) == ["研究", "生命"]
    assert our_posseg.POSTokenizer(tokenizer).lcut("研究", HMM=False)[0].flag == "vn"
    assert len(tokenizer.FREQ) == 5 and tokenizer.dictionary == str(path.absolute())
    with tokenizer.get_dict_file() as file:
        assert file.read() == path.read_bytes()


def test_the_model_s_words_can_be_looked_up_and_listed(tokenizer):
    assert ours.get_FREQ("我们") > 0 and ours.get_FREQ("们我们我", 7) == 7
    lines = [line.decode().split() for line in ours.get_dict_file()]
    assert {word: int(count) for word, count, _ in lines} == dict(tokenizer.FREQ.items())
    assert ["北京", str(ours.get_FREQ("北京")), "ns"] in lines
    assert tokenizer.total == sum(int(count) for _, count, _ in lines)
    tokenizer.FREQ["云杉木板"] = 12
    assert tokenizer.lcut("云杉木板") == ["云杉木板"] and tokenizer.FREQ["云杉木板"] == 12
    assert not Path(ours.__file__).with_name(ours.DEFAULT_DICT_NAME).exists()


def test_parallel_gives_the_same(texts, monkeypatch):
    monkeypatch.setattr("segmenter.jieba.tokenizer._PIECE_CHARACTERS", 600)
    text = "\r\n".join(texts[:200])

    def results():
        return (
            ours.lcut(text),
            ours.lcut(text, True),
            ours.lcut_for_search(text),
            our_posseg.lcut(text),
        )

    expected = results()
    ours.enable_parallel(3)
    try:
        assert results() == expected
    finally:
        ours.disable_parallel()
