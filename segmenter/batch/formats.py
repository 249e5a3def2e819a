"""Turn a block of lines into the bytes of an output format."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from json.encoder import encode_basestring

from segmenter.kernels.engine import Workspace
from segmenter.kernels.lines import LineWriter
from segmenter.pipeline import Segmenter
from segmenter.tag_sets import UNIVERSAL
from segmenter.text.reading import Block
from segmenter.tokens import Token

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
            lines = self._records(block)
        elif self.format == "text":
            return self._text(block.text)
        else:
            numbered = list(block.lines())
            analysed = zip(numbered, self._tokens([line for _, line in numbered]), strict=True)
            write = _jsonl if self.format == "jsonl" else _conllu
            lines = [write(number, line, tokens) for (number, line), tokens in analysed]
        return "".join(lines).encode("utf-8", "backslashreplace")  # JSON's own escape

    def _analyse(self, text: str) -> tuple[Workspace, list[str] | None]:
        engine = self.segmenter.engine(self.tags)
        space = engine.analyse_words(text) if self.segmented else engine.analyse(text, self.search)
        return space, engine.names

    def _text(self, text: str) -> bytes:
        space, names = self._analyse(text)
        writer = LineWriter(self.separator.encode(), [f"/{name}".encode() for name in names or ()])
        data = writer.write(space.text, space.spans)
        space.release()
        return data

    def _tokens(self, texts: list[str]) -> Iterator[list[Token]]:
        space, names = self._analyse("\n".join(texts))
        start = 0
        for text in texts:
            yield space.take_tokens(start, start + len(text), names)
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
            values = map(_token_list, self._tokens(texts))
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


def _token_list(tokens: list[Token]) -> str:
    items = [
        f'{{"word":{encode_basestring(word)},"start":{start},"end":{end}}}'
        if tag is None
        else f'{{"word":{encode_basestring(word)},"start":{start},"end":{end},'
        f'"tag":{encode_basestring(tag)}}}'
        for word, start, end, tag in tokens
    ]
    return f"[{','.join(items)}]"


def _jsonl(_: int, line: str, tokens: list[Token]) -> str:
    record = f'{{"text":{encode_basestring(line)},"tokens":{_token_list(tokens)}}}\n'
    # Legal in JSON, but some readers end a line at them.
    return (
        record.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
    )


def _conllu(number: int, line: str, tokens: list[Token]) -> str:
    if not tokens:
        return ""
    rows = [f"# sent_id = {number}\n# text = {' '.join(line.split())}\n"]
    for index, (word, _, end, tag) in enumerate(tokens, 1):
        form = word if len(word) < 3 else " ".join(word.split())
        tags = f"{tag}\t_" if tag in UNIVERSAL else f"_\t{tag or '_'}"
        spacing = "_" if line[end : end + 1].isspace() else "SpaceAfter=No"
        rows.append(f"{index}\t{form}\t_\t{tags}\t_\t_\t_\t_\t{spacing}\n")
    return "".join(rows) + "\n"
