"""Stream a corpus: files and folders in any format, or sentences from Python."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.files.corpus_formats import FORMATS, Parser, Sample, Sentence, check, recognise
from segmenter.files.patterns import WRAPPING
from segmenter.files.reading import Block, FilePath, list_files, read_blocks

Item = FilePath | Sentence | Sequence[str] | Sequence[tuple[str, str]]
Corpus = FilePath | Iterable[Item]

SHARD_BYTES = 1 << 20
SHARD_SENTENCES = 4096

_CHECKED_LINES = 100
_CHECKED_CHARACTERS = 20_000
_SCRAP = 1000  # characters; a file this short may be odd by chance, like a headline or a table
_CHECKED_SCRAPS = 100
_FEW_CHARACTERS = 20  # which a tool may really have left uncut
_BLANK_LINE = re.compile(r"(?s).*\n(?:[^\S\n]*|[,;]+)\n")
_ABOUT_THE_CORPUS = re.compile(
    r"(?i:(.*[-_.])?readme([-_.].*)?|(licen[cs]e|copying|changelog|contributing|citation)(\.\w+)?)"
    r"|NOTICE(\.\w+)?"
)
# U+FEFF comes from files that were joined. `seg tag` and CoNLL-U output make a word of it.
_MARK_AS_WORD = re.compile(r"(?<!\S)\ufeff+/[A-Za-z]+(?!\S)|^\d+\t\ufeff+\t.*(?=\n)", re.MULTILINE)
# The Chinese Treebank's `<S ID=1>`, and a language model's `<s> … </s>`.
_MARKUP = re.compile(r"^</?[A-Za-z][^<>\n]*> *$|^<s> | </s> *$", re.MULTILINE)


class Shard(NamedTuple):
    """A piece of a corpus that can be parsed by itself, on any machine."""

    block: Block
    format: str = ""
    parse: Parser | None = None
    opens_file: bool = False
    parsed: Sequence[Sentence] = ()
    parts: Sequence["Shard"] = ()  # small files go together, and `block.size` is their sum

    def sentences(self) -> list[Sentence]:
        if self.parse:
            return list(self.parse(self.block))
        return [*self.parsed, *chain.from_iterable(part.sentences() for part in self.parts)]


def corpus_files(path: FilePath, leave_out: FilePath | None = None) -> list[str]:
    """A file itself, or a folder's files without its README and licence."""
    files = list_files(path, leave_out)
    if files == [os.fspath(path)]:
        return files
    return [file for file in files if not _ABOUT_THE_CORPUS.fullmatch(os.path.basename(file))]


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
    checker = _Checker(forced=format is not None)
    while batch := list(islice(items, SHARD_SENTENCES)):
        sentences, files = [], []
        for item in batch:
            if isinstance(item, os.PathLike) or (
                isinstance(item, str) and (item is corpus or _names_file(item))
            ):
                files += corpus_files(item)
            else:
                sentences += _as_sentences(item, format)
        for pool in _pools(_file_shards(files, format, encoding, on_file)):
            checker.check(pool)
            size = sum(shard.block.size for shard in pool)
            yield Shard(Block("", "the corpus", 0, size), parts=pool)
        if sentences:
            if problem := check.unsegmented(sentences):
                raise InputError(f"the corpus {problem}")
            yield Shard(Block("", "the corpus", 0), parsed=sentences)


def read_corpus(
    corpus: Corpus, *, format: str | None = None, encoding: str = "utf-8"
) -> Iterator[Sentence]:
    """Each sentence's words, and its tags if it has any."""
    for shard in read_shards(corpus, format=format, encoding=encoding):
        yield from shard.sentences()


def read_predicted(path: FilePath, encoding: str) -> Iterator[Sentence]:
    """Another tool's words, however bad, unless it is the text that the tool was to cut."""
    for file in corpus_files(path):
        for shard in _read_file(file, None, encoding, "--predicted-encoding"):
            sentences = shard.sentences()
            if len(shard.block.text) > _FEW_CHARACTERS and check.unsegmented(sentences):
                raise InputError(f"{file} is not segmented; give the words that a tool cut it into")
            yield from sentences


def _read_file(
    path: FilePath, format: str | None, encoding: str, option: str = "--encoding"
) -> Iterator[Shard]:
    """A file's shards, however well or badly it is segmented."""
    blocks = map(_without_marks, read_blocks(path, encoding, SHARD_BYTES, option))
    first = next((block for block in blocks if not block.text.isspace()), None)
    if first is None:
        return
    for more in blocks if first.paused else ():  # a pipe may give too little to recognise
        first = first._replace(text=first.text + more.text)
        if len(first.text) > SHARD_BYTES:
            break
    sample = Sample(first.text)
    format = format or recognise(sample)
    parse = FORMATS[format].parser_for(sample)
    everything = chain([first], blocks)
    pieces = _whole_paragraphs(everything) if FORMATS[format].has_paragraphs else everything
    for number, block in enumerate(pieces):
        yield Shard(block, format, parse, opens_file=number == 0)


def _without_marks(block: Block) -> Block:
    """Every line stays, if only as a blank one, so that messages can give its number."""
    text = block.text
    if "\ufeff" in text:
        text = _MARK_AS_WORD.sub(lambda found: "#" * ("\t" in found[0]), text)  # a comment
        text = text.replace("\ufeff", "")
    if text.startswith("<") or "\n<" in text:
        text = _MARKUP.sub("", text)
    if "```" in text or text.startswith("sep="):
        text = WRAPPING.sub("", text)
    return block if text is block.text else block._replace(text=text)


def _file_shards(
    files: list[str], format: str | None, encoding: str, on_file: Callable[[str, str], None] | None
) -> Iterator[Shard]:
    for path in files:
        for shard in _read_file(path, format, encoding):
            if shard.opens_file and on_file:
                on_file(path, FORMATS[shard.format].description)
            yield shard


def _pools(shards: Iterator[Shard]) -> Iterator[list[Shard]]:
    """Each shard costs a trainer something, however small it is."""
    pool, characters = [], 0
    for shard in shards:
        pool.append(shard)
        characters += len(shard.block.text)
        if characters >= SHARD_BYTES // 4:
            yield pool
            pool, characters = [], 0
    if pool:
        yield pool


class _Checker:
    """Refuses any sizeable piece that is not words, and scraps if a fair share of them are not."""

    def __init__(self, forced: bool) -> None:
        self._forced = forced
        self._scraps = 0
        self._odd_scraps: list[str] = []

    def check(self, pool: list[Shard]) -> None:
        for shard in pool:
            if len(shard.block.text) >= _SCRAP and (problem := self._problem(shard)):
                raise InputError(problem)
        scraps = [shard for shard in pool if len(shard.block.text) < _SCRAP and shard.opens_file]
        wanted = max(_CHECKED_SCRAPS - self._scraps, _CHECKED_SCRAPS // 10)
        scraps = scraps[:: len(scraps) // wanted + 1]
        self._scraps += len(scraps)
        self._odd_scraps += filter(None, map(self._problem, scraps))
        if 10 * len(self._odd_scraps) > self._scraps:
            raise InputError(self._odd_scraps[0])

    def _problem(self, shard: Shard) -> str | None:
        problem = check.not_words(_some_sentences(shard), shard.format, self._forced)
        return problem and f"{shard.block.source} {problem}"


def _some_sentences(shard: Shard) -> list[Sentence]:
    """From all over the shard, if its lines can be parsed one by one."""
    block = shard.block
    if len(block.text) <= _SCRAP or not shard.parse:
        return shard.sentences()
    if FORMATS[shard.format].has_paragraphs:
        found = _BLANK_LINE.match(block.text[:_CHECKED_CHARACTERS])
        return list(shard.parse(block._replace(text=found[0] if found else block.text)))
    lines = [(number, line) for number, line in block.lines() if line]
    chosen = lines[:: len(lines) // _CHECKED_LINES + 1]
    blocks = (Block(line + "\n", block.source, number) for number, line in chosen)
    return [sentence for block in blocks for sentence in shard.parse(block)]


def _whole_paragraphs(blocks: Iterator[Block]) -> Iterator[Block]:
    """A block is held until the next comes, so that a small file stays in one piece."""
    held = next(blocks)
    waiting, size = [held.text], held.size
    for block in blocks:
        found = _BLANK_LINE.match(block.text)
        end = found.end() if found else 0
        if end:
            text = "".join([*waiting, block.text[:end]])
            yield held._replace(text=text, size=size)
            held, waiting, size = held._replace(line=held.line + text.count("\n")), [], 0
        waiting.append(block.text[end:])
        size += block.size
    yield held._replace(text="".join(waiting), size=size)


def _names_file(item: str) -> bool:
    """Any other string in a list is a segmented sentence."""
    looks_like_one = r"\S\.(txt|gz|conllu|utf8)$|^[\w./\\~:-]*[A-Za-z][./\\][\w.-]+$"
    return os.path.exists(item) or re.search(looks_like_one, item, re.ASCII) is not None


def _as_sentences(item: Item, format: str | None) -> list[Sentence]:
    if isinstance(item, str):
        block = Block(item.replace("\n", " ") + "\n", "the corpus", 1)
        sample = Sample(block.text)
        form = FORMATS[format or recognise(sample, one_line=True)]
        return list((FORMATS["words"] if form.has_paragraphs else form).parser_for(sample)(block))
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
