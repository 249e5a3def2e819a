import gzip
import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from conftest import ROOT, seg, write
from hypothesis import given
from hypothesis import strategies as st

from segmenter import InputError, read_corpus
from segmenter.files import corpus as reader
from segmenter.files.corpus_formats import FORMATS, Sample, Sentence, recognise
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
    ("conllu", conllu(3).replace("_", "0"), True),
    ("conllu", conllu(3).replace("# text = x\n", "#sent_id=1\n#note\n# a b c\n" * 5), True),
    ("hash", "中央#n 电台#n 好#a\n我#r 看#v\n", True),
    ("brackets", "中央(n) 电台(n)[+nom] (WHITESPACE) 好(a)\n我(r) 看(v)\n", True),
    ("labelled", "中/b 央/e 电/b 台/e 好/s\n我/s 看/s\n", False),
    ("labelled", "中/B-n 央/I-n 电/B-n 台/I-n 好/B-a\n我/B-r 看/B-v\n", True),
    ("separated", "中央/电台/好\n我/看\n", False),
    ("separated", "中央/ 电台/ 好/\n我/ 看/\n", False),
    ("separated", "中央|电台|好\n我|看\n", False),
    ("separated", "中央,电台,好\n我,看,\n", False),
    ("columns", "中 B\n央 I\n电 B\n台 I\n好 B\n\n我 B\n看 B\n", False),
    ("columns", "中 B-SEG\n央 E-SEG\n电 B-SEG\n台 E-SEG\n好 S-SEG\n\n我 S-SEG\n看 S-SEG\n", False),
    ("columns", "中 B B-ORG\n央 E I-ORG\n电 B O\n台 E O\n好 S O\n\n我 S O\n看 S O\n", False),
    ("columns", "char,label\n中,B\n央,E\n电,B\n台,E\n好,S\n,\n我,S\n看,S\n", False),
    ("columns", "中0 B-ORG\n央1 I-ORG\n电0 O\n台1 O\n好0 O\n\n我0 O\n看0 O\n", False),
    ("vertical", "中央 n B-ORG\n电台 n I-ORG\n好 a O\n\n我 r O\n看 v O\n", True),
    ("vertical", "# id = 1\n1 中央 B-ORG\n2 电台 I-ORG\n3 好 O\n\n1 我 O\n2 看 O\n", False),
    ("vertical", "id,word,pos\n1,中央,n\n1,电台,n\n1,好,a\n2,我,r\n2,看,v\n", True),
    ("vertical", "中央/n\n电台/n\n好/a\n\n我/r\n看/v\n", True),
    ("vertical", "中央\n电台\n好\n\n我\n看\n", False),
]


def json_lines(record):
    return "".join(json.dumps(record(*pair)) + "\n" for pair in zip(WORDS, TAGS, strict=True))


# In these, the kind of whitespace matters.
RECORDS = [
    ("columns", "中, B\n央, E\n电, B\n台, E\n好, S\n\n我, S\n看, S\n", False),
    ("vertical", '"中央"\t"n"\n"电台"\t"n"\n"好"\t"a"\n\n"我"\t"r"\n"看"\t"v"\n', True),
    ("vertical", "# From: me\nn 中央\nn 电台\na 好\n\nr 我\nv 看\n", True),
    ("separated", "中央 | 电台 | 好\n我 | 看\n", False),
    ("jsonl", json_lines(lambda words, _: words), False),
    ("jsonl", json_lines(lambda words, _: {"text": "".join(words), "words": words}), False),
    ("jsonl", json_lines(lambda words, _: {"raw": "".join(words), "cut": words}), False),
    ("jsonl", json_lines(lambda words, _: {"id": 1, "text": " ".join(words)}), False),
    ("jsonl", json_lines(lambda words, tags: {"tokens": words, "pos": tags}), True),
    ("jsonl", json_lines(lambda words, tags: list(zip(words, tags, strict=True))), True),
    ("jsonl", "['中央', '电台', '好']\n['我', '看']\n", False),
    ("table", 'id,text\n1,中央 电台 好\n2,"我 看"\n', False),
    ("table", "中央电台好\t中央/n 电台/n 好/a\n我看\t我/r 看/v\n", True),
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
    assert recognise(Sample(text)) == name
    sentences = list(read_corpus(write("corpus", save(text))))
    assert [s.words for s in sentences] == WORDS
    assert [s.tags for s in sentences] == (TAGS if tagged else [None, None])


@pytest.mark.parametrize("forced", [False, True])
@pytest.mark.parametrize(("name", "text", "tagged"), EXAMPLES + RECORDS)
def test_each_format_by_its_name_too(name, text, tagged, forced):
    assert recognise(Sample(text)) == name
    sentences = read_corpus(write("corpus", text), format=name if forced else None)
    assert [s[:2] for s in sentences] == list(
        zip(WORDS, TAGS if tagged else [None] * 2, strict=True)
    )


@pytest.mark.parametrize(("name", "text", "tagged"), EXAMPLES)
def test_sentences_survive_the_ends_of_blocks(name, text, tagged, monkeypatch):
    monkeypatch.setattr(reader, "SHARD_BYTES", len(text.encode()) + 7)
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
        ("中 B\n央 E\n电 X\n", "line 3"),
        ("我 O\n去 O\n杭 B-LOC\n州 I-LOC\n", "line 1: O labels mark named entities"),
        ('{"words": ["我"]}\n{"words": ["看"]}\n{"words": [1]}', "line 3"),
        ('{"text": "今天的天气非常好。"}', "not segmented"),
        ('{"text": "今天的天气非常好。", "keywords": ["天气"]}', "line 1"),
        ("今天的天气非常好。\n我们一起去公园散步。\n", "not segmented"),
    ],
)
def test_errors_name_the_place(text, message):
    with pytest.raises(InputError, match=message):
        list(read_corpus(write("c", text)))


UNKNOWN_FORMS = {
    "angle brackets": lambda pairs: " ".join(f"{w}<{t}>" for w, t in pairs),
    "bars before tags": lambda pairs: " ".join(f"{w}|{t}" for w, t in pairs),
    "backslashes": lambda pairs: " ".join(f"{w}\\{t}" for w, t in pairs),
    "hyphens": lambda pairs: " ".join(f"{w}-{t}" for w, t in pairs),
    "glued tags": lambda pairs: " ".join(w + t for w, t in pairs),
    "no spaces": lambda pairs: "".join(f"{w}/{t}" for w, t in pairs),
    "tags first": lambda pairs: " ".join(f"{t}/{w}" for w, t in pairs),
    "tags apart": lambda pairs: " ".join(f"{w} {t}" for w, t in pairs),
    "dots before tags": lambda pairs: " ".join(f"{w}·{t}" for w, t in pairs),
    "Moses's bars": lambda pairs: " ".join(f"{w}￨{t}" for w, t in pairs),
    "garbled": lambda pairs: " ".join(w for w, _ in pairs).encode().decode("latin-1"),
    "trees": lambda pairs: "(IP " + " ".join(f"({t} {w})" for w, t in pairs) + ")",
    "XML": lambda pairs: " ".join(f'<w pos="{t}">{w}</w>' for w, t in pairs),
    "plus signs": lambda pairs: " + ".join(w for w, _ in pairs),
    "dashes": lambda pairs: "-".join(w for w, _ in pairs),
    "pause marks": lambda pairs: "、".join(w for w, _ in pairs),
    "each in brackets": lambda pairs: " ".join(f"[{w}]" for w, _ in pairs),
    "characters": lambda pairs: " ".join("".join(w for w, _ in pairs)),
    "numbered labels": lambda pairs: " ".join(
        f"{c}/{k}" for w, _ in pairs for k, c in enumerate(w)
    ),
    "labels after the text": lambda pairs: "{}\t{}".format(
        "".join(w for w, _ in pairs), Sentence([w for w, _ in pairs]).labels()
    ),
    "labels alone": lambda pairs: " ".join(Sentence([w for w, _ in pairs]).labels()),
    "a word list": lambda pairs: "\n".join(w for w, _ in pairs),
    "raw text": lambda pairs: "".join(w for w, _ in pairs),
}


@pytest.mark.parametrize("size", [3, 250])
@pytest.mark.parametrize("form", UNKNOWN_FORMS.values(), ids=UNKNOWN_FORMS)
def test_unknown_forms_are_refused_by_name(form, size, sample):
    text = "\n".join(form(list(zip(s.words, s.tags, strict=True))) for s in sample[:size])
    write("folder/a.txt", "我们 明天 去 公园\n")
    write("folder/odd.txt", text)
    with pytest.raises(InputError, match=r"odd\.txt") as refusal:
        list(read_corpus("folder"))
    assert "--format" not in str(refusal.value)


@pytest.mark.parametrize(
    "form",
    [
        lambda s: " 丨 ".join(s.words),
        lambda s: " ".join(f"{w} {'名动形副'[len(w) % 4]}词" for w in s.words),
        lambda s: " ".join(f"{w}/{w}/{t}" for w, t in zip(s.words, s.tags, strict=True)),
        lambda s: "".join(s.words) + "\n" + " ".join(s.words),
    ],
    ids=["a character between", "Chinese tags apart", "lemmas", "raw lines between"],
)
def test_forms_that_only_many_lines_give_away(form, sample):
    with pytest.raises(InputError, match=r"odd\.txt"):
        list(read_corpus(write("odd.txt", "\n".join(map(form, sample[:50])))))


@pytest.mark.parametrize(
    "form",
    [
        lambda words: '"' + " ".join(words) + '"',
        lambda words: "<S ID=1>\n" + " ".join(words) + "\n</S>",
        lambda words: "<s> " + " ".join(words) + " </s>",
        lambda words: "<s>\n" + "\tn\n".join(words) + "\tn\n</s>",
        lambda words: "```\n" + " ".join(words) + "\n```",
        lambda words: "[" + ", ".join(words) + "]",
        lambda words: "".join(f"{k}\t{w}\t{w}\tn\tn\t_\t0\t定中\n" for k, w in enumerate(words, 1)),
        lambda words: "".join(
            f"{k}\t{w}\t{w}\t{w}\tn\tn" + "\t_" * 8 + "\n" for k, w in enumerate(words, 1)
        ),
    ],
    ids=[
        "quoted",
        "CTB",
        "<s>",
        "VRT",
        "Markdown",
        "a printed list",
        "Chinese relations",
        "CoNLL-2009",
    ],
)
def test_what_surrounds_the_words_is_dropped(form, sample):
    words = [s.words for s in sample if "".join(s.words[:-1]).isalpha()][:30]
    assert len(words) > 5
    assert [s.words for s in read_corpus(write("c", "\n".join(map(form, words))))] == words


def test_a_roll_of_names_is_words():
    names = [surname + chr(0x5000 + k) for k, surname in enumerate("王李张刘" * 100)]
    assert len(next(read_corpus(write("c", " 、 ".join(names)))).words) == 799


def test_a_wrong_format_is_refused_too():
    with pytest.raises(InputError, match="'我们/明天'"):
        list(read_corpus(write("c", "我们/明天/去\n老师/今天/来\n"), format="tagged"))


def test_a_separator_as_a_word():
    assert next(read_corpus(write("c", "我们/和///或/他们"))).words == [*["我们"], *"和/或", "他们"]


def test_a_sentence_that_lacks_a_universal_tag_brings_in_no_others():
    text = "1\t我\t_\tPRON\tPN{0}2\t看\t_\t_\tVV{0}".format("\t_" * 5 + "\n")
    assert [s[:2] for s in read_corpus(write("c", text * 2))] == [(["我", "看"], None)] * 2


def test_a_folder_s_readme_is_no_part_of_it(sample):
    assert list(read_corpus(ROOT / "corpora")) == sample
    assert f"{len(sample)} sentences" in seg("train", ROOT / "corpora").stderr
    assert next(read_corpus(write("README", "我们 看"))).words == ["我们", "看"]


def test_small_files_share_a_shard_and_may_be_odd(sample):
    for k, sentence in enumerate(sample[:50]):
        write(f"folder/{k:02}.txt", " ".join(sentence.words))
    write("folder/headline.txt", "一帆风顺")
    (shard,) = reader.read_shards("folder")
    assert [s.words for s in shard.sentences()] == [*(s.words for s in sample[:50]), ["一帆风顺"]]
    assert shard.block.size == sum(path.stat().st_size for path in Path("folder").iterdir())


@pytest.mark.parametrize("format", ["text", "jsonl", "conllu"])
def test_our_output_is_read_back_without_byte_order_marks(format):
    lines = ["\ufeff我的博客", "我的\ufeff博客", "\ufeff", "a/b\ufeff#_(c)我的博客"]
    seg("tag", *lines, "--format", format, "-o", "out")
    sentences = list(read_corpus("out"))
    assert ["".join(s.words) for s in sentences] == ["我的博客", "我的博客", "a/b#_(c)我的博客"]
    assert all(s.tags for s in sentences)


def test_published_corpora(corpora):
    paths = [*(corpora / "open" / "treebanks").iterdir(), *(corpora / "research").glob("*.txt")]
    paths += [*(corpora / "open" / "raw").iterdir(), *(corpora / "open" / "lexicons").iterdir()]
    for path in paths:
        shards = reader.read_shards(path)
        if re.search("raw|lexicons|training-words|README", str(path.relative_to(corpora))):
            with pytest.raises(InputError):
                next(shards)
                pytest.fail(f"{path} was taken for a corpus")
        else:
            assert list(shards)


PIECES = [
    *'我/_[]{}()#,|"1BIES \t\n\n',
    '"words":',
    "/n",
    "]nt",
    "\t_" * 9,
    "19980101-01-001-001/m",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_sound_sentences_or_a_clear_error(text):
    assert recognise(Sample(text)) in FORMATS
    for format in FORMATS.values():
        with suppress(InputError):
            for words, tags, _ in format.parser_for(Sample(text))(Block(text + "\n", "fuzz", 1)):
                assert words and all(word.split() == [word] for word in words)
                assert tags is None or (len(tags) == len(words) and all(tags))
