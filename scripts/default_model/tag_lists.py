"""The tags that each word may have. The tagger is fast where a word has one, so most words do."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from labels import Labelled
from material import Material
from segmenter.files.corpus_formats import Sentence
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import standard_folding

FREQUENT = 5  # a word seen this often has only the tags that it was often seen with
FAMILIAR = 20  # and one seen this often has shown all of its tags
SHARE, SHARE_IF_COMMON, COMMON = 0.08, 0.015, 10
SELDOM_NAMED = 0.25  # of a word's uses
SURE = 0.88  # a rarer word has one tag if this share of the rare words with its hint do

# jieba's flags tell these particles apart.
_PARTICLES = {("的", "u"): "uj", ("地", "u"): "uv", ("得", "u"): "ud", ("过", "ua"): "ug"}
_PARTICLES |= {("着", "ua"): "uz", ("著", "ua"): "uz"}

Uses = dict[str, Counter[str]]


def refined(sentence: Labelled) -> Sentence:
    pairs = zip(sentence.words, sentence.tags or [], strict=True)
    return Sentence(
        sentence.words, [_PARTICLES.get(p, "ul" if p[1] == "ua" else p[1]) for p in pairs]
    )


def uses(sentences: Iterable[Sentence]) -> Uses:
    """How often each folded word has each tag."""
    pairs = Counter(pair for s in sentences for pair in zip(s.words, s.tags or [], strict=True))
    folded = alphabet_of(standard_folding()).fold_words(word for word, _ in pairs)
    found: Uses = defaultdict(Counter)
    for word, ((_, tag), count) in zip(folded, pairs.items(), strict=True):
        found[word][tag] += count
    return dict(found)


def _as_seen(seen: Uses) -> dict[str, list[str]]:
    allowed = {}
    for word, tags in seen.items():
        total = tags.total()
        if total >= FREQUENT or "w" in tags:  # else ~~~ would make every new emoji punctuation
            least = min(max(SHARE * total, 1.5), max(SHARE_IF_COMMON * total, COMMON))
            allowed[word] = [tag for tag, n in tags.items() if n >= least] or list(tags)
    return allowed


def _as_hinted(seen: Uses, hints: dict[str, str]) -> dict[str, list[str]]:
    by_hint: Uses = defaultdict(Counter)
    for word, tags in seen.items():
        if (total := tags.total()) < FAMILIAR and word in hints:
            by_hint[hints[word]].update({tag: n / total for tag, n in tags.items()})
    sure = {
        hint: tag
        for hint, tags in by_hint.items()
        for tag, count in tags.items()
        if count >= SURE * (tags.total() + 1)
    }
    return {
        word: [sure[hint]]
        for word, hint in hints.items()
        if hint in sure and seen.get(word, {}).keys() <= {sure[hint]}
    }


def _as_read(material: Material, seen: Uses, usual: dict[str, list[str]]) -> dict[str, list[str]]:
    """The tags that were settled for a word, and its `usual` ones.

    The teacher takes some common words for people, as jieba's dictionary does, and our own stories
    name people after anything (汤圆, 螺丝). So that tag needs the say of both, unless the word has
    so many other uses that only context could win it the tag.
    """
    in_gold, allowed = uses(map(refined, material.gold)), {}
    as_taught = _as_seen(uses(map(refined, material.tagged)))
    for word, settled in material.entries.items():
        tags = set(usual.get(word, []))
        is_named = "nr" in in_gold.get(word, ()) and (
            "nr" in as_taught.get(word, ())
            or (len(word) > 1 and seen[word]["nr"] < SELDOM_NAMED * seen[word].total())
        )
        is_surname = len(word) == 1 and "nr" in tags
        tags.discard("nr")
        if not tags or seen[word].total() < FAMILIAR:
            tags.update(settled)
        if "nr" in settled or is_named or is_surname:
            tags.add("nr")
        allowed[word] = sorted(tags)
    return allowed


def allowed_and_hints(material: Material) -> tuple[dict[str, list[str]], dict[str, str]]:
    """From the real sentences alone, since their copies put words where chance does."""
    seen = uses(map(refined, material.tagged + material.gold * 3))
    usual = _as_seen(seen)
    allowed = {word: [tag] for word, tag in (material.terms | material.noises).items()}
    hinted = {
        word: hint for word, hint in material.lexicon.hints.items() if word not in material.terms
    }
    allowed |= _as_hinted(seen, hinted) | usual | _as_read(material, seen, usual)
    for term, tag in material.terms.items():  # 一块 is seen whole only where it is no amount
        allowed[term] = sorted({*allowed[term], tag})
    # A word with a hint has no weights of its own, so only a rare word with a choice gets one.
    hints = {word: hint for word, hint in material.lexicon.hints.items() if word not in allowed}
    for word, settled in material.entries.items():
        if len(allowed[word]) > 1 and seen.get(word, Counter()).total() < FAMILIAR:
            hints[word] = settled[0]
    return allowed, hints
