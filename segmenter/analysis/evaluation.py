"""Score words and tags against a gold corpus."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, islice, zip_longest
from typing import Any

from segmenter.analysis.alignment import aligned_pieces, shared_runs, shared_start
from segmenter.errors import InputError
from segmenter.files.corpus import Corpus, read_corpus
from segmenter.files.corpus_formats import Sentence
from segmenter.model.model import Model, tag_set_of
from segmenter.pipeline.segmenter import Segmenter

COMMONEST = 10
_ENOUGH = 200  # sentences, to tell a tag set, or that two texts are not the same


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
        self._count(gold, found)
        self._match(gold, found)

    def add_differing(self, gold: Sentence, found: Sentence) -> None:
        """For two texts that are not quite the same. A word that differs is wrong."""
        self._count(gold, found)
        runs = shared_runs("".join(gold.words), "".join(found.words))
        self.totals["differing"] += 1
        self.totals["unshared"] += sum(map(len, gold.words + found.words))
        self.totals["unshared"] -= 2 * sum(size for _, _, size in runs)
        for g, f in aligned_pieces(gold.words, found.words, runs):
            if "".join(gold.words[g]) == "".join(found.words[f]):
                self._match(_part(gold, g), _part(found, f))
            else:
                self.missed_words.update(gold.words[g])

    def _count(self, gold: Sentence, found: Sentence) -> None:
        self.totals.update(sentences=1, words=len(gold.words), predicted=len(found.words))
        self.gold_words.update(gold.words)
        if gold.tags and found.tags:
            self.totals["joint"] += len(gold.words) + len(found.words)

    def _match(self, gold: Sentence, found: Sentence) -> None:
        """Walk both sentences from one shared boundary to the next."""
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
            "differing_sentences": totals["differing"],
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


def _part(sentence: Sentence, words: slice) -> Sentence:
    return Sentence(sentence.words[words], sentence.tags and sentence.tags[words])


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
    """What `seg eval --json` prints. Tags are scored if the model can give the gold's tag set."""
    segmenter = segmenter if isinstance(segmenter, Segmenter) else Segmenter(segmenter)
    sentences = read_corpus(gold, format=format, encoding=encoding)
    first = list(islice(sentences, _ENOUGH))
    segmenter = _in_the_tag_set_of(first, segmenter)
    tag_set = tag_set_of(segmenter.model, segmenter.tag_set)
    scorer, known_tags = Scorer(knows or segmenter.model.knows), set(tag_set.tags)
    comparable = 0
    for sentence in chain(first, sentences):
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
    return scores | {"tag_set": None if scores["joint_f1"] is None else tag_set.name or None}


def _in_the_tag_set_of(gold: Sequence[Sentence], segmenter: Segmenter) -> Segmenter:
    """Unless the segmenter was given a tag set, the model's that has most of the gold's tags."""
    tagger = segmenter.model.about.tagger()
    if segmenter.tag_set or not tagger or not tagger.sets:
        return segmenter
    used = Counter(tag for sentence in gold[:_ENOUGH] for tag in sentence.tags or ())
    best = max(tagger.sets, key=lambda each: sum(used[tag] for tag in set(each.tags)))
    if best is tagger.sets[0]:
        return segmenter
    words = segmenter.user_words
    return Segmenter(segmenter.model, words, coarse=segmenter.coarse, tag_set=best.name)


def compare(
    gold: Iterable[Sentence], predicted: Iterable[Sentence], knows: Callable[[str], bool] | None
) -> dict[str, Any]:
    """Score another tool's output. Tag accuracy needs it to have the gold words throughout.

    A few sentences may differ in their text, as between the bakeoff's raw and gold files.
    """
    scorer, characters, first_difference = Scorer(knows), 0, ""
    totals = scorer.totals
    for right, found in zip_longest(gold, predicted):
        if right is None or found is None:
            longer, line = ("predicted", found.line) if right is None else ("gold", right.line)
            problem = f"only the {longer} file goes on, at line {line}"
            raise InputError(
                f"the texts differ: {problem}{first_difference and '; '}{first_difference}"
            )
        text, other = "".join(right.words), "".join(found.words)
        characters += len(text) + len(other)
        if text == other:
            scorer.add(right, found)
            if right.tags and found.tags and right.words == found.words:
                scorer.add_tags(right.tags, found.tags)
            continue
        first_difference = first_difference or _difference(right, found)
        scorer.add_differing(right, found)
        if totals["differing"] > max(_ENOUGH, totals["sentences"] / 2):
            break
    # One line that is missing puts all the later ones out of step.
    few = totals["differing"] <= max(2, totals["sentences"] / 10)
    if not few or 10 * totals["unshared"] > characters:
        lines = f"{totals['differing']:,} of {totals['sentences']:,} sentences"
        raise InputError(f"the texts differ in {lines}: {first_difference}")
    unscored = {"tag_accuracy": None} if scorer.wrong_cuts else {}
    return scorer.scores() | unscored | {"tag_set": None}


def _difference(gold: Sentence, found: Sentence) -> str:
    text, other = "".join(gold.words), "".join(found.words)
    at = max(shared_start(text, other) - 5, 0)
    return (
        f"gold line {gold.line} has {text[at : at + 20]!r}, "
        f"and predicted line {found.line} has {other[at : at + 20]!r}"
    )


def word_f1(model: Model, gold: list[Sentence]) -> float:
    return float(evaluate([Sentence(sentence.words) for sentence in gold], model)["f1"])


def tag_accuracy(model: Model, gold: list[Sentence]) -> float:
    segmenter, scorer = _in_the_tag_set_of(gold, Segmenter(model)), Scorer()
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
