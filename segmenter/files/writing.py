"""Write a file so that its name never holds half of it."""

import gzip
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, cast

from segmenter.errors import InputError
from segmenter.files.reading import STANDARD_STREAM, FilePath


@contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """A hidden file that takes the place of `path` if the block ends well."""
    if os.fspath(path).endswith(("/", os.sep)):
        raise InputError(f"{os.fspath(path)} names a folder; name a file for the output")
    is_stream = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    if is_stream or (os.path.exists(path) and not os.path.isfile(path)):  # /dev/null, or a pipe
        with open(path, "ab") as device:
            yield device
        return
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    partial = os.path.join(folder, f".seg-{os.urandom(6).hex()}.part")
    try:
        os.makedirs(folder, exist_ok=True)
        with open(partial, "xb") as file:
            if os.path.exists(target):
                os.chmod(partial, stat.S_IMODE(os.stat(target).st_mode))
            yield file
        os.replace(partial, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(partial)
        if isinstance(error, OSError) and error.filename in (None, partial):
            error.filename = os.fspath(path)
        raise


@contextmanager
def open_output(path: FilePath) -> Iterator[IO[bytes]]:
    """Standard output, or a file that is gzipped if its name says so."""
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        return
    with replacing(path) as file:
        if os.fspath(path).lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as zipped:
                yield cast("IO[bytes]", zipped)
        else:
            yield file


def refuse_to_overwrite(outputs: Iterable[FilePath], inputs: Iterable[FilePath]) -> None:
    """Links and other spellings of a path count, as does a redirected standard stream."""
    read = {_identity(path, sys.stdin) for path in inputs} - {None}
    for output in outputs:
        if _identity(output, sys.stdout) in read:
            name = "standard output" if output == STANDARD_STREAM else output
            raise InputError(f"{name} is also an input; choose another output")


def _identity(path: FilePath, stream: IO[str]) -> tuple[int, int] | None:
    try:
        status = os.fstat(stream.fileno()) if path == STANDARD_STREAM else os.stat(path)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
