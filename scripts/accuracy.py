"""Measure accuracy, beside peers where there are any, and print the tables as Markdown.

    python scripts/accuracy.py CORPORA [general] [methods] [further] [adapting]

CORPORA is the folder that corpora/README.md describes.
"""

import logging
import statistics
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

import segmenter
from segmenter.analysis.evaluation import compare, tag_accuracy, word_f1
from segmenter.files.corpus_formats import Sentence
from segmenter.text.characters import fold
from segmenter.training.progress import Progress

TEST_SETS = {
    "pku": "research/pku-test.txt",
    "msr": "research/msr-test.txt",
    "cityu": "research/cityu-test.txt",
    "novel": "research/novel-test.txt",
    "gsdsimp": "open/treebanks/gsdsimp-test.conllu",
    "gcdt": "open/treebanks/gcdt-test.conllu",
    "pud": "open/treebanks/pud-test.conllu",
}
TAG_TRAINING_LINES = 17_535

Cut = Callable[[str], list[str]]


def read(corpora: Path, name: str) -> list[Sentence]:
    return list(segmenter.read_corpus(corpora / name))


def scores_of(cut: Cut, gold: list[Sentence]) -> dict[str, Any]:
    return compare(gold, (Sentence(cut("".join(sentence.words))) for sentence in gold), None)


def general_scores(corpora: Path, cut: Cut) -> dict[str, dict[str, Any]]:
    return {name: scores_of(cut, read(corpora, path)) for name, path in TEST_SETS.items()}


def table(*columns: str) -> str:
    return f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|"


def general(corpora: Path) -> Iterator[str]:
    """The shipped model and its peers, as installed: F1, with crossing errors in brackets."""
    import jieba
    import rjieba
    import wapic

    jieba.setLogLevel(logging.ERROR)
    tools = {"segmenter": segmenter.cut, "wapic": wapic.Segmenter().segment}
    tools |= {"jieba": jieba.lcut, "rjieba": rjieba.cut}
    results = [general_scores(corpora, cut) for cut in tools.values()]
    for result in results:
        keys = ("f1", "crossing_errors")
        result["mean"] = {key: statistics.mean(s[key] for s in result.values()) for key in keys}
    yield table("test set", *tools)
    for name in results[0]:
        cells = (f"{r[name]['f1']:.2f} ({r[name]['crossing_errors']:.2f})" for r in results)
        yield f"| {name} | {' | '.join(cells)} |"
    gold = read(corpora, TEST_SETS["gsdsimp"])
    accuracy = tag_accuracy(segmenter.Model.load("default"), gold)
    yield f"\nUPOS on GSDSimp's gold words: {accuracy:.2f}"


def methods(corpora: Path) -> Iterator[str]:
    """Every method, trained on People's Daily."""
    training, pku = read(corpora, "research/pd199801.txt"), read(corpora, TEST_SETS["pku"])
    for_tags, held_out = training[:TAG_TRAINING_LINES], training[TAG_TRAINING_LINES:]
    lexicon = corpora / "open/lexicons/jieba-dict.txt"
    yield table("method", "PKU F1", "tag accuracy")
    settings: dict[str, dict[str, Any]] = {
        "`--context 0 --labels be`": {"context": 0, "labels": "be"},
        "`--context 0`": {"context": 0},
        "`--labels be`": {"labels": "be"},
        "counting, the default": {},
        "`--method perceptron`": {"method": "perceptron"},
        "`--method perceptron --lexicon jieba-dict.txt`": {
            "method": "perceptron",
            "lexicon": lexicon,
        },
    }
    for name, options in settings.items():
        f1 = word_f1(segmenter.train(training, tags=False, **options), pku)
        accuracy = tag_accuracy(segmenter.train(for_tags, **options), held_out)
        yield f"| {name} | {f1:.2f} | {accuracy:.2f} |"
    yield f"| CRFsuite, L-BFGS | {scores_of(crfsuite_cutter(training), pku)['f1']:.2f} | |"
    yield f"| NLTK's TnT | | {tnt_accuracy(for_tags, held_out):.2f} |"


def crfsuite_cutter(training: list[Sentence]) -> Cut:
    """The usual ten templates: five characters, four pairs, and the pair around the middle."""
    import pycrfsuite

    def features(text: str) -> list[list[str]]:
        padded = f"^^{fold(text)}$$"
        windows = (padded[i : i + 5] for i in range(len(text)))
        return [
            [
                *(f"{k}{w[k]}" for k in range(5)),
                *(f"p{k}{w[k : k + 2]}" for k in range(4)),
                f"s{w[1:4:2]}",
            ]
            for w in windows
        ]

    trainer = pycrfsuite.Trainer("lbfgs", {"c2": 0.1, "max_iterations": 200}, verbose=False)
    for sentence in training:
        trainer.append(features("".join(sentence.words)), list(sentence.labels()))
    tagger = pycrfsuite.Tagger()
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        tagger.open(f"{folder}/model")

    def cut(text: str) -> list[str]:
        labelled = zip(text, tagger.tag(features(text)), strict=True)
        return "".join(character + " " * (label in "ES") for character, label in labelled).split()

    return cut


def tnt_accuracy(training: list[Sentence], gold: list[Sentence]) -> float:
    from nltk.tag.tnt import TnT

    def pairs(sentences: list[Sentence]) -> list[list[tuple[str, str]]]:
        return [list(zip(map(fold, s.words), s.tags or [], strict=True)) for s in sentences]

    tagger = TnT()
    tagger.train(pairs(training))
    return 100 * float(tagger.accuracy(pairs(gold)))


def further(corpora: Path) -> Iterator[str]:
    """Going on from a People's Daily perceptron with a little of MSR's corpus."""
    base = segmenter.train(corpora / "research/pd199801.txt", "perceptron", tags=False)
    msr = read(corpora, "research/msr-train-part.txt")
    tests = [read(corpora, TEST_SETS[name]) for name in ("msr", "pku")]
    models = {
        "People's Daily": base,
        "500 MSR sentences alone": segmenter.train(msr[:500], "perceptron"),
    }
    for size, epochs in ((200, None), (500, None), (500, 3), (2000, None)):
        name = f"People's Daily, then {size:,} MSR sentences" + f", `--epochs {epochs}`" * bool(
            epochs
        )
        models[name] = segmenter.train(msr[:size], "perceptron", base=base, epochs=epochs)
    yield table("trained on", "MSR F1", "PKU F1")
    for name, model in models.items():
        yield f"| {name} | {' | '.join(f'{word_f1(model, gold):.2f}' for gold in tests)} |"


def adapting(corpora: Path) -> Iterator[str]:
    """Baum-Welch from People's Daily to Wikipedia, scored on Wikipedia's GSDSimp dev file."""

    class Steps(Progress):
        def __init__(self) -> None:
            self.scores: list[str] = []

        def step(self, what: str, number: int, log_likelihood: float, score: float | None) -> None:
            self.scores.append(f"{score:.2f} ({log_likelihood / 1e6:.3f})")

    dev = [Sentence(s.words) for s in read(corpora, "open/treebanks/gsdsimp-dev.conllu")]
    training = corpora / "research/pd199801.txt"
    yield table("starting from", *(f"step {step}" for step in range(4)))
    for name, start in {
        "the default counted model": segmenter.train(training, tags=False),
        "`--context 0`": segmenter.train(training, context=0, tags=False),
        "no model": None,
    }.items():
        steps = Steps()
        raw = corpora / "open/raw/wiki_cmrc2018.zh-Hans.txt"
        segmenter.adapt(raw, start, dev=dev, iterations=3, progress=steps)
        yield f"| {name} | {' | '.join(steps.scores)} |"


SECTIONS = {section.__name__: section for section in (general, methods, further, adapting)}


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, path_type=Path), envvar="SEG_CORPORA")
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(corpora: Path, sections: tuple[str, ...]) -> None:
    for name in sections or SECTIONS:
        for line in SECTIONS[name](corpora):
            click.echo(line)


if __name__ == "__main__":
    main()
