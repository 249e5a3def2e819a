"""Rewrite a corpus from one of a base model's tag sets into its tagger's own, finer tags."""

from collections.abc import Iterable, Iterator

from segmenter.errors import InputError
from segmenter.files.corpus_formats import Sentence
from segmenter.model.model import Model
from segmenter.pipeline.segmenter import Segmenter
from segmenter.tags.sets import corresponding


def in_own_tags(sentences: Iterable[Sentence], base: Model) -> Iterator[Sentence]:
    """Of the own tags that a corpus's tag may be, a word gets the one that the base gives it
    there, or else the usual one."""
    tagger = base.about.tagger()
    if tagger is None or not tagger.sets:
        yield from sentences
        return
    plain = Segmenter(Model(base.about.with_tagger(tagger._replace(sets=())), base.parts))
    meanings: dict[str, list[str]] = {}
    for sentence in sentences:
        if not sentence.tags:
            yield sentence
            continue
        for tag in set(sentence.tags) - meanings.keys():
            meanings[tag] = [own for own in corresponding(tag, "own") if own in tagger.tags]
            if not meanings[tag]:
                raise InputError(
                    f"the corpus's tag {tag} is neither a Universal one nor Peking University's; "
                    "use --no-tags to train the words alone and keep the base model's tagger"
                )
        pairs = zip(sentence.tags, plain.tag_words(sentence.words), strict=True)
        tags = [guess if guess in meanings[tag] else meanings[tag][0] for tag, guess in pairs]
        yield sentence._replace(tags=tags)
