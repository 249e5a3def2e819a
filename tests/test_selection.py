"""`--only`, `--stop-words` and `--fold`, and the output formats under them."""

import json
import pickle

import conllu
import pyarrow as pa
import pytest
from conftest import read, seg, write

from segmenter import Segmenter
from segmenter.batch import formats
from segmenter.batch.formats import Renderer
from segmenter.files.reading import Block
from segmenter.pipeline.selection import Selection
from segmenter.text.characters import normalize

CUTTER = Segmenter(user_words=["我們", "我们"])
STOP_WORDS = ["的", "我们", "ＴＨＥ", "，", "科学"]


@pytest.mark.parametrize("only", [(), ("NOUN", "VERB", "PRON")])
@pytest.mark.parametrize("search", [False, True])
@pytest.mark.parametrize("fold", [False, True])
def test_every_format_equals_a_filter_in_python(texts, only, search, fold):
    lines = [*texts[:60], "的", "", "我們的 The Them,ＡＢ學習 the", "科学院的", "的"]
    stop, form = set(map(normalize, STOP_WORDS)), normalize if fold else str
    wanted = [
        [
            token._replace(word=form(token.word))
            for token in CUTTER.tokenize(line, True, search)
            if normalize(token.word) not in stop and (not only or token.tag in only)
        ]
        for line in lines
    ]
    words = [[token.word for token in tokens] for tokens in wanted]

    def render(format, tags):
        selection = Selection(CUTTER, only, STOP_WORDS, tags, search, fold)
        return Renderer(selection, format)(Block("\n".join(lines) + "\n", "text", 1)).decode()

    assert render("text", False).splitlines() == list(map(" ".join, words))
    assert list(map(json.loads, render("jsonl", True).splitlines())) == [
        {"text": line, "tokens": [token._asdict() for token in tokens]}
        for line, tokens in zip(lines, wanted, strict=True)
    ]
    sentences = conllu.parse(render("conllu", True))
    assert [[(row["id"], row["form"]) for row in sentence] for sentence in sentences] == [
        list(enumerate(line, 1)) for line in words if line
    ]
    selection = pickle.loads(pickle.dumps(Selection(CUTTER, only, STOP_WORDS, False, search, fold)))
    assert Renderer(selection).lists(pa.array(lines)).to_pylist() == words


def test_a_listed_mark_stands_for_its_runs():
    render = Renderer(Selection(CUTTER, stop_words=["~", "…", ".", "a"]))
    assert render(Block("~~~ ～～ ……… ...... aa 好 ——\n", "text", 1)).decode() == "aa 好 ——\n"


def test_the_options():
    write("stop.txt", "我\r\n\r\n 你 \r\n", "gbk")
    lists = ("--stop-words", "stop.txt", "--words-encoding", "gbk")
    assert seg("cut", "我 你 的 Ａ 學", *lists, "--fold").stdout == "的 a 学\n"
    assert seg("cut", "的 博客 這個", *lists, "--stop-words", "default").stdout == "博客\n"
    assert seg("tag", "我的，", "--only", "PUNCT, NOUN").stdout == "，/PUNCT\n"
    assert "NOUN" in seg("cut", "我", "--only", "noun", status=1).stderr
    assert "tag set pku" in seg("cut", "我", "--only", "n,v", status=1).stderr
    assert "also an input" in seg("cut", "我", *lists, "-o", "stop.txt", status=1).stderr


def test_sentence_ids_do_not_repeat_across_inputs():
    inputs = ("-i", write("in/a", "我\n\n你"), "-i", write("in/b", "他\n"), "--format", "conllu")
    seg("cut", *inputs, "-o", "all")
    assert seg("cut", *inputs).stdout == read("all")
    assert [sentence.metadata["sent_id"] for sentence in conllu.parse(read("all"))] == list("134")


def test_a_long_line_is_written_in_pieces(texts, monkeypatch):
    monkeypatch.setattr(formats, "LONG_BLOCK", 1000)
    line = "".join(texts) * 10
    pieces = list(Renderer(Selection(CUTTER), "jsonl")(Block(f"{line}\n我\n", "text", 1)))
    whole, short = map(json.loads, b"".join(pieces).splitlines())
    assert [token["word"] for token in whole["tokens"]] == CUTTER.cut(line)
    assert short["tokens"] == [{"word": "我", "start": 0, "end": 1}]
    assert max(map(len, pieces)) < sum(map(len, pieces)) / 2
