"""A spaCy tokenizer, which spaCy finds by the name `segmenter.Tokenizer.v1`."""

import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from segmenter.files.writing import replacing
from segmenter.model.model import Model, default_model
from segmenter.pipeline.segmenter import Segmenter
from segmenter.tags.sets import UNIVERSAL
from segmenter.text.tokens import Token


class Tokenizer:
    """Keeps the text. Sets `tag_` to the model's tag, and `pos_` too if that is a Universal one."""

    def __init__(
        self, vocab: Vocab, model: str | None = None, user_words: str | list[Any] | None = None
    ) -> None:
        self.vocab = vocab
        self._settings = model, user_words

    @cached_property
    def segmenter(self) -> Segmenter:
        """Made late, since a saved pipeline no longer needs the files that its config names."""
        return Segmenter(*self._settings)

    def __call__(self, text: str) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        tags: list[str] = []
        done, tagged = 0, bool(self.segmenter.model.tags)
        for word, start, end, tag in [
            *self.segmenter.tokenize(text, tagged),
            Token("", len(text), 0),
        ]:
            if words and done < start and text[done] == " ":
                spaces[-1] = True
                done += 1
            for piece, piece_tag in ((text[done:start], "SPACE"), (word, tag or "")):
                if piece:
                    words.append(piece)
                    spaces.append(False)
                    tags.append(piece_tag)
            done = end
        pos = [tag if tag in UNIVERSAL or tag == "SPACE" else "" for tag in tags]
        return Doc(self.vocab, words=words, spaces=spaces, tags=tags, pos=pos)

    def to_bytes(self, **_: object) -> bytes:
        """The user's words on one line of JSON, then the model unless it is the shipped one."""
        model = self.segmenter.model
        words = json.dumps(self.segmenter.user_words).encode()
        return words + b"\n" + (b"" if model is default_model() else model.to_bytes())

    def from_bytes(self, data: bytes, **_: object) -> "Tokenizer":
        words, _newline, model = data.partition(b"\n")
        self.segmenter = Segmenter(Model.from_bytes(model) if model else None, json.loads(words))
        return self

    def to_disk(self, path: str | Path, **_: object) -> None:
        with replacing(path) as file:
            file.write(self.to_bytes())

    def from_disk(self, path: str | Path, **_: object) -> "Tokenizer":
        return self.from_bytes(Path(path).read_bytes())


def create_tokenizer(
    model: str | None = None, user_words: str | list[Any] | None = None
) -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab, model, user_words)
