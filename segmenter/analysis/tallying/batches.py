"""Documents in batches of even size, and the sum of the batches' tallies."""

from array import array
from collections.abc import Hashable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from segmenter.analysis.tallying.tally import Tally
from segmenter.pipeline.engine import as_text

BATCH_CHARACTERS = 1 << 17
MOST_ROWS = 1 << 20  # in a tally of phrases, which unlike words never stop coming

Texts = str | Iterable[str | None]


class Batch(NamedTuple):
    """Each text is a document, unless they are all `part_of` one, which may span batches."""

    texts: list[str]
    part_of: Hashable = None

    @property
    def text(self) -> str:
        return "\n".join(self.texts)

    @property
    def ends(self) -> memoryview:
        """Of each text, in `text`."""
        return memoryview(array("q", accumulate(len(text) + 1 for text in self.texts)))


def batches_of(texts: Texts) -> Iterator[Batch]:
    """One str is one document. The empty cells of a data frame are skipped."""
    waiting: list[str] = []
    size = 0
    for number, cell in enumerate([texts] if isinstance(texts, (str, bytes)) else texts):
        if type(cell) is not str and _is_missing(cell):
            continue
        text = as_text(cell)
        if waiting and size + len(text) > BATCH_CHARACTERS:
            yield Batch(waiting)
            waiting, size = [], 0
        if len(text) > BATCH_CHARACTERS:
            yield from (Batch([piece], number) for piece in _pieces(text))
        else:
            waiting.append(text)
            size += len(text) + 1
    if waiting:
        yield Batch(waiting)


def _is_missing(cell: object) -> bool:
    return cell is None or type(cell).__name__ == "NAType" or cell != cell


def _pieces(text: str) -> Iterator[str]:
    """Whole lines, since a line is cut alike whatever comes before or after it."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + BATCH_CHARACTERS) + 1 or len(text)
        yield text[start:end]
        start = end


def merged(total: Tally, more: Tally) -> Tally:
    """In bounded memory: when it is full, the tally loses its lightest rows."""
    total.merge(more)
    return total if total.size < MOST_ROWS - BATCH_CHARACTERS else total.largest(MOST_ROWS // 2 - 1)
