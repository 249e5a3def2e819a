"""Chinese word segmentation and part-of-speech tagging.

>>> cut("欢迎来到我的博客")
['欢迎', '来到', '我', '的', '博客']
"""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from segmenter.errors import InputError, ModelError, SegmenterError
from segmenter.model.model import Model
from segmenter.pipeline.segmenter import Segmenter
from segmenter.pipeline.user_words import UserWord
from segmenter.text.characters import normalize
from segmenter.text.tokens import Token

if TYPE_CHECKING:
    from segmenter.analysis.evaluation import evaluate
    from segmenter.analysis.keywords.finder import KeywordFinder, keywords
    from segmenter.analysis.new_words.discovery import discover
    from segmenter.analysis.tallying.frequencies import count_words
    from segmenter.files.corpus import read_corpus
    from segmenter.hmm.hmm import HMM
    from segmenter.training.counted.adapt import adapt
    from segmenter.training.counted.trainer import merge
    from segmenter.training.train import train

__version__ = "0.3.0"
__all__ = [
    "HMM",
    "InputError",
    "KeywordFinder",
    "Model",
    "ModelError",
    "Segmenter",
    "SegmenterError",
    "Token",
    "UserWord",
    "adapt",
    "count_words",
    "cut",
    "cut_many",
    "discover",
    "evaluate",
    "keywords",
    "merge",
    "normalize",
    "read_corpus",
    "tag",
    "tag_many",
    "tokenize",
    "train",
]

# Imported at first use: most of them need numpy, and cutting does not.
_LAZY = {
    "HMM": "hmm.hmm",
    "KeywordFinder": "analysis.keywords.finder",
    "adapt": "training.counted.adapt",
    "count_words": "analysis.tallying.frequencies",
    "discover": "analysis.new_words.discovery",
    "evaluate": "analysis.evaluation",
    "keywords": "analysis.keywords.finder",
    "merge": "training.counted.trainer",
    "read_corpus": "files.corpus",
    "train": "training.train",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


@cache
def _shipped(coarse: bool, tag_set: str | None) -> Segmenter:
    return Segmenter(coarse=coarse, tag_set=tag_set)


def cut(text: str, keep_whitespace: bool = False, *, coarse: bool = False) -> list[str]:
    """`Segmenter.cut` with the shipped model."""
    return _shipped(coarse, None).cut(text, keep_whitespace)


def tag(text: str, *, coarse: bool = False, tag_set: str | None = None) -> list[tuple[str, str]]:
    """`Segmenter.tag` with the shipped model."""
    return _shipped(coarse, tag_set).tag(text)


def tokenize(
    text: str,
    tags: bool = False,
    search: bool = False,
    *,
    coarse: bool = False,
    tag_set: str | None = None,
) -> list[Token]:
    """`Segmenter.tokenize` with the shipped model."""
    return _shipped(coarse, tag_set).tokenize(text, tags, search)


def cut_many(
    texts: Iterable[str], jobs: int | None = None, *, coarse: bool = False
) -> Iterator[list[str]]:
    """`Segmenter.cut_many` with the shipped model."""
    return _shipped(coarse, None).cut_many(texts, jobs)


def tag_many(
    texts: Iterable[str],
    jobs: int | None = None,
    *,
    coarse: bool = False,
    tag_set: str | None = None,
) -> Iterator[list[tuple[str, str]]]:
    """`Segmenter.tag_many` with the shipped model."""
    return _shipped(coarse, tag_set).tag_many(texts, jobs)
