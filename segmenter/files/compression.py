"""gzip, bzip2 and xz. A library is imported only when a file needs it."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import IO, NamedTuple

from segmenter.errors import InputError


class _Method(NamedTuple):
    module: str
    signatures: tuple[bytes, ...]


_METHODS = {
    ".gz": _Method("gzip", (b"\x1f\x8b\x08",)),
    ".bz2": _Method("bz2", tuple(b"BZh%d1AY&SY" % level for level in range(1, 10))),
    ".xz": _Method("lzma", (b"\xfd7zXZ\0",)),
}
LIBRARIES = [method.module for method in _METHODS.values()]


def _suffix(name: str) -> str:
    suffix = os.path.splitext(name)[1].lower()
    return suffix if suffix in _METHODS else ""


def without_suffix(name: str) -> str:
    """`posts.csv` for `posts.csv.gz`."""
    return name[: len(name) - len(_suffix(name))]


@contextmanager
def decompressing(file: io.BufferedReader, name: str) -> Iterator[io.BufferedReader]:
    """The file's content. Its first bytes count before its name, since a pipe has no suffix."""
    head = file.peek()
    suffix = next((s for s, m in _METHODS.items() if head.startswith(m.signatures)), _suffix(name))
    if not suffix or not head:
        yield file
        return
    import zlib

    library = import_module(_METHODS[suffix].module)
    try:
        with library.open(file) as content:
            yield content
    except (EOFError, OSError, getattr(library, "LZMAError", zlib.error)) as error:
        raise InputError(f"{name}: damaged {suffix} file ({error})") from None


@contextmanager
def compressing(file: IO[bytes], name: str) -> Iterator[IO[bytes]]:
    """Compress as the name says, at the quickest level. The same text gives the same bytes."""
    suffix = _suffix(name)
    if not suffix:
        yield file
        return
    library = import_module(_METHODS[suffix].module)
    if suffix == ".gz":
        packed = library.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0)
    else:
        packed = library.open(file, "wb", **{"preset" if suffix == ".xz" else "compresslevel": 1})
    with packed:
        yield packed
