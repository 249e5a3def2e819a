import random
import warnings
from contextlib import suppress

import pytest
from conftest import seg, write
from hypothesis import given
from hypothesis import strategies as st

from segmenter import InputError, Segmenter
from segmenter.files.reading import Block
from segmenter.files.word_lists import parse_word_list, read_word_list
from segmenter.files.word_lists.listing import DoubtfulListWarning


def entries(text):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        return [entry[:3] for entry in read_word_list(write("w", text))]


BARE = [("云杉板", None, None), ("榫接机", None, None)]
COUNTED = [("云杉板", 100, None), ("榫接机", 20, None)]
TAGGED = [("云杉板", None, "n"), ("榫接机", None, "nz")]
FULL = [("云杉板", 100, "n"), ("榫接机", 20, "nz")]
RIME = "# Rime dictionary\n---\nname: mine\nversion: '1'\n{}...\n\n#木工\n"
LISTS = [
    ("云杉板\n榫接机\n", BARE),
    ("# 木工\n云杉板 # 板材\n榫接机\n", BARE),
    ("云杉板 100 n\n榫接机 20 nz\n", FULL),
    ("# found\n云杉板\t100\tn\n榫接机\t20\tnz\n", FULL),
    ("云杉板 \t 100\n榫接机 \t 20\n", COUNTED),
    ("云杉板 n\n榫接机 nz\n", TAGGED),
    ("云杉板 v 1 n 99\n榫接机 nz 20\n", FULL),
    ("云杉板\tn\t90\tv\t10\n榫接机\tnz\t20\n", FULL),
    ("云杉板,100,n\n榫接机,20,nz\n", FULL),
    ("云杉板，100，n\n榫接机，20，nz\n", FULL),
    ("云杉板,n,100\n榫接机,nz,20\n", FULL),
    ('"云杉板","100","n"\n"榫接机","20","nz"\n,,\n', FULL),
    ("词性;词语;词频\nn;云杉板;100\nnz;榫接机;20\n", FULL),
    ("木工词表,,\nword,freq,pos\n云杉板,100,n\n榫接机,20,nz\n", FULL),
    (",word,count\n0,云杉板,100\n1,榫接机,20\n", COUNTED),
    ("词 词频 词性\n云杉板 100 n\n榫接机 20 nz\n", FULL),
    ("产品\t销量\n云杉板\t100\n榫接机\t20\n", COUNTED),
    ("1\t云杉板\t100\n2\t榫接机\t20\n", COUNTED),
    ('术语,释义\n云杉板,"一种板,\n很轻"\n榫接机,机器\n', BARE),
    ("云杉板\tspruce board\n榫接机\tjointing machine\n", BARE),
    ("云杉板,\n榫接机,\n", BARE),
    ("木工词表\n云杉板,100\n榫接机,20\n", COUNTED),
    ("云杉板\tNaN\n榫接机\t20\n", [BARE[0], COUNTED[1]]),
    (",word\n0,云杉板\n1,榫接机\n", BARE),
    ("词语,词频\n云杉板,100\n榫接机,20\n合计,120\n", COUNTED),
    ("云杉板\t100\n榫接机\t20\nTotal\t\n", COUNTED),
    ("| 词 | 词频 |\n|---|--:|\n| 云杉板 | 100 |\n| 榫接机 | 20 |\n", COUNTED),
    ('"云杉板"\n"榫接机"\n', BARE),
    ('"云杉板"\t"100"\n"榫接机"\t"20"\n', COUNTED),
    ("云杉板,n/a,n\n榫接机,20,nz\n", [TAGGED[0], FULL[1]]),
    ("云杉板/n\n榫接机/nz\n", TAGGED),
    ("云杉板:100\n榫接机:20\n", COUNTED),
    (RIME.format("") + "云杉板\tyun shan ban\t100\n榫接机\tsun jie ji\t20\n", COUNTED),
    (RIME.format("") + "云杉板\tfsss\n榫接机\n", BARE),
    (RIME.format("columns:\n  - weight # 词频\n  - text\n") + "100\t云杉板\n20\t榫接机\n", COUNTED),
    (RIME.format("columns: [text, weight]\n") + "云杉板\t100\n榫接机\t20\n", COUNTED),
    ("云杉板\tyun shan ban\t100\n榫接机\tsun jie ji\t20\n", COUNTED),
    ("云杉板\t100\tyunshanban\n榫接机\t20\tsunjieji\n", COUNTED),
    ("'yun'shan'ban 云杉板\n'sun'jie'ji 榫接机\n", BARE),
    ("yun'shan'ban 云杉板 100\nsun'jie'ji 榫接机 20\n", COUNTED),
    ("云杉板(yun|shan|ban) 100\n榫接机(sun|jie|ji) 20\n", COUNTED),
    ("云杉板 yún shān bǎn\n榫接机 sǔn jiē jī\n", BARE),
    (
        "#! version=2\n云杉板 云杉板 [[yun2shan1ban3]] /a/\n榫接机 榫接机 [sun3] /a, b/\n",
        BARE,
    ),
]
WAYS_TO_SAVE = {
    "clean": lambda text: text,
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "blank lines, no last newline": lambda text: "\n \n" + text.rstrip("\n"),
    "spaces at the ends": lambda text: text.replace("\n", " \n"),
}


@pytest.mark.parametrize("save", WAYS_TO_SAVE.values(), ids=WAYS_TO_SAVE)
@pytest.mark.parametrize(("text", "expected"), LISTS)
def test_each_format(text, expected, save):
    assert entries(save(text)) == expected


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("云杉木 nz", ("云杉木", None, "nz")),
        (" 云杉木\t5\tnz ", ("云杉木", 5, "nz")),
        ("C++ 3 nz", ("C++", 3, "nz")),
        ("Model 3\t", ("Model 3", None, None)),
        ("Model 3\tPROPN", ("Model 3", None, "PROPN")),
        ("Model 3\t5\tcar", ("Model 3", 5, "car")),
        ("云杉木\t木材", ("云杉木", None, "木材")),
        ("云杉木，板材\t", ("云杉木，板材", None, None)),
        ("中将 0", ("中将", 0, None)),
        ("中将\t0", ("中将", 0, None)),
        ("云杉板 0.85", ("云杉板", 1, None)),
        ("云杉板\t1e-05", ("云杉板", 1, None)),
        ("云杉板\t-7.2", ("云杉板", 1, None)),
        ("云杉板\t1,200", ("云杉板", 1200, None)),
        ("云杉板 n 0", ("云杉板", 1, "n")),
        ("云杉板\tyun shan ban\t0", ("云杉板", 1, None)),
        ("图 图 [tu2] /picture/", ("图", None, None)),
    ],
)
def test_lines_that_mean_one_thing(line, entry):
    assert entries(line) == [entry]
    assert entries(f"榫接机\n木工\n{line}" if "yun" not in line else line)[-1] == entry


@pytest.mark.parametrize(
    "word",
    [
        *[
            "Quiet River Notes",
            "machine gun",
            "小米 14 Pro",
            "iPhone 15 pro",
            "华为 P40",
            "维生素 c",
        ],
        *[
            "#话题#",
            "和/或",
            "TCP/IP",
            "《木经》",
            "约翰·史密斯",
            "人为财死，鸟为食亡",
            "[",
            "3M 口罩",
        ],
    ],
)
def test_words_with_spaces_and_symbols(word):
    assert entries(word) == [(word, None, None)]


@pytest.mark.parametrize(
    ("line", "as_jieba"),
    [
        ("波音 747", ("波音", 747, None)),
        ("Model 3", ("Model", 3, None)),
        ("特工 007", ("特工", 7, None)),
        ("红米 Note 12", ("红米 Note", 12, None)),
        ("维生素 a", ("维生素", None, "a")),
        ("云杉木 5 wood", ("云杉木", 5, "wood")),
    ],
)
def test_a_line_that_may_mean_two_things_gives_both(line, as_jieba):
    assert entries(line) == [as_jieba, (line, None, None)]
    assert line in Segmenter(user_words="w").cut(f"这是{line}。")


def numbered(counts, gap="\t"):
    return "".join(f"木{chr(0x4E00 + k)}{gap}{count}\n" for k, count in enumerate(counts))


def test_a_column_of_counts_is_only_counts():
    assert [count for _, count, _ in entries(numbered(range(1, 61), " "))] == [*range(1, 61)]


def test_zero_in_a_table_of_frequencies_is_a_rare_word():
    counts = [*range(500, 0, -1), *[0] * 30]
    assert min(count for _, count, _ in entries(numbered(counts))) == 1
    assert min(count for _, count, _ in entries(numbered(counts[::-1][:100]))) == 1
    for typed in (counts[:503], [0] * 100, [5, 0] * 50):
        assert [count for _, count, _ in entries(numbered(typed))] == typed


@pytest.mark.parametrize(
    "text",
    [
        "云杉板 0.0\n榫接机 0.5\n",
        "云杉板\t0\n榫接机\t1\n朽木\t-1\n",
        "云杉板\t0\n榫接机\t1\n朽木\t2\n",
        "词语,类别\n云杉板,0\n榫接机,1\n",
    ],
)
def test_a_weight_score_id_or_class_of_zero_forbids_nothing(text):
    assert entries(text)[0] == ("云杉板", 1, None)


def test_a_total_that_is_a_word():
    assert entries("云杉板\t100\n榫接机\t20\n合计\t5\n")[-1] == ("合计", 5, None)


def test_what_wraps_a_table_is_no_word():
    assert entries("sep=;\n云杉板;100\n榫接机;20\n") == COUNTED
    assert entries("```csv\n云杉板,100\n榫接机,20\n```\n") == COUNTED


def test_rime_s_own_phrases_have_no_header():
    assert entries("# Rime table\n云杉板\tfsss\t100\n榫接机\tsrsm\t20\n") == COUNTED


def test_forced_splits():
    text = "南京市长 南京|市长\n欢迎\t欢|迎\n"
    assert [entry[3] for entry in read_word_list(write("w", text))] == [
        ("南京", "市长"),
        ("欢", "迎"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("好\n" + "长" * 201, "line 2.*too long"),
        ("好,1\n" + "长" * 201 + ",2", "line 2.*too long"),
        ("好\n木\n云杉木,5,n\n", "line 3.*commas"),
        ("好\n南京市长 南京|市", "line 2.*add up"),
        ("云杉板 榫接机 木工", "line 1.*several words"),
        ("云杉板\t榫接机\t木工\n", "line 1.*several words"),
        ("云杉板 100 n 木材\n榫接机 3 n 机器\n", "line 1"),
        ("云杉板 100 0.5\n榫接机 3 0.2\n", "line 1.*more than"),
        ("云杉板 spruce board\n榫接机 jointing machine\n", "line 1.*more than"),
        ("fsss 云杉板\nsrsm 榫接机\n", "line 1.*more than"),
        ("云杉板、榫接机", "line 1.*several words"),
        ("云杉板,杉木板\n榫接机,开榫机\n", "line 1.*several words"),
        ("今天买了云杉板。\n明天再买。\n", "line 1.*sentence"),
        ("我/r 买/v 云杉板/n\n", "line 1"),
        ("1. 云杉板\n2. 榫接机\n", "line 1.*number"),
        ("    100 云杉板\n     20 榫接机\n", "line 1.*number"),
        ("云杉板(n)\n榫接机(n)\n", "line 1.*not known"),
        ("'云杉板',\n'榫接机',\n", "line 1.*quotes"),
        ("云杉板、\n榫接机、\n", "line 1.*quotes"),
        ("云杉板（木材）\n榫接机（机器）\n", "line 1.*note"),
        ("云杉板 10万\n榫接机 3万\n", "line 1.*note"),
        ("\\u4e91\\u6749\n\\u6728\n", "line 1.*garbled"),
        ("云杉\n木工\n".encode().decode("latin-1"), "line 1.*garbled"),
        ("ysb,1=云杉板\nsjj,1=榫接机\n", "line 1.*not known"),
        ('["云杉板", "榫接机"]', "line 1.*JSON"),
        ('{\n "云杉板": 100,\n "榫接机": 20\n}', "line 1.*JSON"),
        ("<words>\n<w>云杉板</w>\n</words>", "line 1.*XML"),
        ('云杉板,1\n"榫接机,2\n木,3\n', "line 2.*never closed"),
        (RIME.format("import_tables:\n  - other\n"), "line 7.*imports"),
        (RIME.format("") + "云杉板 yun shan ban 100\n", "line 8.*tabs"),
    ],
)
def test_lists_that_would_do_nothing_are_refused(text, message):
    with pytest.raises(InputError, match=f"w, {message}"):
        read_word_list(write("w", text))


@pytest.mark.parametrize(
    ("text", "message"),
    [("好\n木\n云杉木 板材\n", "w, line 3"), ("奔驰 GLC", "w, line 1"), ("# none\n", "no words")],
)
def test_doubts_are_reported(text, message):
    with pytest.raises(DoubtfulListWarning, match=message):
        entries(text)


def test_a_list_has_its_own_encoding():
    write("w", "到我的\t\n云杉板\n", "gbk")
    assert "--words-encoding" in seg("cut", "我", "-u", "w", status=1).stderr
    assert [entry[0] for entry in read_word_list("w", "gbk")] == ["到我的", "云杉板"]


def test_a_line_is_read_alike_wherever_it_stands():
    lines = ["木 5 n", "Wood 5 n", "木板 wood", "Oak wood", "板材 c", "维生素 c", "木\t3", " 板 nz"]
    expected = sorted(entries("\n".join(lines)), key=str)
    for seed in range(20):
        random.Random(seed).shuffle(lines)
        assert sorted(entries("\n".join(lines)), key=str) == expected


PIECES = [*"木板n10.,;|/#'\"[] \t\t\n\n", "yun", "word", "...\n", "name: x\n", " // ", "\x00"]


@pytest.mark.filterwarnings("ignore")
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_sound_entries_or_a_clear_error(text):
    with suppress(InputError):
        for word, count, tag, _ in parse_word_list([Block(text + "\n", "w", 1)], "w"):
            assert word and word == word.strip()
            assert (count is None or count >= 0) and (tag is None or tag.split() == [tag])


def test_published_lexicons(corpora):
    for path in sorted((corpora / "open" / "lexicons").iterdir()):
        lines = path.read_text("utf-8").splitlines()
        found = list(read_word_list(path))
        if path.name == "cc-cedict.txt":
            words = {word for line in lines if line[0] != "#" for word in line.split()[:2]}
            assert {entry[0] for entry in found} == words
        else:
            assert [entry[0] for entry in found] == [line.split()[0] for line in lines], path
        assert all(entry[1] != 0 for entry in found), path
