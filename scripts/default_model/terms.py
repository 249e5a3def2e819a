"""Established terms: the listed words that the fine standard splits and coarse words join."""

from collections import Counter, defaultdict
from pathlib import Path

import gold
import lexicons
import sources
import standard
from labels import Labelled
from segmenter.words.layout import LONGEST_WORD

# A term is made of words that carry meaning. With a particle or a pronoun it is a phrase.
_PART_TAGS = {"n", "nr", "ns", "nt", "nz", "vn", "v", "a", "an", "b", "t", "m", "q", "fn", "s", "k"}
_HEAD_TAGS = {"n", "nr", "ns", "nt", "nz", "vn", "an", "k"}
_TAG_OF_KIND = {"person": "nr", "organisation": "nt", "place": "ns", "name": "nz", "idiom": "i"}
_ORGANISATIONS = (
    "大学",
    "学院",
    "公司",
    "银行",
    "委员会",
    "党",
    "政府",
    "法院",
    "部",
    "局",
    "协会",
    "组织",
)
_PLACES = (
    "山脉",
    "流域",
    "岛",
    "高原",
    "平原",
    "盆地",
    "海峡",
    "公园",
    "广场",
    "机场",
    "区",
    "共和国",
)
SELDOM_WHOLE = 0.5  # of a listed word's uses; else a split one is likely an accident, as 个 人 is
COMMON_AMOUNT = 100  # in jieba's dictionary
LEAST_COUNTS = {"medical": 20, "food": 300, "caijing": 300, "it": 3000}  # in THUOCL's lists


def _settled() -> dict[str, str]:
    """Greetings and other short set phrases, which no rule tells from accidents."""
    rows = map(str.split, filter(None, sources.lines(gold.GOLD / "terms.txt")))
    return {word: tag for tag, *words in rows for word in words}


def _candidates(root: Path) -> dict[str, str]:
    """Each with the tag that its list suggests."""
    found = {
        word: "n"
        for field, least in LEAST_COUNTS.items()
        for word, count in lexicons.counts(root, f"thuocl-{field}.tsv").items()
        if count >= least
    }
    counts = lexicons.counts(root, "jieba-dict.txt")
    tags = lexicons.jieba_tags(root)
    found |= {word: "nt" for word, tag in tags.items() if tag == "nt" and counts[word] > 3}
    for word, kind in lexicons.cedict_kinds(root).items():
        tag = _TAG_OF_KIND.get(kind, "n")
        is_name = tag in ("ns", "nz", "nr")
        found[word] = "nt" if is_name and word.endswith(_ORGANISATIONS) else tag
        if is_name and word.endswith(_PLACES):
            found[word] = "ns"
        elif tags.get(word) == "i":
            found[word] = "i"
    return {
        w: tag
        for w, tag in found.items()
        if 2 < len(w) <= LONGEST_WORD and sources.HAN.fullmatch(w)
    }


def chosen(root: Path, sentences: list[Labelled]) -> dict[str, str]:
    """Each term and its tag."""
    candidates, usual = _candidates(root), standard.usual_tags(sentences)
    alone = lexicons.terms_alone(root) | lexicons.cut_alone(root)
    cuttings = Counter({tuple(alone[word].words): 1 for word in candidates if word in alone})
    cuttings += standard.cuttings(sentences, candidates.keys())
    totals: Counter[str] = Counter()
    for cutting, count in cuttings.items():
        totals["".join(cutting)] += count
    as_names = Counter(
        ("".join(s.words[first:end]), kind) for s in sentences for first, end, kind in s.names
    )
    found = {}
    for word, parts in standard.usual_cuttings(cuttings).items():
        if word in candidates and cuttings[word,] < SELDOM_WHOLE * totals[word]:
            tag, tags = candidates[word], [usual.get(part, "n") for part in parts]
            kind = max(("nt", "ns", "nz", "nr"), key=lambda kind: as_names[word, kind])
            if 2 * as_names[word, kind] > totals[word]:
                found[word] = kind
            elif tag != "n" or _is_compound(parts, tags):
                found[word] = tag
    read = gold.entries(root) | gold.term_tags(root)
    found |= {word: read[word][0] for word in found if read.get(word)}
    return found | _amounts(root, sentences) | _settled()


def _amounts(root: Path, sentences: list[Labelled]) -> dict[str, str]:
    """A numeral with its classifier, where jieba has the pair as a common word: 一个, 两年."""
    counts, uses = lexicons.counts(root, "jieba-dict.txt"), defaultdict(list)
    for words, tags, _ in sentences:
        for k, tag in enumerate(tags or []):
            uses[words[k]].append(False)
            if k and counts.get(pair := words[k - 1] + words[k], 0) >= COMMON_AMOUNT:
                uses[pair].append((tags[k - 1], tag) == ("m", "q"))
    return {pair: "m" for pair, found in uses.items() if sum(found) > 0.8 * (len(found) + 0.2)}


def _is_compound(parts: tuple[str, ...], tags: list[str]) -> bool:
    is_phrase = len(parts[0]) == 1 and tags[0] in ("v", "m", "q", "a")  # 买 东西, 大 公司
    ends_well = tags[-1] in _HEAD_TAGS or (tags[-1] == "v" and min(map(len, parts)) > 1)
    return not is_phrase and ends_well and _PART_TAGS.issuperset(tags)


def joined(sentence: Labelled, terms: dict[str, str]) -> Labelled:
    """A tagged sentence in coarse words."""
    assert sentence.tags is not None
    runs = {
        first: (end, terms[term])
        for first, end, term in reversed([*standard.joinable(sentence.words, terms.keys())])
    }
    runs |= {first: (end, kind) for first, end, kind in sentence.names}
    words, tags, first = [], [], 0
    while first < len(sentence.words):
        end, tag = runs.get(first, (first + 1, sentence.tags[first]))
        words.append("".join(sentence.words[first:end]))
        tags.append(tag)
        first = end
    return Labelled(words, tags)
