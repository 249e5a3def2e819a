import gzip
from contextlib import suppress

import pytest
from conftest import write
from hypothesis import given
from hypothesis import strategies as st

from segmenter import InputError, read_corpus
from segmenter.files import corpus as reader
from segmenter.files.corpus_formats import FORMATS, Sentence, recognise
from segmenter.files.reading import Block

WORDS = [["中央", "电台", "好"], ["我", "看"]]
TAGS = [["n", "n", "a"], ["r", "v"]]


def conllu(column):
    def row(number, word, tag):
        fields = [str(number), word, *"________"]
        fields[column] = tag
        return "\t".join(fields) + "\n"

    return "\n".join(
        "# text = x\n1-2" + "\t_" * 9 + "\n" + "".join(map(row, (1, 2, 3), words, tags))
        for words, tags in zip(WORDS, TAGS, strict=True)
    )


EXAMPLES = [
    ("words", "中央 电台 好\n我 看\n", False),
    ("tagged", "中央/n 电台/n 好/a\n我/r 看/v\n", True),
    ("underscore", "中央_n 电台_n 好_a\n我_r 看_v\n", True),
    ("pd", "19980101-01-001-001/m [中央/n 电台/n]nt 好/a\n我/r 看{kan4}/v\n", True),
    ("columns", "中 B\n央 E\n电 B\n台 E\n好 E\n\n我 E\n看 E\n", False),
    ("columns", "中 B-n\n央 E-n\n电 B-n\n台 E-n\n好 S-a\n\n我 S-r\n看 S-v\n", True),
    ("vertical", "中央 n\n电台 n\n好 a\n\n我 r\n看 v\n", True),
    ("conllu", conllu(3), True),
    ("conllu", conllu(4), True),
]
WAYS_TO_SAVE = {
    "clean": lambda text: text,
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines, no last newline": lambda text: "\n \n" + text.rstrip(),
    "tabs": lambda text: text.replace(" ", "\t"),
    "wide spaces": lambda text: text.replace(" ", "\u3000 "),
}


@pytest.mark.parametrize("save", WAYS_TO_SAVE.values(), ids=WAYS_TO_SAVE)
@pytest.mark.parametrize(("name", "text", "tagged"), EXAMPLES)
def test_each_format_is_recognised_and_read(name, text, tagged, save):
    assert recognise(text) == name
    sentences = list(read_corpus(write("corpus", save(text))))
    assert [s.words for s in sentences] == WORDS
    assert [s.tags for s in sentences] == (TAGS if tagged else [None, None])


@pytest.mark.parametrize(("name", "text", "tagged"), EXAMPLES)
def test_sentences_survive_the_ends_of_blocks(name, text, tagged, monkeypatch):
    monkeypatch.setattr(reader, "SHARD_BYTES", 17)
    sentences = list(read_corpus(write("corpus", (text + "\n") * 5), format=name))
    assert [s.words for s in sentences] == WORDS * 5


def test_slashes_and_brackets_inside_words():
    (sentence,) = read_corpus(write("c", "1/2/m //w [/w 好/a ]/w"))
    assert sentence[:2] == (["1/2", "/", "[", "好", "]"], ["m", "w", "w", "a", "w"])


def test_labels():
    sentence = Sentence(["图书馆", "的", "博客"])
    assert (sentence.labels("be"), sentence.labels()) == ("BBEEBE", "BMESBE")


def test_folders_gzip_and_an_overriding_format():
    write("folder/a.txt.gz", gzip.compress("甲/n 乙/v".encode()))
    write("folder/inner/b.txt", "丙 丁")
    write("folder/.DS_Store", b"\xff")
    assert [s.words for s in read_corpus("folder")] == [["甲", "乙"], ["丙", "丁"]]
    assert next(read_corpus("folder", format="words")).words == ["甲/n", "乙/v"]


def test_sentences_from_python():
    corpus = [["我", "看"], [("我", "r"), ("看", "v")], "我 看", "我/r 看/v", []]
    assert [s[:2] for s in read_corpus(corpus)] == [
        (["我", "看"], None),
        (["我", "看"], ["r", "v"]),
    ] * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("我/r 看/v\n\n我/r 看 书/n\n", "c, line 3: '看'"),
        ("我/r 看/v\n我/ 看/v\n", "line 2: '我/'"),
        ("中 B\n央 E\n电 B\n", "line 3: the sentence ends inside a word"),
        ("云杉 3 n\n板材 15 n\n", "word list"),
        ("我/ 的/ 博客/\n", "slashes after"),
        ("我/的/博客\n", "slashes between"),
        ("中 B\n央 I\n", "line 2"),
        ("今天的天气非常好。\n我们一起去公园散步。\n", "not segmented"),
    ],
)
def test_errors_name_the_place(text, message):
    with pytest.raises(InputError, match=message):
        list(read_corpus(write("c", text)))


PIECES = [*"我/_[]{}#1BES \t\n\n", "/n", "]nt", "\t_" * 9, "19980101-01-001-001/m"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_sound_sentences_or_a_clear_error(text):
    assert recognise(text) in FORMATS
    for format in FORMATS.values():
        with suppress(InputError):
            for words, tags, _ in format.parse(Block(text + "\n", "fuzz", 1)):
                assert words and all(word.split() == [word] for word in words)
                assert tags is None or (len(tags) == len(words) and all(tags))
