"""A model's arrays: named blocks, grouped in parts, each fetched when it is needed."""

from collections.abc import Callable, Iterator, Mapping

Arrays = Mapping[str, memoryview]
Parts = Mapping[str, Arrays]
Fetch = Callable[[], memoryview]


class Blocks(Mapping[str, memoryview]):
    """Read-only. Nothing is kept, so a block takes memory only while someone has it."""

    def __init__(self, fetchers: Mapping[str, Fetch]) -> None:
        self._fetchers = dict(fetchers)

    @staticmethod
    def of(arrays: Arrays) -> "Blocks":
        if isinstance(arrays, Blocks):
            return arrays
        return Blocks({name: array.toreadonly for name, array in arrays.items()})

    def __getitem__(self, name: str) -> memoryview:
        return self._fetchers[name]().toreadonly()

    def __iter__(self) -> Iterator[str]:
        return iter(self._fetchers)

    def __len__(self) -> int:
        return len(self._fetchers)
