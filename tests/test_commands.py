import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import SAMPLE, read, seg, write
from test_evaluation import with_two_tag_sets

import segmenter
from segmenter.analysis.evaluation import word_f1
from segmenter.cli.options import CORPUS_FORMATS
from segmenter.files.corpus_formats import FORMATS

BLOG = "欢迎来到我的博客"


def test_train_then_cut_uses_the_new_model():
    assert seg("cut", BLOG).stdout == "欢迎 来到 我 的 博客\n"
    summary = seg(
        "train", write("corpus", "欢/a 迎来/b 到我的/c 博客/d\n" * 5), "--dev", "corpus"
    ).stderr
    assert all(
        part in summary for part in ("word/tag", "20 words", "F1: 100", "model.seg", "seg tag")
    )
    done = seg("tag", BLOG)
    assert (done.stdout, done.stderr.count("\n")) == ("欢/a 迎来/b 到我的/c 博客/d\n", 1)
    assert seg("cut", BLOG, "-m", "default").stdout == "欢迎 来到 我 的 博客\n"
    assert (
        seg("cut", BLOG, env=os.environ | {"SEG_MODEL": "default"}).stdout
        == "欢迎 来到 我 的 博客\n"
    )
    assert segmenter.Segmenter().model.about.method == "perceptron"


def test_a_lexicon_has_its_own_encoding():
    corpus, words = "今天 的 天气 非常 好\n", "云杉板\n榫接机\n"
    write("corpus", corpus)
    write("corpus.gbk", corpus, "gbk")
    write("words", words)
    write("words.gbk", words, "gbk")
    train = ["train", "--method", "perceptron", "--lexicon"]
    seg(*train, "words", "corpus.gbk", "--encoding", "gbk", "-o", "a.seg")
    seg(*train, "words.gbk", "corpus", "--words-encoding", "gbk", "-o", "b.seg")
    assert Path("a.seg").read_bytes() == Path("b.seg").read_bytes()


def test_tagged_output_trains_a_model():
    seg("tag", "见https://a.cn/b和1/2/", BLOG, "-o", "tagged.txt")
    assert next(segmenter.read_corpus("tagged.txt")).words == segmenter.cut(
        "见https://a.cn/b和1/2/"
    )


def test_output_options():
    assert seg("cut", "我的", "", "你的", "-d", " / ").stdout == "我 / 的\n\n你 / 的\n"
    assert re.fullmatch(r"我的/\w+ 博/\w+\n", seg("tag", "--words", "我的  博").stdout)
    assert "科学" in seg("cut", "--search", "科学院").stdout.split()
    record = json.loads(seg("cut", "--format", "jsonl", stdin=' "我\n').stdout)
    assert record == {
        "text": ' "我',
        "tokens": [{"word": '"', "start": 1, "end": 2}, {"word": "我", "start": 2, "end": 3}],
    }


def test_a_file_s_name_as_text_earns_a_hint():
    assert "-i notes.txt" in seg("cut", write("notes.txt", "我")).stderr


def test_utf_8_in_any_locale():
    env = os.environ | {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "ascii",
    }
    assert (
        seg("cut", "我的", env=env).stdout == seg("cut", stdin="我的", env=env).stdout == "我 的\n"
    )
    assert "名词" in seg("info", env=env).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["cut", "-i", "gone.txt"], 1, "gone.txt: No such file"),
        (["cut", "我", "-m", "gone.seg"], 1, "gone.seg"),
        (["cut", "我", "-u", "gone.txt"], 1, "gone.txt"),
        (["train", "empty.txt"], 1, "empty"),
        (["train", "gone"], 1, "gone: No such file"),
        (["train", SAMPLE, "-o", "raw.txt"], 1, "not a model"),
        (["train", "raw.txt"], 1, "not segmented"),
        (["eval", "empty.txt"], 1, "empty"),
        (["score", "我"], 1, "seg train"),
        (["adapt", "raw.txt", "-m", "default", "-o", "m"], 1, "seg train"),
        (["adapt", "empty.txt", "--from-scratch", "-o", "m"], 1, "empty"),
        (["adapt", "raw.txt", "-o", "m"], 2, "--from-scratch"),
        (["eval", SAMPLE, "--predicted", SAMPLE, "--coarse"], 2, "--coarse"),
        (["cut", "我", "-i", "raw.txt"], 2, "not both"),
        (["cut", "--encoding", "hex"], 2, "encoding"),
        (["train", SAMPLE, "--lexicon", "raw.txt"], 2, "--method perceptron"),
        (["train", SAMPLE, "--method", "perceptron", "--labels", "be"], 2, "--method hmm"),
    ],
)
def test_failures(arguments, status, message):
    write("empty.txt", "\ufeff\n")
    write("raw.txt", "今天的天气非常好\n")
    done = seg(*arguments, status=status)
    assert message in done.stderr and not done.stdout
    assert sorted(os.listdir()) == ["empty.txt", "raw.txt"]


def test_the_format_flag_offers_every_format():
    assert set(CORPUS_FORMATS) == set(FORMATS)


def test_info_explains_every_tag():
    about = json.loads(seg("info", "--json").stdout)
    assert all(about["tags"].values()) and about["licence"] == "CC BY-SA 4.0" and about["scores"]


def test_info_describes_tag_sets_and_coarse_words():
    with_two_tag_sets().save("model.seg")
    about = json.loads(seg("info", "--json").stdout)
    assert list(about["tag_sets"]) == ["upos", "pku"] and about["coarse"] is False
    assert about["tag_sets"]["upos"] == about["tags"] and all(about["tag_sets"]["pku"].values())
    assert re.search(r"^tag sets upos, pku.*^pku +n ", seg("info").stdout, re.M | re.S)


def test_explain_takes_the_options_of_cut():
    write("words", "到我\t\n云杉板\n", "gbk")
    table = seg("explain", BLOG, "-u", "words", "--words-encoding", "gbk", "--force-words").stdout
    assert "到我" in table.splitlines()[-1].split()


def test_score_prefers_chinese_to_its_reverse(counted):
    counted.save("model.seg")
    rows = [line.split("\t") for line in seg("score", BLOG, "", BLOG[::-1]).stdout.splitlines()]
    assert [row[2] for row in rows] == [BLOG, "", BLOG[::-1]]
    assert float(rows[2][0]) < float(rows[0][0]) < 0 and float(rows[2][1]) > float(rows[0][1]) > 1


def test_explain_draws_the_text_as_text(any_model):
    any_model.save("model.seg")
    table = seg("explain", "我的<b>&\x01 博客", "-o", "trellis.svg").stdout
    assert table.splitlines()[-1].replace(" ", "") == "我的<b>&U+0001博客"
    drawn = [node.text for node in ElementTree.parse("trellis.svg").iter() if node.get("y") == "44"]
    assert drawn == [*"我的<b>&", "U+0001", *" 博客"]


def likelihoods(report, what):
    return [float(n) for n in re.findall(rf"{what}, step \d+: log-likelihood (-[\d.]+\d)", report)]


def test_adapt_raises_the_likelihood_and_keeps_the_best_step(sample, texts):
    start = segmenter.train(sample[:100])
    start.save("model.seg")
    write("raw.txt", "\n".join(texts[100:]))
    report = seg("adapt", "raw.txt", "-o", "new.seg", "--dev", SAMPLE, "--iterations", 3).stderr
    for what in ("words", "tags"):
        assert len(steps := likelihoods(report, what)) == 4 and steps[-1] > steps[0]
    best = max(map(float, re.findall(r"dev F1 ([\d.]+)", report)))
    assert word_f1(segmenter.Model.load("new.seg"), sample) == pytest.approx(best, abs=0.01)


def test_adapt_from_scratch(texts):
    write("raw.txt", "\n".join(texts))
    report = seg("adapt", "raw.txt", "--from-scratch", "-o", "model.seg").stderr
    steps = likelihoods(report, "words")
    assert "Next:" not in report
    assert steps == sorted(steps) and len(steps) == 6
    assert segmenter.Model.load("model.seg").hmm.states == 2


def test_merge():
    seg("train", SAMPLE, "-o", "one.seg")
    seg("merge", "one.seg", "one.seg", "-o", "merged.seg")
    seg("train", write("twice.txt", read(SAMPLE) * 2), "-o", "twice.seg")
    assert Path("merged.seg").read_bytes() == Path("twice.seg").read_bytes()


def test_shell_completion():
    env = os.environ | {"_SEG_COMPLETE": "bash_complete", "COMP_WORDS": "seg ex", "COMP_CWORD": "1"}
    assert seg(env=env).stdout.strip() == "plain,explain"
