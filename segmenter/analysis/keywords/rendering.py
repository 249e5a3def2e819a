"""Write each document's keywords in its place: a line for a line, a cell for a cell."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from segmenter.analysis.keywords.finder import KeywordFinder
from segmenter.batch.tables.json_lines import encode
from segmenter.batch.tables.rows import Rows
from segmenter.files.reading import Block


@dataclass(frozen=True)
class KeywordRenderer:
    """As `batch.formats.Renderer`. With `weights`, a result is a JSON list of objects."""

    finder: KeywordFinder
    top: int
    separator: str
    weights: bool
    as_lists = False

    def __call__(self, batch: Block | Rows) -> Any:
        if isinstance(batch, Block):
            results = self.strings([line for _, line in batch.lines()])
            return encode("".join(result + "\n" for result in results))
        result = batch.rewritten(self)
        return list(result) if isinstance(result, Iterator) else result

    def strings(self, texts: list[str]) -> list[str]:
        each = self.finder.find_each(texts, self.top)
        if not self.weights:
            return [self.separator.join([word for word, _ in found]) for found in each]
        objects = ([{"keyword": k, "weight": rounded(w)} for k, w in found] for found in each)
        return [_to_json(found) for found in objects]

    def json(self, texts: list[str]) -> Iterator[Iterable[bytes]]:
        return ([encode(cell if self.weights else _to_json(cell))] for cell in self.strings(texts))

    def lists(self, arrow_array: Any) -> Any:
        raise TypeError("keywords are written as strings")


def rounded(weight: float) -> float:
    return float(f"{weight:.4g}")


_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
