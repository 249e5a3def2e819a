"""The scripts that build the shipped model: its labels, and the leak filter."""

import importlib
import random

import pytest
from conftest import ROOT

pytest.importorskip("regex")


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts/default_model")
    return importlib.import_module


def test_labels_without_text_give_the_sentence_back(script):
    labels, tags = script("labels"), script("standard").TAGS
    for path in (ROOT / "models/gold/written").glob("*.txt"):
        for line in path.read_text(encoding="utf-8").splitlines():
            sentence = labels.parse(line)
            bare = labels.written(sentence, with_text=False)
            assert bare.isascii() and labels.parse(bare, sentence.text) == sentence
            assert labels.written(sentence) == line and set(sentence.tags) <= set(tags)


def test_settled_tags_are_the_guideline_s(script):
    paths = [*ROOT.glob("models/gold/entries/*"), *ROOT.glob("models/gold/term-tags/*")]
    rows = [line.split() for path in paths for line in path.read_text("ascii").splitlines()]
    assert {tag for _, *tags in rows for tag in tags} <= set(script("standard").TAGS)
    assert rows and all(int(number) > 0 for number, *_ in rows)


def test_the_filter_drops_what_a_held_out_text_has(script):
    labelled = script("labels").Labelled
    leaks = script("overlap").Filter(["他来了。村口那棵老槐树底下坐着几个下棋的老人。"])
    leaked = ["他來了！", "你看，村口那棵老槐树底下，坐着几个下棋的。"]
    fresh = ["他来了吗？", "村口那棵老槐树倒了。"]
    kept = leaks.clean(labelled([text]) for text in leaked + fresh)
    assert [sentence.text for sentence in kept] == fresh


def test_the_filter_stops_without_its_held_out_files(script, tmp_path):
    with pytest.raises(SystemExit, match=r"novel-test\.txt"):
        script("overlap").Filter.of(tmp_path)


def test_runs_of_words_are_found_as_brute_force_finds_them(script):
    standard, chance = script("standard"), random.Random(0)
    for _ in range(200):
        words = chance.choices(["甲", "乙", "甲乙"], k=chance.randint(0, 7))
        wanted = {"".join(chance.choices("甲乙", k=chance.randint(2, 5))) for _ in range(6)}
        runs = [
            (first, end, "".join(words[first:end]))
            for first in range(len(words))
            for end in range(min(first + standard.MOST_PARTS, len(words)), first + 1, -1)
        ]
        assert standard.joinable(words, wanted) == [run for run in runs if run[2] in wanted]


def test_another_standard_is_followed_only_where_sense_calls_for_it(script):
    def cut(*lines):
        return [script("labels").Labelled(line.split()) for line in lines]

    ours = cut(*["他 住在 这里", "将来 再 说", "个人 意见", "一 个 人", "三 个 人"] * 12)
    others = cut("我 住 在 那里", "将来 好", "将来 难", "他 将 来 访", "个人 隐私")
    found = script("standard").brought_into_line(others, ours)
    assert found == cut("我 住在 那里", "将来 好", "将来 难", "他 将 来 访", "个人 隐私")
