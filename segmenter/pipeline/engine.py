"""The pipeline on one text: fold, apply the rules and user words, cut, join, tag."""

from __future__ import annotations

from segmenter.native import cython
from segmenter.native.buffers import items, zeros
from segmenter.pipeline.workspace import Workspace, acquire
from segmenter.tags.coarse import Joiner
from segmenter.tags.tagger import Tagger
from segmenter.text.alphabet import Alphabet
from segmenter.text.labels import MOVES
from segmenter.text.loose_marks import tie_loose_marks
from segmenter.text.rules import mark_gaps
from segmenter.text.tokens import Token
from segmenter.words.decoder import WordDecoder
from segmenter.words.posteriors import Forward, Posteriors
from segmenter.words.search import add_search_words
from segmenter.words.user_trie import UserTrie

SMALL_TEXT = 512  # below this, releasing the GIL costs more than it gives


def as_text(value: object) -> str:
    if type(value) is str:
        return value
    if isinstance(value, str):
        return str.__str__(value)
    advice = "; decode it first" if isinstance(value, (bytes, bytearray)) else ""
    raise TypeError(f"text must be a str, not {type(value).__name__}{advice}")


class Engine:
    """`names` are the tags by number: the tagger's, then those that only user words have."""

    def __init__(
        self,
        alphabet: Alphabet,
        decoder: WordDecoder,
        user: UserTrie,
        joiner: Joiner | None = None,
        tagger: Tagger | None = None,
        names: list[str] | None = None,
    ) -> None:
        self.alphabet = alphabet
        self.decoder = decoder
        self.user = user
        self.joiner = joiner
        self.tagger = tagger
        self.names = names
        self.tag_room = max(tagger.tags if tagger else 0, joiner.tagger.tags if joiner else 0)

    def start(self, source: object) -> Workspace:
        space = acquire(as_text(source))
        if space.tag_room < self.tag_room:
            space.make_room_for(self.tag_room)
        return space

    def analyse(self, source: object, search: bool = False) -> Workspace:
        """Run the pipeline. The caller takes the result from the workspace and releases it."""
        space = self.start(source)
        if space.text.size < SMALL_TEXT:
            self.run(space, search)
        else:
            with cython.nogil:
                self.run(space, search)
        space.spans = space.searched if search else space.text.words
        return space

    def run(self, space: Workspace, search: bool) -> None:
        self.constrain(space)
        self.find_words(space, search)
        self.tag_lines(space)
        if search:
            add_search_words(space.text, space.searched)
            self.tag_search_words(space)

    def constrain(self, space: Workspace) -> None:
        space.text.classify(self.alphabet)
        mark_gaps(space.text)
        self.user.mark(space.text, space.matches)
        tie_loose_marks(space.text)

    def find_words(self, space: Workspace, lists_words: bool) -> None:
        self.decoder.cut(space.text, space.scratch, lists_words or self.joiner is not None)
        self.user.split_barred(space.text)
        space.text.collect_words()
        if self.joiner is not None:
            self.joiner.join(space.text, space.cells)
        elif self.tagger is not None:
            space.text.words.clear_tags()

    def tag_lines(self, space: Workspace) -> None:
        if self.tagger is None:
            return
        self.user.pin_tags(space.text, space.text.words)
        start = 0
        while start < space.text.words.count:
            end = space.text.line_end(start)
            self.tagger.tag(space.text, space.text.words, space.cells, start, end)
            start = end

    def tag_search_words(self, space: Workspace) -> None:
        """They have no neighbours, so each is tagged as a sentence of its own."""
        if self.tagger is None:
            return
        self.user.pin_tags(space.text, space.searched)
        for k in range(space.searched.count):
            if space.searched.tags[k] < 0:
                self.tagger.tag(space.text, space.searched, space.cells, k, k + 1)

    def cut(self, source: object, keep_whitespace: bool) -> list[str]:
        space = self.analyse(source)
        if keep_whitespace:
            words = space.strings.with_whitespace(space.source, space.text)
        else:
            words = space.strings.word_list(
                space.source, space.text, space.spans, 0, space.spans.count
            )
        space.release()
        return words

    def tag(self, source: object) -> list[tuple[str, str]]:
        assert self.names is not None
        space = self.analyse(source)
        pairs = space.strings.pair_list(
            space.source, space.text, space.spans, 0, space.spans.count, self.names
        )
        space.release()
        return pairs

    def tokenize(self, source: object, search: bool) -> list[Token]:
        space = self.analyse(source, search)
        tokens = space.strings.token_list(space.source, space.text, space.spans, self.names)
        space.release()
        return tokens

    def tag_words(self, words: list[str]) -> list[str]:
        assert self.names is not None
        space = self.start("".join(words))
        space.text.classify(self.alphabet)
        space.text.split_into(words)
        self.tag_lines(space)
        tags = [self.names[space.text.words.tags[k]] for k in range(len(words))]
        space.release()
        return tags

    def analyse_words(self, source: str) -> Workspace:
        """As `analyse`, for text whose words are already separated by whitespace."""
        space = self.start(source)
        space.spans = space.text.words
        with cython.nogil:
            space.text.classify(self.alphabet)
            space.text.split_at_whitespace()
            space.text.words.clear_tags()
            self.tag_lines(space)
        return space

    def posteriors(self, source: str) -> tuple[Posteriors, Workspace]:
        """The lattice's probabilities, and the workspace with the words, as `analyse` gives it."""
        space = self.start(source)
        posteriors = Posteriors(space.text.size, self.decoder.scale)
        with cython.nogil:
            self.constrain(space)
            posteriors.note_rules(space.text)
            self.decoder.all_scores(space.text, space.scratch.window, items(posteriors.scores))
            self.find_words(space, False)
            posteriors.note_path(space.text)
            posteriors.find()
        space.spans = space.text.words
        return posteriors, space

    def confidence(self, source: str) -> list[tuple[str, float]]:
        posteriors, space = self.posteriors(source)
        words = space.take_words(space.text.size)
        pairs = [
            (words[k], posteriors.word_probability(space.spans.starts[k], space.spans.ends[k]))
            for k in range(len(words))
        ]
        space.release()
        return pairs

    def log_likelihoods(self, source: str) -> list[tuple[float, int]]:
        """As `Forward.lines`."""
        space = self.start(source)
        scores = zeros("h", MOVES * (space.text.size + 1))
        with cython.nogil:
            space.text.classify(self.alphabet)
            self.decoder.all_scores(space.text, space.scratch.window, items(scores))
        lines = Forward(self.decoder.scale).lines(space.text, scores)
        space.release()
        return lines


class QuickCalls:
    """The Segmenter's commonest methods. A Python call would add a tenth to a short text's time."""

    def __init__(self, cutting: Engine) -> None:
        self._cutting = cutting
        self._tagging: Engine | None = None

    def _new_tagging_engine(self) -> Engine:
        raise NotImplementedError

    def _engine(self, tags: bool) -> Engine:
        if not tags:
            return self._cutting
        if self._tagging is None:  # cutting does not pay for the tagger
            self._tagging = self._new_tagging_engine()
        return self._tagging

    def cut(self, text: str, keep_whitespace: bool = False) -> list[str]:
        """The words. With `keep_whitespace`, they add up to the text."""
        return self._cutting.cut(text, keep_whitespace)

    def tag(self, text: str) -> list[tuple[str, str]]:
        """The same words as `cut` gives, each with its tag."""
        return self._engine(True).tag(text)

    def tokenize(self, text: str, tags: bool = False, search: bool = False) -> list[Token]:
        """The words with their offsets. `search` adds the other words that a query might hold."""
        return self._engine(tags).tokenize(text, search)
