"""A column of a Parquet file, a batch of rows at a time."""

import json
import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any, NamedTuple

from segmenter.batch.tables.rows import Column, Results, needs_extra
from segmenter.errors import InputError

BATCH_ROWS = 4096  # at most: repeated values take more room than the file says
ROW_GROUP_BYTES = 32 << 20


class ArrowRows(NamedTuple):
    rows: Any  # an Arrow RecordBatch
    place: int
    into: str | None
    size: int

    @property
    def texts(self) -> list[str]:
        return [text or "" for text in self.rows.column(self.place).to_pylist()]

    def rewritten(self, results: Results) -> Any:
        import pyarrow as pa

        column = self.rows.column(self.place)
        if results.as_lists:
            result = results.lists(column)
        else:
            nulls = column.is_null().to_numpy(zero_copy_only=False)
            result = pa.array(list(results.strings(self.texts)), pa.string(), mask=nulls)
        table = pa.Table.from_batches([self.rows])
        if self.into is not None:
            return table.append_column(self.into, result)
        name = table.column_names[self.place]
        table = table.set_column(self.place, name, result)
        return table.replace_schema_metadata(_without_type(table.schema.metadata or {}, name))


def read(path: str, column: Column, size: int, whole_rows: bool) -> Iterator[ArrowRows]:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError:
        raise needs_extra(path, "pyarrow", "arrow") from None
    from segmenter.pipeline.columns import holds_text

    with open(path, "rb") as file:
        try:
            source = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            schema, about = source.schema_arrow, source.metadata
            place = column.place_in(schema.names, path)
            if not about.num_rows:
                yield ArrowRows(pa.RecordBatch.from_pylist([], schema), place, column.into, 0)
                return
            unpacked = sum(about.row_group(k).total_byte_size for k in range(about.num_row_groups))
            step = min(max(4 * size * about.num_rows // max(unpacked, 1), 1), BATCH_ROWS)
            share = os.path.getsize(path) / about.num_rows
            names = None if whole_rows else [schema.names[place]]
            for rows in source.iter_batches(step, columns=names):
                at = place if whole_rows else 0
                if not holds_text(rows.column(at)):
                    kind = schema.types[place]
                    raise InputError(f"{path}: the column {column.field!r} holds {kind}, not text")
                rows.column(at).validate(full=True)  # Parquet's reader does not check UTF-8
                yield ArrowRows(rows, at, column.into, int(share * len(rows)))
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{path} is damaged, or is not a Parquet file ({error})") from None


def write(tables: Iterable[Any], output: IO[bytes]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    tables = iter(tables)
    first = next(tables)
    with pq.ParquetWriter(output, first.schema) as writer:
        group, size = [], 0
        for table in chain([first], tables):
            if not table.schema.equals(first.schema):
                raise InputError("the inputs have different columns; give a folder as the output")
            group.append(table)
            size += table.nbytes
            if size >= ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.concat_tables(group))


def _without_type(metadata: dict[bytes, bytes], name: str) -> dict[bytes, bytes]:
    """pandas, Spark and Hugging Face note each column's type, and this one's has changed."""
    kept = {key: value for key, value in metadata.items() if key != b"huggingface"}
    kept.pop(b"org.apache.spark.sql.parquet.row.metadata", None)
    if b"pandas" in kept:
        notes = json.loads(kept[b"pandas"])
        for column in notes["columns"]:
            if column.get("field_name") == name:
                column.update(pandas_type="object", numpy_type="object", metadata=None)
        kept[b"pandas"] = json.dumps(notes).encode()
    return kept
