"""Cut a whole column, from Arrow buffers to Arrow buffers, on every core."""

import sys
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import Any, Protocol

from segmenter.pipeline.utf8 import most_bytes, put_lists
from segmenter.pipeline.workers import Threads
from segmenter.pipeline.workspace import Workspace

try:
    import pyarrow as pa
    import pyarrow.compute as pc
except ImportError:
    raise ImportError('columns need pyarrow: pip install "zh-segmenter[arrow]"') from None

SMALLEST_PART = 1 << 15  # in bytes; less is not worth a thread
LARGEST_PART = 1 << 18
LARGEST_OFFSET = (1 << 31) - 1


class Analyser(Protocol):
    """An engine or a selection. It gives tags if it has their `names`."""

    @property
    def names(self) -> list[str] | None: ...

    def analyse(self, source: str) -> Workspace: ...


def analyse_column(analyser: Analyser, column: Any, jobs: int | None = None) -> Any:
    """A column of the same kind, with a list in each row: of words, or of words and tags."""
    threads = Threads(jobs)
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    if pandas and isinstance(column, pandas.Series):
        lists = _lists(analyser, _from_pandas(column), threads)
        return pandas.Series(
            pandas.arrays.ArrowExtensionArray(lists), column.index, name=column.name
        )
    if polars and isinstance(column, polars.Series):
        lists = _lists(analyser, column.to_arrow(), threads)
        return polars.from_arrow(lists, rechunk=False).alias(column.name)
    if isinstance(column, pa.ChunkedArray):
        return _lists(analyser, column, threads)
    if isinstance(column, pa.Array):
        lists = _lists(analyser, column, threads)
        if lists.nbytes > LARGEST_OFFSET:
            lists = lists.cast(pa.large_list(_item_type(analyser, pa.large_string())))
        return lists.chunk(0) if lists.num_chunks == 1 else lists.combine_chunks()
    raise TypeError(
        f"a column is a pandas or Polars Series or an Arrow array, not {type(column).__name__}; "
        "for other texts, call cut_many or tag_many"
    )


def _from_pandas(series: Any) -> Any:
    try:
        return pa.array(series, pa.large_string() if series.dtype == object else None)
    except pa.ArrowTypeError:  # a spreadsheet stores the review "666" as a number
        raise TypeError(
            'the column must hold text alone; convert its other cells with .astype("string")'
        ) from None


def holds_text(column: Any) -> bool:
    """A column with nothing but nulls counts, whatever its type."""
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    strings = (pa.string(), pa.large_string(), pa.string_view())
    return kind in strings or bool(column.null_count == len(column))


def _item_type(analyser: Analyser, string: Any) -> Any:
    return string if analyser.names is None else pa.struct({"word": string, "tag": string})


def _lists(analyser: Analyser, column: Any, threads: Threads) -> Any:
    if not holds_text(column):
        raise TypeError(f"the column must hold text, not {column.type}")
    kind = pa.list_(_item_type(analyser, pa.string()))
    if column.null_count == len(column):
        return pa.chunked_array([pa.nulls(len(column), kind)])
    chunks = [_with_offsets(chunk) for chunk in getattr(column, "chunks", [column]) if len(chunk)]
    parts, work = list(_parts(chunks, threads.count)), partial(_analyse_part, analyser)
    if threads.count == 1 or len(parts) == 1:
        return pa.chunked_array(list(map(work, parts)), kind)
    with threads.running(work) as start:
        others = list(map(start, parts[1:]))  # this thread takes a part too: its cache is warm
        return pa.chunked_array([work(parts[0]), *(other.result() for other in others)], kind)


def _with_offsets(chunk: Any) -> Any:
    if pa.types.is_dictionary(chunk.type):
        return chunk.dictionary.cast(pa.large_string()).take(chunk.indices)
    return chunk.cast(pa.large_string()) if chunk.type == pa.string_view() else chunk


def _parts(chunks: list[Any], threads: int) -> Iterator[list[Any]]:
    """Slices in groups of equal size, as many for each thread. A row counts its bytes and one."""
    item = "i" if chunks[0].type == pa.string() else "q"
    all_offsets = [_numbers(chunk, item, len(chunk) + 1) for chunk in chunks]
    total = sum(offsets[-1] - offsets[0] + len(offsets) for offsets in all_offsets)
    size = max(ceil(total / threads / ceil(total / threads / LARGEST_PART)), SMALLEST_PART)
    part, room = [], size
    for chunk, offsets in zip(chunks, all_offsets, strict=True):
        rows, start = range(len(chunk)), 0
        while start < len(chunk):
            before = offsets[start] + start
            end = bisect_left(rows, before + room, start, key=lambda row: offsets[row] + row)
            part.append(chunk.slice(start, end - start))
            room, start = room - (offsets[end] + end - before), end
            if room <= 0:
                yield part
                part, room = [], size
    if part:
        yield part


def _numbers(array: Any, item: str, count: int) -> memoryview:
    """An array's integers, or the offsets of its strings."""
    width = 4 if item == "i" else 8
    start = width * array.offset
    return memoryview(array.buffers()[1])[start : start + width * count].cast(item)  # type: ignore[call-overload, no-any-return]


def _analyse_part(analyser: Analyser, slices: list[Any]) -> Any:
    """The rows are analysed together, as the lines of one text."""
    texts = pa.concat_arrays(slices).cast(pa.large_string())
    nulls = texts.is_null() if texts.null_count else None
    texts = texts.fill_null("") if texts.null_count else texts
    lines = pa.LargeListArray.from_arrays([0, len(texts)], texts)
    space = analyser.analyse(pc.binary_join(lines, pa.scalar("\n", texts.type))[0].as_py())
    count = space.spans.count
    rows, offsets = pa.allocate_buffer(4 * len(texts) + 4), pa.allocate_buffer(4 * count + 4)
    data = pa.allocate_buffer(most_bytes(space.spans) + 1, resizable=True)
    size = put_lists(
        space.text,
        space.spans,
        _numbers(pc.utf8_length(texts), "q", len(texts)),
        memoryview(rows).cast("i"),
        memoryview(offsets).cast("i"),
        memoryview(data).cast("B"),
    )
    if size > LARGEST_OFFSET:
        raise OverflowError("the words of one row take more than 2 GB")
    data.resize(size, shrink_to_fit=True)
    values = pa.Array.from_buffers(pa.string(), count, [None, offsets, data])
    if analyser.names is not None:
        tags = pa.Array.from_buffers(pa.int16(), count, [None, pa.py_buffer(space.spans.tags)])
        names = pa.array(analyser.names, pa.string()).take(tags)
        values = pa.StructArray.from_arrays([values, names], ["word", "tag"])
    space.release()
    starts = pa.Array.from_buffers(pa.int32(), len(texts) + 1, [None, rows])
    return pa.ListArray.from_arrays(starts, values, mask=nulls)
