"""Formats with a sentence on each line."""

import re
from collections.abc import Iterator
from functools import partial

from segmenter.files.corpus_formats.labels import Scheme, are_labelled_characters
from segmenter.files.corpus_formats.sentence import Parser, Sample, Sentence, has_han
from segmenter.files.patterns import HAN, most
from segmenter.files.reading import Block

_TAG_MARKS = {"/": "tagged", "_": "underscore", "#": "hash"}
_SEPARATORS = "/|／｜,;"
_ENOUGH = 300  # tokens, to tell one of these formats from another

_LINE_ID = re.compile(r"^\s*?\d{8}-\d\d-\d{3}-\d{3}(?:/m)?(?!\S)")
_PINYIN = re.compile(r"(?<=\S)\{[A-Za-z0-9]+\}(?=/)")
_COMPOUND_START = re.compile(r"(?<!\S)\[+(?=[^\s/])")
_COMPOUND_END = re.compile(r"(/[A-Za-z0-9]+)\][A-Za-z\]]*(?:/[a-z]+)?(?!\S)")
# `seg tag` gives U+FEFF a tag, and the reader has dropped it as a byte order mark.
_TAG_OF_A_MARK = re.compile(r"\A/[A-Za-z]+(?!\S)")
_BRACKETED = re.compile(r"(.*)[(（]([A-Za-z][\w,]*)[)）](?:\[[^\]]*\])?")
_WRAPPED = re.compile(r'"(?=\w)(.*\S)"|\[(?=\w)(.*\S)\]')
_BETWEEN_HAN = {mark: re.compile(rf"[{HAN}] *{re.escape(mark)}") for mark in _SEPARATORS}
_SPACE_AFTER_HAN = re.compile(rf"[{HAN}][^\S\n]+[{HAN}]")


def recognise(sample: Sample) -> str | None:
    """The format of tagged words that most tokens have."""
    # A corpus may be thousands of files of a few lines, and each is recognised.
    tokens = sample.tokens[: _ENOUGH if len(sample.lines) > 3 else _ENOUGH // 20]
    for mark, name in _TAG_MARKS.items():
        if 2 * sample.text.count(mark) <= len(tokens):
            continue
        pairs = [pair for token in tokens if (pair := token.rpartition(mark))[0] and pair[2]]
        if 2 * len(pairs) <= len(tokens):
            continue
        words, _, tags = zip(*pairs, strict=True)
        inner = [word.rpartition(mark)[2] for word in words if mark in word]
        chained = 2 * sum(map(bool, map(has_han, inner))) > len(words)
        if chained or (len(sample.tokens) == len(sample.lines) and most(map(has_han, tags))):
            continue  # the mark is between words
        if are_labelled_characters(words, tags):
            return "labelled"
        return "pd" if name == "tagged" and _has_people_s_daily_marks(sample) else name
    if ("(" in sample.text or "（" in sample.text) and most(map(_BRACKETED.fullmatch, tokens)):
        return "brackets"
    return None


def _has_people_s_daily_marks(sample: Sample) -> bool:
    text = sample.text
    return bool(
        _LINE_ID.match(text)
        or ("{" in text and _PINYIN.search(text))
        or ("]" in text and _COMPOUND_END.search(text))
    )


def separator(sample: Sample) -> str | None:
    """The mark that follows Chinese words more often than a space does."""
    marks = [mark for mark in _SEPARATORS if mark in sample.text]
    if not marks:
        return None
    uses = {mark: len(_BETWEEN_HAN[mark].findall(sample.text)) for mark in marks}
    mark = max(uses, key=uses.__getitem__)
    spaces = len(_SPACE_AFTER_HAN.findall(sample.text))
    return mark if uses[mark] > 4 * spaces and 2 * uses[mark] > len(sample.lines) else None


def _unwrapped(line: str) -> str:
    """Without the quotes of a CSV cell, or the brackets of a printed list."""
    found = _WRAPPED.fullmatch(line.strip()) if line[:1] in '"[' else None
    return (found[2] or found[1].replace('""', '"')) if found else line


def parse_words(block: Block) -> Iterator[Sentence]:
    for number, line in block.lines():
        if words := _unwrapped(line).split():
            yield Sentence(words, None, number)


def separated(sample: Sample) -> Parser:
    return partial(_parse_separated, mark=separator(sample) or "/")


def _parse_separated(block: Block, mark: str) -> Iterator[Sentence]:
    # Between two marks, a third is a word.
    itself = re.compile(r'{0}\s*"?{0}"?\s*{0}'.format(re.escape(mark)))
    for number, line in block.lines():
        line = _unwrapped(line).rstrip(mark + " ")  # a spreadsheet pads its short rows
        words = []
        for part in itself.split(line):
            words += [*part.replace(mark, " ").split(), mark]
        if words := words[:-1]:
            yield Sentence(words, None, number)


def _split_tags(block: Block, number: int, line: str, mark: str) -> Iterator[Sentence]:
    if tokens := line.split():
        words, _, tags = zip(*[token.rpartition(mark) for token in tokens], strict=True)
        if not (all(words) and all(tags)):
            token = next(
                t for t, w, tag in zip(tokens, words, tags, strict=True) if not (w and tag)
            )
            raise block.error(number, f"{token[:40]!r} is not of the form word{mark}tag")
        yield Sentence(list(words), list(tags), number)


def parse_marked(block: Block, mark: str) -> Iterator[Sentence]:
    for number, line in block.lines():
        yield from _split_tags(block, number, line, mark)


def parse_tagged(block: Block) -> Iterator[Sentence]:
    """People's Daily's extra marks are dropped wherever they occur."""
    for number, line in block.lines():
        line = _LINE_ID.sub("", line[:40]) + line[40:]
        if number == 1:
            line = _TAG_OF_A_MARK.sub("", line)
        if "{" in line:
            line = _PINYIN.sub("", line)
        if "]" in line and _COMPOUND_END.search(line):
            line = _COMPOUND_START.sub("", _COMPOUND_END.sub(r"\1", line))
        yield from _split_tags(block, number, line, "/")


def parse_bracketed(block: Block) -> Iterator[Sentence]:
    """CKIP's `我們(Nh)`. It tags whitespace too, and may add features such as `[+nom]`."""
    for number, line in block.lines():
        words, tags = [], []
        for token in line.split():
            found = _BRACKETED.fullmatch(token)
            if not found or not (found[1] or found[2] == "WHITESPACE"):
                raise block.error(number, f"{token[:40]!r} is not of the form word(tag)")
            if found[1]:
                words.append(found[1])
                tags.append(found[2])
        if words:
            yield Sentence(words, tags, number)


def labelled(sample: Sample) -> Parser:
    mark = max(_TAG_MARKS, key=sample.text.count)
    scheme = Scheme.of(token.rpartition(mark)[2] for token in sample.tokens)
    return partial(_parse_labelled, mark=mark, scheme=scheme)


def _parse_labelled(block: Block, mark: str, scheme: Scheme) -> Iterator[Sentence]:
    for units, labels, number in parse_marked(block, mark):
        pairs = zip(units, labels or (), strict=True)
        yield scheme.join(block, [(number, unit, label) for unit, label in pairs])
