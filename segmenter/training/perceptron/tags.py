"""Set up the perceptron for tags, and prune what it learns."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from segmenter.errors import InputError
from segmenter.model.about import PARTS_OF_SPEECH, TaggerAbout
from segmenter.model.blocks import Arrays
from segmenter.model.model import Model
from segmenter.model.predictors import build_tagger
from segmenter.native.arrays import Integers, flat
from segmenter.tags.layout import CHINESE, NEXT_CLASS, OPEN, SHAPES, TEMPLATES
from segmenter.text.passage import UNTAGGED
from segmenter.training.perceptron.averaging import averaged
from segmenter.training.perceptron.dataset import Dataset
from segmenter.training.perceptron.epochs import Dropout, TagPerceptron, Weights
from segmenter.training.perceptron.lexicon import Lexicon
from segmenter.training.tag_choices import Choices, describe_words, passage_of
from segmenter.training.word_weights import as_part

DROPOUT = 0.15
STEP = 8
TAG_MARGIN = 100
USUAL_TEMPLATES = tuple(name for name, number in TEMPLATES.items() if number < NEXT_CLASS)


class TagSettings(NamedTuple):
    """Fewer templates, fewer choices and harder pruning make a tagger smaller and faster."""

    frequent: int = 12  # a word seen this often has only the tags it was seen with
    smallest_share: float = 0.002  # of a word's uses; rarer tags are slips
    smallest_weight: float = 7.0  # a feature whose weights are all smaller is dropped
    allowed: Mapping[str, Collection[str]] = MappingProxyType({})  # some folded words' only tags
    smallest_open_share: float = 0.0  # of the other words; a rarer tag is not given to a new word
    always_open: Collection[str] = ()  # unless it is one of these, and the word is Chinese


def new_tagger(data: Dataset) -> TaggerAbout:
    return TaggerAbout(PARTS_OF_SPEECH, tuple(data.names), USUAL_TEMPLATES)


class TagTrainer:
    """Trains the tagger that `about` describes, going on from the one in `base` if there is any."""

    def __init__(
        self,
        about: TaggerAbout,
        data: Dataset,
        lexicon: Lexicon,
        base: Model | None,
        seed: int,
        settings: TagSettings,
    ) -> None:
        self.settings = settings
        self.names = list(about.tags)
        if strangers := sorted(set(data.names) - set(self.names)):
            raise InputError(
                f"the base model lacks the corpus's tags {' '.join(strangers[:8])}; "
                "use --no-tags to train the words alone and keep its tagger"
            )
        self.about = about._replace(hints=tuple(lexicon.hint_names(list(about.hints))))
        gold = np.array([*map(self.names.index, data.names), UNTAGGED])[data.tags]
        seen = np.zeros((len(data.words), len(self.names)), np.int32)
        np.add.at(seen, (data.ids[gold >= 0], gold[gold >= 0]), 1)

        self.arrays = self._first_arrays(data, seen, lexicon, base)
        self.tagger = build_tagger(self.about, self.arrays)
        self.weights = Weights(self.arrays["weights"])
        self.transitions = Weights(self.arrays["transitions"])
        text = passage_of(map(" ".join, data.sentences()))
        text.words.clear_tags()
        self.sentences = np.flatnonzero(gold[data.starts[:-1]] >= 0)
        self.learn = TagPerceptron(
            self.tagger,
            self.weights,
            self.transitions,
            text,
            flat(gold, "h"),
            flat(data.starts, "i"),
            STEP,
            TAG_MARGIN,
            Dropout(DROPOUT, seed),
        ).epoch

    def _first_arrays(
        self, data: Dataset, seen: Integers, lexicon: Lexicon, base: Model | None
    ) -> dict[str, memoryview]:
        tags = len(self.names)
        fingerprints, shapes = describe_words(data.words)
        totals = seen.sum(axis=1)
        allowed = seen > self.settings.smallest_share * totals[:, None]
        entries: dict[int, list[int]] = {}  # by fingerprint: a word's choice and its hint
        if base:
            old = dict(base.parts[self.about.name])
            choices = Choices.unpack(old, tags)
            known = zip(old["vocabulary"], old["choice_of"], old["hint_of"], strict=True)
            entries = {key: [choice, hint] for key, choice, hint in known}
            learnt = {name: np.array(old[name]) for name in ("keys", "weights", "transitions")}
        else:
            resemble_new_words = (totals < self.settings.frequent) | (shapes != CHINESE)
            resemble_new_words &= [word not in self.settings.allowed for word in data.words]
            words_of_shape = np.zeros((SHAPES, tags))
            np.add.at(words_of_shape, shapes[resemble_new_words], allowed[resemble_new_words])
            least = self.settings.smallest_open_share * words_of_shape.sum(axis=1, keepdims=True)
            words_of_shape[words_of_shape < least] = 0
            words_of_shape[CHINESE] += [name in self.settings.always_open for name in self.names]
            choices = Choices.by_shape(self.names, words_of_shape)
            sizes = {"keys": 0, "weights": tags, "transitions": (tags + 1) * tags}
            learnt = {name: np.zeros(size, np.int64) for name, size in sizes.items()}

        for word in np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)].tolist():
            key = int(fingerprints[word])
            was = entries[key][0] if key in entries else OPEN
            if was != OPEN or (totals[word] >= self.settings.frequent and key not in entries):
                earlier = choices.lists[was] if was != OPEN else ()
                choice = choices.number({*earlier, *np.flatnonzero(allowed[word]).tolist()})
                entries.setdefault(key, [OPEN, 0])[0] = choice
        settled = describe_words(self.settings.allowed)[0].tolist()
        for key, names in zip(settled, self.settings.allowed.values(), strict=True):
            entries.setdefault(key, [OPEN, 0])[0] = choices.number(map(self.names.index, names))
        hint_of = {name: number for number, name in enumerate(self.about.hints, 1)}
        hinted = describe_words(lexicon.hints)[0].tolist()
        # In a base that pools hinted words, a new hint would hide what it knows of a word.
        keeps_hints = base is not None and "pooled" in self.about.templates
        for key, name in zip(hinted, lexicon.hints.values(), strict=True):
            if not (keeps_hints and key in entries):
                entries.setdefault(key, [OPEN, 0])[1] = hint_of.get(name, 0)
        columns = np.array(list(entries.values()), int).reshape(-1, 2).T
        return as_part(
            "tagger",
            vocabulary=list(entries),
            choice_of=columns[0],
            hint_of=columns[1],
            **learnt,
            **choices.arrays(),
        )

    def snapshot(self) -> Arrays:
        table, tags = self.tagger.keys, len(self.names)
        rows = averaged(self.weights, table.size * tags).reshape(-1, tags)
        kept = np.maximum(rows.max(axis=1), -rows.min(axis=1)) >= self.settings.smallest_weight
        kept[0] = True
        keys = np.asarray(table.keys())[kept[1:]]
        learnt = as_part(
            "tagger", keys=keys, weights=rows[kept], transitions=averaged(self.transitions)
        )
        return self.arrays | learnt
