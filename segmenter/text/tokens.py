"""A word and its place in the text."""

from typing import NamedTuple


class Token(NamedTuple):
    """`text[start:end] == word`. The tag is None unless tags were asked for."""

    word: str
    start: int
    end: int
    tag: str | None = None
