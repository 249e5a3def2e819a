"""Word frequencies, the stop list, and the files that results are written to."""

import csv
import json
import random
from collections import Counter

import pytest
from conftest import read, seg, write

import segmenter
from segmenter import Segmenter, count_words, normalize
from segmenter.analysis.tallying import batches
from segmenter.files.stop_words import read_stop_words


def rows(text):
    return [(word, int(count), int(n)) for word, count, n in map(str.split, text.splitlines())]


@pytest.mark.parametrize("batch", [7, 300, 1 << 17])
@pytest.mark.parametrize("jobs", [1, 3])
def test_counts_are_those_of_cut(any_model, texts, monkeypatch, batch, jobs):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", batch)
    cutter, pick = Segmenter(any_model), random.Random(batch)
    lines = [*texts, "", " ", "𠮷a\ud800 👍🏻"]
    documents = ["\n".join(pick.choices(lines, k=pick.randrange(4))) for _ in range(150)]
    words = list(map(cutter.cut, documents))
    expected = Counter(word for each in words for word in each)
    assert list(count_words(iter(documents), cutter, jobs=jobs).items()) == list(expected.items())
    holding = Counter(word for each in words for word in set(each))
    assert count_words(documents, cutter, documents=True, jobs=jobs) == holding


def test_filters(texts):
    stop = set(map(normalize, read_stop_words(["default"])))
    pairs = [pair for text in texts for pair in segmenter.tag(text)]
    kept = [w for w, tag in pairs if tag in ("NOUN", "VERB") and normalize(w) not in stop]
    assert count_words(texts, only=["NOUN", "VERB"], stop_words="default") == Counter(kept)
    assert count_words(texts, only="NOUN,VERB", stop_words="default") == Counter(kept)
    assert count_words("電腦 电脑 ＰＣ pc 的", stop_words=["的"], fold=True) == {"电脑": 2, "pc": 2}
    assert count_words("猫 电脑", min_length=2) == {"电脑": 1}


def test_the_stop_list_covers_both_scripts_and_punctuation():
    text = "我们 我們 这个 這個 为什么 為什麼 裡 ， , 。 「 」 …… —— The 电脑 電腦"
    assert list(count_words(text, stop_words="default")) == ["电脑", "電腦"]


def test_empty_cells_are_skipped_and_other_values_refused():
    import pandas as pd

    assert count_words(["电脑", None, float("nan"), pd.NA, "电脑"]) == {"电脑": 2}
    assert count_words([]) == count_words("") == Counter()
    for wrong in ([3], b"bytes", [["电脑"]]):
        with pytest.raises(TypeError, match="must be a str"):
            count_words(wrong)


def test_the_command_counts_lines_cells_or_files():
    write("texts/a.txt", "猫 猫 狗\n猫\n")
    write("texts/b.txt", "鱼 猫 狗 的\n")
    count = ("count", "-i", "texts", "--stop-words", "default")
    assert rows(seg(*count).stdout) == [("猫", 4, 3), ("狗", 2, 2), ("鱼", 1, 1)]
    assert rows(seg(*count, "--per", "file", "--top", 1).stdout) == [("猫", 4, 2)]
    assert len(rows(seg(*count, "--min-count", 2).stdout)) == 2
    assert seg("count", "猫 猫 电脑", "--min-length", 2, "--top", 1).stdout == "电脑\t1\t1\n"
    write("t.csv", 'id,text\n1,"猫\n猫"\n2,\n3,猫\n')
    assert rows(seg("count", "-i", "t.csv", "--field", "text").stdout) == [("猫", 3, 2)]


def test_reports_keep_words_as_text():
    import openpyxl
    import pyarrow.parquet as pq

    words = ["=", '"', ",", "007", "\x01", "猫"]
    for suffix in ("csv", "tsv", "xlsx", "jsonl", "parquet"):
        seg("count", "-o", f"counts.{suffix}", stdin=" ".join(words))
    assert read("counts.csv").startswith("\ufeffword,count,documents\n =,1,1\n")
    for suffix, delimiter, header in (("csv", ",", 1), ("tsv", "\t", 0)):
        table = list(csv.reader(read(f"counts.{suffix}").splitlines(), delimiter=delimiter))
        assert [row[0].strip() for row in table[header:]] == words
    cells = list(openpyxl.load_workbook("counts.xlsx").active["A"])[1:]
    assert [cell.value for cell in cells] == [w.replace("\x01", "_x0001_") for w in words]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [json.loads(line)["word"] for line in read("counts.jsonl").splitlines()] == words
    assert pq.read_table("counts.parquet")["word"].to_pylist() == words
    seg("count", "--field", "t", "-o", "half.parquet", stdin='{"t":"\\ud83d"}\n')
    assert pq.read_table("half.parquet")["word"].to_pylist() == ["\\ud83d"]
    assert "compressed" in seg("count", "-o", "counts.xlsx.gz", status=1).stderr


@pytest.mark.parametrize("command", [["count"], ["keywords", "--per", "all"], ["discover"]])
def test_no_input_is_replaced(command):
    write("text.txt", "电脑\n")
    write("words.txt", "电脑\n")
    for output in ("text.txt", "words.txt"):
        done = seg(*command, "-i", "text.txt", "-u", "words.txt", "-o", output, status=1)
        assert "also an input" in done.stderr and read(output) == "电脑\n"
