"""`--field` and `--into` change one column, and nothing else."""

import csv
import datetime
import gzip
import io
import json
import pickle
import random
import re
import zipfile
from decimal import Decimal
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import read, seg, write

from segmenter import Segmenter, cut, tag
from segmenter.batch import files
from segmenter.batch.formats import Renderer
from segmenter.batch.tables.rows import Column
from segmenter.pipeline.selection import Selection
from segmenter.pipeline.workers import Threads

INTO = ("--field", "评论", "--into", "分词")


def spaced(text):
    return "\n".join(" ".join(cut(line)) for line in text.split("\n"))


def rewrite(source, output, into="分词"):
    """As `seg cut`, in many small batches."""
    workers = Threads(2)
    workers.block_bytes = 500
    jobs, render = files.plan([str(source)], output), Renderer(Selection(Segmenter()))

    def as_on_a_cluster(batch):
        return pickle.loads(pickle.dumps(render(pickle.loads(pickle.dumps(batch)))))

    failures = list(files.run(jobs, as_on_a_cluster, workers, "utf-8", bool, Column("评论", into)))
    return "".join(map(str, failures))


def test_json_lines_gain_a_field():
    lines = '{"n": 1.10, "评论": "我的"}\r\n\n{"评论": null}\n{"评论": ""}\n'
    assert seg("cut", *INTO, stdin=lines).stdout == (
        '{"n": 1.10, "评论": "我的", "分词": "我 的"}\n\n'
        '{"评论": null, "分词": null}\n{"评论": "", "分词": ""}\n'
    )
    assert "already has" in seg("cut", *INTO, '{"评论": "", "分词": 1}', status=1).stderr
    assert "needs --field" in seg("cut", "我", "--into", "分词", status=2).stderr


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("into", ["分词", None])
def test_random_tables_keep_their_other_cells(delimiter, into):
    chance = random.Random(delimiter)
    pieces = ["我的", "007", '"', ",", ";", "\t", "\n", "\r\n", "\r", " ", "a"]
    cells = ["".join(chance.choices(pieces, k=chance.randrange(5))) for _ in range(900)]
    rows = [[f"0{n}", *cells[n : n + 3]] for n in range(0, 900, 3)]
    with open("a.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows([["id", "甲", "评论", "乙"], *rows])
    assert not rewrite("a.csv", "b.csv", into)
    with open("b.csv", newline="", encoding="utf-8-sig") as file:
        header, *written = csv.reader(file, delimiter=delimiter)
    assert header == ["id", "甲", "评论", "乙", "分词"][: 5 if into else 4]
    if into:
        assert written == [[*row, spaced(row[2])] for row in rows]
    else:
        assert written == [[*row[:2], spaced(row[2]), row[3]] for row in rows]


def test_a_csv_keeps_its_layout_and_opens_in_excel():
    table = '导出;\r\n\r\nid;评论;价\r\n="007";"我的";1,50\r\n;;\r\n2\r\n3;=我的;;;\r\n'
    seg("cut", "-i", write("a.csv", table, "gbk"), "--encoding", "gbk", *INTO, "-o", "b.csv")
    assert Path("b.csv").read_bytes().decode() == (
        '\ufeff导出;\r\n\r\nid;评论;价;分词\r\n="007";"我的";1,50;我 的\r\n;;;\r\n2;;;\r\n'
        "3;=我的;; = 我 的;;\r\n"
    )


def test_a_row_whose_only_cell_is_filtered_away_is_still_a_row():
    write("a.csv", "评论\n的\n博客\n")
    seg("cut", "-i", "a.csv", "--field", "评论", "--stop-words", "default", "-o", "b.csv")
    assert pd.read_csv("b.csv", keep_default_na=False)["评论"].tolist() == ["", "博客"]


def test_csv_through_a_pipe_with_tokens_as_json():
    output = seg("tag", *INTO, "--format", "jsonl", stdin="评论\n我\n").stdout
    (row,) = csv.DictReader(io.StringIO(output))
    assert row["评论"] == "我"
    assert json.loads(row["分词"]) == [{"word": "我", "start": 0, "end": 1, "tag": tag("我")[0][1]}]


def test_tables_with_one_header_join_and_a_folder_is_mirrored():
    write("in/a.csv", "id,评论\n1,我的")
    write("in/b.csv.gz", gzip.compress("id,评论\n2,你的".encode()))
    joined = seg("cut", "-i", "in", "--field", "评论").stdout
    assert joined == "id,评论\n1,我 的\n2,你 的\n"
    write("in/c.csv", "评论,id\n他的,3")
    assert "c.csv cannot" in seg("cut", "-i", "in", "--field", "评论", status=1).stderr
    pq.write_table(pa.table({"评论": ["我的"]}), "in/d.parquet")
    workbook([["评论"], ["我的"]]).save("in/e.xlsx")
    for _ in range(2):
        seg("cut", "-i", "in", *INTO, "-o", "out")
    assert gzip.decompress(Path("out/b.csv.gz").read_bytes()).decode().endswith("2,你的,你 的\n")
    assert pq.read_table("out/d.parquet")["分词"].to_pylist() == [["我", "的"]]
    assert openpyxl.load_workbook("out/e.xlsx").active["B2"].value == "我 的"


@pytest.mark.parametrize("output", ["b.xlsx", "b.parquet", "b.jsonl", "b.tsv"])
def test_an_output_is_never_in_another_format_than_its_name_says(output):
    assert "keeps the input's format" in rewrite(write("a.csv", "评论\n我的\n"), output)
    assert not Path(output).exists()


def test_plain_text_does_not_replace_a_workbook():
    workbook([["kept"]]).save("a.xlsx")
    seg("cut", "我的", "-o", "a.xlsx", status=1)
    seg("cut", "-i", write("empty", ""), "-o", "a.xlsx", status=1)
    assert openpyxl.load_workbook("a.xlsx").active["A1"].value == "kept"


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def edit_sheet(name, edit):
    with zipfile.ZipFile(name) as old:
        members = {member: old.read(member) for member in old.namelist()}
    members["xl/worksheets/sheet1.xml"] = edit(members["xl/worksheets/sheet1.xml"].decode())
    with zipfile.ZipFile(name, "w") as new:
        for member, content in members.items():
            new.writestr(member, content)


def values(name, sheet=0):
    return list(
        openpyxl.load_workbook(name, read_only=True, data_only=True).worksheets[sheet].values
    )


def test_a_workbook_keeps_every_other_cell_and_part():
    day = datetime.datetime(2024, 1, 2)
    rows = [["报表"], [], ["id", "评论", "日期"], ["007", "我的", day], [], [111, 666, None, "注"]]
    book = workbook([*rows, [1, None, "=1+1"], *([n, "我的\n你的"] for n in range(99))])
    book.active["E4"].number_format = book.active["G4"].number_format = "0.00"  # empty, but there
    book.create_sheet("说明").append(["字段", "含义"])
    book["说明"].append(["评论", "用户写的"])
    book.create_sheet("二月").append(["评论"])
    book["二月"].append(["他的"])
    book.save("a.xlsx")
    edit_sheet("a.xlsx", lambda xml: xml.replace(">111<", ">1234567890123456789<"))
    edit_sheet("a.xlsx", lambda xml: re.sub("</f><v ?(/>|></v>)", "</f><v>2</v>", xml))
    assert not rewrite("a.xlsx", "b.xlsx")
    before, after = values("a.xlsx"), values("b.xlsx")
    assert [row[:4] for row in after] == [row[:4] for row in before]
    assert (after[5][0], after[6][2]) == (1234567890123456789, 2)
    results = [None, None, "分词", "我 的", None, "666", None, *["我 的\n你 的"] * 99]
    assert [row[4] if row else None for row in after] == results
    assert values("b.xlsx", 2) == [("评论", "分词"), ("他的", "他 的")]
    with zipfile.ZipFile("a.xlsx") as old, zipfile.ZipFile("b.xlsx") as new:
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml", "xl/worksheets/sheet3.xml"]


def test_what_is_written_into_a_sheet_is_text():
    book = workbook([["评论", "n"], ["=我的", 1], ["<a&b>_x001B_", 2]])
    book.active["A2"].data_type = "s"
    book.save("a.xlsx")
    assert not rewrite("a.xlsx", "b.xlsx", into=None)
    sheet = openpyxl.load_workbook("b.xlsx").active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["B2"].value) == ("= 我 的", "s", 1)
    assert sheet["A3"].value == spaced("<a&b>\x1b").replace("\x1b", "_x001B_")


def test_a_sheet_with_prefixed_names_and_no_cell_references():
    def as_other_programs_write(xml):
        xml = re.sub(r' r="\w+"', "", xml).replace("xmlns=", "xmlns:x=")
        return re.sub(r"<(/?)(?=\w)", r"<\1x:", xml)

    workbook([["id", "评论"], [1, "我的"]]).save("a.xlsx")
    edit_sheet("a.xlsx", as_other_programs_write)
    assert not rewrite("a.xlsx", "b.xlsx")
    assert values("b.xlsx") == [("id", "评论", "分词"), (1, "我的", "我 的")]


def test_a_sheet_refuses_what_it_would_lose():
    workbook([["评论"], ["我的" * 16_000]]).save("a.xlsx")
    assert "row 2" in rewrite("a.xlsx", "b.xlsx")
    workbook([["评论"], ["=1+1"]]).save("a.xlsx")
    edit_sheet("a.xlsx", lambda xml: re.sub("</f><v ?(/>|></v>)", "</f><v>2</v>", xml))
    assert "formula" in rewrite("a.xlsx", "b.xlsx", into=None)
    assert not Path("b.xlsx").exists()


def test_a_workbook_gives_lines_where_no_table_is_asked_for():
    workbook([["id", "评论"], [1, "我的\n你的"], [2], [3, "他的"]]).save("a.xlsx")
    seg("cut", "-i", "a.xlsx", "--field", "评论", "-o", "b.txt")
    assert read("b.txt") == "我 的 你 的\n\n他 的\n"
    assert "-o" in seg("cut", "-i", "a.xlsx", *INTO, status=1).stderr


@pytest.mark.parametrize("count", [0, 400])
def test_parquet_keeps_its_types(texts, count):
    column = [None if n % 9 == 0 else texts[n % 50] for n in range(count)]
    table = pa.table(
        {
            "id": pa.array([2**63 + n for n in range(count)], pa.uint64()),
            "评论": pa.array(column, pa.string()).dictionary_encode(),
            "时间": pa.array(range(count), pa.timestamp("ns", "Asia/Shanghai")),
            "价": pa.array([Decimal("1.10")] * count, pa.decimal128(5, 2)),
        }
    )
    pq.write_table(table, "a.parquet", row_group_size=150)
    assert not rewrite("a.parquet", "b.parquet")
    written = pq.read_table("b.parquet")
    assert written.schema.remove(4) == table.schema
    assert written.drop_columns(["分词", "评论"]).equals(table.drop_columns("评论"))
    assert written["评论"].to_pylist() == column
    assert written["分词"].to_pylist() == [text and cut(text) for text in column]


def test_pandas_reads_a_replaced_parquet_column():
    frame = pd.DataFrame({"评论": ["我的", None], "n": [1, 2]}, index=["a", "b"])
    frame.astype({"评论": "string"}).to_parquet("a.parquet")
    seg("cut", "-i", "a.parquet", "--field", "评论", "-o", "b.parquet")
    assert list(pd.read_parquet("b.parquet").loc["a", "评论"]) == ["我", "的"]
    seg("cut", "-i", "a.parquet", "--field", "评论", "-d", "/", "-o", "b.parquet")
    assert pq.read_table("b.parquet")["评论"].to_pylist() == ["我/的", None]
    assert "not text" in seg("cut", "-i", "a.parquet", "--field", "n", status=1).stderr
