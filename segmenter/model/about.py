"""What a model says of itself. Every part is a tuple, so none can change."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from segmenter.errors import ModelError, damaged
from segmenter.limits import TAGS
from segmenter.tags.layout import TEMPLATES as TAG_TEMPLATES
from segmenter.tags.sets import TagSet
from segmenter.text.characters import Folding
from segmenter.text.labels import STATES, LabelSet
from segmenter.words.layout import TEMPLATES as WORD_TEMPLATES

# The taggers that a model may have, each named as its part is.
PARTS_OF_SPEECH = "tags"
NAMES = "names"  # which finds names of several words, for coarse words


class CorpusSize(NamedTuple):
    sentences: int
    words: int
    characters: int


class TaggerAbout(NamedTuple):
    name: str
    tags: tuple[str, ...]
    templates: tuple[str, ...]
    hints: tuple[str, ...] = ()  # the tags of its lexicons; hint `n + 1` is `hints[n]`
    sets: tuple[TagSet, ...] = ()  # if it has any, users see the first and not `tags`


class About(NamedTuple):
    method: Literal["hmm", "perceptron"]
    scale: float  # a score over this is a natural logarithm
    folding: Folding
    labels: LabelSet = "bmes"
    context: int = 1
    word_templates: tuple[str, ...] = ()
    taggers: tuple[TaggerAbout, ...] = ()
    corpus: CorpusSize | None = None
    lexicon_words: int = 0
    scores: tuple[tuple[str, float], ...] = ()
    licence: str | None = None
    sources: tuple[str, ...] = ()

    def tagger(self, name: str = PARTS_OF_SPEECH) -> TaggerAbout | None:
        return next((tagger for tagger in self.taggers if tagger.name == name), None)

    def with_tagger(self, tagger: TaggerAbout) -> "About":
        others = (other for other in self.taggers if other.name != tagger.name)
        return self._replace(taggers=(*others, tagger))


def to_json(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    fields = list(map(to_json, value))
    return dict(zip(value._fields, fields, strict=True)) if hasattr(value, "_fields") else fields


def from_json(fields: Mapping[str, Any]) -> About:
    """Checked. A field that a later release added is ignored."""
    try:
        known = {name: _frozen(fields[name]) for name in About._fields if name in fields}
        known["folding"] = Folding(**fields["folding"])
        known["corpus"] = CorpusSize(**fields["corpus"]) if fields.get("corpus") else None
        known["taggers"] = tuple(map(_tagger, fields["taggers"]))
        about = About(**known)
        _check(about)
    except ModelError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise damaged(f"wrong description: {error}") from None
    return about


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _tagger(fields: Mapping[str, Any]) -> TaggerAbout:
    sets = tuple(TagSet(each["name"], _frozen(each["tags"])) for each in fields.get("sets", ()))
    lists = (_frozen(fields[name]) for name in ("tags", "templates", "hints"))
    return TaggerAbout(fields["name"], *lists)._replace(sets=sets)


def require(condition: object, what: str) -> None:
    if not condition:
        raise damaged(f"wrong {what}")


def _are(values: object, kind: type | tuple[type, ...]) -> bool:
    return isinstance(values, tuple) and all(isinstance(value, kind) for value in values)


def _check(about: About) -> None:
    require(about.method in ("hmm", "perceptron") and about.context in (0, 1), "method")
    require(about.labels in list(STATES), "labels")
    require(isinstance(about.scale, (int, float)) and 1e-3 < about.scale < 1e6, "scale")
    variants, standards = about.folding
    require(_are(about.folding, str) and len(variants) == len(standards), "folding")
    require("".join(standards.split()) == standards and "\0" not in standards, "folding")
    require(_are((*(about.corpus or ()), about.lexicon_words), int), "figures")
    require(_are(about.scores, tuple), "scores")
    require(all(_are((n,), str) and _are((s,), (int, float)) for n, s in about.scores), "scores")
    require(_are(about.sources, str) and isinstance(about.licence, str | None), "sources")
    _check_templates(about.word_templates, WORD_TEMPLATES)
    for tagger in about.taggers:
        _check_templates(tagger.templates, tuple(TAG_TEMPLATES))
        require(0 < len(tagger.tags) <= TAGS and _are(tagger.hints, str), "tagger")
        for name, tags in [(tagger.name, tagger.tags), *tagger.sets]:
            require(isinstance(name, str) and _are(tags, str), "tags")
            require(len(tags) == len(tagger.tags) and all(map(is_tag, tags)), "tags")


def _check_templates(templates: tuple[str, ...], known: tuple[str, ...]) -> None:
    require(_are(templates, str), "templates")
    for name in templates:
        if name not in known:
            raise ModelError(
                f"this release lacks the model's feature {name!r}; upgrade zh-segmenter"
            )


def is_tag(tag: object) -> bool:
    return isinstance(tag, str) and tag.split() == [tag] and tag.isprintable()
