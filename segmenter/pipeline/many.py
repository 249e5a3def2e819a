"""Many texts on many threads, in order."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from segmenter.pipeline.engine import Engine, as_text
from segmenter.pipeline.workers import Threads, ordered_map
from segmenter.pipeline.workspace import Workspace

Result = TypeVar("Result")

BATCH_CHARACTERS = 1 << 18  # long enough that a worker seldom waits for the GIL


def map_texts(
    one: Callable[[str], Result],
    engine: Engine,
    take: Callable[[Workspace, int], Result],
    texts: Iterable[str],
    threads: Threads,
) -> Iterator[Result]:
    """Workers analyse batches of texts as lines of one text; objects are made as they are taken."""
    if isinstance(texts, str):
        raise TypeError("texts must be an iterable of str, not one str")
    if threads.count == 1:
        return map(one, texts)

    def analyse(batch: list[str]) -> tuple[list[str], Workspace]:
        return batch, engine.analyse("\n".join(batch))

    def results() -> Iterator[Result]:
        failures: list[Exception] = []
        for batch, space in ordered_map(analyse, _batches(texts, failures), threads, _is_small):
            end = 0
            for text in batch:
                end += len(text) + 1
                yield take(space, end)
            space.release()
        if failures:
            raise failures[0]

    return results()


def _is_small(batch: list[str]) -> bool:
    return len(batch) < 16 and sum(map(len, batch)) < 4096


def _batches(texts: Iterable[str], failures: list[Exception]) -> Iterator[list[str]]:
    """They start at one text and grow. An error waits until the texts before it are answered."""
    batch, size, limit = [], 0, 0
    try:
        for text in texts:
            batch.append(text if type(text) is str else as_text(text))
            size += len(text) + 1
            if size > limit:
                yield batch
                batch, size, limit = [], 0, min(4 * size, BATCH_CHARACTERS)
    except Exception as error:
        failures.append(error)
    if batch:
        yield batch
