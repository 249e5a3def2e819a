"""Measure accuracy, beside peers where there are any, and print the tables as Markdown.

    python scripts/accuracy.py CORPORA [shipped] [general] [methods] [further] [adapting]

CORPORA is the folder that corpora/README.md describes.
"""

import json
import logging
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

import click

import score
import segmenter
from default_model import iob2
from segmenter.analysis.evaluation import compare, tag_accuracy, word_f1
from segmenter.files.corpus_formats import Sentence
from segmenter.text.alphabet import alphabet_of
from segmenter.text.characters import standard_folding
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
# Each one's file, its standard in `score`, and its first line.
TAGGED_SETS = {
    "People's Daily, last 1,949 lines": ("research/pd199801.txt", "pku", TAG_TRAINING_LINES),
    "cnc": ("research/cnc-test.txt", "cnc", 0),
    "novel": ("research/novel-tags-test.txt", "ctb", 0),
}
TESTS = Path(__file__).parent.parent / "tests"

Cut = Callable[[str], list[str]]
fold = alphabet_of(standard_folding()).fold


def read(corpora: Path, name: str) -> list[Sentence]:
    return list(segmenter.read_corpus(corpora / name))


def scores_of(cut: Cut, gold: list[Sentence]) -> dict[str, Any]:
    return compare(gold, (Sentence(cut("".join(sentence.words))) for sentence in gold), None)


def general_scores(corpora: Path, cut: Cut) -> dict[str, dict[str, Any]]:
    scores = {name: scores_of(cut, read(corpora, path)) for name, path in TEST_SETS.items()}
    keys = ("f1", "crossing_errors")
    return scores | {
        "mean": {key: statistics.mean(s[key] for s in scores.values()) for key in keys}
    }


def table(*columns: str) -> str:
    return f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|"


def shipped(corpora: Path) -> Iterator[str]:
    """The shipped model's words, tags, names and coarse words."""
    fine, coarse = (segmenter.Segmenter(tag_set="pku", coarse=c) for c in (False, True))
    yield table("tagged set", "word classes", "F1 on people's names")
    for name, (path, standard, first) in TAGGED_SETS.items():
        lines = (corpora / path).read_text(encoding="utf-8").splitlines()[first:]
        found = score.word_classes(lines, standard, fine.tag)
        yield f"| {name} | {found['accuracy']:.2f} | {found['people_f1']:.1f} |"
    yield table("test set", "F1", "crossing errors")
    for name, found in general_scores(corpora, fine.cut).items():
        yield f"| {name} | {found['f1']:.2f} | {found['crossing_errors']:.2f} |"
    found = scores_of(coarse.cut, read(corpora, TEST_SETS["msr"]))
    yield f"| msr, with `--coarse` | {found['f1']:.2f} | {found['crossing_errors']:.2f} |"
    yield from name_spans(corpora / "open/treebanks/names-gsdsimp-test.iob2", coarse)
    gsd = read(corpora, TEST_SETS["gsdsimp"])
    yield f"\nUPOS on GSDSimp's gold words: {tag_accuracy(fine.model, gsd):.2f}"
    yield f"\nEveryday cases: {everyday_cases()}"


def name_spans(path: Path, coarse: segmenter.Segmenter) -> Iterator[str]:
    """A name is right if one coarse word has both its ends and its kind."""
    wanted, given = set(), set()
    for number, (words, names) in enumerate(iob2.sentences(path)):
        starts = [0, *accumulate(map(len, words))]
        wanted |= {(kind, number, starts[a], starts[b]) for a, b, kind in names}
        tokens = coarse.tokenize("".join(words), tags=True)
        given |= {(token.tag, number, token.start, token.end) for token in tokens}
    counts = [Counter(kind for kind, *_ in spans) for spans in (wanted & given, given, wanted)]
    yield table("names in GSDSimp", "precision", "recall", "F1")
    kinds = {"people": ["nr"], "places": ["ns"], "organisations": ["nt"], "all": ["nr", "ns", "nt"]}
    for name, tags in kinds.items():
        right, found, gold = (sum(count[tag] for tag in tags) for count in counts)
        rates = (right / found, right / gold, 2 * right / (found + gold))
        yield f"| {name} | {' | '.join(f'{100 * rate:.1f}' for rate in rates)} |"


def everyday_cases() -> str:
    lines = (TESTS / "data/everyday.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [f"{TESTS / 'test_cases.py'}::test_case[{json.loads(line)['id']}]" for line in lines]
    command = [sys.executable, "-m", "pytest", "-q", "--runxfail", "--tb=no", *cases]
    summary = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()[-1]
    return summary.partition(" in ")[0]


def general(corpora: Path) -> Iterator[str]:
    """The shipped model and its peers, as installed: F1, with crossing errors in brackets."""
    import jieba
    import rjieba
    import wapic

    jieba.setLogLevel(logging.ERROR)
    tools = {"segmenter": segmenter.cut, "wapic": wapic.Segmenter().segment}
    tools |= {"jieba": jieba.lcut, "rjieba": rjieba.cut}
    results = [general_scores(corpora, cut) for cut in tools.values()]
    yield table("test set", *tools)
    for name in results[0]:
        cells = (f"{r[name]['f1']:.2f} ({r[name]['crossing_errors']:.2f})" for r in results)
        yield f"| {name} | {' | '.join(cells)} |"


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


def command(description: str | None, *sections: Callable[[Path], Iterator[str]]) -> click.Command:
    by_name = {section.__name__: section for section in sections}

    @click.command(help=description)
    @click.argument("corpora", type=click.Path(exists=True, path_type=Path), envvar="SEG_CORPORA")
    @click.argument("names", nargs=-1, type=click.Choice(list(by_name)))
    def main(corpora: Path, names: tuple[str, ...]) -> None:
        for name in names or by_name:
            for line in by_name[name](corpora):
                click.echo(line)

    return main


if __name__ == "__main__":
    command(__doc__, shipped, general, methods, further, adapting)()
