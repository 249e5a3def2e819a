"""TF-IDF: a word matters if it is common in this text and rare in others."""

from collections import Counter
from collections.abc import Collection
from statistics import median_high
from typing import Any

from segmenter.analysis.keywords.idf import SHIPPED, read_idf
from segmenter.files.reading import FilePath
from segmenter.jieba import posseg, tokenizer
from segmenter.jieba.analyse.extractor import KeywordExtractor, best
from segmenter.jieba.cutter import Text
from segmenter.text.characters import normalize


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
        flags = frozenset(allowPOS or ())
        if flags:
            pairs = [found for found in self.postokenizer.cut(sentence) if found.flag in flags]
            counts: Counter[Any] = Counter(pairs if withFlag else [found.word for found in pairs])
        else:
            counts = Counter(self.tokenizer.cut(sentence))
        words = [found.word for found in counts] if flags and withFlag else counts
        kept = [
            (key, count, word)
            for (key, count), word in zip(counts.items(), words, strict=True)
            if len(word) > 1 and self._may_be_keyword(word)
        ]
        figures, usual = self.idf_freq, self.median_idf
        total = sum([count for _, count, _ in kept])
        weights = {
            key: count * (figures.get(word if word in figures else normalize(word), usual) / total)
            for key, count, word in kept
        }
        return best(weights, topK, withWeight)
