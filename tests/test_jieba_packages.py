"""Real packages that import jieba, unmodified, each in a process of its own after `install()`."""

import json
import re
import subprocess
import sys
from importlib.util import find_spec

import pytest
from conftest import read, write

ARTICLE = (
    "云杉是北方常见的树木。云杉的木材很轻，可以制作乐器。"
    "工匠喜欢用云杉木材制作小提琴。今天下午有小雨。"
)


def run(program, *packages):
    """What the program leaves in `result`. jieba itself must never be loaded."""
    if missing := [name for name in packages if not find_spec(name)]:
        pytest.skip(f"{missing[0]} is not installed")
    program = (
        f"import json, sys, segmenter.jieba\nsegmenter.jieba.install()\nARTICLE = {ARTICLE!r}\n"
        f"{program}\n"
        "names = [getattr(module, '__name__', '') for module in list(sys.modules.values())]\n"
        "assert not [name for name in names if name.partition('.')[0] == 'jieba']\n"
        "print(json.dumps(result))"
    )
    done = subprocess.run([sys.executable, write("program.py", program)], capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return json.loads(done.stdout.splitlines()[-1])


def test_every_way_of_importing_gives_the_same_modules():
    program = """
import jieba, jieba.analyse, jieba.posseg as pseg
from jieba import analyse, lcut
from jieba.analyse.tfidf import TFIDF
from jieba.posseg import pair
segmenter.jieba.install()
jieba.suggest_freq("到我", True)
result = [
    jieba is segmenter.jieba, analyse is segmenter.jieba.analyse, TFIDF is analyse.TFIDF,
    type(pseg.lcut("好")[0]) is pair, "到我" in analyse.extract_tags("来到我的博客"),
]"""
    assert run(program) == [True] * 5


def test_it_replaces_a_jieba_that_was_already_imported():
    program = """
del sys.modules["jieba"], sys.modules["jieba.posseg"]
import jieba.finalseg
segmenter.jieba.install()
import jieba
result = jieba is segmenter.jieba"""
    assert run(program, "jieba")


def test_sphinx_indexes_chinese_words():
    write("docs/conf.py", "language = 'zh_CN'\nhtml_search_options = {'dict': 'words.txt'}")
    write("docs/index.rst", f"首页\n====\n\n{ARTICLE}科学院买了云杉木板。\n")
    write("words.txt", "云杉木板\n")
    program = """
from sphinx.cmd.build import main
from sphinx.search.zh import SearchChinese
result = [main(["-q", "docs", "site"]), SearchChinese({}).split("我们喜欢")]"""
    assert run(program, "sphinx") == [0, ["我们", "喜欢"]]
    index = json.loads(re.search(r"\{.*\}", read("site/searchindex.js"))[0])
    assert {"乐器", "小提琴", "科学", "科学院", "云杉木板"} <= index["terms"].keys()


def test_whoosh_finds_and_highlights():
    program = """
from jieba.analyse import ChineseAnalyzer
from whoosh import fields, index, qparser
schema = fields.Schema(text=fields.TEXT(stored=True, analyzer=ChineseAnalyzer()))
with index.create_in(".", schema).writer() as writer:
    for text in ("他在科学院的图书馆看书……", "Running 有益健康", ARTICLE):
        writer.add_document(text=text)
with index.open_dir(".").searcher() as searcher:
    parse = qparser.QueryParser("text", schema).parse
    queries = ("科学", "图书馆", "running", "乐器", "飞机", "……")
    result = [[hit.highlights("text") for hit in searcher.search(parse(q))] for q in queries]"""
    found = [re.findall(r">([^<]+)</b>", "".join(hits)) for hits in run(program, "whoosh")]
    assert found == [["科学"], ["图书馆"], ["Running"], ["乐器"], [], []]


def test_wordfreq_cuts_by_its_own_dictionary():
    program = """
from wordfreq import tokenize, word_frequency
result = [
    tokenize("研究生命起源", "zh"), tokenize("研究生命起源", "zh", external_wordlist=True),
    tokenize("謝謝你", "zh"), word_frequency("研究生命起源", "zh") > 0,
]"""
    words = ["研究", "生命", "起源"]
    assert run(program, "wordfreq") == [words, words, ["謝謝", "你"], True]


def test_textrank4zh_finds_keywords_and_sentences():
    program = """
import networkx
networkx.from_numpy_matrix = networkx.from_numpy_array  # it calls a name that networkx 3 dropped
from textrank4zh import TextRank4Keyword, TextRank4Sentence
words, sentences = TextRank4Keyword(), TextRank4Sentence()
words.analyze(ARTICLE)
sentences.analyze(ARTICLE)
result = [[item.word for item in words.get_keywords(4)], sentences.get_key_sentences(1)[0].sentence]
"""
    keywords, sentence = run(program, "textrank4zh", "scipy")
    assert "云杉" in keywords and "云杉" in sentence


def test_sumy_summarises():
    program = """
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.text_rank import TextRankSummarizer
document = PlaintextParser.from_string(ARTICLE, Tokenizer("chinese")).document
result = [document.words, str(TextRankSummarizer()(document, 1)[0])]"""
    words, summary = run(program, "sumy")
    assert {"木材", "乐器"} <= set(words) and "云杉" in summary


def test_rouge_chinese_scores_the_words():
    program = """
import jieba
from rouge_chinese import Rouge
found, wanted = (" ".join(jieba.cut(text)) for text in ("我们喜欢音乐", "他们喜欢音乐"))
result = Rouge().get_scores(found, wanted)[0]["rouge-1"]["p"]"""
    assert run(program, "rouge_chinese") == pytest.approx(2 / 3)
