"""Gather what the student learns from: labelled sentences, and a lexicon."""

from pathlib import Path
from typing import NamedTuple

import gold
import labels
import lexicons
import sources
import standard
import terms
import treebanks
from corrections import Corrections
from labels import Labelled
from overlap import Filter
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import standard_folding
from segmenter.training.perceptron.lexicon import Lexicon
from segmenter.words.layout import TERM_GRADE
from substitution import Substitution
from traps import Traps

GOLD_COPIES = 5
SUMS = 3000
RARE_IN_JIEBA = 16 | 4  # a grade: in the first list alone, with a count under 5
KEPT_WHOLE = 64  # the third list's bit
FOREIGN_NAMES = 8000


class Material(NamedTuple):
    gold: list[Labelled]
    tagged: list[Labelled]  # by the teacher
    untagged: list[Labelled]  # by the first teacher, or in GCDT
    whole: set[str]  # listed words that the standard keeps in one piece
    places: set[str]
    terms: dict[str, str]  # and their tags
    noises: dict[str, str]  # likewise
    entries: dict[str, list[str]]  # the tags that listed words can have
    lexicon: Lexicon


def gather(root: Path, leaks: Filter) -> Material:
    labels.verify(root)
    files = sources.running_text(root)
    tagged = [s for name in files for s in labels.read(root, labels.TAGGED, name)]
    done = {sentence.text for sentence in tagged}
    cut = [s for name in files for s in labels.read(root, labels.WORDS_ONLY, name)]
    cut = [s for s in cut if s.text not in done] + treebanks.words(root, "gcdt-train")
    corrected = Corrections(root)
    read = list(map(corrected, leaks.clean(gold.sentences(root))))
    tagged = list(map(corrected, leaks.clean(tagged)))
    untagged = standard.brought_into_line(list(map(corrected, leaks.clean(cut))), tagged + read * 3)
    whole = {word for word, alone in lexicons.cut_alone(root).items() if len(alone.words) == 1}
    whole |= {word for word, alone in lexicons.terms_alone(root).items() if len(alone.words) == 1}
    places = lexicons.places(root)
    whole |= corrected.expressions | places
    whole |= {word for word, tags in gold.entries(root).items() if tags[:1] == ["nr"]}
    whole -= {word for word, tags in gold.entries(root).items() if not tags}
    chosen = terms.chosen(root, tagged + read + untagged)
    lexicon = _lexicon(root, whole, chosen)
    noises = lexicons.noises(root)
    entries = {word: ["ns"] for word in sorted(lexicons.only_places(root) - chosen.keys())}
    entries |= {word: tags for word, tags in gold.entries(root).items() if tags}
    entries |= gold.allowed_tags()
    return Material(read, tagged, untagged, whole, places, chosen, noises, entries, lexicon)


def _lexicon(root: Path, whole: set[str], joined: dict[str, str]) -> Lexicon:
    foreign = sources.listed(root, "lexicons/names-foreign.tsv")[:FOREIGN_NAMES]
    lists = [root / sources.JIEBA, root / sources.CEDICT, [*sorted(whole), *foreign]]
    lexicon = Lexicon.read(lists, standard_folding(), has_terms=True)
    tags, read = lexicon.hints, gold.entries(root)
    lexicon.grades = {
        word: grade
        for word, grade in lexicon.grades.items()
        if read.get(word, _is_useful(grade, tags.get(word)))
    }
    lexicon.hints = lexicons.hints(root, lexicon.grades)
    for term in joined:
        lexicon.grades[term] = lexicon.grades.get(term, 0) | TERM_GRADE
    return lexicon


def _is_useful(grade: int, tag: str | None) -> bool:
    """Of the rare entries that jieba alone lists, phrases and people's names are not."""
    if grade & ~KEPT_WHOLE != RARE_IN_JIEBA:
        return True
    return bool(grade & KEPT_WHOLE) and tag != "nr"


def augmented(root: Path, material: Material) -> tuple[list[Labelled], set[str]]:
    """The sentences with their copies, and the words that were made up for those.

    Each copy follows its original, so that both fall in the same fold of the corpus.
    """
    substitution = Substitution(root, material.whole, material.gold)
    traps = Traps(root, material.whole, material.tagged + material.gold + material.untagged)
    sentences = list(material.untagged)
    for originals, copies in ((material.tagged, 1), (material.gold, GOLD_COPIES)):
        for sentence in originals:
            for _ in range(copies):
                sentences += filter(
                    None, [sentence, substitution.copy(sentence), traps.copy(sentence)]
                )
    sums = [substitution.inventor.sum_of_money() for _ in range(SUMS)]
    sentences += sums
    substitution.invented.update(word for s in sums for word in s.words if len(word) > 1)
    real = {word for s in material.tagged + material.gold for word in s.words}
    return sentences, set(
        alphabet_of(standard_folding()).fold_words(sorted(substitution.invented - real))
    )
