"""Smooth a corpus's counts into the HMM that tags words.

A seen word has the tags it was seen with. An unseen word is judged by its first character,
its last, and its shape and length, as if it were one of the corpus's rare words.
"""

import numpy as np

from segmenter.model.blocks import Arrays
from segmenter.native.arrays import Floats
from segmenter.tags.features import feature
from segmenter.tags.layout import LONGEST_FORM, SHAPES
from segmenter.training.counted.counts import START, Counts
from segmenter.training.counted.scores import log_scores
from segmenter.training.tag_choices import Choices, describe_words
from segmenter.training.word_weights import as_part

TEMPLATES = ("word", "first", "last", "form")
WORD, FIRST, LAST, FORM = range(len(TEMPLATES))
RARE = 3  # a word seen at most this often
PSEUDO_COUNT = 0.1
FORM_SMOOTHING = 6.0


class TagEstimates:
    """`transition` has a row for each tag, and π as its last."""

    def __init__(self, counts: Counts) -> None:
        self.names = counts.tags()
        tags = len(self.names)
        number = {name: n for n, name in enumerate([*self.names, START])}
        self.transition = np.full((tags + 1, tags), PSEUDO_COUNT)
        for (tag, following), count in counts.transitions.items():
            self.transition[number[tag], number[following]] += count
        self.transition /= self.transition.sum(axis=1, keepdims=True)

        self.words = sorted({word for word, _ in counts.tagged})
        self.row_of = {word: row for row, word in enumerate(self.words)}
        seen = np.zeros((len(self.words), tags))
        for (word, tag), count in counts.tagged.items():
            seen[self.row_of[word], number[tag]] = count
        self.frequency = seen.sum(axis=1)
        rare = seen * (self.frequency <= max(RARE, self.frequency.min()))[:, None]
        unseen = rare.sum(axis=0) + PSEUDO_COUNT
        totals = seen.sum(axis=0) + unseen
        self.seen, self.unseen = seen / totals, unseen / totals

        self.prints, shapes = describe_words(self.words)
        words_of_shape = np.zeros((SHAPES, tags))
        np.add.at(words_of_shape, shapes, seen > 0)
        self.choices = Choices.by_shape(self.names, words_of_shape)

        # P(form | tag) / P(form), for each form that a rare word has.
        rows = np.flatnonzero(rare.any(axis=1))
        keys = np.array([_form_keys(self.words[row], shapes[row]) for row in rows])
        forms, form_of = np.unique(keys, return_inverse=True)
        by_form = np.zeros((len(forms), tags))
        np.add.at(by_form, form_of.reshape(keys.shape), rare[rows, None])
        prior = unseen / unseen.sum()
        by_form += FORM_SMOOTHING * prior
        ratios = by_form / by_form.sum(axis=1, keepdims=True) / prior
        self.forms: dict[int, Floats] = dict(zip(forms.tolist(), ratios, strict=True))
        for shape in range(SHAPES):
            for length in range(1, LONGEST_FORM + 1):
                key = feature(FORM, shape, length)
                self.forms[key] = self.forms.get(key, np.ones(tags)) * self.unseen

    def emission(self, folded_words: list[str]) -> Floats:
        """P(word | tag), of shape (words, tags); for an unseen word, up to a factor."""
        table = np.zeros((len(folded_words), len(self.names)))
        shapes = describe_words(folded_words)[1].tolist()
        for row, word, shape in zip(table, folded_words, shapes, strict=True):
            if word in self.row_of:
                row[:] = self.seen[self.row_of[word]]
                continue
            row[list(self.choices.lists[len(self.names) + shape])] = 1
            for key in _form_keys(word, shape):
                row *= self.forms.get(key, 1)
        return table

    def pack(self) -> Arrays:
        order = np.argsort(-self.frequency, kind="stable")
        prints, seen = self.prints[order], self.seen[order]
        choice_of = self.choices.numbers(seen > 0)
        ambiguous = choice_of >= len(self.names)
        keys = [feature(WORD, key, 0) for key in prints[ambiguous].tolist()]
        rows = [np.ones(len(self.names)), *seen[ambiguous], *self.forms.values()]
        return as_part(
            "tagger",
            vocabulary=prints,
            choice_of=choice_of,
            hint_of=np.zeros(len(prints)),
            keys=[*keys, *self.forms],
            weights=log_scores(rows),
            transitions=log_scores(self.transition),
            **self.choices.arrays(),
        )


def _form_keys(word: str, shape: int) -> list[int]:
    return [
        feature(FIRST, ord(word[0]), 0),
        feature(LAST, ord(word[-1]), 0),
        feature(FORM, int(shape), min(len(word), LONGEST_FORM)),
    ]
