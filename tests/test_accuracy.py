"""The accuracy that the project promises, on the real corpora."""

import importlib
import statistics

import pytest
from conftest import ROOT

import segmenter
from segmenter.analysis.evaluation import compare, tag_accuracy, word_f1
from segmenter.files.corpus_formats import Sentence


def read(corpora, name):
    return list(segmenter.read_corpus(next(corpora.rglob(f"{name}.*"))))


@pytest.fixture(scope="module")
def daily(corpora):
    return read(corpora, "pd199801")


@pytest.mark.parametrize(
    ("options", "least"),
    [
        ({}, 94.5),
        ({"context": 0}, 80.5),
        ({"context": 0, "labels": "be"}, 62.5),
        ({"method": "perceptron"}, 95.6),
        ({"method": "perceptron", "lexicon": "open/lexicons/jieba-dict.txt"}, 96.3),
    ],
)
def test_pku(corpora, daily, options, least):
    lexicon = {"lexicon": corpora / options["lexicon"]} if "lexicon" in options else {}
    model = segmenter.train(daily, tags=False, **options | lexicon)
    assert word_f1(model, read(corpora, "pku-test")) >= least


@pytest.mark.parametrize(("method", "least"), [("hmm", 94.7), ("perceptron", 96.6)])
def test_tags(daily, method, least):
    assert tag_accuracy(segmenter.train(daily[:17_535], method), daily[17_535:]) >= least


def test_the_shipped_model(corpora):
    names = ["pku", "msr", "cityu", "novel", "gsdsimp", "gcdt", "pud"]
    scores = {name: segmenter.evaluate(read(corpora, f"{name}-test")) for name in names}
    assert statistics.mean(score["f1"] for score in scores.values()) >= 89.5
    assert statistics.mean(score["crossing_errors"] for score in scores.values()) <= 1.6
    assert scores["gcdt"]["f1"] >= 96.0
    assert scores["novel"]["crossing_errors"] <= 2.6
    coarse = segmenter.Segmenter(coarse=True)
    assert segmenter.evaluate(read(corpora, "msr-test"), coarse)["f1"] >= 87.6


@pytest.mark.parametrize(
    ("name", "standard", "first", "classes", "people"),
    [
        ("pd199801", "pku", 17_535, 94.5, 87),
        ("cnc-test", "cnc", 0, 91.5, 70),
        ("novel-tags-test", "ctb", 0, 89, 70),
    ],
)
def test_the_shipped_tags(corpora, monkeypatch, name, standard, first, classes, people):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    lines = (corpora / f"research/{name}.txt").read_text(encoding="utf-8").splitlines()[first:]
    tag = segmenter.Segmenter(tag_set="pku").tag
    found = importlib.import_module("score").word_classes(lines, standard, tag)
    assert found["accuracy"] >= classes and found["people_f1"] >= people


def test_whole_dictionaries_help_and_do_little_harm(corpora):
    pku = read(corpora, "pku-test")
    general = segmenter.Segmenter(user_words=corpora / "open/lexicons/jieba-dict.txt")
    assert segmenter.evaluate(pku, general)["crossing_errors"] <= 2.5
    own = segmenter.Segmenter(user_words={word for sentence in pku for word in sentence.words})
    scores = segmenter.evaluate(pku, own)
    assert scores["f1"] >= 95.5 and scores["crossing_errors"] <= 1.2


def test_the_scorer_on_maximum_matching(corpora):
    known = set((corpora / "research/pku-training-words.txt").read_text(encoding="utf-8").split())

    def match(text):
        words = []
        while text:
            size = next(n for n in range(22, 0, -1) if n == 1 or text[:n] in known)
            words.append(text[:size])
            text = text[size:]
        return Sentence(words)

    gold = read(corpora, "pku-test")
    scores = compare(gold, (match("".join(s.words)) for s in gold), known.__contains__)
    assert (round(scores["f1"], 1), scores["words"], round(scores["oov_rate"], 1)) == (
        87.4,
        104_372,
        5.8,
    )


def test_people_s_daily_in_its_original_form(corpora):
    sentences = read(corpora, "pd199801-original-format")
    assert len(sentences) == 508  # the lines that are not blank
    assert not any(set("[]{}") & set(text) for s in sentences for text in s.words + s.tags)
    assert not any(s.words[0].startswith("199801") for s in sentences)
