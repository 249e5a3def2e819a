"""Train the shipped model's word perceptron, and put the model together."""

from functools import partial

import name_tagger
import tagger
from labels import Labelled
from material import Material
from segmenter import Model
from segmenter.files.corpus_formats import Sentence
from segmenter.text.characters import standard_folding
from segmenter.training.perceptron.averaging import Schedule, run_epochs
from segmenter.training.perceptron.dataset import Dataset
from segmenter.training.perceptron.lexicon import Lexicon
from segmenter.training.perceptron.trainer import new_about
from segmenter.training.perceptron.words import WordTrainer
from segmenter.training.progress import Progress

EPOCHS = 10
FOLDS = 60  # the corpus is in order of genre, and a tenth would hide a whole genre's words
SMALLEST_PAIR_WEIGHT = 56  # of a pair's weights; a small model is a fast one


def train_words(sentences: list[Labelled], invented: set[str], lexicon: Lexicon) -> Model:
    data = Dataset((Sentence(s.words) for s in sentences), standard_folding(), keep_tags=False)
    # Invented names are no words, and one sighting of the teacher's is weak evidence of a word.
    once = {data.words[k] for k in (data.frequency == 1).nonzero()[0]}
    trainer = WordTrainer(data, lexicon, None, 0, (invented | once) - lexicon.grades.keys(), FOLDS)
    snapshot = partial(trainer.snapshot, SMALLEST_PAIR_WEIGHT)
    schedule = Schedule(EPOCHS, 0, Progress())
    parts = run_epochs("words", trainer.learn, trainer.sentences, snapshot, None, schedule)
    return Model(new_about(data)._replace(lexicon_words=len(lexicon.grades)), parts)


def train(material: Material, sentences: list[Labelled], invented: set[str]) -> Model:
    """`sentences` are the material's, with their copies."""
    model = train_words(sentences, invented, material.lexicon)
    tagged = [sentence for sentence in sentences if sentence.tags]
    return name_tagger.added_to(tagger.added_to(model, material, tagged), material, tagged)
