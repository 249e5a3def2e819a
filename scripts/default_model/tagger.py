"""Train the shipped tagger."""

import tag_lists
import terms
from labels import Labelled
from material import Material
from segmenter import Model
from segmenter.files.corpus_formats import Sentence
from segmenter.model.about import PARTS_OF_SPEECH, TaggerAbout
from segmenter.tags.sets import OWN_TAGS, sets_for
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
SMALLEST_WEIGHT = 51
SMALLEST_OPEN_SHARE = 0.0025
ALWAYS_OPEN = ("e",)  # cries are few, but come in any length: 哈哈哈哈哈哈
COARSE_EVERY = 4  # sentences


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
    allowed, hints = tag_lists.allowed_and_hints(material)
    settings = TagSettings(
        smallest_weight=SMALLEST_WEIGHT,
        allowed=allowed,
        smallest_open_share=SMALLEST_OPEN_SHARE,
        always_open=ALWAYS_OPEN,
    )
    return trained(
        model,
        about,
        list(map(tag_lists.refined, sentences + coarse)),
        Lexicon(hints=hints),
        settings,
    )
