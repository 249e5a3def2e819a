"""A text's result depends on that text alone: not on the one before it, nor on its batch.

Workspaces are reused and never cleared, so a kernel that reads outside the text fails these.
"""

import random

import pyarrow as pa
import pytest

from segmenter import Segmenter, UserWord, cut
from segmenter.jieba import Tokenizer

PIECES = [*"  \n\t\r\u3000\u200b\0·-/.,:+@#%℃~'，。…12aé\u0301\u200d\ufe0f😀🇨𠮷あ\u0600拾零第"]
PIECES += ["\r\n", "345", "1.2,345", "Ab", "http://", "a@b.cn", "壹佰", "北京大学", "有限公司"]
LEFTOVERS = ["北京大学，" * 400, " " * 2000, "," * 2000]


def odd_texts(chance, texts):
    def piece():
        text, start = chance.choice(texts), chance.randrange(10)
        return text[start : start + 12] if chance.random() < 0.3 else chance.choice(PIECES)

    return ["".join(piece() for _ in range(chance.choice([0, 1, 3, 8, 100]))) for _ in range(40)]


def odd_entries(chance, texts):
    """Weighed, forced, barred and split, and taken from the texts so that they are found."""
    for line in "\n".join(texts).splitlines()[:60]:
        start = chance.randrange(len(line) + 1)
        if word := line[start : start + chance.choice([1, 2, 3, 5, 33])].strip():
            parts = chance.choice([None, None, (), tuple(word)])
            yield UserWord(word, chance.choice([None, "n", "MINE"]), parts, chance.random() < 0.3)


@pytest.fixture(params=range(4))
def case(request, texts):
    chance = random.Random(request.param)
    odd = odd_texts(chance, texts)
    entries = list(odd_entries(chance, odd)) if request.param < 2 else []
    return Segmenter(user_words=entries, coarse=request.param % 2 == 1), odd


def test_the_text_before_leaves_nothing_behind(case):
    cutter, odd = case
    jieba = Tokenizer()
    for word, tag, parts, force in cutter.user_words:
        jieba.add_word(word, 0 if parts is not None else 10**6 if force else None, tag)
    for mode in (
        lambda text: cutter.tokenize(text, tags=True, search=True),
        cutter.confidence,
        lambda text: jieba.lcut(text, cut_all=True),
        lambda text: jieba.lcut_for_search(text, HMM=False),
    ):
        for text in odd:
            first, *others = [(mode(leftover), mode(text))[1] for leftover in LEFTOVERS]
            assert others == [first, first], text


def test_batches_and_columns_equal_a_call_for_each_text(case):
    cutter, odd = case
    wanted = list(map(cutter.tag, odd))
    assert list(cutter.tag_many(odd, jobs=2)) == wanted
    rows = cutter.tag_column(pa.array(odd)).to_pylist()
    assert [[(item["word"], item["tag"]) for item in row] for row in rows] == wanted


def test_a_comma_before_a_number_is_no_thousands_separator():
    assert cut(",1.2,345") == [",", *cut("1.2,345")] == [",", "1.2", ",", "345"]
