"""jieba's tagger interface: `import segmenter.jieba.posseg as pseg`."""

from collections.abc import Iterator
from typing import Any

from segmenter.jieba import frequencies
from segmenter.jieba import tokenizer as _tokenizer
from segmenter.jieba.cutter import Text
from segmenter.jieba.pairs import pair
from segmenter.jieba.tokenizer import Tokenizer

__all__ = ["POSTokenizer", "cut", "dt", "initialize", "lcut", "pair"]


class POSTokenizer:
    def __init__(self, tokenizer: Tokenizer | None = None) -> None:
        self.tokenizer = tokenizer or Tokenizer()

    def __getattr__(self, name: str) -> Any:
        """As in jieba, the tokenizer's methods are this one's too."""
        return getattr(super().__getattribute__("tokenizer"), name)

    def lcut(self, sentence: Text, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
        return self.tokenizer._pairs(sentence, HMM)

    def cut(self, sentence: Text, HMM: bool = True, use_paddle: bool = False) -> Iterator[pair]:
        yield from self.tokenizer._pairs(sentence, HMM)

    @property
    def word_tag_tab(self) -> dict[str, str]:
        """Each listed word's flag."""
        with self.tokenizer.lock:
            return frequencies.all_flags(self.tokenizer._vocabulary())


dt = POSTokenizer(_tokenizer.dt)
cut = dt.cut
lcut = dt.lcut
initialize = dt.initialize
