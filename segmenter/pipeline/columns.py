"""Cut a whole column, from Arrow buffers to Arrow buffers."""

import pyarrow as pa


def holds_text(kind: pa.DataType) -> bool:
    """A column of nothing but nulls may have no type at all."""
    if pa.types.is_dictionary(kind):
        return holds_text(kind.value_type)
    return kind in (pa.string(), pa.large_string(), pa.string_view(), pa.null())
