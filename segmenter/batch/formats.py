"""Turn a block of lines, or the cells of a table, into an output format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from json.encoder import encode_basestring
from typing import Any

from segmenter.batch.lines import LineWriter
from segmenter.batch.records import (
    COMMA,
    END,
    JSON_WORD,
    NUMBER,
    PLAIN_WORD,
    SPACE_AFTER,
    START,
    RecordWriter,
)
from segmenter.batch.tables.json_lines import JsonRows, encode
from segmenter.batch.tables.rows import Rows
from segmenter.files.reading import Block
from segmenter.pipeline.selection import Selection
from segmenter.tags.meanings import UNIVERSAL

FORMATS = ("text", "jsonl", "conllu")
LONG_BLOCK = 1 << 20  # in characters; only a very long line makes one


@dataclass(frozen=True)
class Renderer:
    """Pickles, so that a cluster's workers can have it."""

    selection: Selection
    format: str = "text"
    separator: str | None = None
    local: bool = True  # the result stays in this process, so it may be made as it is written

    def __call__(self, batch: Block | Rows) -> Any:
        if isinstance(batch, JsonRows):
            return self._gathered(batch.rewritten(self), batch.block)
        if not isinstance(batch, Block):
            return batch.rewritten(self)
        if self.format == "text":
            return self._text(batch.text)
        return self._gathered(
            (self._jsonl if self.format == "jsonl" else self._conllu)(batch), batch
        )

    @property
    def as_lists(self) -> bool:
        return self.format == "text" and self.separator is None

    def strings(self, texts: list[str]) -> Iterable[str]:
        if self.format == "jsonl":
            return (b"".join(tokens).decode() for tokens in self.json(texts))
        cut = iter(self._text("\n".join(texts)).decode("utf-8", "surrogatepass").split("\n"))
        return (
            "\n".join([next(cut) for _ in range(text.count("\n") + 1)])
            if "\n" in text
            else next(cut)
            for text in texts
        )

    def json(self, texts: list[str]) -> Iterator[Iterable[bytes]]:
        if self.format == "jsonl":
            return (chain([b"["], tokens, [b"]"]) for tokens in self._tokens(texts))
        return ([encode(encode_basestring(text))] for text in self.strings(texts))

    def lists(self, arrow_array: Any) -> Any:
        from segmenter.pipeline.columns import analyse_column

        return analyse_column(self.selection, arrow_array, jobs=1)

    def _gathered(self, pieces: Iterator[bytes], block: Block) -> bytes | Iterator[bytes]:
        """A long line's tokens take more memory than all the rest, so they are never held."""
        return pieces if self.local and len(block.text) > LONG_BLOCK else b"".join(pieces)

    def _text(self, text: str) -> bytes:
        separator = " " if self.separator is None else self.separator
        suffixes = [f"/{name}".encode() for name in self.selection.names or ()]
        space = self.selection.analyse(text)
        data = LineWriter(separator.encode(), suffixes).write(space.text, space.spans)
        space.release()
        return data

    def _jsonl(self, block: Block) -> Iterator[bytes]:
        lines = [line for _, line in block.lines()]
        for line, tokens in zip(lines, self._tokens(lines), strict=True):
            yield b'{"text":%b,"tokens":[' % encode(encode_basestring(line))
            yield from tokens
            yield b"]}\n"

    def _conllu(self, block: Block) -> Iterator[bytes]:
        lines = [line for _, line in block.lines()]
        for number, tokens in enumerate(self._tokens(lines)):
            if first := next(tokens, None):
                text = " ".join(lines[number].split()).encode()
                yield b"# sent_id = %d\n# text = %b\n%b" % (block.line + number, text, first)
                yield from tokens
                yield b"\n"

    def _tokens(self, texts: list[str]) -> Iterator[Iterator[bytes]]:
        """The pieces of each text's tokens, which must all be taken before the next text's."""
        template = _json_template if self.format == "jsonl" else _conllu_template
        writer = RecordWriter([template(tag) for tag in self.selection.names or [""]])
        space, start = self.selection.analyse("\n".join(texts)), 0
        for text in texts:
            yield iter(partial(writer.write, space, start, start + len(text)), b"")
            start += len(text) + 1
        space.release()


def _json_template(tag: str) -> list[str | int]:
    rest = f',"tag":{encode_basestring(tag)}}}' if tag else "}"
    return [COMMA, '{"word":"', JSON_WORD, '","start":', START, ',"end":', END, rest]


def _conllu_template(tag: str) -> list[str | int]:
    tags = f"{tag}\t_" if tag in UNIVERSAL else f"_\t{tag or '_'}"
    return [NUMBER, "\t", PLAIN_WORD, f"\t_\t{tags}\t_\t_\t_\t_\t", SPACE_AFTER, "\n"]
