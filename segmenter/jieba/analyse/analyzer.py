"""An analyzer for Whoosh."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from whoosh.analysis import STOP_WORDS as ENGLISH_STOP_WORDS
from whoosh.analysis import LowercaseFilter, StemFilter, StopFilter, Token, Tokenizer
from whoosh.lang.porter import stem

from segmenter.jieba.tokenizer import dt

STOP_WORDS = ENGLISH_STOP_WORDS | {"的", "了", "和"}


class ChineseTokenizer(Tokenizer):  # type: ignore[misc]
    """Search mode's words. As in jieba, a word's position is that of its first character."""

    def __call__(self, text: str, **options: Any) -> Iterator[Token]:
        token = Token()
        for word, start, end in dt.tokenize(text, mode="search"):
            is_lone_letter_or_digit = len(word) == 1 and word.isascii()
            if not is_lone_letter_or_digit and any(map(str.isalnum, word)):
                token.text = token.original = word
                token.pos, token.startchar, token.endchar = start, start, end
                yield token


def ChineseAnalyzer(
    stoplist: Collection[str] | None = STOP_WORDS,
    minsize: int = 1,
    stemfn: Callable[[str], str] = stem,
    cachesize: int = 50000,
) -> Any:
    stopping = StopFilter(stoplist, minsize)
    return (
        ChineseTokenizer() | LowercaseFilter() | stopping | StemFilter(stemfn, cachesize=cachesize)
    )
