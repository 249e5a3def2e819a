"""Stream a corpus: files and folders in any format, or sentences from Python."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.files.corpus_formats import FORMATS, Sentence, recognise
from segmenter.files.reading import Block, FilePath, list_files, read_blocks

Item = FilePath | Sentence | Sequence[str] | Sequence[tuple[str, str]]
Corpus = FilePath | Iterable[Item]

SHARD_BYTES = 1 << 20
SHARD_SENTENCES = 4096

_HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")
_BLANK_LINE = re.compile(r"(?s).*\n[^\S\n]*\n")


class Shard(NamedTuple):
    """A piece of a corpus that can be parsed by itself, on any machine."""

    block: Block
    format: str = ""
    parsed: list[Sentence] | None = None

    def sentences(self) -> list[Sentence]:
        return self.parsed or list(FORMATS[self.format].parse(self.block))


def read_shards(
    corpus: Corpus,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    on_file: Callable[[str, str], None] | None = None,
) -> Iterator[Shard]:
    """`on_file` is told each file's name and format."""
    if format is not None and format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    items = iter([corpus] if isinstance(corpus, (str, os.PathLike)) else corpus)
    while batch := list(islice(items, SHARD_SENTENCES)):
        sentences = []
        for item in batch:
            if isinstance(item, os.PathLike) or (
                isinstance(item, str) and (item is corpus or _names_file(item))
            ):
                for path in list_files(item):
                    yield from _file_shards(path, format, encoding, on_file)
            else:
                sentences += _as_sentences(item, format)
        if sentences:
            _check_segmented(sentences, "the corpus")
            yield Shard(Block("", "the corpus", 0), parsed=sentences)


def read_corpus(
    corpus: Corpus, *, format: str | None = None, encoding: str = "utf-8"
) -> Iterator[Sentence]:
    """Each sentence's words, and its tags if it has any."""
    for shard in read_shards(corpus, format=format, encoding=encoding):
        yield from shard.sentences()


def read_file(path: FilePath, format: str | None, encoding: str) -> Iterator[Shard]:
    """A file's shards, however well or badly it is segmented."""
    blocks = (
        block._replace(text=block.text.replace("\ufeff", ""))  # files that were joined
        for block in read_blocks(path, encoding, SHARD_BYTES)
    )
    first = next((block for block in blocks if block.text.strip()), None)
    if first is None:
        return
    for more in blocks if first.paused else ():  # a pipe may give too little to recognise
        first = first._replace(text=first.text + more.text)
        if len(first.text) > SHARD_BYTES:
            break
    format = format or recognise(first.text)
    everything = chain([first], blocks)
    for block in _whole_paragraphs(everything) if FORMATS[format].has_paragraphs else everything:
        yield Shard(block, format)


def _file_shards(
    path: str, format: str | None, encoding: str, on_file: Callable[[str, str], None] | None
) -> Iterator[Shard]:
    for number, shard in enumerate(read_file(path, format, encoding)):
        if number == 0:
            if format is None and not FORMATS[shard.format].has_paragraphs:
                _check_recognised(shard, path)
            if shard.format == "words":
                _check_segmented(list(islice(FORMATS["words"].parse(shard.block), 500)), path)
            if on_file:
                on_file(path, FORMATS[shard.format].description)
        yield shard


def _whole_paragraphs(blocks: Iterator[Block]) -> Iterator[Block]:
    waiting: list[str] = []
    line = 0
    for block in blocks:
        line = line or block.line
        found = _BLANK_LINE.match(block.text)
        end = found.end() if found else 0
        if end:
            text = "".join([*waiting, block.text[:end]])
            yield block._replace(text=text, line=line)
            waiting, line = [], line + text.count("\n")
        waiting.append(block.text[end:])
    yield block._replace(text="".join(waiting), line=line, size=0)


def _names_file(item: str) -> bool:
    """Any other string in a list is a segmented sentence."""
    looks_like_one = r"\S\.(txt|gz|conllu|utf8)$|^[\w./\\~:-]*[A-Za-z][./\\][\w.-]+$"
    return os.path.exists(item) or re.search(looks_like_one, item, re.ASCII) is not None


def _as_sentences(item: Item, format: str | None) -> list[Sentence]:
    if isinstance(item, str):
        block = Block(item.replace("\n", " ") + "\n", "the corpus", 1)
        name = format or recognise(block.text)
        return Shard(block, "words" if FORMATS[name].has_paragraphs else name).sentences()
    if isinstance(item, Sentence):
        return [item] if item.words else []
    if not isinstance(item, Iterable):
        raise TypeError(f"a sentence is a list of words or (word, tag) pairs, not {item!r}")
    words, tags = [], []
    for token in item:
        fields = [token] if isinstance(token, str) else token
        if not isinstance(fields, Iterable) or not all(isinstance(f, str) for f in fields):
            raise TypeError(f"a word is a str or a (word, tag) pair, not {token!r}")
        word, *tag = fields
        if word.strip():
            words.append("".join(word.split()))
            tags += tag
    if tags and (len(tags) != len(words) or any(tag.split() != [tag] for tag in tags)):
        raise InputError(f"each word needs one tag, without spaces: {str(item)[:80]}")
    return [Sentence(words, tags or None)] if words else []


def _check_segmented(sentences: list[Sentence], source: str) -> None:
    words = [word for sentence in sentences for word in sentence.words]
    length = len(_HAN.findall("".join(words))) / len(words)
    if length > (3 if len(words) == len(sentences) else 5):
        raise InputError(
            f"{source} is not segmented: its words would average {length:.0f} Chinese characters. "
            "A corpus has spaces between its words; for raw text, see `seg cut` and `seg adapt`"
        )


def _check_recognised(shard: Shard, source: str) -> None:
    """Some files parse without an error, and would teach a model nonsense."""
    sample = shard.block.text[:20_000]
    tokens, lines = len(sample.split()), sample.strip().count("\n") + 1
    for kind, pattern, least, problem in [
        (
            "words",
            r"^\S+\s+\d+(\s+[a-z]+)?\s*$",
            lines * 0.9,
            "is a word list, for --lexicon or -u",
        ),
        ("words", r"[\u3400-\u9fff]/[A-Za-z]*(?!\S)", tokens * 0.1, "has slashes after some words"),
        ("tagged", r"/[\u3400-\u9fff]+/\S+", tokens * 0.5, "has slashes between its words"),
    ]:
        if shard.format == kind and len(re.findall(pattern, sample, re.MULTILINE)) > least:
            raise InputError(f"{source} {problem}; to read it as it is, give --format {kind}")
