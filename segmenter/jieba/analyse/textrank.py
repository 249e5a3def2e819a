"""TextRank (Mihalcea and Tarau, 2004): a word matters if those near it do."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from segmenter.jieba import posseg
from segmenter.jieba.analyse.extractor import KeywordExtractor, best
from segmenter.jieba.analyse.weights import may_be_keyword
from segmenter.jieba.cutter import Text
from segmenter.jieba.pairs import pair

_FLAGS = ("ns", "n", "vn", "v")
_ROUNDS = 10


class UndirectWeightedGraph:
    d = 0.85  # the share of a word's rank that it passes on

    def __init__(self) -> None:
        self.links: defaultdict[Any, Counter[Any]] = defaultdict(Counter)

    def addEdge(self, start: Any, end: Any, weight: int) -> None:
        self.links[start][end] += weight
        self.links[end][start] += weight

    def rank(self) -> dict[Any, float]:
        """On jieba's scale, where the best is 1."""
        if not self.links:
            return {}
        totals = {node: links.total() for node, links in self.links.items()}
        shares = [
            (node, [(other, weight / totals[other]) for other, weight in self.links[node].items()])
            for node in sorted(totals)
        ]
        ranks = dict.fromkeys(totals, 1 / len(totals))
        for _ in range(_ROUNDS):
            for node, givers in shares:
                given = sum([ranks[other] * share for other, share in givers])
                ranks[node] = 1 - self.d + self.d * given
        floor, top = min(ranks.values()) / 10, max(ranks.values())
        return {node: (rank - floor) / (top - floor) for node, rank in ranks.items()}


class TextRank(KeywordExtractor):
    """Words are linked if they are fewer than `span` words apart."""

    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = self.postokenizer = posseg.dt
        self.span = 5

    def textrank(
        self,
        sentence: Text,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Collection[str] = _FLAGS,
        withFlag: bool = False,
    ) -> list[Any]:
        """`withFlag` gives each word as a `pair`, and `withWeight` as `(word, weight)`."""
        flags = frozenset(allowPOS)
        kept: list[tuple[int, pair | str]] = [
            (place, found if withFlag else found.word)
            for place, found in enumerate(self.tokenizer.cut(sentence))
            if found.flag in flags and may_be_keyword(found.word, self.stop_words)
        ]
        graph = UndirectWeightedGraph()
        for k, (place, word) in enumerate(kept):
            for later, neighbour in kept[k + 1 : k + self.span]:
                if later - place < self.span:
                    graph.addEdge(word, neighbour, 1)
        return best(graph.rank(), topK, withWeight)

    extract_tags = textrank
