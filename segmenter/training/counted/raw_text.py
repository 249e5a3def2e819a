"""Raw text for Baum-Welch, which reads it again at each step, in pieces of a bounded size."""

import os
from collections.abc import Iterable, Iterator

from segmenter.errors import InputError
from segmenter.files.reading import FilePath, list_files, read_blocks

_BLOCK_BYTES = 1 << 17
LONGEST_PIECE = 1 << 16  # characters
_BEST_ENDS_FIRST = "\n。！？；， "


class RawText:
    def __init__(self, raw: FilePath | Iterable[FilePath], encoding: str) -> None:
        paths = [raw] if isinstance(raw, (str, os.PathLike)) else raw
        self.files, self.encoding = [file for path in paths for file in list_files(path)], encoding
        for file in self.files:
            if file == "-" or (os.path.exists(file) and not os.path.isfile(file)):
                raise InputError(
                    f"{file}: the text is read once for each step, so it must be a file"
                )
        if not any(piece.strip() for piece in self):
            raise InputError("the raw text is empty")

    def __iter__(self) -> Iterator[str]:
        for file in self.files:
            for block in read_blocks(file, self.encoding, _BLOCK_BYTES):
                yield from _pieces(block.text)


def _pieces(text: str) -> Iterator[str]:
    """Forward and backward keep every position of a piece in memory, so a long line is split:
    at the end of a sentence, if it has any."""
    start = 0
    while len(text) - start > LONGEST_PIECE:
        limit = start + LONGEST_PIECE
        ends = (text.rfind(mark, start, limit) + 1 for mark in _BEST_ENDS_FIRST)
        end = next(filter(None, ends), limit)
        yield text[start:end]
        start = end
    yield text[start:]
