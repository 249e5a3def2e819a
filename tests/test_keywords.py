"""Keywords, and the IDF figures behind them."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from math import log

import pytest
from conftest import read, seg, write

import segmenter
from segmenter import InputError, KeywordFinder, Segmenter, keywords, normalize
from segmenter.analysis.keywords.idf import read_idf
from segmenter.analysis.tallying import batches
from segmenter.pipeline.workers import Threads

SUPPLY = (
    "供应链管理是企业竞争的关键。许多企业通过供应链管理来降低成本，"
    "而供应链管理的难点在于库存。我们比较了三家企业的供应链管理。"
)
TEA = "龙井茶产于杭州。春天的龙井茶最贵。"


def words(found):
    return [word for word, _ in found]


def test_a_term_is_whole_and_its_parts_are_not_repeated():
    found = words(keywords(SUPPLY, None))
    assert found[0] == "供应链管理" and "库存" in found
    assert not {"供应链", "管理", "我们", "。"} & set(found)
    assert set(words(keywords("供應鏈，供应链，ＧＰＵ，gpu"))) == {"供應鏈", "ＧＰＵ"}
    assert set(words(keywords("Java，JavaScript，123，https://a.cn/b"))) == {"Java", "JavaScript"}


def test_any_model_gives_ranked_distinct_parts_of_the_text(any_model, texts):
    finder, pick = KeywordFinder(Segmenter(any_model)), random.Random(1)
    documents = ["\n".join(pick.sample(texts, pick.randrange(6))) for _ in range(40)]
    each = finder.find_each(documents, None)
    assert sum(map(len, each)) > 100
    for document, found in zip(documents, each, strict=True):
        assert found == finder.find(document, None) and found[:3] == finder.find(document, 3)
        assert found == sorted(found, key=lambda pair: -pair[1])
        assert all(word in document and len(word) > 1 and weight > 0 for word, weight in found)
        chinese = [normalize(word) for word in words(found) if not word.isascii()]
        assert not any(short in long for short, long in permutations(chinese, 2))


def test_a_model_without_tags(sample):
    model = segmenter.train([sentence.words for sentence in sample])
    assert not model.tags
    found = keywords("我们 的 电脑 ， 这个 电脑 。", segmenter=Segmenter(model, ["电脑"]))
    assert words(found) == ["电脑"]


def test_batches_and_threads_change_nothing(texts, monkeypatch):
    finder = KeywordFinder()
    expected = finder.find("\n".join(texts), 30)
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 200)
    found = finder.find(iter(texts), 30, jobs=3)
    assert [weight for _, weight in found] == pytest.approx([weight for _, weight in expected])
    assert set(words(found[:10])) <= set(words(expected))
    with ThreadPoolExecutor(4) as pool:
        long = [text * 30 for text in texts]
        assert list(pool.map(finder.find, long)) == list(map(finder.find, long))


def test_a_full_tally_keeps_what_recurs(texts, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 100)
    monkeypatch.setattr(batches, "MOST_ROWS", 300)
    mixed = batches.batches_of(part for text in texts for part in (text, "供应链管理"))
    found = KeywordFinder().find_overall(mixed, None, Threads(2))
    assert words(found)[0] == "供应链管理" and len(found) < 300


def test_options():
    assert keywords("") == keywords("的，了") == keywords(TEA, 0) == []
    assert "杭州" in words(keywords(TEA)) and "杭州" not in words(
        keywords(TEA, stop_words=["杭州"])
    )
    assert words(keywords("我们在北京买电脑", only="PROPN")) == ["北京"]
    assert "供应链管理" not in words(KeywordFinder(longest=1).find(SUPPLY))
    own = Segmenter(user_words=[("蓝鲸一号", "SHIP")])
    assert words(keywords("蓝鲸一号到了港口", segmenter=own, only=["SHIP"])) == ["蓝鲸一号"]
    with pytest.raises(InputError, match="no tag 'noun'"):
        keywords(TEA, only="noun")
    with pytest.raises(ValueError, match="negative"):
        keywords(TEA, -1)


def test_weights_follow_the_idf():
    found = dict(keywords("电脑，手机，冰箱", idf={"電腦": 1.0, "手机": 3.0}))
    assert found["手机"] == found["冰箱"] == pytest.approx(3 * found["电脑"])


@pytest.mark.parametrize("name", ["c.txt", "c.tsv", "c.csv", "c.xlsx"])
def test_counts_serve_as_idf(name):
    seg("count", "-o", name, stdin="电脑 电脑 手机\n电脑 7\n电脑\n")
    assert read_idf(name) == pytest.approx({"电脑": log(2), "手机": log(4), "7": log(4)})


def test_idf_files():
    assert read_idf(
        write("i.txt", "word count documents\n电脑 4.0 2.0\n手机 1 1")
    ) == pytest.approx({"电脑": log(2), "手机": log(3)})
    assert read_idf(write("i.txt", "\ufeff电脑 1.5\r\n\r\nNew York\t2\r\n")) == {
        "电脑": 1.5,
        "New York": 2,
    }
    problems = {
        "电脑 1\n手机\n": "line 2",
        "电脑 nan": "line 1",
        "": "no words",
        "电脑 950": "counts",
    }
    for content, message in problems.items():
        with pytest.raises(InputError, match=message):
            read_idf(write("i.txt", content))


def test_the_command():
    write("texts/a.txt", f"{SUPPLY}\n\n电脑\n")
    write("texts/b.txt", "手机\n")
    best = ("keywords", "-i", "texts", "--top", 1)
    assert seg(*best).stdout == "供应链管理\n\n电脑\n手机\n"
    assert seg(*best, "--per", "all").stdout.split("\t")[0] == "供应链管理"
    rows = [line.split("\t") for line in seg(*best, "--per", "file").stdout.splitlines()]
    assert [(row[0][-5:], row[1]) for row in rows] == [("a.txt", "供应链管理"), ("b.txt", "手机")]
    [entry] = json.loads(seg("keywords", "电脑", "--weights").stdout)
    assert entry == {"keyword": "电脑", "weight": pytest.approx(keywords("电脑")[0][1], 1e-3)}
    write("idf.txt", "电脑 9.0\n手机 1.0\n")
    write("stop.txt", "冰箱\n")
    options = ("--idf", "idf.txt", "--stop-words", "stop.txt", "-d", "|")
    assert seg("keywords", "手机，冰箱，我们，电脑", *options).stdout == "电脑|手机\n"


def test_keywords_go_into_a_table():
    write("t.csv", 'id,text\n007,"电脑\n的"\n008,\n')
    into = ("keywords", "--field", "text", "--into", "k")
    seg(*into, "-i", "t.csv", "-o", "out.csv")
    assert read("out.csv") == '\ufeffid,text,k\n007,"电脑\n的",电脑\n008,,\n'
    assert json.loads(seg(*into, stdin='{"text":"电脑"}\n').stdout) == {"text": "电脑", "k": "电脑"}
    assert "--into" in seg(*into, "--per", "all", status=2).stderr


def test_authors_keywords_are_found(corpora):
    """F1 of five keywords against those of the authors' own that are in the abstract."""
    lines = read(corpora / "research/keywords-dev.tsv").splitlines()[1::2]
    right = wanted = 0
    for text, listed in (line.split("\t") for line in lines):
        gold = {word.lower() for word in listed.split("_") if word in text}
        right += len(gold & {word.lower() for word in words(keywords(text, 5))})
        wanted += len(gold)
    assert 200 * right / (wanted + 5 * len(lines)) >= 26
