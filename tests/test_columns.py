"""A column gives what a loop over its rows would."""

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from segmenter import Segmenter
from segmenter.pipeline import columns

CUTTER = Segmenter(user_words=["云 杉"])


@pytest.fixture
def rows(texts, monkeypatch):
    monkeypatch.setattr(columns, "SMALLEST_PART", 1)
    monkeypatch.setattr(columns, "LARGEST_PART", 700)
    return [*texts[:40], None, "", " ", "云", "杉\n\n木", "\u0301a\0𠮷é", "科学院" * 200, None] * 3


def cut(rows):
    return [None if row is None else CUTTER.cut(row) for row in rows]


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.string_view(), "dictionary"])
def test_arrow(rows, kind, jobs):
    array = pa.array(rows).dictionary_encode() if kind == "dictionary" else pa.array(rows, kind)
    chunked = pa.chunked_array([array[:3], array[3:3], array[3:41], array[41:42], array[42:]])
    for column, wanted in [(array, rows), (array[5:-9], rows[5:-9]), (chunked[1:], rows[1:])]:
        result = CUTTER.cut_column(column, jobs)
        result.validate(full=True)
        assert isinstance(result, pa.ChunkedArray) == isinstance(column, pa.ChunkedArray)
        assert (result.type, result.to_pylist()) == (pa.list_(pa.string()), cut(wanted))


def test_tags(rows):
    pairs = [None if row is None else CUTTER.tag(row) for row in rows]
    wanted = [row and [{"word": word, "tag": tag} for word, tag in row] for row in pairs]
    assert CUTTER.tag_column(pa.array(rows)).to_pylist() == wanted
    assert CUTTER.tag_column(pl.Series(rows)).to_list() == wanted


@pytest.mark.parametrize("dtype", [object, "string", "category", pd.ArrowDtype(pa.string())])
def test_pandas(rows, dtype):
    series = pd.Series(rows, index=[7] * len(rows), name="评论", dtype=dtype)
    result = CUTTER.cut_column(series)
    assert result.name == "评论" and result.index.equals(series.index)
    assert [None if row is pd.NA else row for row in result] == cut(rows)


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_polars(rows, dtype):
    result = CUTTER.cut_column(pl.Series("评论", rows, dtype))
    assert (result.name, result.to_list()) == ("评论", cut(rows))


def test_columns_without_text():
    assert CUTTER.cut_column(pd.Series([float("nan")] * 2)).isna().all()
    assert CUTTER.cut_column(pa.array(["", None])).to_pylist() == [[], None]
    assert CUTTER.tag_column(pa.array([""])).to_pylist() == [[]]
    assert len(CUTTER.cut_column(pa.chunked_array([], pa.string()))) == 0
    assert CUTTER.cut_column(pl.Series([], dtype=pl.String)).dtype == pl.List(pl.String)
    for wrong in (["我的"], pa.array([1]), pd.Series(["我", 1]), pd.Series([1, "我"])):
        with pytest.raises(TypeError):
            CUTTER.cut_column(wrong)


def test_a_number_among_texts_is_refused_with_advice_that_works():
    series = pd.Series(["我的", 666, None])
    with pytest.raises(TypeError, match="astype"):
        CUTTER.cut_column(series)
    assert CUTTER.cut_column(series.astype("string")).tolist() == [["我", "的"], ["666"], pd.NA]


def test_a_null_may_hide_bytes():
    _, offsets, data = pa.array(["我的", "你的", "他的"]).buffers()
    column = pa.Array.from_buffers(pa.string(), 3, [pa.py_buffer(b"\5"), offsets, data])
    assert CUTTER.cut_column(column).to_pylist() == cut(["我的", None, "他的"])


def test_an_array_too_large_for_small_offsets_gets_large_ones(rows, monkeypatch):
    monkeypatch.setattr(columns, "LARGEST_OFFSET", 5000)
    result = CUTTER.cut_column(pa.array(rows))
    assert (result.type, result.to_pylist()) == (pa.large_list(pa.large_string()), cut(rows))
