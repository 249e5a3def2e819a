"""Write the text format as UTF-8, with no Python object for each word."""

from __future__ import annotations

from segmenter.native import cython
from segmenter.native.buffers import items, zeros
from segmenter.pipeline.utf8 import most_bytes, put_text
from segmenter.text.passage import Passage, Spans


class LineWriter:
    """One line out for each line in. `suffixes[tag]` follows each word, if there are any."""

    def __init__(self, separator: bytes, suffixes: list[bytes]) -> None:
        pieces = [separator, *suffixes]
        self.pieces = memoryview(b"".join(pieces) + b"\0")
        self.piece_starts = zeros("i", len(pieces) + 1)
        for k in range(len(pieces)):
            self.piece_starts[k + 1] = self.piece_starts[k] + len(pieces[k])
        self.tagged = bool(suffixes)
        self.most_per_word = len(separator) + max(map(len, suffixes), default=0)

    def write(self, text: Passage, words: Spans) -> bytes:
        out = zeros("B", text.size + words.count * self.most_per_word + most_bytes(words))
        with cython.nogil:
            size = self.fill(text, words, items(out))
        return bytes(memoryview(out)[:size])

    def fill(self, text: Passage, words: Spans, out: memoryview) -> int:
        codes = items(text.codes)
        n = done = 0
        for k in range(words.count):
            start, end = words.starts[k], words.ends[k]
            before = n
            n = put_line_ends(text, done, start, out, n)
            if n == before and k > 0:
                n = self.put_piece(0, out, n)
            n = put_text(codes, start, end, out, n)
            if self.tagged:
                n = self.put_piece(words.tags[k] + 1, out, n)
            done = end
        return put_line_ends(text, done, text.size, out, n)

    def put_piece(self, piece: int, out: memoryview, n: int) -> int:
        for i in range(self.piece_starts[piece], self.piece_starts[piece + 1]):
            out[n] = self.pieces[i]
            n += 1
        return n


def put_line_ends(text: Passage, start: int, end: int, out: memoryview, n: int) -> int:
    for i in range(start, end):
        if text.codes[i] == ord("\n"):
            out[n] = ord("\n")
            n += 1
    return n
