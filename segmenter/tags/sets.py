"""Tag sets, and which of their tags correspond."""

from collections.abc import Sequence
from typing import NamedTuple

from segmenter.tags.meanings import PEKING, UNIVERSAL


class TagSet(NamedTuple):
    """One way to write a tagger's tags: `tags[n]` is the name that its tag `n` gets."""

    name: str
    tags: tuple[str, ...]


# The shipped tagger's own tags (models/guideline.md), and what each is in the sets that it gives.
# Where a tag of some set stands for several, the usual one comes first.
_TABLE = """
    own  upos   pku  jieba
    n    NOUN   n    n
    nz   PROPN  nz   nz
    nr   PROPN  nr   nr
    ns   PROPN  ns   ns
    nt   PROPN  nt   nt
    t    NOUN   t    t
    s    NOUN   s    s
    v    VERB   v    v
    vm   AUX    v    v
    vc   AUX    v    v
    vn   NOUN   vn   vn
    a    ADJ    a    a
    d    ADV    d    d
    ad   ADV    ad   ad
    an   NOUN   an   an
    b    ADJ    b    b
    z    ADJ    z    z
    p    ADP    p    p
    f    ADP    f    f
    fn   NOUN   f    f
    c    CCONJ  c    c
    cs   SCONJ  c    c
    cd   ADV    c    c
    u    PART   u    u
    uj   PART   u    uj
    uv   PART   u    uv
    ud   PART   u    ud
    ul   AUX    u    ul
    uz   AUX    u    uz
    ug   AUX    u    ug
    y    PART   y    y
    r    PRON   r    r
    rd   DET    r    r
    rv   ADV    r    r
    m    NUM    m    m
    q    NOUN   q    q
    e    INTJ   e    e
    o    INTJ   o    o
    i    VERB   i    i
    in   NOUN   i    i
    id   ADV    i    i
    k    PART   k    k
    nx   X      nx   eng
    w    PUNCT  w    x
    ws   SYM    w    x
"""
_NAMES, *_ROWS = (line.split() for line in _TABLE.strip().splitlines())
_COLUMNS = dict(zip(_NAMES, zip(*_ROWS, strict=True), strict=True))

# Tags of Peking University's and jieba's that the shipped tagger never gives, and their nearest.
_NEAREST = {"nrt": "nr", "nrfg": "nr", "j": "nz", "l": "i", "h": "b", "vd": "d", "mq": "m"}
_NEAREST |= dict.fromkeys(["vi", "vq"], "v") | {"rr": "r", "rz": "rd", "df": "d", "ua": "ul"}
_NEAREST |= {stem + "g": tag for tag in "abdmnrtvy" for stem in (tag, tag.upper())}

OWN_TAGS = _COLUMNS["own"]


def sets_for(own_tags: Sequence[str]) -> tuple[TagSet, ...]:
    """For a tagger that is trained on the table's own tags."""
    rows = [OWN_TAGS.index(tag) for tag in own_tags]
    return tuple(TagSet(name, tuple(_COLUMNS[name][row] for row in rows)) for name in _NAMES[1:])


def recognised(tags: Sequence[str]) -> str | None:
    """`upos` or `pku`, if most of these tags come from that set."""
    sets, distinct = {"upos": UNIVERSAL, "pku": PEKING}, set(tags)
    return next((n for n, s in sets.items() if 2 * len(distinct & s.keys()) > len(distinct)), None)


def corresponding(tag: str, wanted: str) -> list[str]:
    """What a tag of any of the table's sets may be in the set `wanted`, the usual one first."""
    tag = _NEAREST.get(tag, tag)
    column = next((_COLUMNS[name] for name in (*_NAMES[1:], "own") if tag in _COLUMNS[name]), ())
    return [*dict.fromkeys(b for a, b in zip(column, _COLUMNS[wanted], strict=False) if a == tag)]


def translated(tag: str, tag_set: TagSet) -> str:
    """A user's tag in the set in use. One that has no counterpart there stays as it is."""
    name = tag_set.name or recognised(tag_set.tags)
    is_at_home = tag in tag_set.tags or (name == "pku" and tag in PEKING)
    if name not in _COLUMNS or is_at_home or (name == "jieba" and tag not in UNIVERSAL):
        return tag
    return next(iter(corresponding(tag, name)), tag)


def meanings(tags: Sequence[str]) -> dict[str, str]:
    """Empty strings, unless most of the tags come from a set that is recognised."""
    known = {"upos": UNIVERSAL, "pku": PEKING, None: {}}[recognised(tags)]
    return {tag: known.get(tag, "") for tag in tags}
