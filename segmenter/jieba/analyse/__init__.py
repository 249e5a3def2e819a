"""jieba's keywords, which are single words. `segmenter.keywords` finds whole terms."""

from typing import TYPE_CHECKING

from segmenter.files.reading import FilePath
from segmenter.jieba.analyse.textrank import TextRank
from segmenter.jieba.analyse.tfidf import TFIDF

if TYPE_CHECKING:
    from segmenter.jieba.analyse.analyzer import ChineseAnalyzer as ChineseAnalyzer

default_tfidf = TFIDF()
default_textrank = TextRank()

# As in jieba, the last two names hide the modules.
set_idf_path = default_tfidf.set_idf_path
extract_tags = tfidf = default_tfidf.extract_tags
textrank = default_textrank.textrank

__all__ = [
    "TFIDF",
    "TextRank",
    "default_textrank",
    "default_tfidf",
    "extract_tags",
    "set_idf_path",
    "set_stop_words",
    "textrank",
    "tfidf",
]


def set_stop_words(stop_words_path: FilePath) -> None:
    default_tfidf.set_stop_words(stop_words_path)
    default_textrank.set_stop_words(stop_words_path)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name != "ChineseAnalyzer":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            from segmenter.jieba.analyse.analyzer import ChineseAnalyzer
        except ImportError as error:
            raise ImportError("ChineseAnalyzer needs Whoosh: pip install whoosh") from error
        return ChineseAnalyzer
