"""Turn a block of lines into the bytes of an output format."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from json.encoder import encode_basestring

from segmenter.batch.lines import LineWriter
from segmenter.batch.records import RecordWriter
from segmenter.files.reading import Block
from segmenter.pipeline.segmenter import Segmenter, engine_of
from segmenter.pipeline.workspace import Workspace
from segmenter.tags.meanings import UNIVERSAL

FORMATS = ("text", "jsonl", "conllu")

_DECODER = json.JSONDecoder(parse_int=float)  # numbers are only skipped, however long


@dataclass(frozen=True)
class Renderer:
    """Pickles, so that a cluster's workers can have it."""

    segmenter: Segmenter
    tags: bool = False
    format: str = "text"
    separator: str = " "
    search: bool = False
    segmented: bool = False  # whitespace already separates the words
    field: str | None = None  # of JSON Lines input

    def __call__(self, block: Block) -> bytes:
        if self.field is not None:
            return _encode("".join(self._records(block)))
        if self.format == "text":
            return self._text(block.text)
        numbered = list(block.lines())
        written = zip(numbered, self._tokens([line for _, line in numbered]), strict=True)
        wrap = _jsonl if self.format == "jsonl" else _conllu
        return b"".join([wrap(number, line, tokens) for (number, line), tokens in written])

    def _analyse(self, text: str) -> tuple[Workspace, list[str] | None]:
        engine = engine_of(self.segmenter, self.tags)
        space = engine.analyse_words(text) if self.segmented else engine.analyse(text, self.search)
        return space, engine.names

    def _text(self, text: str) -> bytes:
        space, names = self._analyse(text)
        writer = LineWriter(self.separator.encode(), [f"/{name}".encode() for name in names or ()])
        data = writer.write(space.text, space.spans)
        space.release()
        return data

    def _tokens(self, texts: list[str]) -> Iterator[bytes]:
        space, names = self._analyse("\n".join(texts))
        template = _json_template if self.format == "jsonl" else _conllu_template
        writer, start = RecordWriter([template(tag).encode() for tag in names or [""]]), 0
        for text in texts:
            yield writer.write(space, start, start + len(text))
            start += len(text) + 1
        space.release()

    def _records(self, block: Block) -> list[str]:
        """Only the field's value is rewritten; every other character of a record is kept."""
        lines: list[str] = []
        places, texts = [], []
        for number, line in block.lines():
            if line.strip():
                text, start, end = self._find_field(block, number, line)
                if text is not None:
                    places.append((len(lines), start, end))
                    texts.append(text)
            lines.append(line + "\n")
        if self.format == "jsonl":
            values: Iterator[str] = (f"[{tokens[:-1].decode()}]" for tokens in self._tokens(texts))
        else:
            cut = iter(self._text("\n".join(texts)).decode("utf-8", "surrogatepass").split("\n"))
            joined = ("\n".join([next(cut) for _ in range(t.count("\n") + 1)]) for t in texts)
            values = map(encode_basestring, joined)
        for (row, start, end), value in zip(places, values, strict=True):
            lines[row] = lines[row][:start] + value + lines[row][end:]
        return lines

    def _find_field(self, block: Block, number: int, line: str) -> tuple[str | None, int, int]:
        try:
            record = _DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            raise block.error(number, f"not JSON ({getattr(error, 'msg', error)})") from None
        if not isinstance(record, dict) or not isinstance(record.get(self.field, 0), str | None):
            raise block.error(number, f"the record has no string field {self.field!r}")
        end = 0
        while True:
            key, end = _DECODER.raw_decode(line, _skip(line, end))
            start = _skip(line, end, opening=False)
            value, end = _DECODER.raw_decode(line, start)
            if key == self.field and value == record[key]:
                return value, start, end


def _skip(line: str, at: int, opening: bool = True) -> int:
    while line[at] in (" \t{," if opening else " \t:"):
        at += 1
    return at


def _encode(json_text: str) -> bytes:
    """Some readers end a line at these characters, and UTF-8 cannot hold a lone surrogate."""
    for character in "\x85\u2028\u2029":
        json_text = json_text.replace(character, f"\\u{ord(character):04x}")
    return json_text.encode("utf-8", "backslashreplace")


def _json_template(tag: str) -> str:
    return '{"word":"\1","start":\3,"end":\4' + (tag and f',"tag":{encode_basestring(tag)}') + "},"


def _conllu_template(tag: str) -> str:
    tags = f"{tag}\t_" if tag in UNIVERSAL else f"_\t{tag or '_'}"
    return f"\5\t\2\t_\t{tags}\t_\t_\t_\t_\t\6\n"


def _jsonl(_: int, line: str, tokens: bytes) -> bytes:
    return b'{"text":%b,"tokens":[%b]}\n' % (_encode(encode_basestring(line)), tokens[:-1])


def _conllu(number: int, line: str, tokens: bytes) -> bytes:
    text = " ".join(line.split()).encode()
    return tokens and b"# sent_id = %d\n# text = %b\n%b\n" % (number, text, tokens)
