from concurrent.futures import ThreadPoolExecutor

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import segmenter
from segmenter import InputError, Segmenter, UserWord
from segmenter.limits import TEXT_CHARACTERS

PIECES = [*"我们的學生𠮷aZé1９.,-@:/%# \n\t\u3000👍🏾🇨🇳ラ한가。", "http://"]
PIECES += "\0\ufeff\ud800\u0301\u200d\ufe0f\u20e3\u0600"
any_text = st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=30).map("".join))


@settings(max_examples=400)
@given(text=any_text)
def test_nothing_is_lost_or_changed(any_model, text):
    cutter = Segmenter(any_model)
    tokens, words = cutter.tokenize(text, tags=True), cutter.cut(text)
    assert all(
        text[start:end] == word
        for word, start, end, _ in tokens + cutter.tokenize(text, search=True)
    )
    assert "".join(words) == "".join(text.split())
    assert all(word.split() == [word] for word in words)
    assert "".join(cutter.cut(text, keep_whitespace=True)) == text
    assert [token.word for token in tokens] == words
    assert [(token.word, token.tag) for token in tokens] == cutter.tag(text)


@settings(max_examples=1000)
@given(text=any_text)
def test_a_grapheme_is_never_split(text):
    for run in text.split():
        clusters = {found.end() for found in regex.finditer(r"\X", run)}
        assert {token.end for token in segmenter.tokenize(run)} <= clusters


WORDS = """3.14 1,284,650 12.5% ６．８％ v2.10.3 192.0.2.45 QX7B2 RTX-4090 2031-04-17 12:30:05
Zürich Москва λόγος don't C++ Node.js https://example.com/a_(b)?c=1&d=%20#e example.org/x
2001:db8::1 00:1A:2B:FF:4D:5E 1.0.x v1.2.3-rc.1+build5 2024-01-02T10:30:00Z 10:30am 2024-01 1e+5
localhost:8080/api www.example.com#top SM-G991B/DS H₂O 100m² notepad++ U.S.A.
ｗｗｗ．ｅｘａｍｐｌｅ．ｃｏｍ first.last+news@mail.example.co.uk ａ＠ｂ．ｃｎ
👩‍👩‍👧 🇨🇳 3️⃣ مرحبا हिन्दी"""


@pytest.mark.parametrize("word", WORDS.split())
def test_codes_and_addresses_stay_whole_with_any_model(any_model, word):
    assert word in Segmenter(any_model).cut(f"请看{word}，再说。")


@pytest.mark.parametrize(
    ("word", "tag"),
    [
        ("3.14", "NUM"),
        ("12.5%", "NUM"),
        ("https://example.com/a", "X"),
        ("👍🏾", "SYM"),
        ("。", "PUNCT"),
    ],
)
def test_they_get_a_sensible_tag(word, tag):
    assert (word, tag) in segmenter.tag(f"这是{word}")


@pytest.mark.parametrize("words", ["Note : 5", "iOS / Android", "a + b", "1998 - 2003"])
def test_a_sign_between_two_words_does_not_join_them(words):
    assert segmenter.cut(words.replace(" ", "")) == words.split()


@pytest.mark.parametrize("mark", "/-·+×~.—")
def test_no_word_starts_or_ends_with_a_loose_mark(any_model, mark):
    cutter = Segmenter(any_model, [UserWord("饺子", force=True)])
    for text in ("每箱6_盒", "面条_饺子", "3_5天", "他说_好", "我们_", "约翰_abcd", "A_级"):
        words = cutter.cut(text.replace("_", mark))
        assert all(word == mark or mark not in (word[0], word[-1]) for word in words), words


@pytest.mark.parametrize(
    "number", ["柒仟捌佰玖拾", "拾贰万", "壹万零伍拾", "叁拾", "貳萬參仟", "陆佰肆拾陆"]
)
def test_bankers_numbers_stay_whole(any_model, number):
    assert any(number in word for word in Segmenter(any_model).cut(f"共计{number}元整"))


def test_their_characters_in_other_words_are_left_alone():
    assert "队伍" in segmenter.cut("队伍拾起了旗子") and "大陆" in segmenter.cut("大陆拾荒者")


def test_a_url_ends_where_chinese_resumes():
    assert segmenter.cut("见https://example.com/a了解")[1] == "https://example.com/a"


def test_traditional_text_is_cut_as_simplified(any_model):
    cutter = Segmenter(any_model)
    pair = (
        "我們在圖書館學習歷史，醫生認為這個問題很複雜",
        "我们在图书馆学习历史，医生认为这个问题很复杂",
    )
    assert (
        len({tuple(token[1:] for token in cutter.tokenize(text, tags=True)) for text in pair}) == 1
    )


@pytest.mark.parametrize(
    "unit",
    [
        "的",
        "a.",
        "a@",
        "1,",
        "1-",
        "a+",
        "a:",
        "1::",
        "a:1/",
        "\u0301",
        "🇨",
        "a:/",
        "森林",
        "拾",
        "万拾",
        "拾壹壹",
        "拾零",
        "森·",
    ],
)
def test_a_million_repeats(unit):
    text = unit * 1_000_000
    assert "".join(word for word, _ in segmenter.tag(text)) == text


@pytest.mark.parametrize("value", [None, b"abc", 3, ["我"]])
def test_only_str_is_text(value):
    for function in (segmenter.cut, segmenter.tag, segmenter.tokenize):
        with pytest.raises(TypeError, match="must be a str"):
            function(value)


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="at most"):
        segmenter.cut("a" * (TEXT_CHARACTERS + 1))


def test_threads_share_a_segmenter(texts):
    cutter = Segmenter(user_words=["云杉木"])
    jobs = ["".join(texts[n:]) for n in range(len(texts))] + texts
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(cutter.tag, jobs)) == list(map(cutter.tag, jobs))
