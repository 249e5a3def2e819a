"""jieba's `pair`. Compiled, it is two pointers, which the garbage collector need not track."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from segmenter.pipeline.engine import as_text
from segmenter.text.passage import Spans


class pair:
    """A word and its flag. Callers change them, so no two results share one."""

    def __init__(self, word: str, flag: str) -> None:
        self.word = as_text(word)
        self.flag = as_text(flag)

    def __iter__(self) -> Iterator[str]:
        return iter((self.word, self.flag))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, pair) and self.word == other.word and self.flag == other.flag

    def __lt__(self, other: pair) -> bool:
        return (self.word, self.flag) < (other.word, other.flag)

    def __hash__(self) -> int:
        return hash(self.word)

    def __str__(self) -> str:
        return f"{self.word}/{self.flag}"

    def __repr__(self) -> str:
        return f"pair({self.word!r}, {self.flag!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.word, self.flag)

    def encode(self, arg: str) -> bytes:
        return str(self).encode(arg)


def with_flags(words: list[Any], spans: Spans, names: list[str]) -> list[pair]:
    """Turn each word of the list into a pair. Only whitespace has no tag."""
    for k in range(spans.count):
        made = pair.__new__(pair)
        made.word, made.flag = words[k], names[spans.tags[k]] if spans.tags[k] >= 0 else "x"
        words[k] = made
    return words
