"""Score words and tags against a gold corpus."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, zip_longest
from typing import Any

from segmenter.errors import InputError
from segmenter.files.corpus import Corpus, read_corpus
from segmenter.files.corpus_formats import Sentence
from segmenter.model.model import Model
from segmenter.pipeline.segmenter import Segmenter

COMMONEST = 10


class Scorer:
    """A word is right if both of its ends are. `knows` tells which words are in vocabulary."""

    def __init__(self, knows: Callable[[str], bool] | None = None) -> None:
        self.knows = knows
        self.totals: Counter[str] = Counter()
        self.gold_words: Counter[str] = Counter()
        self.missed_words: Counter[str] = Counter()
        self.wrong_cuts: Counter[tuple[str, str]] = Counter()
        self.wrong_tags: Counter[tuple[str, str]] = Counter()

    def add(self, gold: Sentence, found: Sentence) -> None:
        """Walk both sentences from one shared boundary to the next."""
        self.totals.update(sentences=1, words=len(gold.words), predicted=len(found.words))
        self.gold_words.update(gold.words)
        if gold.tags and found.tags:
            self.totals["joint"] += len(gold.words) + len(found.words)
        gold_index = {end: k for k, end in enumerate(accumulate(map(len, gold.words)), 1)}
        g0 = f0 = start = 0
        for f1, end in enumerate(accumulate(map(len, found.words)), 1):
            if not (start in gold_index or start == 0) or end not in gold_index:
                self.totals["crossing"] += any(i in gold_index for i in range(start + 1, end))
            start = end
            if (g1 := gold_index.get(end)) is None:
                continue
            if g1 - g0 > 1 or f1 - f0 > 1:
                self.missed_words.update(gold.words[g0:g1])
                self.wrong_cuts[" ".join(gold.words[g0:g1]), " ".join(found.words[f0:f1])] += 1
            elif gold.tags and found.tags and gold.tags[g0] == found.tags[f0]:
                self.totals["joint right"] += 1
            g0, f0 = g1, f1

    def add_tags(self, gold: Sequence[str], found: Sequence[str]) -> None:
        """The tags given to the gold words."""
        self.totals["tags"] += len(gold)
        self.wrong_tags.update(pair for pair in zip(gold, found, strict=True) if pair[0] != pair[1])

    def scores(self) -> dict[str, Any]:
        """Rates are percentages, and None where they do not apply."""
        totals, knows = self.totals, self.knows
        if not totals["words"]:
            raise InputError("the gold corpus is empty")
        right = totals["words"] - self.missed_words.total()
        unknown = [word for word in self.gold_words if not knows(word)] if knows else []
        oov = sum(self.gold_words[word] for word in unknown)
        return {
            "sentences": totals["sentences"],
            "words": totals["words"],
            "predicted_words": totals["predicted"],
            "precision": _percent(right, totals["predicted"]),
            "recall": _percent(right, totals["words"]),
            "f1": _percent(2 * right, totals["words"] + totals["predicted"]),
            "oov_rate": _percent(oov, totals["words"]) if knows else None,
            "oov_recall": _percent(oov - sum(self.missed_words[word] for word in unknown), oov),
            "crossing_errors": _percent(10 * totals["crossing"], totals["words"]),
            "tag_accuracy": _percent(totals["tags"] - self.wrong_tags.total(), totals["tags"]),
            "joint_f1": _percent(2 * totals["joint right"], totals["joint"]),
            "mistakes": _commonest(self.wrong_cuts),
            "tag_mistakes": _commonest(self.wrong_tags),
        }


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 3) if whole else None


def _commonest(mistakes: Counter[tuple[str, str]]) -> list[dict[str, Any]]:
    common = mistakes.most_common(COMMONEST)
    return [{"gold": gold, "predicted": found, "count": count} for (gold, found), count in common]


def evaluate(
    gold: Corpus,
    segmenter: Segmenter | Model | None = None,
    *,
    knows: Callable[[str], bool] | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
) -> dict[str, Any]:
    """What `seg eval --json` prints. Tags are scored if the two tag sets are mostly the same."""
    segmenter = segmenter if isinstance(segmenter, Segmenter) else Segmenter(segmenter)
    sentences = read_corpus(gold, format=format, encoding=encoding)
    scorer, known_tags = Scorer(knows or segmenter.model.knows), set(segmenter.model.tags)
    comparable = 0
    for sentence in sentences:
        text = "".join(sentence.words)
        if sentence.tags and known_tags:
            words, tags = zip(*segmenter.tag(text), strict=True)
            scorer.add(sentence, Sentence(list(words), list(tags)))
            scorer.add_tags(sentence.tags, segmenter.tag_words(sentence.words))
            comparable += sum(map(known_tags.__contains__, sentence.tags))
        else:
            scorer.add(sentence, Sentence(segmenter.cut(text)))
    scores = scorer.scores()
    if 2 * comparable < scorer.totals["tags"]:
        scores |= {"tag_accuracy": None, "joint_f1": None, "tag_mistakes": []}
    return scores


def compare(
    gold: Iterable[Sentence], predicted: Iterable[Sentence], knows: Callable[[str], bool] | None
) -> dict[str, Any]:
    """Score another tool's output. Tag accuracy needs it to have the gold words throughout."""
    scorer = Scorer(knows)
    for right, found in zip_longest(gold, predicted):
        if right is None or found is None:
            longer, line = ("predicted", found.line) if right is None else ("gold", right.line)
            raise InputError(f"the texts differ: only the {longer} file goes on, at line {line}")
        text, other = "".join(right.words), "".join(found.words)
        if text != other:
            same = [a == b for a, b in zip_longest(text, other)].index(False)
            at = max(same - 5, 0)
            raise InputError(
                f"the texts differ: gold line {right.line} has {text[at : at + 20]!r}, "
                f"and predicted line {found.line} has {other[at : at + 20]!r}"
            )
        scorer.add(right, found)
        if right.tags and found.tags and right.words == found.words:
            scorer.add_tags(right.tags, found.tags)
    return scorer.scores() | ({"tag_accuracy": None} if scorer.wrong_cuts else {})


def word_f1(model: Model, gold: list[Sentence]) -> float:
    return float(evaluate([Sentence(sentence.words) for sentence in gold], model)["f1"])


def tag_accuracy(model: Model, gold: list[Sentence]) -> float:
    segmenter, scorer = Segmenter(model), Scorer()
    for words, tags, _ in gold:
        if tags:
            scorer.add_tags(tags, segmenter.tag_words(words))
    return 100 - 100 * scorer.wrong_tags.total() / scorer.totals["tags"]


def with_scores(model: Model, dev: list[Sentence]) -> Model:
    """The model, with its scores on a dev corpus noted in it."""
    if not dev:
        return model
    scores = evaluate(dev, model)
    noted = {"dev F1": scores["f1"], "dev tag accuracy": scores["tag_accuracy"]}
    found = tuple((name, score) for name, score in noted.items() if score is not None)
    return Model(model.about._replace(scores=found), model.parts)
