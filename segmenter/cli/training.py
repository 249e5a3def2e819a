"""`seg train`, `seg adapt` and `seg merge`: the commands that make models."""

import os
import shlex
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from segmenter.cli import options
from segmenter.cli.console import progress_bar, say
from segmenter.files.reading import list_files, total_size
from segmenter.files.writing import refuse_to_overwrite
from segmenter.model.model import DEFAULT, Model, check_destination
from segmenter.training.progress import Progress

_ONLY_FOR = {
    "hmm": ("labels", "context", "cluster"),
    "perceptron": ("lexicon", "base", "epochs"),
}
_dev = click.option("--dev", type=options.PATH, help="A corpus to score on, and keep the best by.")
_output = click.option("-o", "--output", type=options.PATH, required=True, help="The new model.")


class _Report(Progress):
    def __init__(self, advance: Callable[[int], None] = lambda _: None) -> None:
        self.advance = advance
        self.formats: Counter[str] = Counter()

    def found(self, path: str, format: str) -> None:
        self.formats[format] += 1
        if self.formats[format] == 1:
            say(f"Reading {'standard input' if path == '-' else path} as {format}")

    def read(self, size: int) -> None:
        self.advance(size)

    def epoch(self, what: str, number: int, total: int, score: float | None) -> None:
        if score is not None:
            say(f"{what}, epoch {number} of {total}: {_score(what, score)}")
        elif sys.stderr.isatty():
            click.echo(f"\r\x1b[K{what}, epoch {number} of {total}", nl=False, err=True)

    def step(self, what: str, number: int, log_likelihood: float, score: float | None) -> None:
        on_dev = "" if score is None else f", {_score(what, score)}"
        say(f"{what}, step {number}: log-likelihood {log_likelihood:.1f}{on_dev}")


def _score(what: str, score: float) -> str:
    return f"dev {'F1' if what == 'words' else 'accuracy'} {score:.2f}"


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=options.PATH)
@click.option("-o", "--output", type=options.PATH, default=options.LOCAL_MODEL, show_default=True)
@click.option(
    "--method",
    type=click.Choice(["hmm", "perceptron"]),
    default="hmm",
    show_default=True,
    help="Counting is quickest; the perceptron is more accurate.",
)
@click.option("--labels", type=click.Choice(["bmes", "be"]), default="bmes", show_default=True)
@click.option(
    "--context",
    type=click.IntRange(0, 1),
    default=1,
    metavar="1|0",
    help="1, the default, also conditions on the previous character; 0 is the textbook HMM.",
)
@click.option("--lexicon", type=options.PATH, multiple=True, help="A word list, as evidence.")
@click.option("--base", type=options.PATH, help="A perceptron model, or `default`, to go on from.")
@click.option("--epochs", type=click.IntRange(1), metavar="N", help="The perceptron's passes.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="For its shuffling.")
@click.option("--tags/--no-tags", default=True, help="Learn the corpus's tags too, if it has any.")
@_dev
@options.corpus_format
@options.encoding
@options.words_encoding
@options.cluster
@click.pass_context
def train(ctx: click.Context, /, corpus: tuple[str, ...], output: str, **settings: Any) -> None:
    """Train a model on segmented or tagged text.

    \b
    Examples:
      seg train corpus.txt
      seg train corpus/ --method perceptron --lexicon words.txt --dev dev.txt
      seg train mine.txt --method perceptron --base default -o mine.seg
    """
    from segmenter.files.corpus import corpus_files
    from segmenter.training.train import train

    started = time.perf_counter()
    for method, names in _ONLY_FOR.items():
        for name in names if method != settings["method"] else ():
            given = ctx.get_parameter_source(name) != ParameterSource.DEFAULT
            if given and (name, settings[name]) not in (("labels", "bmes"), ("context", 1)):
                raise click.UsageError(f"--{name} needs --method {method}")
    files = [file for path in corpus for file in corpus_files(path, leave_out=output)]
    _check_output(output, [*files, *settings["lexicon"], settings["dev"], settings["base"]])
    address = settings.pop("cluster")
    with progress_bar("Reading", total_size(files)) as advance:
        workers = options.workers(address, 1)
        model = train([*map(Path, files)], **settings, workers=workers, progress=_Report(advance))
    _finish(model, output, started)


@click.command()
@click.argument("raw", nargs=-1, required=True, type=options.PATH)
@_output
@click.option(
    "-m",
    "--model",
    type=options.PATH,
    envvar="SEG_MODEL",
    help="A counted model. Otherwise $SEG_MODEL or ./model.seg.",
)
@click.option("--from-scratch", is_flag=True, help="Start from no model, to study Baum-Welch.")
@_dev
@click.option("--iterations", type=click.IntRange(1), default=5, show_default=True, metavar="N")
@options.encoding
def adapt(
    raw: tuple[str, ...], output: str, model: str | None, from_scratch: bool, **settings: Any
) -> None:
    """Adapt a counted model to raw text, with Baum-Welch.

    Likelihood can rise while accuracy falls, so give --dev if you can. With --from-scratch,
    it learns B/E labels from the text alone, and gets most words wrong.

    \b
    Example:
      seg adapt novels/ -m model.seg -o novels.seg --dev dev.txt
    """
    from segmenter.training.counted.adapt import adapt

    started = time.perf_counter()
    start = None if from_scratch else options.model_path(model)
    if start == DEFAULT and model is None:
        raise click.UsageError(
            "adapting needs a counted model: make one with `seg train CORPUS`, or name one with "
            "-m. With raw text alone, `seg cut` already has a model, and `seg discover` finds the "
            "words that it lacks. --from-scratch learns from no model, and gets most words wrong"
        )
    files = [file for path in raw for file in list_files(path, leave_out=output)]
    _check_output(output, [*files, settings["dev"], start])
    _finish(adapt(files, start, **settings, progress=_Report()), output, started, not from_scratch)


@click.command()
@click.argument("models", nargs=-1, required=True, type=options.PATH)
@_output
def merge(models: tuple[str, ...], output: str) -> None:
    """Add up counted models, as if their corpora were one.

    \b
    Example:
      seg merge january.seg february.seg -o both.seg
    """
    from segmenter.training.counted.trainer import merge

    started = time.perf_counter()
    _check_output(output, models)
    _finish(merge(models), output, started)


def _check_output(output: str, inputs: Iterable[str | None]) -> None:
    """Before the work, not after it."""
    if output == "-":
        raise click.UsageError("a model is written to a file; name one with -o")
    refuse_to_overwrite([output], filter(None, inputs))
    check_destination(output)


def _finish(model: Model, output: str, started: float, is_for_use: bool = True) -> None:
    model.save(output)
    if corpus := model.about.corpus:
        sizes = [f"{size:,} {name}" for name, size in corpus._asdict().items()]
        say(f"Trained on {', '.join(sizes)}; {len(model.tags) or 'no'} tags")
    for name, score in model.about.scores:
        say(f"{name[0].upper()}{name[1:]}: {score:.2f}")
    seconds, megabytes = time.perf_counter() - started, os.path.getsize(output) / 1e6
    say(f"Wrote {output} ({megabytes:.1f} MB) in {seconds:.1f} s")
    if not is_for_use:
        say("It has never seen a word, so it is for study, and not for cutting text")
        return
    choice = "" if output == options.LOCAL_MODEL else f" -m {shlex.quote(output)}"
    say(f'Next: seg {"tag" if model.tags else "cut"}{choice} "欢迎来到我的博客"')
