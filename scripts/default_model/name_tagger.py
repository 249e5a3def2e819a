"""Train the small tagger that finds names of several words, for coarse words."""

from collections import Counter

import standard
import tag_lists
import tagger
from labels import NAME_KINDS, Labelled
from material import Material
from segmenter import Model
from segmenter.files.corpus_formats import Sentence
from segmenter.model.about import NAMES, TaggerAbout
from segmenter.training.perceptron.lexicon import Lexicon
from segmenter.training.perceptron.tags import TagSettings
from segmenter.training.word_weights import as_part

LABELS = ("O", "B", "I", *(f"E-{kind}" for kind in NAME_KINDS))
TEMPLATES = ("word", "last", "hint", "previous", "next", "next_class", "previous_class")
SMALLEST_WEIGHT = 25
FREQUENT = 12  # a word seen this often ends no kind of name that it was not seen to end
ORDINARY = 300  # and one seen this often is in no name, unless it was seen in one
SMALLEST_SHARE = 0.005
# An ending is the last character of this many different names, and of a name this often.
LEAST_NAMES, LEAST_SHARE_OF_ENDINGS = 5, 0.03
_CAN_BE_INSIDE = {"n", "vn", "v", "a", "b", "an", *NAME_KINDS}


def _labelled(sentence: Labelled) -> Sentence:
    marks = ["O"] * len(sentence.words)
    for first, end, kind in sentence.names:
        marks[first:end] = ["B", *"I" * (end - first - 2), f"E-{kind}"]
    return Sentence(sentence.words, marks)


def _endings(sentences: list[Labelled]) -> list[int]:
    names = [
        sentence.words[first:end] for sentence in sentences for first, end, _ in sentence.names
    ]
    uses = Counter(word[-1] for sentence in sentences for word in sentence.words)
    ends = Counter(words[-1][-1] for words in names)
    different = Counter(name[-1] for name in set(map("".join, names)))
    return sorted(
        ord(last)
        for last, count in different.items()
        if count >= LEAST_NAMES
        and ends[last] >= LEAST_SHARE_OF_ENDINGS * uses[last]
        and last > "㐀"
    )


def added_to(model: Model, material: Material, sentences: list[Labelled]) -> Model:
    real = material.tagged + material.gold * 3
    usual, allowed = standard.usual_tags(real), {}
    for word, marks in tag_lists.uses(map(_labelled, real)).items():
        if (total := marks.total()) >= FREQUENT:
            allowed[word] = {"O", *(m for m, n in marks.items() if n >= SMALLEST_SHARE * total)}
            if usual.get(word) in NAME_KINDS or (
                total < ORDINARY and len(word) > 1 and usual.get(word) in _CAN_BE_INSIDE
            ):
                allowed[word] |= {"B", "I"}
    hints = {word: tag for word, tag in usual.items() if word in allowed or tag == "ns"}
    hints |= dict.fromkeys(sorted(material.places), "ns")
    # Sentences without a name are many and easy, so a third of them will do.
    chosen = [_labelled(s) for k, s in enumerate(sentences) if s.names or k % 3 == 0]
    settings = TagSettings(smallest_weight=SMALLEST_WEIGHT, allowed=allowed)
    about = TaggerAbout(NAMES, LABELS, TEMPLATES)
    model = Model(model.about, {**model.parts, "coarse": as_part("coarse", endings=_endings(real))})
    return tagger.trained(model, about, chosen, Lexicon(hints=hints), settings)
