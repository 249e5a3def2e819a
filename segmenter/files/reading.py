"""Read files, folders and standard input as blocks of whole lines."""

import io
import os
import select
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import NamedTuple, cast

from segmenter.errors import InputError
from segmenter.files.compression import decompressing
from segmenter.files.encodings import MARK_BYTES, Decoder, WrongEncoding
from segmenter.files.kinds import HEAD_BYTES, kind_of
from segmenter.limits import TEXT_CHARACTERS

FilePath = str | os.PathLike[str]

STANDARD_STREAM = "-"
BLOCK_BYTES = 1 << 18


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
    """A file itself, or a folder's files in order. Hidden ones and `leave_out` are skipped.

    A subfolder that cannot be listed, or a broken link, is listed as a file: reading it then
    gives the reason, and the others are not held up.
    """
    if not os.path.isdir(path):
        return [os.fspath(path)]
    return list(_walk(os.fspath(path), (), leave_out and os.path.realpath(leave_out)))


def _walk(folder: str, above: tuple[str, ...], leave_out: FilePath | None) -> Iterator[str]:
    above = (*above, os.path.realpath(folder))
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    for entry in entries:
        path, plain = entry.path, entry.is_file(follow_symlinks=False)
        real = os.path.join(above[-1], entry.name) if plain else os.path.realpath(path)
        if entry.name.startswith(".") or real == leave_out:
            continue
        if plain or os.path.isfile(path) or not os.path.exists(path):  # a pipe would hang
            yield path
        elif os.path.isdir(path) and not any(lies_in(walked, real) for walked in above):
            yield from _walk(path, above, leave_out)


def lies_in(path: str, folder: str) -> bool:
    """Whether one absolute path is, or is under, another."""
    path, folder = (os.path.normcase(os.path.join(name, "")) for name in (path, folder))
    return path.startswith(folder)


def total_size(paths: Iterable[str]) -> int:
    return sum(os.path.getsize(path) for path in paths if os.path.isfile(path))


def read_blocks(
    path: FilePath,
    encoding: str = "utf-8",
    size: int = BLOCK_BYTES,
    option: str = "--encoding",
    keep_line_ends: bool = False,
) -> Iterator[Block]:
    """The text of a file, which may be compressed. `option` names its encoding, for advice.

    `keep_line_ends` is for formats in which a CR can be data, as inside a quoted CSV cell.
    """
    source = "standard input" if path == STANDARD_STREAM else os.fspath(path)
    pieces = _read_bytes(path, source, size)
    first = next(pieces)
    decoder = Decoder(encoding, first[0], option, keep_line_ends)
    waiting: list[str] = []  # the start of a line that has not ended yet
    line, waiting_size, taken = 1, 0, 0
    for data, consumed, paused in chain([first], pieces):
        try:
            text = decoder.decode(data)
        except WrongEncoding as error:
            raise InputError(f"{source}, line {line + error.lines_before}: {error}") from None
        taken += consumed
        plain = text.replace("\r\n", " \n").replace("\r", "\n") if keep_line_ends else text
        end = plain.rfind("\n") + 1
        waiting_size += plain.find("\n") if end else len(text)
        if waiting_size >= TEXT_CHARACTERS - size:
            raise InputError(f"{source}, line {line}: longer than {TEXT_CHARACTERS:,} characters")
        if end or not data:
            whole = "".join([*waiting, text[:end]]) if data else "".join([*waiting, text])
            whole = whole.removeprefix("\ufeff") if line == 1 else whole
            waiting, waiting_size = [text[end:]], len(text) - end
            if whole:
                yield Block(whole + "\n" * (whole[-1] not in "\r\n"), source, line, taken, paused)
            line, taken = line + plain.count("\n"), 0
        else:
            waiting.append(text)


def _read_bytes(path: FilePath, source: str, size: int) -> Iterator[tuple[bytes, int, bool]]:
    """Pieces of a file, how much of it each took, and whether it has paused. The last is empty."""
    with ExitStack() as stack:
        if path == STANDARD_STREAM:
            file = cast("io.BufferedReader", sys.stdin.buffer)
        else:
            file = stack.enter_context(open(path, "rb"))
        if file.peek():  # a terminal gives its end only once
            content = stack.enter_context(decompressing(file, source))
            if kind := kind_of(content.peek(HEAD_BYTES)[:HEAD_BYTES], source):
                advice = "unpack it first" if "archive" in kind else "give plain text"
                raise InputError(f"{source} is {kind}, not text; {advice}")
            on_disk = stat.S_ISREG(os.fstat(file.fileno()).st_mode)
            live = content is file and not on_disk
            read = content.read1 if live else content.read
            done, data = 0, read(max(size, MARK_BYTES))
            while data:
                position = file.tell() if on_disk else done + len(data)
                yield data, position - done, live and _has_paused(file)
                done, data = position, read(size)
    yield b"", 0, False


def _has_paused(file: io.BufferedReader) -> bool:
    try:
        return not select.select([file], [], [], 0.001)[0]
    except OSError:  # Windows cannot poll a pipe
        return True
