"""Read files, folders and standard input as blocks of whole lines."""

import codecs
import gzip
import io
import os
import select
import stat
import sys
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.limits import TEXT_CHARACTERS

FilePath = str | os.PathLike[str]

STANDARD_STREAM = "-"
BLOCK_BYTES = 1 << 18

# Files that go by these names commonly use their supersets' characters.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "big5hkscs"}


class Block(NamedTuple):
    """Whole lines, each ending in `\\n`, whatever ended them in the file."""

    text: str
    source: str  # the file's name, for messages
    line: int  # the number of the first line
    size: int = 0  # how many of the file's bytes it took, for progress
    paused: bool = False  # nothing more has arrived, so whoever sent this is waiting

    def lines(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.text.split("\n")[:-1], self.line)

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.source}, line {line}: {problem}")


def list_files(path: FilePath, leave_out: FilePath | None = None) -> list[str]:
    """A file itself, or a folder's files in order. Hidden ones and `leave_out` are skipped."""
    if not os.path.isdir(path):
        return [os.fspath(path)]
    # Remembering the folders above stops a link that leads back up.
    return list(_walk(os.fspath(path), {os.path.realpath(leave_out)} if leave_out else set()))


def _walk(folder: str, closed: set[str]) -> Iterator[str]:
    closed = closed | {os.path.realpath(folder)}
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith("."):
            continue
        if os.path.realpath(entry.path) in closed:
            continue
        if entry.is_dir():
            yield from _walk(entry.path, closed)
        elif entry.is_file() or not os.path.exists(entry.path):  # not a pipe, which would hang
            yield entry.path


def total_size(paths: Iterable[str]) -> int:
    return sum(os.path.getsize(path) for path in paths if os.path.isfile(path))


def read_blocks(
    path: FilePath, encoding: str = "utf-8", size: int = BLOCK_BYTES
) -> Iterator[Block]:
    """The text of a file, which may be gzipped, without its byte order mark."""
    source = "standard input" if path == STANDARD_STREAM else os.fspath(path)
    name = codecs.lookup(encoding).name
    decoder = codecs.getincrementaldecoder(_SUPERSETS.get(name, name))()
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    waiting: list[str] = []  # the start of a line that has not ended yet
    line, waiting_size, taken = 1, 0, 0
    for data, consumed, paused in _read_bytes(path, source, size):
        state = decoder.getstate()
        try:
            text = newlines.decode(decoder.decode(data, not data), not data)
        except UnicodeError:
            decoder.setstate(state)
            line += _lines_before_error(decoder, data)
            raise InputError(
                f"{source}, line {line}: this is not {name.upper()} text. Name the file's "
                "encoding with --encoding, such as gb18030, big5, utf-16 or utf-16-le"
            ) from None
        taken += consumed
        end = text.rfind("\n") + 1
        waiting_size += text.find("\n") if end else len(text)
        if waiting_size >= TEXT_CHARACTERS - size:
            raise InputError(f"{source}, line {line}: longer than {TEXT_CHARACTERS:,} characters")
        if end or not data:
            whole = "".join([*waiting, text[:end]]) if data else "".join([*waiting, text])
            whole = whole.removeprefix("\ufeff") if line == 1 else whole
            waiting, waiting_size = [text[end:]], len(text) - end
            if whole:
                yield Block(whole + "\n" * (whole[-1] != "\n"), source, line, taken, paused)
            line, taken = line + text.count("\n"), 0
        else:
            waiting.append(text)


def utf8_or(path: FilePath, encoding: str) -> str:
    """For a word list or our own output, which seldom shares a legacy text's encoding."""
    if encoding != "utf-8" and os.path.isfile(path):
        with suppress(InputError):
            deque(read_blocks(path), maxlen=0)
            return "utf-8"
    return encoding


def _lines_before_error(decoder: codecs.IncrementalDecoder, data: bytes) -> int:
    lines = 0
    try:
        for i in range(len(data)):
            lines += decoder.decode(data[i : i + 1]).count("\n")
    except UnicodeError:
        pass
    return lines


def _read_bytes(path: FilePath, source: str, size: int) -> Iterator[tuple[bytes, int, bool]]:
    """Pieces of a file, how much of it each took, and whether it has paused. The last is empty."""
    with ExitStack() as stack:
        file = (
            sys.stdin.buffer if path == STANDARD_STREAM else stack.enter_context(open(path, "rb"))
        )
        if source.lower().endswith(".gz"):
            unzipped, done = stack.enter_context(gzip.open(file)), 0
            try:
                while data := unzipped.read(size):
                    yield data, file.tell() - done, False
                    done = file.tell()
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise InputError(f"{source}: damaged gzip file ({error})") from None
        else:
            assert isinstance(file, io.BufferedIOBase)
            while data := file.read1(size):
                yield data, len(data), _has_paused(file)
    yield b"", 0, False


def _has_paused(file: io.BufferedIOBase) -> bool:
    try:
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            return False
        return not select.select([file], [], [], 0.001)[0]
    except OSError:  # Windows cannot poll a pipe
        return True
