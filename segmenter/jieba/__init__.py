"""jieba's interface on segmenter's model: `import segmenter.jieba as jieba`."""

from segmenter.jieba import posseg
from segmenter.jieba.tokenizer import Tokenizer, dt

__all__ = [
    "Tokenizer",
    "add_word",
    "cut",
    "cut_for_search",
    "del_word",
    "dt",
    "initialize",
    "lcut",
    "lcut_for_search",
    "load_userdict",
    "posseg",
    "setLogLevel",
    "suggest_freq",
    "tokenize",
]

add_word = dt.add_word
cut = dt.cut
cut_for_search = dt.cut_for_search
del_word = dt.del_word
initialize = dt.initialize
lcut = dt.lcut
lcut_for_search = dt.lcut_for_search
load_userdict = dt.load_userdict
suggest_freq = dt.suggest_freq
tokenize = dt.tokenize


def setLogLevel(log_level: int | str) -> None:
    """Nothing is logged, at any level."""
