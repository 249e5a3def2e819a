"""jieba's tagger interface: `import segmenter.jieba.posseg as pseg`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from segmenter.jieba import tokenizer as _tokenizer
from segmenter.jieba.flags import flag
from segmenter.jieba.tokenizer import Text, Tokenizer, decoded


@dataclass(order=True, unsafe_hash=True)
class pair:
    word: str
    flag: str

    def __iter__(self) -> Iterator[str]:
        return iter((self.word, self.flag))

    def __str__(self) -> str:
        return f"{self.word}/{self.flag}"

    def __repr__(self) -> str:
        return f"pair({self.word!r}, {self.flag!r})"

    def encode(self, arg: str) -> bytes:
        return str(self).encode(arg)


class POSTokenizer:
    def __init__(self, tokenizer: Tokenizer | None = None) -> None:
        self.tokenizer = tokenizer or Tokenizer()

    def __getattr__(self, name: str) -> Any:
        """As in jieba, the tokenizer's methods are this one's too."""
        return getattr(super().__getattribute__("tokenizer"), name)

    def lcut(self, sentence: Text, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
        tokens = self.tokenizer.tokens(decoded(sentence), tags=True, new_words=HMM)
        user_tag = self.tokenizer.segmenter.user_tag
        return [pair(word, user_tag(word) or flag(word, tag or "X")) for word, _, _, tag in tokens]

    def cut(self, sentence: Text, HMM: bool = True, use_paddle: bool = False) -> Iterator[pair]:
        yield from self.lcut(sentence, HMM)


dt = POSTokenizer(_tokenizer.dt)
cut = dt.cut
lcut = dt.lcut
initialize = dt.initialize
