"""The model file: an uncompressed zip of `segmenter.json` and little-endian arrays.

A block is named `part/name.type`, with a type code of the `array` module. The zip's comment
ends with the CRC-32 of all the bytes before it, so that no byte of the file goes unchecked.
"""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from segmenter.errors import ModelError, damaged
from segmenter.files.reading import FilePath
from segmenter.limits import MODEL_BYTES
from segmenter.model import format_1
from segmenter.model.about import About, from_json, require, to_json
from segmenter.model.blocks import Blocks, Fetch, Parts
from segmenter.native.buffers import zeros

VERSION = 2
HEADER = "segmenter.json"
_NAME_OFFSET = 30  # where a zip holds the name of its first member
_CHECKSUM_DIGITS = 8
_CHUNK = 1 << 16
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    RuntimeError,
    EOFError,
)


def is_model(path: FilePath) -> bool:
    with open(path, "rb") as file:
        return _starts_as_model(file.read(_NAME_OFFSET + len(HEADER)))


def _starts_as_model(data: bytes) -> bool:
    return data.startswith(b"PK") and data.startswith(HEADER.encode(), _NAME_OFFSET)


def _checksum(data: bytes | memoryview) -> bytes:
    return b"%08x" % zlib.crc32(memoryview(data)[:-_CHECKSUM_DIGITS])


def encode(about: About, parts: Parts) -> bytes:
    """The same model always gives the same bytes."""
    header = json.dumps({**to_json(about), "version": VERSION}, sort_keys=True).encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = b"crc32 " + b"0" * _CHECKSUM_DIGITS
        archive.writestr(_member(HEADER), header)
        for part in sorted(parts):
            for name in sorted(parts[part]):
                block = parts[part][name]
                archive.writestr(_member(f"{part}/{name}.{block.format}"), bytes(block))
    if buffer.tell() > MODEL_BYTES:
        raise ModelError(f"a model may take {MODEL_BYTES:,} bytes at most")
    with buffer.getbuffer() as data:
        data[-_CHECKSUM_DIGITS:] = _checksum(data)
    return buffer.getvalue()


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)
    member.create_system = 3  # or it would differ on Windows
    return member


def read(path: FilePath) -> bytes:
    """The bytes of a file that is small enough, and starts as a model does."""
    if not os.path.isfile(path):
        raise ModelError("no such model file; `seg train` makes one")
    if os.path.getsize(path) > MODEL_BYTES or not is_model(path):
        raise ModelError("not a segmenter model; `seg train` makes one")
    with open(path, "rb") as file:
        return file.read()


def decode(data: bytes) -> tuple[About, Parts]:
    if not _starts_as_model(data) or data[-_CHECKSUM_DIGITS:] != _checksum(data):
        raise damaged("its checksum is wrong")
    return load(data)


def load(source: bytes | str) -> tuple[About, Parts]:
    """Read the header now, and each block when it is asked for. A path must stay as it is."""
    fetchers: dict[str, dict[str, Fetch]] = {}
    with _opened(source) as archive:
        header = dict(json.loads(archive.read(HEADER)))
        if header["version"] > VERSION:
            raise ModelError(
                f"the model has format {header['version']}, and this release reads up to "
                f"{VERSION}; upgrade zh-segmenter"
            )
        for member in archive.namelist()[1:]:
            part, name, code = member.replace("/", ".").split(".")
            fetchers.setdefault(part, {})[name] = partial(_read_block, source, member, code)
        parts: Parts = {part: Blocks(blocks) for part, blocks in fetchers.items()}
        if header["version"] == 1:
            header, parts = format_1.migrate(header, parts)
    about = from_json(header)
    require(set(about.word_templates) == set(parts.get("weights", ())), "templates")
    return about, parts


def _read_block(source: bytes | str, member: str, code: str) -> memoryview:
    with _opened(source) as archive, archive.open(member) as stream:
        content = zeros("B", archive.getinfo(member).file_size, dense=True)
        for start in range(0, len(content), _CHUNK):
            content[start : start + _CHUNK] = stream.read(_CHUNK)
        return content.cast(code)  # type: ignore[call-overload, no-any-return]


@contextmanager
def _opened(source: bytes | str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(
            io.BytesIO(source) if isinstance(source, bytes) else source
        ) as archive:
            members = archive.infolist()
            packed = any(member.compress_type != zipfile.ZIP_STORED for member in members)
            if packed or sum(member.file_size for member in members) > MODEL_BYTES:
                raise damaged("its arrays are compressed or too large")
            yield archive
    except ModelError:
        raise
    except _ZIP_ERRORS as error:
        raise damaged(str(error)) from None
