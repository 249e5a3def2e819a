"""The model file: an uncompressed zip of `segmenter.json` and little-endian arrays.

An array is named `part/name.type`, with a type code of the `array` module. The zip's comment
ends with the CRC-32 of all the bytes before it, so that no byte of the file goes unchecked.
"""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from segmenter.errors import ModelError
from segmenter.files.reading import FilePath
from segmenter.limits import MODEL_BYTES
from segmenter.native.buffers import zeros

Arrays = dict[str, memoryview]

VERSION = 1
HEADER = "segmenter.json"
_NAME_OFFSET = 30  # where a zip holds the name of its first member
_CHECKSUM_DIGITS = 8
_CHUNK = 1 << 16


def is_model(path: FilePath) -> bool:
    with open(path, "rb") as file:
        return _starts_as_model(file.read(_NAME_OFFSET + len(HEADER)))


def _starts_as_model(data: bytes) -> bool:
    return data.startswith(b"PK") and data.startswith(HEADER.encode(), _NAME_OFFSET)


def _checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(memoryview(data)[:-_CHECKSUM_DIGITS])


def encode(about: Mapping[str, Any], parts: Mapping[str, Arrays]) -> bytes:
    """The same model always gives the same bytes."""
    members = {HEADER: json.dumps({**about, "version": VERSION}, sort_keys=True).encode()}
    for part, arrays in sorted(parts.items()):
        for name, array in sorted(arrays.items()):
            members[f"{part}/{name}.{array.format}"] = array.tobytes()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = b"crc32 " + b"0" * _CHECKSUM_DIGITS
        for name, content in members.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # or it would differ on Windows
            archive.writestr(member, content)
    data = buffer.getvalue()
    if len(data) > MODEL_BYTES:
        raise ModelError(f"a model may take {MODEL_BYTES:,} bytes at most")
    return data[:-_CHECKSUM_DIGITS] + _checksum(data)


def read(path: FilePath) -> bytes:
    """The bytes of a file that is small enough, and starts as a model does."""
    if not os.path.isfile(path):
        raise ModelError("no such model file; `seg train` makes one")
    if os.path.getsize(path) > MODEL_BYTES or not is_model(path):
        raise ModelError("not a segmenter model; `seg train` makes one")
    with open(path, "rb") as file:
        return file.read()


def decode(data: bytes) -> tuple[dict[str, Any], dict[str, Arrays]]:
    if not _starts_as_model(data) or data[-_CHECKSUM_DIGITS:] != _checksum(data):
        raise damaged("its checksum is wrong")
    with opened(io.BytesIO(data)) as archive:
        about = read_header(archive)
        return about, {part: read_part(archive, part) for part in part_names(archive)}


@contextmanager
def opened(source: FilePath | io.BytesIO) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(source) as archive:
            members = archive.infolist()
            packed = any(member.compress_type != zipfile.ZIP_STORED for member in members)
            if packed or sum(member.file_size for member in members) > MODEL_BYTES:
                raise damaged("its arrays are compressed or too large")
            yield archive
    except ModelError:
        raise
    except (
        zipfile.BadZipFile,
        ValueError,
        TypeError,
        LookupError,
        RuntimeError,
        EOFError,
    ) as error:
        raise damaged(str(error)) from None


def read_header(archive: zipfile.ZipFile) -> dict[str, Any]:
    about = dict(json.loads(archive.read(HEADER)))
    version = about.pop("version")
    if version > VERSION:
        raise ModelError(
            f"the model has format {version}, and this release reads up to {VERSION}; "
            "upgrade zh-segmenter"
        )
    return about


def part_names(archive: zipfile.ZipFile) -> list[str]:
    return sorted({name.partition("/")[0] for name in archive.namelist() if "/" in name})


def read_part(archive: zipfile.ZipFile, part: str) -> Arrays:
    arrays = {}
    for member in archive.namelist():
        if member.startswith(f"{part}/"):
            name, code = member.removeprefix(f"{part}/").split(".")
            content = zeros("B", archive.getinfo(member).file_size, dense=True)
            with archive.open(member) as source:
                for start in range(0, len(content), _CHUNK):
                    content[start : start + _CHUNK] = source.read(_CHUNK)
            arrays[name] = content.cast(code)  # type: ignore[call-overload]
    return arrays


def damaged(reason: str) -> ModelError:
    return ModelError(f"the model is damaged ({reason}); copy or train it again")
