"""Time segmenter beside its peers, alternating in one run, and print the medians as Markdown.

    python scripts/benchmark.py CORPORA [calls] [commands] [training] [hmm] [others] [plot]

CORPORA is the folder that corpora/README.md describes. Run nothing else meanwhile.
"""

import json
import logging
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import click
import jieba
import jieba.analyse
import numpy as np
import pandas
import regex
import rjieba

import segmenter
import segmenter.jieba as layer
from accuracy import TEST_SETS, general_scores
from segmenter.jieba import analyse

SEG = shutil.which("seg", path=Path(sys.executable).parent) or "seg"
PLOT = Path(__file__).parent.parent / "docs" / "accuracy-and-speed.svg"
RJIEBA_LOOP = """import sys, rjieba
with open(sys.argv[1], encoding="utf-8") as text, open(sys.argv[2], "w", encoding="utf-8") as out:
    for line in text:
        out.write(" ".join(rjieba.cut(line.rstrip("\\n"))) + "\\n")"""
JIEBA_KEYWORDS = """import sys, jieba.analyse
for line in open(sys.argv[1], encoding="utf-8"):
    print(*jieba.analyse.extract_tags(line, 10))"""
LTP_TRAINING = """import sys
from ltp_extension.perceptron import Algorithm, CWSTrainer
trainer = CWSTrainer()
trainer.epoch, trainer.algorithm, trainer.verbose = 10, Algorithm("AP", 2), False
trainer.load_train_data(sys.argv[1])
trainer.train()"""
# A child's peak starts from its parent's size, so a small parent does the measuring.
PEAK_MEMORY = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""

HEADER = "\n| work | segmenter | peer | its figure | ratio |\n|---|---|---|---|---|"

Work = Callable[[], object]


def medians(*works: Work, rounds: int = 9) -> list[float]:
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def each(function: Callable[[str], object], texts: Iterable[str]) -> Work:
    return lambda: deque(map(function, texts), maxlen=0)


def process(*arguments: object) -> Work:
    return partial(subprocess.run, list(map(str, arguments)), check=True, capture_output=True)


def megabytes(*arguments: object) -> float:
    command = [sys.executable, "-c", PEAK_MEMORY, *map(str, arguments)]
    return int(subprocess.check_output(command)) / 1024


def row(work: str, peer: str, ours: float, theirs: float, characters: int = 0) -> str:
    def show(seconds: float) -> str:
        return f"{characters / seconds / 1e6:.1f} M/s" if characters else f"{seconds:.3g} s"

    return f"| {work} | {show(ours)} | {peer} | {show(theirs)} | {theirs / ours:.1f}× |"


def rate(texts: list[str], ours: float, theirs: float) -> str:
    return f"{sum(map(len, texts)) / ours / 1e6:.1f} M/s, {theirs / ours:.3g}×"


def sentences_of(lines: list[str]) -> list[str]:
    return regex.findall(r"[^。！？\n]+[。！？]*", "\n".join(lines))[:30_000]


class Benchmark:
    def __init__(self, corpora: Path, work: Path) -> None:
        self.corpora, self.work = corpora, work
        self.people_s_daily = corpora / "research/pd199801.txt"
        # News, a novel and Hong Kong text: the shipped model was trained on none of it.
        names = ["pd199801", "msr-train-part", "msr-test", "cityu-test", "novel-test"]
        self.lines = self.raw_lines(names)
        self.few_lines = self.raw_lines(["novel-test", "novel-tags-test", "cnc-test"])[:3900]
        self.sentences = sentences_of(self.lines)
        self.segmenter = segmenter.Segmenter()

    def raw_lines(self, names: list[str]) -> list[str]:
        gold = segmenter.read_corpus([self.corpora / f"research/{name}.txt" for name in names])
        lines = ["".join(sentence.words) for sentence in gold]
        random.Random(0).shuffle(lines)
        return lines

    def file(self, name: str, lines: list[str], size: float, header: str = "") -> Path:
        """About so many megabytes of the lines, shuffled anew each time that they run out."""
        path, shuffler = self.work / name, random.Random(1)
        with path.open("wb") as file:
            file.write(header.encode())
            while file.tell() < size * 1e6:
                file.write("\n".join([*shuffler.sample(lines, 1000), ""]).encode())
        return path

    def calls(self) -> Iterator[str]:
        """Each on a small text that is cut again and again, and on a large one."""
        yield "\n| work | peer | small text | large text |\n|---|---|---|---|"
        columns = [dict(self.call_rows(lines)) for lines in (self.few_lines, self.lines)]
        for work in columns[0]:
            yield f"| {' | '.join(work)} | {' | '.join(column[work] for column in columns)} |"

    def call_rows(self, lines: list[str]) -> Iterator[tuple[tuple[str, str], str]]:
        ours, sentences = self.segmenter, sentences_of(lines)
        listing = segmenter.Segmenter(user_words=self.corpora / "open/lexicons/jieba-dict.txt")
        one, few = ["\n".join(lines)[:330_000]], sentences[:3000]
        queries = [s[i : i + 8] for s in sentences for i in (0, 8) if s[i + 7 :]]
        documents = ["".join(few[i : i + 10]) for i in range(0, len(few), 10)]
        pku, coarse = segmenter.Segmenter(tag_set="pku"), segmenter.Segmenter(coarse=True)
        searching = partial(ours.tokenize, search=True), partial(rjieba.tokenize, mode="search")
        for work, name, texts, function, peer in [
            ("`cut`, a sentence a call", "rjieba", sentences, ours.cut, rjieba.cut),
            ("`cut`, a sentence a call", "jieba", few, ours.cut, jieba.lcut),
            ("`cut`, one long text", "rjieba", one, ours.cut, rjieba.cut),
            ("`cut`, 8-character queries", "rjieba", queries, ours.cut, rjieba.cut),
            ("`cut`, coarse words", "rjieba", sentences, coarse.cut, rjieba.cut),
            ("`tag`", "rjieba", sentences, ours.tag, rjieba.tag),
            ("`tag`, PKU tags", "rjieba", sentences, pku.tag, rjieba.tag),
            ("`tokenize`", "rjieba", sentences, ours.tokenize, rjieba.tokenize),
            ("`tokenize`, search mode", "rjieba", sentences, *searching),
            ("the jieba layer's `lcut`", "rjieba", sentences, layer.lcut, rjieba.cut),
            ("its `posseg.lcut`", "rjieba", sentences, layer.posseg.lcut, rjieba.tag),
            (
                "its `lcut_for_search`",
                "rjieba",
                sentences,
                layer.lcut_for_search,
                rjieba.cut_for_search,
            ),
            (
                "its `cut_all=True`",
                "rjieba",
                sentences,
                partial(layer.lcut, cut_all=True),
                rjieba.cut_all,
            ),
            (
                "its `HMM=False`",
                "rjieba",
                sentences,
                partial(layer.lcut, HMM=False),
                partial(rjieba.cut, hmm=False),
            ),
            (
                "its `extract_tags`",
                "jieba",
                documents,
                analyse.extract_tags,
                jieba.analyse.extract_tags,
            ),
            ("`keywords`", "jieba", documents, segmenter.keywords, jieba.analyse.extract_tags),
        ]:
            yield (work, name), rate(texts, *medians(each(function, texts), each(peer, texts)))
        column = pandas.Series(sentences)
        times = medians(
            partial(ours.cut_column, column), partial(column.map, rjieba.cut), rounds=15
        )
        yield ("`cut_column`, two cores", "`Series.map(rjieba.cut)`"), rate(sentences, *times)
        times = medians(lambda: deque(ours.cut_many(lines, 2), maxlen=0), each(ours.cut, lines))
        yield ("`cut_many`, two cores", "a loop over `cut`"), rate(lines, *times)
        times = medians(each(listing.cut, sentences), each(ours.cut, sentences))
        yield ("`cut`, 349,000 user words", "`cut` with none"), rate(sentences, *times)
        times = medians(each(ours.confidence, sentences), each(ours.cut, sentences))
        yield ("`confidence`", "`cut`"), rate(sentences, *times)

    def commands(self) -> Iterator[str]:
        yield HEADER
        big, out = self.file("big.txt", self.lines, 50), self.work / "out.txt"
        cut = [SEG, "cut", "-m", "default"]
        both, single, peer = medians(
            process(*cut, "-i", big, "-o", out),
            process(*cut, "-i", big, "-o", out, "-j", 1),
            process(sys.executable, "-c", RJIEBA_LOOP, big, out),
            rounds=5,
        )
        yield row("`seg cut -i -o`, 50 MB", "a loop over rjieba", both, peer)
        yield row("`seg cut -i -o`, 50 MB", "`-j 1`", both, single)
        small = self.file("small.txt", self.lines, 3)
        keywords = process(SEG, "keywords", "-m", "default", "-i", small, "-o", out)
        times = medians(keywords, process(sys.executable, "-c", JIEBA_KEYWORDS, small), rounds=3)
        yield row("`seg keywords`, 3 MB", "a loop over jieba's", *times)
        one = self.work / "one.txt"
        one.write_text(self.sentences[0], encoding="utf-8")
        ours, theirs = [*cut, self.sentences[0]], [sys.executable, "-m", "jieba", one]
        yield row(
            "`seg cut`, one sentence",
            "`python -m jieba`",
            *medians(process(*ours), process(*theirs)),
        )
        a, b = megabytes(*ours), megabytes(*theirs)
        yield f"| its peak memory | {a:.0f} MB | `python -m jieba` | {b:.0f} MB | {b / a:.1f}× |"

    def training(self) -> Iterator[str]:
        words = self.work / "words.txt"
        lines = (" ".join(s.words) + "\n" for s in segmenter.read_corpus(self.people_s_daily))
        words.write_text("".join(lines), encoding="utf-8")
        train = [SEG, "train", "-o", self.work / "trained.seg"]
        counting, perceptron, peer = medians(
            process(*train, words),
            process(*train, words, "--method", "perceptron"),
            process(sys.executable, "-c", LTP_TRAINING, words),
            rounds=3,
        )
        yield row("`seg train`, words only", "LTP's perceptron", counting, peer)
        yield row("the same, `--method perceptron`", "LTP's perceptron", perceptron, peer)
        lexicon = self.corpora / "open/lexicons/jieba-dict.txt"
        everything = [*train, self.people_s_daily, "--method", "perceptron", "--lexicon", lexicon]
        seconds, peak = medians(process(*everything), rounds=3)[0], megabytes(*everything)
        yield f"| the same, with tags and a lexicon | {seconds:.3g} s, {peak:.0f} MB | | | |"

    def hmm(self) -> Iterator[str]:
        from hmmlearn.hmm import CategoricalHMM

        logging.getLogger("hmmlearn").setLevel(logging.ERROR)
        lengths = np.array([len(sentence) for sentence in self.sentences[:5000]])
        alphabet, x = np.unique(list("".join(self.sentences[:5000])), return_inverse=True)
        for states in (4, 44):
            ours = segmenter.HMM.random(states, len(alphabet))

            def peer(model: segmenter.HMM = ours) -> CategoricalHMM:
                copy = CategoricalHMM(
                    model.states, implementation="scaling", init_params="", n_iter=1
                )
                copy.startprob_, copy.transmat_ = model.start.copy(), model.transition.copy()
                copy.emissionprob_ = model.emission.copy()
                return copy

            for shape, sizes in (("sentences", lengths), ("one sequence", None)):
                for work, function, theirs in [
                    ("Viterbi", ours.viterbi, peer().decode),
                    ("likelihood", ours.log_likelihood, peer().score),
                    ("Baum-Welch step", partial(ours.fit, iterations=1), peer().fit),
                ]:
                    both = partial(function, x, sizes), partial(theirs, x[:, None], sizes)
                    title = f"`HMM` {work}, {states} states, {shape}"
                    yield row(title, "hmmlearn", *medians(*both, rounds=5), len(x))

    def others(self) -> Iterator[str]:
        """Whole commands that have no peer, at one size and at ten times it."""
        counted, out = self.work / "counted.seg", self.work / "out"
        segmenter.train(self.people_s_daily).save(counted)
        shuffler = random.Random(2)
        extras = [
            "iPhone 15",
            "3.14%",
            "https://example.org/a?b=1",
            "👍🏾",
            "naïve text",
            "2031-04-17",
        ]
        mixed = [regex.sub("，", lambda _: shuffler.choice(extras), line) for line in self.lines]
        records = [
            json.dumps({"id": n, "text": t}, ensure_ascii=False) for n, t in enumerate(self.lines)
        ]
        cells = [f'{n},"{t.replace(chr(34), "")}"' for n, t in enumerate(self.lines)]
        gold = self.people_s_daily.read_text(encoding="utf-8").splitlines()
        dictionary = self.corpora / "open/lexicons/jieba-dict.txt"
        files = ["-m", "default", "-o", out, "-i"]
        yield "\n| work | size | time | ten times the size |\n|---|---|---|---|"
        for work, lines, size, arguments in [
            ("`seg cut`", self.lines, 5, ["cut", *files]),
            ("`seg cut`, Latin, digits and emoji", mixed, 5, ["cut", *files]),
            ("`seg cut`, 349,000 user words", self.lines, 5, ["cut", "-u", dictionary, *files]),
            ("`seg cut --coarse`", self.lines, 5, ["cut", "--coarse", *files]),
            ("`seg cut --search`", self.lines, 5, ["cut", "--search", *files]),
            ("`seg cut --field`", records, 5, ["cut", "--field", "text", *files]),
            ("`seg cut --field`, CSV", cells, 5, ["cut", "--field", "text", *files]),
            ("`seg cut --format jsonl`", self.lines, 5, ["cut", "--format", "jsonl", *files]),
            ("`seg tag`", self.lines, 5, ["tag", *files]),
            ("`seg tag --format conllu`", self.lines, 5, ["tag", "--format", "conllu", *files]),
            ("`seg count`", self.lines, 5, ["count", *files]),
            ("`seg keywords`", self.lines, 5, ["keywords", *files]),
            ("`seg discover`", self.lines, 10, ["discover", *files]),
            ("`seg cut`, counted model", self.lines, 5, ["cut", "-m", counted, *files[2:]]),
            ("`seg tag`, counted model", self.lines, 5, ["tag", "-m", counted, *files[2:]]),
            ("`seg score`", self.lines, 5, ["score", "-m", counted, *files[2:]]),
            ("`seg eval`, words and tags", gold, 1, ["eval", "-m", counted]),
            (
                "`seg adapt`, one step",
                self.lines,
                1,
                ["adapt", "-m", counted, "-o", f"{out}.seg", "--iterations", 1],
            ),
        ]:
            suffix, header = (".csv", "id,text\n") if lines is cells else ("", "")
            paths = [self.file(f"{n}{suffix}", lines, n * size, header) for n in (1, 10)]
            small, large = medians(*(process(SEG, *arguments, path) for path in paths), rounds=3)
            yield f"| {work} | {size} MB | {small:.2f} s | {large:.2f} s |"

    def plot(self) -> Iterator[str]:
        import wapic
        from matplotlib import pyplot

        tools = {
            "segmenter": self.segmenter.cut,
            "rjieba": rjieba.cut,
            "jieba": jieba.lcut,
            "wapic": wapic.Segmenter().segment,
        }
        texts = self.sentences
        times = medians(*(each(cut, texts) for cut in tools.values()), rounds=5)
        pyplot.rcParams["svg.hashsalt"] = "segmenter"
        figure, axes = pyplot.subplots(figsize=(6.4, 3.4), layout="constrained")
        for (name, cut), seconds in zip(tools.items(), times, strict=True):
            f1 = statistics.mean(
                score["f1"] for score in general_scores(self.corpora, cut).values()
            )
            speed, colour = (
                sum(map(len, texts)) / seconds / 1e6,
                "#d9480f" if name == "segmenter" else "#52606d",
            )
            axes.scatter(speed, f1, s=90, color=colour, zorder=2)
            axes.annotate(
                name, (speed, f1), (0, 9), textcoords="offset points", ha="center", color=colour
            )
        axes.set(xscale="log", xlabel="million characters a second, one thread")
        axes.set(ylabel=f"mean F1 on {len(TEST_SETS)} test sets")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.margins(0.15)
        axes.grid(color="#e4e7eb")
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(PLOT, metadata={"Date": None, "Creator": None})
        yield f"\nWrote {PLOT.name}"


SECTIONS = ["calls", "commands", "training", "hmm", "others", "plot"]


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, path_type=Path), envvar="SEG_CORPORA")
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
def main(corpora: Path, sections: tuple[str, ...]) -> None:
    jieba.setLogLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as work:
        benchmark = Benchmark(corpora, Path(work))
        for section in sections or SECTIONS:
            for line in getattr(benchmark, section)():
                click.echo(line)


if __name__ == "__main__":
    main()
