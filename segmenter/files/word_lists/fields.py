"""What may stand beside a word in a list: a count, a tag or its pronunciation."""

import re
import unicodedata
from collections.abc import Sequence

from segmenter.files.patterns import HAN, most

COUNT = re.compile(r"[-+]?(\d{1,3}(,\d{3}){1,5}|\d{1,18}(\.\d*)?|\.\d+)([eE][-+]?\d\d?)?%?")
TAG = re.compile(r"[A-Za-z][\w-]*", re.ASCII)

# Those of jieba, Peking University, HanLP, Universal Dependencies, the Penn Treebank and CKIP.
KNOWN_TAGS = frozenset(
    """
    a b c d e f g h i j k l m n o p q r s t u v w x y z ad ag al an bg bl cc df dg dl eng gb gc gg
    gi gm gp mg mq nb nba nbc nbp nd nf ng nh nhd nhm ni nic nis nit nl nm nmc nn nnd nnt nr nrf
    nrfg nrj nrt ns nsf nt ntc ntcb ntcf ntch nth nto nts ntu nw nx nz pba pbei qt qv rg rr ry rz tg
    ud ude1 ude2 ude3 ug uj ul ule uv uz uzhe vd vf vg vi vl vn vq vshi vx vyou xc yg zg
    Ag Bg Dg Mg Ng Rg Tg Vg Yg
    ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB PER LOC ORG TIME
    AD CC JJ NN NR NT PN PU VA VV Na Nb Nc Nd Nh VC VH
    """.split()  # noqa: SIM905
)

_SYLLABLE = (
    "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?"
    "(?:[iu]?a(?:ng|[ion])?|[iuv]?e(?:ng|[inr])?|i?o(?:ng|u)?|i(?:ng|[nu])?|u[ino]?|v)[1-5]?"
)
_HAN = re.compile(f"[{HAN}]")
_NOT_SPELLING = re.compile("[\u0300-\u036f' |:-]")


def as_count(field: str) -> int:
    """Only a whole 0 gives 0. A fraction, even 0.0, or the logarithm of one is a rare word's."""
    if field.isdecimal():
        return int(field)
    value = float(field.replace(",", "").removesuffix("%"))
    return max(int(value), 1)


def are_pinyin(words: Sequence[str], fields: Sequence[str]) -> bool:
    """A tag such as `name` may spell two syllables, but it stands beside word after word."""
    varied = 2 * len(set(fields)) > len(fields) or most(len(word) == 1 for word in words)
    return varied and most(map(_is_pinyin_of, words, fields))


def _is_pinyin_of(word: str, field: str) -> bool:
    """Whether the field has a syllable for each character, however tones and gaps are written."""
    length = len(_HAN.findall(word))
    if not 0 < length < 16 or field in KNOWN_TAGS or field.isupper():
        return False
    letters = _NOT_SPELLING.sub("", unicodedata.normalize("NFD", field.lower()))
    if len(letters) < 2 * length - 1:  # a short tag may happen to spell bare vowels
        return False
    return re.fullmatch(f"(?:{_SYLLABLE}){{{length}}}", letters) is not None
