"""Chinese word segmentation and part-of-speech tagging.

>>> cut("欢迎来到我的博客")
['欢迎', '来到', '我', '的', '博客']
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from segmenter.errors import InputError, ModelError, SegmenterError
from segmenter.model.model import Model
from segmenter.pipeline import Segmenter
from segmenter.tokens import Token
from segmenter.user_words import UserWord

if TYPE_CHECKING:
    from segmenter.corpus.reader import read_corpus
    from segmenter.evaluation import evaluate
    from segmenter.hmm.adapt import adapt
    from segmenter.hmm.hmm import HMM
    from segmenter.training.counting import merge
    from segmenter.training.train import train

__version__ = "0.1.0"
__all__ = [
    "HMM",
    "InputError",
    "Model",
    "ModelError",
    "Segmenter",
    "SegmenterError",
    "Token",
    "UserWord",
    "adapt",
    "cut",
    "evaluate",
    "merge",
    "read_corpus",
    "tag",
    "tokenize",
    "train",
]

# Imported at first use: most of them need numpy, and cutting does not.
_LAZY = {
    "HMM": "hmm.hmm",
    "adapt": "hmm.adapt",
    "evaluate": "evaluation",
    "merge": "training.counting",
    "read_corpus": "corpus.reader",
    "train": "training.train",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


@cache
def _default() -> Segmenter:
    return Segmenter()


def cut(text: str, keep_whitespace: bool = False) -> list[str]:
    """`Segmenter.cut` with the shipped model."""
    return _default().cut(text, keep_whitespace)


def tag(text: str) -> list[tuple[str, str]]:
    """`Segmenter.tag` with the shipped model."""
    return _default().tag(text)


def tokenize(text: str, tags: bool = False, search: bool = False) -> list[Token]:
    """`Segmenter.tokenize` with the shipped model."""
    return _default().tokenize(text, tags, search)
