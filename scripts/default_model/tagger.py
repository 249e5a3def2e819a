"""Train the shipped tagger. It is fast where a word has one possible tag, so most words do."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import terms
from labels import Labelled
from material import Material
from segmenter import Model
from segmenter.files.corpus_formats import Sentence
from segmenter.model.about import PARTS_OF_SPEECH, TaggerAbout
from segmenter.tags.sets import OWN_TAGS, sets_for
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import standard_folding
from segmenter.training.perceptron.averaging import Schedule, run_epochs
from segmenter.training.perceptron.dataset import Dataset
from segmenter.training.perceptron.lexicon import Lexicon
from segmenter.training.perceptron.tags import TagSettings, TagTrainer
from segmenter.training.progress import Progress

EPOCHS = 6
FORM_TEMPLATES = (
    "first",
    "last",
    "form",
    "hint",
    "first_and_length",
    "last_and_length",
    "last_two",
    "inner",
    "hinted_ends",
)
CONTEXT_TEMPLATES = (
    "word",
    "previous",
    "next",
    "word_and_next_class",
    "word_and_previous_class",
    "next_class",
    "previous_class",
    "word_and_next",
    "second_next",
    "open_second_previous",
    "open_previous_last",
    "open_next_first",
    "pooled",
)
SMALLEST_WEIGHT = 48
FREQUENT = 5  # a word seen this often has only the tags that it was often seen with
FAMILIAR = 20  # and one seen this often has shown all of its tags
SHARE, SHARE_IF_COMMON, COMMON = 0.08, 0.015, 10
SURE = 0.88  # a rarer word has one tag if this share of the rare words with its hint do
SMALLEST_OPEN_SHARE = 0.0025
COARSE_EVERY = 4  # sentences

# jieba's flags tell these particles apart.
_PARTICLES = {("的", "u"): "uj", ("地", "u"): "uv", ("得", "u"): "ud", ("过", "ua"): "ug"}
_PARTICLES |= {("着", "ua"): "uz", ("著", "ua"): "uz"}

Uses = dict[str, Counter[str]]


def _refined(sentence: Labelled) -> Sentence:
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
    """The tags that were settled for a word, and its `usual` ones. The teacher takes some common
    words for people, as jieba's dictionary does, so that tag needs more than its say."""
    in_gold, allowed = uses(map(_refined, material.gold)), {}
    for word, settled in material.entries.items():
        tags = set(usual.get(word, []))
        may_be_named = "nr" in tags or (len(word) > 1 and settled[0] == "n")
        is_named = may_be_named and "nr" in in_gold.get(word, ())
        is_surname = len(word) == 1 and "nr" in tags
        tags.discard("nr")
        if not tags or seen[word].total() < FAMILIAR:
            tags.update(settled)
        if "nr" in settled or is_named or is_surname:
            tags.add("nr")
        allowed[word] = sorted(tags)
    return allowed


def _choices(material: Material) -> tuple[dict[str, list[str]], dict[str, str]]:
    """The words' allowed tags, and their hints. They come from the real sentences alone, since
    the copies put words where chance does."""
    seen = uses(map(_refined, material.tagged + material.gold * 3))
    usual = _as_seen(seen)
    allowed = {word: [tag] for word, tag in (material.terms | material.noises).items()}
    allowed |= _as_hinted(seen, material.lexicon.hints) | usual | _as_read(material, seen, usual)
    # A word with a hint has no weights of its own, so only a rare word with a choice gets one.
    hints = {word: hint for word, hint in material.lexicon.hints.items() if word not in allowed}
    for word, settled in material.entries.items():
        if len(allowed[word]) > 1 and seen.get(word, Counter()).total() < FAMILIAR:
            hints[word] = settled[0]
    return allowed, hints


def trained(
    model: Model,
    about: TaggerAbout,
    sentences: list[Sentence],
    lexicon: Lexicon,
    settings: TagSettings,
) -> Model:
    """The model with one more tagger. Only the words in `settings.allowed` have lists of tags."""
    data = Dataset(sentences, standard_folding())
    trainer = TagTrainer(about, data, lexicon, None, 0, settings._replace(frequent=len(data.ids)))
    schedule = Schedule(EPOCHS, 0, Progress())
    part = run_epochs(
        about.name, trainer.learn, trainer.sentences, trainer.snapshot, None, schedule
    )
    return Model(model.about.with_tagger(trainer.about), {**model.parts, about.name: part})


def added_to(model: Model, material: Material, sentences: list[Labelled]) -> Model:
    coarse = [terms.joined(sentence, material.terms) for sentence in sentences[::COARSE_EVERY]]
    templates = FORM_TEMPLATES + CONTEXT_TEMPLATES
    about = TaggerAbout(PARTS_OF_SPEECH, OWN_TAGS, templates, sets=sets_for(OWN_TAGS))
    allowed, hints = _choices(material)
    settings = TagSettings(
        smallest_weight=SMALLEST_WEIGHT, allowed=allowed, smallest_open_share=SMALLEST_OPEN_SHARE
    )
    return trained(
        model, about, list(map(_refined, sentences + coarse)), Lexicon(hints=hints), settings
    )
