"""The role of each tag, for the tag sets that models commonly have."""

from collections.abc import Collection, Iterable
from functools import cache

from segmenter.analysis.tallying.roles import MODIFIER, NAME, NOUN, OTHER, PERSON, STOP, VERB, Roles
from segmenter.analysis.tallying.tally import Tally, look_up_table
from segmenter.files.stop_words import DEFAULT, read_stop_words
from segmenter.pipeline.segmenter import Segmenter, engine_of

# Universal, Penn Chinese Treebank, and Peking University tags with the shipped tagger's own.
_TAGS = {
    PERSON: "nr nrt nrfg nh",
    NAME: "PROPN NR NNP ns nt nz ni",
    NOUN: "NOUN X NN FW n vn an in nx eng j Ng ng k",
    MODIFIER: "ADJ JJ VA a b h Ag ag",
    VERB: "VERB VV v vi i l Vg vg",
}
_ROLES = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}


def role_of(tag: str) -> int:
    return _ROLES.get(tag, OTHER)


def own_tags(segmenter: Segmenter) -> tuple[str, ...]:
    """The tagger's, which may be finer than those it gives. None if they are of an unknown set."""
    tagger = segmenter.model.about.tagger()
    tags = tagger.tags if tagger else ()
    return tags if {NOUN, VERB} <= set(map(role_of, tags)) else ()


def roles_for(segmenter: Segmenter, stop_words: Tally, only: Collection[str] = ()) -> Roles:
    """With `only`, words with those tags are content words, and no others."""
    own = own_tags(segmenter)
    if not own and not only:
        return Roles(b"", stop_words)
    names = engine_of(segmenter, True).names or []
    roles = list(map(role_of, own))
    roles += [_ROLES.get(tag, NOUN) for tag in names[len(own) :]]
    if only:
        pairs = zip(names, roles, strict=True)
        roles = [STOP if name not in only else NOUN if r == OTHER else r for name, r in pairs]
    return Roles(bytes(roles), stop_words)


def stop_table(words: Iterable[str]) -> Tally:
    return look_up_table((word, 0.0) for word in words)


@cache
def default_stop_table() -> Tally:
    return stop_table(read_stop_words([DEFAULT]))
