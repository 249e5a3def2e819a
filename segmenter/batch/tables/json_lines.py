"""A field of JSON Lines. Only its value is rewritten; every other character is kept."""

import json
from collections.abc import Iterable, Iterator
from json.encoder import encode_basestring
from typing import NamedTuple

from segmenter.batch.tables.rows import Column, Results, listed
from segmenter.files.reading import Block

_DECODER = json.JSONDecoder(parse_int=float)  # numbers are only skipped, however long


class JsonRows(NamedTuple):
    """They are parsed where they are used, which may be on a cluster."""

    block: Block
    column: Column

    @property
    def size(self) -> int:
        return self.block.size

    @property
    def paused(self) -> bool:
        return self.block.paused

    @property
    def texts(self) -> list[str]:
        return [self._field(*line) or "" for line in self.block.lines() if line[1].strip()]

    def rewritten(self, results: Results) -> Iterator[bytes]:
        lines = [(line, line.strip() and self._field(n, line)) for n, line in self.block.lines()]
        values = results.json([text for line, text in lines if text is not None and line.strip()])
        return self._spliced(lines, values)

    def _spliced(
        self, lines: list[tuple[str, str | None]], values: Iterator[Iterable[bytes]]
    ) -> Iterator[bytes]:
        field, into = self.column
        for line, text in lines:
            if not line.strip() or (text is None and into is None):
                yield encode(line + "\n")
                continue
            if into is None:
                start, end = _span(line, field, text)
                yield encode(line[:start])
            else:
                end = line.rindex("}")
                yield encode(f"{line[:end]}, {encode_basestring(into)}: ")
            yield from [b"null"] if text is None else next(values)
            yield encode(line[end:] + "\n")

    def _field(self, number: int, line: str) -> str | None:
        field, into = self.column
        try:
            record = _DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            raise self.block.error(number, f"not JSON ({getattr(error, 'msg', error)})") from None
        if not isinstance(record, dict):
            problem = "not a JSON object; JSON Lines has one on each line"
        elif field not in record:
            problem = f"the record has no field {field!r}; it has {listed(record)}"
        elif into in record:
            problem = f"the record already has a field {into!r}; choose another --into"
        elif isinstance(text := record[field], str | None):
            return text
        else:
            problem = f"the field {field!r} is not a string"
        raise self.block.error(number, problem)


def read(blocks: Iterator[Block], column: Column) -> Iterator[JsonRows]:
    for block in blocks:
        text = block.text.replace("\r\n", "\n").replace("\r", "\n")
        yield JsonRows(block._replace(text=text), column)


def encode(json_text: str) -> bytes:
    """Some readers end a line at these characters, and UTF-8 cannot hold a lone surrogate."""
    for character in "\x85\u2028\u2029":
        if character in json_text:
            json_text = json_text.replace(character, f"\\u{ord(character):04x}")
    return json_text.encode("utf-8", "backslashreplace")


def _span(line: str, field: str, text: str | None) -> tuple[int, int]:
    end = 0
    while True:
        key, end = _DECODER.raw_decode(line, _skip(line, end, " \t{,"))
        start = _skip(line, end, " \t:")
        value, end = _DECODER.raw_decode(line, start)
        if key == field and value == text:
            return start, end


def _skip(line: str, at: int, characters: str) -> int:
    while line[at] in characters:
        at += 1
    return at
