"""Train the shipped perceptron on the teacher's labels, the treebanks and the lexicons."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import labelled
import sources
import standard
from substitution import Substitution

from segmenter import read_corpus
from segmenter.corpus.formats import Sentence
from segmenter.corpus.word_lists import read_word_list
from segmenter.model.file import Arrays
from segmenter.training import word_perceptron
from segmenter.training.arrays import fold_words
from segmenter.training.averaging import Schedule, run_epochs
from segmenter.training.dataset import Dataset
from segmenter.training.lexicon import Lexicon
from segmenter.training.progress import Progress
from segmenter.training.tag_perceptron import Pruning, TagTrainer

EPOCHS = 16
SMALLEST_KEPT = 24  # of a pair's weights; a small model is a fast one
TAG_EPOCHS = 6
TAG_PRUNING = Pruning(frequent=3, smallest_share=0.08, smallest_weight=36)
RARE_IN_JIEBA = 16 | 4  # a grade: in the first list alone, with a count under 5
GOLD_COPIES = 3
RATES = {"name": 0.9, "pronoun": 0.5, "foreign": 0.3, "idiom": 0.9, "noun": 0.05, "verb": 0.03}
COPIES = 2


class Material(NamedTuple):
    coarse: list[Sentence]  # to GCDT's standard
    fine: list[Sentence]  # to GSD's, for the tagger alone
    lexicon: Lexicon
    whole: set[str]  # the lexicons' words that the teacher keeps in one piece


def gather(root: Path, labels: Path) -> Material:
    pieces, whole = [], set()
    for name in sources.files_to_label(root):
        labelled_file = labelled.read(root, labels, name)
        if name in sources.LEXICONS:
            whole |= {text for text, marks in labelled_file if labelled.is_one_word(marks)}
        else:
            pieces += labelled_file
    fine = [labelled.fine_sentence(*piece) for piece in pieces]
    usual_tags = labelled.usual_tags(fine)
    coarse = [labelled.coarse_sentence(*piece, usual_tags) for piece in pieces]
    gold = [Sentence(s.words) for s in read_corpus(root / "treebanks/gcdt-train.conllu")]
    coarse += [sentence for sentence in gold for _ in range(GOLD_COPIES)]
    expressions = standard.fixed_expressions(root)
    coarse = [standard.rejoined(sentence, expressions) for sentence in coarse]
    whole |= expressions
    today = list(read_corpus(root / "treebanks/gsdsimp-dev.conllu"))
    fine = fine[::2] + today[: -sources.HELD_OUT_GSD_SENTENCES] * GOLD_COPIES
    lexicon = Lexicon.read([*(root / name for name in sources.LEXICONS), sorted(whole)])
    # Rare long entries that jieba alone lists, and the teacher splits, are only phrases.
    lexicon.grades = {w: g for w, g in lexicon.grades.items() if len(w) < 4 or g != RARE_IN_JIEBA}
    lexicon.hints = {w: hint for w, hint in lexicon.hints.items() if w in lexicon.grades}
    return Material(coarse, fine, lexicon, whole)


def augmented(root: Path, material: Material) -> tuple[list[Sentence], set[str]]:
    """Each copy follows its original, so that both fall in the same tenth of the corpus."""
    entries = list(read_word_list(root / sources.LEXICONS[0]))
    substitution = Substitution(entries, material.whole, seed=0)
    sentences = []
    for sentence in material.coarse:
        sentences.append(sentence)
        if sentence.tags:
            sentences += substitution.copies([sentence] * COPIES, RATES)
    return sentences, set(fold_words(sorted(substitution.invented)))


def train_words(
    sentences: list[Sentence], invented: set[str], lexicon: Lexicon
) -> tuple[dict[str, int], Arrays]:
    data = Dataset(sentences, keep_tags=False)
    trainer = word_perceptron.WordTrainer(data, lexicon, None, 0)
    for name in invented - lexicon.grades.keys():
        del trainer.model.grades[name]
    snapshot = partial(trainer.snapshot, SMALLEST_KEPT)
    schedule = Schedule(EPOCHS, 0, Progress())
    arrays = run_epochs("words", trainer.learn, trainer.sentences, snapshot, None, schedule)
    return data.summary(), arrays


def train_tags(sentences: list[Sentence], material: Material) -> tuple[dict[str, Any], Arrays]:
    data = Dataset([sentence for sentence in sentences + material.fine if sentence.tags])
    trainer = TagTrainer(data, material.lexicon, None, 0, TAG_PRUNING)
    schedule = Schedule(TAG_EPOCHS, 0, Progress())
    arrays = run_epochs("tags", trainer.learn, trainer.sentences, trainer.snapshot, None, schedule)
    return {"tags": trainer.names, "hints": trainer.hints}, arrays
