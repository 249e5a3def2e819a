"""Train the shipped perceptron on the teacher's labels, the treebanks and the lexicons."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from segmenter.corpus.formats import Sentence
from segmenter.corpus.word_lists import read_word_list
from segmenter.training.arrays import fold_words
from segmenter.training.averaging import Schedule, run_epochs
from segmenter.training.dataset import Dataset
from segmenter.training.lexicon import Lexicon
from segmenter.training.tag_perceptron import Pruning, TagTrainer

import labelled
import sources
import standard
from segmenter import read_corpus
from segmenter.model.file import Arrays
from segmenter.text.characters import variants
from segmenter.training import word_perceptron
from segmenter.training.progress import Progress
from substitution import Substitution

EPOCHS = 16
SMALLEST_PAIR_WEIGHT = 40  # of a pair's weights; a small model is a fast one
TAG_EPOCHS = 6
TAG_PRUNING = Pruning(frequent=3, smallest_share=0.1, smallest_weight=42)
RARE_IN_JIEBA = 16 | 4  # a grade: in the first list alone, with a count under 5
KEPT_WHOLE = 64  # the third list's bit
GOLD_COPIES = 3
RATES = {"name": 0.9, "pronoun": 0.5, "foreign": 0.3, "idiom": 0.9, "noun": 0.05, "verb": 0.03}
COPIES = 2


class Material(NamedTuple):
    coarse: list[Sentence]  # to GCDT's standard
    fine: list[Sentence]  # to GSD's, for the tagger alone
    lexicon: Lexicon
    whole: dict[str, str]  # the lexicons' words that the teacher keeps in one piece, and its tags


def gather(root: Path, labels: Path) -> Material:
    files = {name: list(labelled.read(root, labels, name)) for name in sources.files_to_label(root)}
    entries = [entry for name in sources.LEXICONS for entry in files.pop(name)]
    pieces = [piece for file in files.values() for piece in file]
    fine = [labelled.fine_sentence(*piece) for piece in pieces]
    usual_tags = labelled.usual_tags(fine)
    coarse = [labelled.coarse_sentence(*piece, usual_tags) for piece in pieces]
    gold = [Sentence(s.words) for s in read_corpus(root / "treebanks/gcdt-train.conllu")]
    coarse += [sentence for sentence in gold for _ in range(GOLD_COPIES)]
    expressions = standard.fixed_expressions(root)
    coarse = [standard.rejoined(sentence, expressions) for sentence in coarse]
    alone = (
        standard.rejoined(labelled.coarse_sentence(*entry, {}), expressions) for entry in entries
    )
    whole = {words[0]: tags[0] for words, tags, _ in alone if tags and len(words) == 1}
    today = list(read_corpus(root / "treebanks/gsdsimp-dev.conllu"))
    fine = fine[::2] + today[: -sources.HELD_OUT_GSD_SENTENCES] * GOLD_COPIES
    lexicon = Lexicon.read([*(root / name for name in sources.LEXICONS), sorted(whole)])
    lexicon.grades = {w: g for w, g in lexicon.grades.items() if _is_useful(w, g, lexicon.hints)}
    lexicon.hints = {w: hint for w, hint in lexicon.hints.items() if w in lexicon.grades}
    return Material(coarse, fine, lexicon, whole)


def _is_useful(word: str, grade: int, hints: dict[str, str]) -> bool:
    """Of the rare entries that jieba alone lists, phrases and people's names are not."""
    if grade & ~KEPT_WHOLE != RARE_IN_JIEBA:
        return True
    return bool(grade & KEPT_WHOLE) and hints.get(word) != "nr"


def augmented(root: Path, material: Material) -> tuple[list[Sentence], set[str]]:
    """Each copy follows its original, so that both fall in the same tenth of the corpus."""
    entries = list(read_word_list(root / sources.LEXICONS[0]))
    substitution = Substitution(entries, set(material.whole), seed=0)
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
    # Invented names are no words, and one sighting of the teacher's is weak evidence of a word.
    once = {data.words[k] for k in (data.frequency == 1).nonzero()[0]}
    for word in (invented | once) - lexicon.grades.keys():
        del trainer.model.grades[word]
    snapshot = partial(trainer.snapshot, SMALLEST_PAIR_WEIGHT)
    schedule = Schedule(EPOCHS, 0, Progress())
    arrays = run_epochs("words", trainer.learn, trainer.sentences, snapshot, None, schedule)
    return data.summary(), arrays


def train_tags(sentences: list[Sentence], material: Material) -> tuple[dict[str, Any], Arrays]:
    """A listed word that the text seldom has takes the tag that the teacher gave it alone."""
    tagged = [sentence for sentence in material.coarse + material.fine if sentence.tags]
    counts = Counter(word.translate(variants()) for s in tagged for word in s.words)
    listed = [
        Sentence([word], [tag])
        for word, tag in material.whole.items()
        if counts[word] < TAG_PRUNING.frequent and word in material.lexicon.grades and len(word) > 1
    ]
    originals = set(map(id, material.coarse))
    with_names = [sentence for sentence in sentences if id(sentence) not in originals][::8]
    data = Dataset(tagged + with_names + listed * TAG_PRUNING.frequent)
    trainer = TagTrainer(data, material.lexicon, None, 0, TAG_PRUNING)
    schedule = Schedule(TAG_EPOCHS, 0, Progress())
    arrays = run_epochs("tags", trainer.learn, trainer.sentences, trainer.snapshot, None, schedule)
    return {"tags": trainer.names, "hints": trainer.hints}, arrays
