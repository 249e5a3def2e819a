"""Lists of words to drop: one word on each line."""

import os
from collections.abc import Iterable

from segmenter.files.reading import FilePath, read_blocks

DEFAULT = "default"
_BUILT_IN = os.path.join(os.path.dirname(__file__), "stop-words.txt")


def read_stop_words(lists: Iterable[FilePath], encoding: str = "utf-8") -> list[str]:
    """`default` names the built-in list."""
    words: list[str] = []
    for name in lists:
        path, code = (_BUILT_IN, "utf-8") if name == DEFAULT else (name, encoding)
        for block in read_blocks(path, code, option="--words-encoding"):
            words += filter(None, (line.strip() for _, line in block.lines()))
    return words
