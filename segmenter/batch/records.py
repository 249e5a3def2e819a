"""Write a line's words by a template, for JSON Lines and CoNLL-U."""

from __future__ import annotations

from segmenter.batch.lines import put_character
from segmenter.native.buffers import items, zeros
from segmenter.pipeline.workspace import Workspace
from segmenter.text.kinds import SPACE
from segmenter.text.passage import Passage

LONGEST_FIELD = 16  # a number, or the mark of spacing
LONGEST_CHARACTER = 6  # as a JSON escape


class RecordWriter:
    """There is a template for each tag, or a single one. In it these bytes stand for fields:

    1  the word, escaped for JSON     3  its start    5  its number in the line
    2  the word, with plain spaces    4  its end      6  `_`, or `SpaceAfter=No`
    """

    def __init__(self, templates: list[bytes]) -> None:
        self.templates = templates
        self.longest = max(map(len, templates)) + 3 * LONGEST_FIELD
        self.out = zeros("B", 0)

    def write(self, space: Workspace, origin: int, end: int) -> bytes:
        """The next words, up to `end`, with offsets from `origin`."""
        first, words, text = space.take(end), space.spans, space.text
        room = 1
        for k in range(first, space.taken):
            room += self.longest + LONGEST_CHARACTER * (words.ends[k] - words.starts[k])
        if room > len(self.out):
            self.out = zeros("B", 2 * room)
        out, n = items(self.out), 0
        for k in range(first, space.taken):
            template = self.templates[words.tags[k] if len(self.templates) > 1 else 0]
            start, stop = words.starts[k], words.ends[k]
            for byte in template:
                if byte > 6:
                    out[n] = byte
                    n += 1
                elif byte <= 2:
                    n = put_word(text, start, stop, byte == 1, out, n)
                elif byte <= 5:
                    offset = (start if byte == 3 else stop) - origin
                    n = put_number(k - first + 1 if byte == 5 else offset, out, n)
                else:
                    spacing = b"_" if stop < end and text.kinds[stop] == SPACE else b"SpaceAfter=No"
                    for letter in spacing:
                        n = put_character(letter, out, n)
        return bytes(memoryview(self.out)[:n])


def put_word(text: Passage, start: int, end: int, as_json: bool, out: memoryview, n: int) -> int:
    for i in range(start, end):
        code = text.codes[i]
        if not as_json and text.kinds[i] == SPACE:
            n = put_character(ord(" "), out, n) if text.kinds[i - 1] != SPACE else n
        elif as_json and (
            code < 0x20 or code == ord('"') or code == ord("\\") or code >> 11 == 0x1B
        ):
            out[n], out[n + 1] = ord("\\"), ord("u")
            for place in range(4):
                digit = code >> 12 - 4 * place & 15
                out[n + 2 + place] = digit + (ord("0") if digit < 10 else ord("a") - 10)
            n += 6
        else:
            n = put_character(code, out, n)
    return n


def put_number(number: int, out: memoryview, n: int) -> int:
    if number >= 10:
        n = put_number(number // 10, out, n)
    out[n] = ord("0") + number % 10
    return n + 1
