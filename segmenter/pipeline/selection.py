"""Which of a text's words are wanted, and in what form."""

from collections.abc import Sequence
from typing import Any

from segmenter.errors import InputError
from segmenter.pipeline.segmenter import Segmenter, engine_of
from segmenter.pipeline.workspace import Workspace


class Selection:
    """Threads can share one, and it pickles.

    `only` names the tags to keep. `stop_words` match in any script, width and case. `segmented`
    text has whitespace between its words already. `fold` normalizes the workspace's `codes`, so it
    is for the writers that read those, and not for `take_words`.
    """

    def __init__(
        self,
        segmenter: Segmenter,
        only: Sequence[str] = (),
        stop_words: Sequence[str] = (),
        tags: bool = False,
        search: bool = False,
        fold: bool = False,
        segmented: bool = False,
    ) -> None:
        self._arguments = (segmenter, only, stop_words, tags, search, fold, segmented)
        self._engine = engine_of(segmenter, tags or bool(only))
        self._search, self._segmented = search, segmented
        known = self._engine.names or []
        self.names = known if tags else None
        for tag in only:
            if tag not in known:
                raise _no_such_tag(segmenter, tag)
        self._sieve = None
        if only or stop_words or fold:
            from segmenter.pipeline.sieve import Sieve

            kept_tags = bytes(name in only for name in known) if only else b""
            self._sieve = Sieve(kept_tags, list(filter(None, stop_words)), fold)

    def analyse(self, source: str) -> Workspace:
        """As the engine's: the caller takes the result from the workspace and releases it."""
        if self._segmented:
            space = self._engine.analyse_words(source)
        else:
            space = self._engine.analyse(source, self._search)
        if self._sieve is not None:
            self._sieve.sift(space.text, space.spans)
        return space

    def __reduce__(self) -> tuple[Any, ...]:
        return Selection, self._arguments


def _no_such_tag(segmenter: Segmenter, tag: str) -> InputError:
    tagger = segmenter.model.about.tagger()
    other = next((each.name for each in tagger.sets if tag in each.tags), "") if tagger else ""
    advice = f". For tags such as {tag!r}, choose the tag set {other} (--tag-set)" if other else ""
    return InputError(f"there is no tag {tag!r}; the tags are {', '.join(segmenter.tags)}{advice}")
