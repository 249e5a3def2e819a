"""A spaCy tokenizer, which spaCy finds by the name `segmenter.Tokenizer.v1`."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from segmenter.files.writing import replacing
from segmenter.model.model import Model, default_model
from segmenter.pipeline.segmenter import Segmenter
from segmenter.tags.meanings import UNIVERSAL
from segmenter.text.tokens import Token


class Tokenizer:
    """Keeps the text. Universal tags go in `pos_`, and others in `tag_`.

    spaCy's taggers write only where nothing is set, so an attribute that a component of `nlp`
    assigns is left empty.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: str | None = None,
        user_words: str | list[Any] | None = None,
        *,
        nlp: Language | None = None,
        **settings: Any,
    ) -> None:
        self.vocab = vocab
        self._nlp = nlp
        self._sources = model, user_words
        self._settings = settings  # spaCy saves these itself, in the pipeline's config

    @cached_property
    def segmenter(self) -> Segmenter:
        """Made late, since a saved pipeline no longer needs the files that its config names."""
        return Segmenter(*self._sources, **self._settings)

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
        others = ["" if universal else tag for tag, universal in zip(tags, pos, strict=True)]
        return Doc(
            self.vocab,
            words=words,
            spaces=spaces,
            pos=None if self._is_assigned_later("token.pos") else pos,
            tags=None if self._is_assigned_later("token.tag") else others,
        )

    def _is_assigned_later(self, attribute: str) -> bool:
        nlp = self._nlp
        return nlp is not None and any(
            attribute in nlp.get_pipe_meta(name).assigns for name in nlp.component_names
        )

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        """A Doc for each text. As in spaCy's own tokenizer, `batch_size` has no effect."""
        return map(self, texts)

    def to_bytes(self, **_: object) -> bytes:
        """The user's words on one line of JSON, then the model unless it is the shipped one."""
        model = self.segmenter.model
        words = json.dumps(self.segmenter.user_words).encode()
        return words + b"\n" + (b"" if model is default_model() else model.to_bytes())

    def from_bytes(self, data: bytes, **_: object) -> "Tokenizer":
        words, _newline, model = data.partition(b"\n")
        self.segmenter = Segmenter(
            Model.from_bytes(model) if model else None, json.loads(words), **self._settings
        )
        return self

    def to_disk(self, path: str | Path, **_: object) -> None:
        with replacing(path) as file:
            file.write(self.to_bytes())

    def from_disk(self, path: str | Path, **_: object) -> "Tokenizer":
        return self.from_bytes(Path(path).read_bytes())


def create_tokenizer(
    model: str | None = None,
    user_words: str | list[Any] | None = None,
    coarse: bool = False,
    tag_set: str | None = None,
    force_words: bool = False,
) -> Callable[[Language], Tokenizer]:
    settings = {"coarse": coarse, "tag_set": tag_set, "force_words": force_words}
    return lambda nlp: Tokenizer(nlp.vocab, model, user_words, nlp=nlp, **settings)
