"""Chinese word segmentation and part-of-speech tagging.

>>> cut("欢迎来到我的博客")
['欢迎', '来到', '我', '的', '博客']
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from segmenter.errors import InputError, ModelError, SegmenterError
from segmenter.model.model import Model
from segmenter.pipeline.segmenter import Segmenter
from segmenter.pipeline.user_words import UserWord
from segmenter.text.tokens import Token

if TYPE_CHECKING:
    from segmenter.analysis.evaluation import evaluate
    from segmenter.files.corpus import read_corpus
    from segmenter.hmm.hmm import HMM
    from segmenter.training.counted.adapt import adapt
    from segmenter.training.counted.trainer import merge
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
    "adapt": "training.counted.adapt",
    "evaluate": "analysis.evaluation",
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
