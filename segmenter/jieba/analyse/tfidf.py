"""TF-IDF: a word matters if it is common in this text and rare in others."""

from collections.abc import Collection
from statistics import median_high
from typing import Any

from segmenter.analysis.keywords.idf import SHIPPED, read_idf
from segmenter.files.reading import FilePath
from segmenter.jieba import posseg, tokenizer
from segmenter.jieba.analyse.extractor import KeywordExtractor, best
from segmenter.jieba.analyse.weights import tf_idf
from segmenter.jieba.cutter import Text


class TFIDF(KeywordExtractor):
    """`idf_freq` has each word's inverse document frequency, and `median_idf` is for the rest."""

    def __init__(self, idf_path: FilePath | None = None) -> None:
        super().__init__()
        self.tokenizer, self.postokenizer = tokenizer.dt, posseg.dt
        if idf_path:
            self.set_idf_path(idf_path)
        else:  # the shipped table has only the commoner words, so any other is rare
            self.idf_freq = read_idf(SHIPPED)
            self.median_idf = max(self.idf_freq.values())

    def set_idf_path(self, idf_path: FilePath) -> None:
        """A file with a word and its figure on each line."""
        self.idf_freq = read_idf(idf_path)
        self.median_idf = median_high(self.idf_freq.values())

    def extract_tags(
        self,
        sentence: Text,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Collection[str] = (),
        withFlag: bool = False,
    ) -> list[Any]:
        """With `allowPOS`, `withFlag` gives each word as a `pair`."""
        found: list[Any]
        if flags := frozenset(allowPOS or ()):
            pairs = self.postokenizer.cut(sentence)
            found = [pair if withFlag else pair.word for pair in pairs if pair.flag in flags]
        elif type(self.tokenizer) is tokenizer.Tokenizer:
            found = self.tokenizer.lcut(sentence)
        else:  # callers put in other segmenters, which need only have `cut`
            found = list(self.tokenizer.cut(sentence))
        weights = tf_idf(found, self.stop_words, self.idf_freq, self.median_idf)
        return best(weights, topK, withWeight)
