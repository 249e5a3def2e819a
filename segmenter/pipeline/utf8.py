"""Write words as UTF-8, with no Python object for each."""

from __future__ import annotations

from segmenter.native import cython
from segmenter.native.buffers import items
from segmenter.text.passage import Passage, Spans

LONGEST_CHARACTER = 4


def most_bytes(words: Spans) -> int:
    characters = 0
    for k in range(words.count):
        characters += words.ends[k] - words.starts[k]
    return LONGEST_CHARACTER * characters


def put_lists(
    text: Passage,
    words: Spans,
    lengths: memoryview,
    rows: memoryview,
    offsets: memoryview,
    data: memoryview,
) -> int:
    """Arrow's layout for a list of strings in each row; gives the size of the data.

    The text is the rows, of these `lengths`, with a character between each two. Row `r` has the
    words from `rows[r]` up to `rows[r + 1]`, and word `k` is `data[offsets[k]:offsets[k + 1]]`.
    """
    codes, starts, ends, out = (
        items(text.codes),
        items(words.starts),
        items(words.ends),
        items(data),
    )
    k = n = end = rows[0] = offsets[0] = 0
    with cython.nogil:
        for row in range(len(lengths)):
            end += lengths[row] + 1
            while k < words.count and starts[k] < end:
                n = put_text(codes, starts[k], ends[k], out, n)
                k += 1
                offsets[k] = n
            rows[row + 1] = k
    return n


def put_text(codes: memoryview, start: int, end: int, out: memoryview, n: int) -> int:
    for i in range(start, end):
        n = put_character(codes[i], out, n)
    return n


def put_character(code: int, out: memoryview, n: int) -> int:
    if code < 0x80:
        out[n] = code
        return n + 1
    if code < 0x800:
        out[n], out[n + 1] = 0xC0 | code >> 6, 0x80 | code & 63
        return n + 2
    if code < 0x10000:
        out[n], out[n + 1], out[n + 2] = 0xE0 | code >> 12, 0x80 | code >> 6 & 63, 0x80 | code & 63
        return n + 3
    out[n], out[n + 1] = 0xF0 | code >> 18, 0x80 | code >> 12 & 63
    out[n + 2], out[n + 3] = 0x80 | code >> 6 & 63, 0x80 | code & 63
    return n + 4
