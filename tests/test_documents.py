"""Every kind of input gives the same documents."""

import csv
import gzip
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import read, write

from segmenter import InputError
from segmenter.batch.documents import read_documents

TEXTS = ["我的博客", "", '他说"好"，\n再见;', "007"] * 30


def texts_of(name, field="评论", **options):
    return [text for batch in read_documents(name, field, **options) for text in batch.texts]


def save(name):
    rows = [["id", "评论"], *([str(n), text or None] for n, text in enumerate(TEXTS))]
    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    if name.endswith("sv"):
        with open(name, "w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter="," if name.endswith("csv") else "\t").writerows(rows)
    elif name.endswith("jsonl"):
        write(name, "".join(json.dumps(record) + "\n" for record in records))
    elif name.endswith("parquet"):
        pq.write_table(pa.Table.from_pylist(records), name, row_group_size=50)
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(name)
    return name


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "xlsx", "parquet"])
def test_each_format(suffix):
    name = save(f"a.{suffix}")
    assert texts_of(name) == texts_of(name, size=300) == TEXTS
    assert len(list(read_documents(name, "评论", size=300))) > 1
    with pytest.raises(InputError, match=r"'评价'.*'id', '评论'"):
        texts_of(name, "评价")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl"])
def test_text_formats_need_no_suffix_and_may_be_compressed(suffix):
    write("data", gzip.compress(read(save(f"a.{suffix}")).encode()))
    assert texts_of("data") == TEXTS


def test_without_a_field_each_line_is_a_document():
    write("a.txt", "我\r\n\r\n的")
    assert texts_of("a.txt", None) == ["我", "", "的"]
    with pytest.raises(InputError, match="--field"):
        texts_of(save("a.xlsx"), None)


@pytest.mark.parametrize(
    "content",
    [
        "id;评论\n1;好, 很好\n2;差\n",
        'sep=|\r\nid|评论\r\n1|"好, 很好"\r\n2|差',
        '评论\n导出于,周一\n\n,,\nid, 评论 ,分\n1,"好, 很好",5\n,,\n\n2,差\n',
        '\ufeff评论\r"好, 很好"\r差\r',
    ],
)
def test_csv_as_people_save_it(content):
    assert texts_of(str(write("a.csv", content))) == ["好, 很好", "差"]


def test_a_quote_in_tsv_need_not_be_quoting():
    write("a.tsv", '评论\tid\n"好"吃\t1\n"开头\t2\n中间\t3\n说"对"\t4\n"两\n行"\t5\n"末\t6\n尾\t7')
    assert texts_of("a.tsv") == ['"好"吃', '"开头', "中间", '说"对"', "两\n行", '"末', "尾"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'id,评论\n1,好\n2,"差\n3,好\n', "line 3: a quote"),
        ("a.csv", "id,评论\n1,好,很好\n", "line 2: 3 cells"),
        ("a.csv", "评论,评论\n好,差\n", "2 columns"),
        ("a.csv", "id,类型\n1,评论\n", "no column.*row 2"),
        ("a.csv", "标题\n;内容\n1;a,b,c\n2;好\n", "it has '内容'$"),
        ("a.xlsx", "id,评论\n", "not an .xlsx"),
        ("a.parquet", "id,评论\n", "not a Parquet"),
    ],
)
def test_what_is_ambiguous_is_refused(name, content, cause):
    with pytest.raises(InputError, match=cause):
        texts_of(str(write(name, content)))
