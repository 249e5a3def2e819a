"""Train the shipped tagger. It is fast where a word has one possible tag, so most words do."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import gold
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
)
SMALLEST_WEIGHT = 41
FREQUENT = 5  # a word seen this often has only the tags that it was often seen with
SHARE, SHARE_IF_COMMON, COMMON = 0.08, 0.015, 10
SURE = 0.88  # a rarer word has one tag if this share of the rare words with its hint do
SMALLEST_OPEN_SHARE = 0.0025
COARSE_EVERY = 4  # sentences

# jieba's flags tell these particles apart.
_PARTICLES = {("的", "u"): "uj", ("地", "u"): "uv", ("得", "u"): "ud", ("过", "ua"): "ug"}
_PARTICLES |= {("着", "ua"): "uz", ("著", "ua"): "uz"}


def _refined(sentence: Labelled) -> Sentence:
    pairs = zip(sentence.words, sentence.tags or [], strict=True)
    return Sentence(
        sentence.words, [_PARTICLES.get(p, "ul" if p[1] == "ua" else p[1]) for p in pairs]
    )


def uses(sentences: Iterable[Sentence]) -> dict[str, Counter[str]]:
    """How often each folded word has each tag."""
    pairs = Counter(pair for s in sentences for pair in zip(s.words, s.tags or [], strict=True))
    folded = alphabet_of(standard_folding()).fold_words(word for word, _ in pairs)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for word, ((_, tag), count) in zip(folded, pairs.items(), strict=True):
        found[word][tag] += count
    return dict(found)


def _allowed(material: Material) -> dict[str, list[str]]:
    """From the real sentences alone, since their copies put words where chance does."""
    seen = uses(map(_refined, material.tagged + material.gold * 3))
    hints, allowed = material.lexicon.hints, {}
    by_hint: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tags in seen.items():
        total = tags.total()
        if total >= FREQUENT or "w" in tags:  # else ~~~ would make every new emoji punctuation
            least = min(max(SHARE * total, 1.5), max(SHARE_IF_COMMON * total, COMMON))
            allowed[word] = [tag for tag, n in tags.items() if n >= least] or list(tags)
        if total < 4 * FREQUENT and word in hints:
            by_hint[hints[word]].update({tag: n / total for tag, n in tags.items()})
    sure = {
        hint: tag
        for hint, tags in by_hint.items()
        for tag, count in tags.items()
        if count >= SURE * (tags.total() + 1)
    }
    for word, hint in hints.items():
        if word not in allowed and hint in sure and seen.get(word, {}).keys() <= {sure[hint]}:
            allowed[word] = [sure[hint]]
    named = {word for word, tags in uses(map(_refined, material.gold)).items() if "nr" in tags}
    for word, others in material.no_people.items():
        if word not in named and "nr" in allowed.get(word, ["nr"]):
            allowed[word] = [tag for tag in allowed.get(word, []) if tag != "nr"] or others
    listed = {word: [tag] for word, tag in (material.terms | material.noises).items()}
    return listed | gold.allowed_tags() | allowed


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
    allowed = _allowed(material)
    # A neighbour's class is its tags and its hint, so a needless hint would scatter the evidence.
    hints = {word: hint for word, hint in material.lexicon.hints.items() if word not in allowed}
    settings = TagSettings(
        smallest_weight=SMALLEST_WEIGHT, allowed=allowed, smallest_open_share=SMALLEST_OPEN_SHARE
    )
    return trained(
        model, about, list(map(_refined, sentences + coarse)), Lexicon(hints=hints), settings
    )
