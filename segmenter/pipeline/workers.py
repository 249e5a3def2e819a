"""Apply a function to a stream of items on many workers, and keep their order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

from segmenter.files.reading import BLOCK_BYTES

Item = TypeVar("Item")
Result = TypeVar("Result")


class Pending(Protocol):
    def result(self) -> Any: ...


class Workers(Protocol):
    """Threads here, or a cluster's processes."""

    count: int
    block_bytes: int  # how much text makes a task worth its overhead

    def running(
        self, function: Callable[[Any], Any]
    ) -> AbstractContextManager[Callable[[Any], Pending]]:
        """A way to start the function on one item."""


class Threads:
    """The kernels release the GIL, so threads use every core."""

    block_bytes = BLOCK_BYTES

    def __init__(self, jobs: int | None = None) -> None:
        if jobs is not None and jobs < 1:
            raise ValueError(f"jobs must be at least 1, not {jobs}")
        allowed = getattr(os, "sched_getaffinity", None)
        self.count = jobs or (len(allowed(0)) if allowed else os.cpu_count() or 1)

    @contextmanager
    def running(self, function: Callable[[Any], Any]) -> Iterator[Callable[[Any], Pending]]:
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(self.count)
        try:
            yield lambda item: pool.submit(function, item)
        finally:
            pool.shutdown(cancel_futures=True)


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    workers: Workers,
    is_urgent: Callable[[Item], bool] = lambda item: False,
) -> Iterator[Result]:
    """Reads a few items ahead, but not past an urgent one until it has been answered."""
    items = iter(items)
    if isinstance(workers, Threads):
        # One item is not worth starting threads for.
        yield from map(function, items if workers.count == 1 else islice(items, 1))
        second = list(islice(items, 1))
        if not second:
            return
        items = chain(second, items)
    pending: deque[Pending] = deque()
    with workers.running(function) as start:
        for item in items:
            pending.append(start(item))
            while len(pending) > (0 if is_urgent(item) else 2 * workers.count):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
