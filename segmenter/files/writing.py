"""Write a file so that its name never holds half of it, and nothing of value is replaced."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from segmenter.errors import InputError
from segmenter.files.compression import compressing
from segmenter.files.kinds import kind_of_file
from segmenter.files.reading import STANDARD_STREAM, FilePath


@contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """A hidden file that takes the place of `path` if the block ends well."""
    _refuse_unwritable(path)
    if os.fspath(path).endswith(("/", os.sep)):
        raise InputError(f"{os.fspath(path)} names a folder; name a file for the output")
    if _is_stream(path) or (os.path.exists(path) and not os.path.isfile(path)):  # a device or pipe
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
        if isinstance(error, OSError) and error.errno and error.filename in (None, partial):
            error.filename = os.fspath(path)
        raise


@contextmanager
def open_output(path: FilePath) -> Iterator[IO[bytes]]:
    """Standard output, or a file that is compressed if its name says so."""
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        return
    with replacing(path) as file, compressing(file, os.fspath(path)) as output:
        yield output


def check_outputs(outputs: Iterable[FilePath], inputs: Iterable[FilePath]) -> None:
    """Before any work: text may replace only text, and only as `refuse_to_overwrite` allows."""
    names = [os.fspath(output) for output in outputs]
    refuse_to_overwrite(names, inputs)
    for name in names:
        if name != STANDARD_STREAM and not _is_stream(name) and (kind := kind_of_file(name)):
            raise InputError(
                f"{name} is {kind}, which text will not replace; choose another output"
            )


def refuse_to_overwrite(outputs: Iterable[FilePath], inputs: Iterable[FilePath]) -> None:
    """No output may be read-only, or an input under any name, link or redirected stream."""
    read = {identity(path, sys.stdin) for path in inputs} - {None}
    for output in outputs:
        if identity(output, sys.stdout) in read:
            name = "standard output" if output == STANDARD_STREAM else output
            raise InputError(f"{name} is also an input; choose another output")
        if output != STANDARD_STREAM:
            _refuse_unwritable(output)


def _refuse_unwritable(path: FilePath) -> None:
    """A rename asks only for the folder's permission, so the file's own is checked here."""
    if not os.fspath(path):
        raise InputError("the output's name is empty")
    if os.path.isfile(path) and not _is_stream(path):
        marked = not os.stat(path).st_mode & 0o222  # root has access to these too
        if marked or not os.access(path, os.W_OK):
            raise InputError(f"{os.fspath(path)} is read-only; choose another output")


def _is_stream(path: FilePath) -> bool:
    return os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))


def identity(path: FilePath, stream: IO[str]) -> tuple[int, int] | None:
    """The same for every name of one regular file. `-` stands for `stream`."""
    try:
        status = os.fstat(stream.fileno()) if path == STANDARD_STREAM else os.stat(path)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
