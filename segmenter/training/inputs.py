"""What training and adapting both ask of their input."""

from segmenter.errors import InputError
from segmenter.files.corpus import Corpus, read_corpus
from segmenter.files.corpus_formats import Sentence


def read_dev(dev: Corpus | None, encoding: str) -> list[Sentence]:
    if dev is None:
        return []
    sentences = list(read_corpus(dev, encoding=encoding))
    require_words(len(sentences), "the dev file")
    return sentences


def require_words(count: int, what: str) -> None:
    if not count:
        raise InputError(f"{what} is empty: it needs sentences with spaces between their words")
