"""Write a line's words by a template, for JSON Lines and CoNLL-U."""

from __future__ import annotations

from array import array

from segmenter.native.buffers import items, zeros
from segmenter.pipeline.utf8 import put_character
from segmenter.pipeline.workspace import Workspace
from segmenter.text.kinds import SPACE
from segmenter.text.passage import Passage

# The fields of a template. They are negative, to be told from the bytes of its text.
JSON_WORD = -1  # escaped for a JSON string
PLAIN_WORD = -2  # with one space for each run of whitespace
START = -3
END = -4
NUMBER = -5  # in its line, from 1
COMMA = -6  # before each word but a line's first
SPACE_AFTER = -7  # CoNLL-U's `_` or `SpaceAfter=No`

LONGEST_FIELD = 16  # other than the word
LONGEST_ESCAPE = 6
WORDS_AT_ONCE = 4096


class RecordWriter:
    """A template is a list of text and fields. There is one for each tag, or a single one."""

    def __init__(self, templates: list[list[str | int]]) -> None:
        steps, starts = array("i"), array("i", [0])
        self.longest = 0
        for template in templates:
            size = 0
            for part in template:
                steps.extend(list(part.encode()) if isinstance(part, str) else [part])
                size += len(part.encode()) if isinstance(part, str) else LONGEST_FIELD
            starts.append(len(steps))
            self.longest = max(self.longest, size)
        self.steps, self.starts = memoryview(steps), memoryview(starts)
        self.tagged = len(templates) > 1
        self.out = zeros("B", 0)
        self.written = 0  # of the current line's words

    def write(self, space: Workspace, origin: int, end: int) -> bytes:
        """Some more words of the line from `origin` to `end`, or nothing once it is done."""
        words, text = space.spans, space.text
        first = last = space.taken
        room = 1
        while last < min(words.count, first + WORDS_AT_ONCE) and words.starts[last] < end:
            room += self.longest + LONGEST_ESCAPE * (words.ends[last] - words.starts[last])
            last += 1
        space.taken = last
        if first == last:
            self.written = 0
            return b""
        if room > len(self.out):
            self.out = zeros("B", 2 * room)
        out, n = items(self.out), 0
        for k in range(first, last):
            self.written += 1
            template = words.tags[k] if self.tagged else 0
            start, stop = words.starts[k], words.ends[k]
            for at in range(self.starts[template], self.starts[template + 1]):
                step = self.steps[at]
                if step >= 0:
                    out[n] = step
                    n += 1
                elif step in (JSON_WORD, PLAIN_WORD):
                    n = put_word(text, start, stop, step == JSON_WORD, out, n)
                elif step in (START, END):
                    n = put_number((start if step == START else stop) - origin, out, n)
                elif step == NUMBER:
                    n = put_number(self.written, out, n)
                elif step == COMMA:
                    n = put_character(ord(","), out, n) if self.written > 1 else n
                elif step == SPACE_AFTER:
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
