"""Read a word list. Its format is chosen once, from its first lines: see `formats`."""

import os
from collections.abc import Iterable, Iterator

from segmenter.files.reading import Block, FilePath, read_blocks
from segmenter.files.word_lists.entry import Entry

__all__ = ["Entry", "parse_word_list", "read_word_list"]


def read_word_list(path: FilePath, encoding: str = "utf-8") -> Iterator[Entry]:
    return parse_word_list(read_blocks(path, encoding, option="--words-encoding"), os.fspath(path))


def parse_word_list(blocks: Iterable[Block], source: str) -> Iterator[Entry]:
    """All of a list's entries, or an error before the first, so none is ever half loaded."""
    from segmenter.files.word_lists.formats import parse  # most runs have no list

    return iter(parse("".join(block.text for block in blocks), source))
