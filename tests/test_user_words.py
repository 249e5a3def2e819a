import itertools
import pickle
import random
from pathlib import Path

import pytest
from brute_force import every_path, posteriors_of
from conftest import seg, write
from hypothesis import given
from hypothesis import strategies as st

import segmenter
from segmenter import InputError, Segmenter, UserWord
from segmenter.model.model import decoder_of


def best_with_entries(model, text, words):
    """The best score of each way to cut: a path of the model's, with some stretches that are
    entries fused, each for its bonus."""
    decoder, best = decoder_of(model), {}

    def fusions(cuts):
        if len(cuts) == 1:
            yield (), 0
        for k in range(1, len(cuts)):
            word = text[cuts[0] : cuts[k]]
            if k == 1 or word in words:
                bonus = (word in words) * (len(word) - 1) * decoder.bonus / decoder.scale
                yield from (((cuts[k], *ends), bonus + more) for ends, more in fusions(cuts[k:]))

    for ends, score in every_path(posteriors_of(Segmenter(model), text)).items():
        for fused, bonus in fusions((0, *ends)):
            best[fused] = max(best.get(fused, -1e9), score + bonus)
    return best


def test_entries_are_weighed_as_enumeration_weighs_them(any_model, texts):
    generator = random.Random(0)
    chinese = ["".join(c for c in text if "一" <= c <= "鿿") for text in texts]
    for _ in range(60):
        text = "".join(generator.sample(chinese, 3))[2 : 2 + generator.randint(2, 8)]
        spans = list(itertools.combinations(range(len(text) + 1), 2))
        words = {text[a:b] for a, b in generator.choices(spans, k=generator.randint(1, 4))}
        best = best_with_entries(any_model, text, words)
        found = tuple(token.end for token in Segmenter(any_model, words).tokenize(text))
        assert best[found] == pytest.approx(max(best.values()))


def test_an_entry_changes_nothing_in_text_that_lacks_it(any_model, texts):
    text = "".join(texts) + " 的·了 a-b"
    assert Segmenter(any_model, ["龘靐", "x y"]).tag(text) == Segmenter(any_model).tag(text)


def test_an_entry_wins_wherever_a_window_ends(texts):
    word = "我们明天一起去图书馆看书然后回家吃饭再写作业"
    cutter, filler = Segmenter(user_words=[word]), "".join(texts)[:600]
    assert all(word in cutter.cut(f"{filler[:n]}，{word}。") for n in range(190, 500))


@pytest.mark.parametrize(
    ("entry", "text"), [("人参", "老人参加了"), ("和服", "产品和服务"), ("人", "人民")]
)
def test_an_entry_tears_no_neighbour_unless_it_is_forced(entry, text):
    assert Segmenter(user_words=[entry]).cut(text) == segmenter.cut(text)
    for forcing in (
        Segmenter(user_words=[entry], force_words=True),
        Segmenter(user_words=[UserWord(entry, force=True)]),
    ):
        assert entry in forcing.cut(text) and entry in pickle.loads(pickle.dumps(forcing)).cut(text)


@given(
    words=st.sets(st.text("甲乙丙", min_size=1, max_size=4), max_size=6),
    text=st.text("甲乙丙", max_size=30),
)
def test_forced_words_are_leftmost_then_longest(counted, words, text):
    text *= 25  # past the end of a window
    spans, at = set(), 0
    while at < len(text):
        length = max((len(word) for word in words if text.startswith(word, at)), default=0)
        spans |= {(at, at + length)} if length else set()
        at += length or 1
    tokens = Segmenter(counted, words, force_words=True).tokenize(text)
    assert spans <= {token[1:3] for token in tokens}


def test_tags_spaces_and_splits(any_model):
    words = [("Model 3", "car"), ("博客", "VERB"), UserWord("欢迎", parts=("欢", "迎")), "art"]
    tagged = Segmenter(any_model, words).tag("欢迎Model 3博客smartphone")
    assert [word for word, _ in tagged] == ["欢", "迎", "Model 3", "博客", "smartphone"]
    assert [tag for _, tag in tagged[2:4]] == ["car", "VERB"]


def test_an_entry_matches_across_width_and_script():
    cutter = Segmenter(user_words=[("我的图书馆", "a"), ("ｘ１ 型", "b"), "樹的葉子"])
    assert cutter.cut("我的圖書館，x1\u3000型，树的叶子，x2 型")[:5:2] == [
        "我的圖書館",
        "x1\u3000型",
        "树的叶子",
    ]
    assert "x2 型" not in cutter.cut("x2 型") and "X1 型" not in cutter.cut("X1 型")


@pytest.mark.parametrize(
    ("given_as", "tag_set", "tag"),
    [
        ("nz", None, "PROPN"),
        ("nrt", None, "PROPN"),
        ("vn", None, "NOUN"),
        ("PROPN", "pku", "nz"),
        ("j", "pku", "j"),
        ("drug", "pku", "drug"),
    ],
)
def test_a_user_s_tag_comes_out_in_the_set_in_use(given_as, tag_set, tag):
    model = segmenter.train([[("我", "r"), ("吃", "v")]]) if tag_set else None
    cutter = Segmenter(model, [("阿托伐他汀", given_as)], tag_set=tag_set)
    assert cutter.tag("阿托伐他汀") == [("阿托伐他汀", tag)]


def test_what_is_not_a_word_is_cut_only_where_it_would_be_one():
    write("words.txt", "\ufeff学生 0\r\n\r\n图书馆 0\r\n图书 0\r\n书馆 0\r\n欢迎 欢|迎")
    for source in ("words.txt", [Path("words.txt")]):
        cutter = pickle.loads(pickle.dumps(Segmenter(user_words=source)))
        assert cutter.cut("学生，学生会，图书馆，欢迎") == [*"学生，", "学生会", *"，图书馆，欢迎"]


def test_explain_shows_each_entry_s_effect():
    lines = seg("explain", "老人参加了我的博客", "-u", write("w", "人参\n我的博客\n")).stdout
    entries = [line for line in lines.splitlines() if line.startswith("entry")]
    assert [(line.split()[1], line.split()[-1]) for line in entries] == [
        ("人参", "loses"),
        ("我的博客", "wins"),
    ]
    assert "by entry" in lines


@pytest.mark.parametrize(
    "word", ["长" * 201, "上\n下", UserWord("上下", parts=("上", "中")), ("上", "a b")]
)
def test_bad_entries(word):
    with pytest.raises(InputError):
        Segmenter(user_words=[word])
