"""`seg eval`, `seg score`, `seg explain` and `seg info`: the commands that look at a model."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from segmenter.cli import options
from segmenter.cli.running import process
from segmenter.files.reading import Block, utf8_or
from segmenter.files.writing import refuse_to_overwrite, replacing
from segmenter.model.model import Model, require_counts
from segmenter.native.table import COMPILED
from segmenter.pipeline.segmenter import Segmenter, score_lines
from segmenter.pipeline.workers import Threads
from segmenter.tags.sets import meanings

_as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_MEASURES = {
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "oov_rate": "OOV rate",
    "oov_recall": "OOV recall",
    "crossing_errors": "crossing errors",
    "tag_accuracy": "tag accuracy",
    "joint_f1": "joint F1",
}
_UNITS = {"crossing_errors": " per 1,000 words", "tag_accuracy": "% on the gold words"}


@click.command("eval")
@click.argument("gold", type=options.PATH)
@options.model
@click.option("--predicted", type=options.PATH, help="Score this file, in place of a model.")
@click.option("--vocabulary", type=options.PATH, help="The known words, for OOV figures.")
@options.user_words
@options.corpus_format
@options.encoding
@_as_json
@click.pass_context
def evaluate(
    ctx: click.Context,
    /,
    gold: str,
    model: str | None,
    predicted: str | None,
    vocabulary: str | None,
    user_words: tuple[str, ...],
    format: str | None,
    encoding: str,
    as_json: bool,
) -> None:
    """Score a model, or any tool's output, against a gold corpus.

    \b
    Examples:
      seg eval gold.txt
      seg eval gold.txt --predicted output.txt --json
    """
    from segmenter.analysis import evaluation
    from segmenter.files.corpus import read_corpus, read_file
    from segmenter.files.word_lists import read_word_list

    known = {entry[0] for entry in read_word_list(vocabulary, encoding)} if vocabulary else None
    knows = None if known is None else known.__contains__
    if predicted is None:
        segmenter = options.load_segmenter(options.model_path(model), user_words, encoding)
        scores = evaluation.evaluate(gold, segmenter, knows=knows, format=format, encoding=encoding)
    elif user_words or ctx.get_parameter_source("model") == click.core.ParameterSource.COMMANDLINE:
        raise click.UsageError("--predicted takes the place of -m and -u")
    else:
        shards = read_file(predicted, None, utf8_or(predicted, encoding))
        found = (sentence for shard in shards for sentence in shard.sentences())
        scores = evaluation.compare(
            read_corpus(gold, format=format, encoding=encoding), found, knows
        )
    click.echo(json.dumps(scores, ensure_ascii=False) if as_json else "\n".join(_report(scores)))


def _report(scores: dict[str, Any]) -> Iterator[str]:
    yield f"{'gold':16}{scores['words']:,} words in {scores['sentences']:,} sentences"
    for key, name in _MEASURES.items():
        if scores[key] is not None:
            yield f"{name:16}{scores[key]:.2f}{_UNITS.get(key, '%')}"
    for key, what in (("mistakes", "words"), ("tag_mistakes", "tags")):
        if scores[key]:
            yield f"\nCommonest mistakes in {what} (count, gold → predicted)"
            yield from (f"{m['count']:7}  {m['gold']} → {m['predicted']}" for m in scores[key])


@click.command()
@options.texts_and_files
@options.model
def score(
    texts: tuple[str, ...],
    inputs: tuple[str, ...],
    output: str,
    jobs: int | None,
    encoding: str,
    model: str | None,
) -> None:
    """Give each line's log-probability and perplexity.

    It needs a counted model. The columns are the natural logarithm of P(text), the perplexity
    per character, and the text.

    \b
    Example:
      seg score -m model.seg "欢迎来到我的博客" "客博的我到来迎欢"
    """
    path = options.model_path(model)
    segmenter = Segmenter(path)
    require_counts(segmenter.model, "scoring text")

    def render(block: Block) -> bytes:
        lines = [line for _, line in block.lines()]
        rows = zip(score_lines(segmenter, block.text), lines, strict=False)
        return "".join(
            f"{p:.2f}\t{perplexity:.1f}\t{line}\n" for (p, perplexity), line in rows
        ).encode()

    process(render, texts, inputs, output, Threads(jobs), encoding, [path])


@click.command()
@click.argument("text")
@click.option("-o", "--output", type=options.PATH, metavar="FILE.svg", help="Draw the trellis.")
@options.model
@options.user_words
def explain(text: str, output: str | None, model: str | None, user_words: tuple[str, ...]) -> None:
    """Show why a text is cut as it is.

    Each character has its labels' scores (B begins a word, M is inside one, E ends one, S is
    one), its label on the best path, and the probability of a cut after it.

    \b
    Example:
      seg explain "欢迎来到我的博客" -o trellis.svg
    """
    from segmenter.analysis.explain import Explanation
    from segmenter.analysis.trellis_picture import draw

    if output is not None and Path(output).suffix.lower() != ".svg":
        raise click.UsageError("the picture is an SVG file; give -o a name that ends in .svg")
    path = options.model_path(model)
    explanation = Explanation(
        options.load_segmenter(path, user_words, "utf-8"), options.as_utf8(text)
    )
    if output is not None:
        refuse_to_overwrite([output], [path, *user_words])
        with replacing(output) as file:
            file.write(draw(explanation).encode())
    click.echo(explanation.table())


@click.command()
@options.model
@_as_json
def info(model: str | None, as_json: bool) -> None:
    """Describe a model: its method, data, licence, scores and tags.

    \b
    Example:
      seg info -m default
    """
    path = options.model_path(model)
    loaded = Model.load(path)
    about, tags = loaded.about, meanings(loaded.tags)
    corpus = about.corpus._asdict() if about.corpus else {}
    if as_json:
        shown = ("method", "labels", "context", "scale", "lexicon_words", "licence", "sources")
        fields = {name: getattr(about, name) for name in shown}
        fields |= {"corpus": corpus, "scores": dict(about.scores), "tags": tags}
        click.echo(json.dumps(fields | {"compiled": COMPILED}, ensure_ascii=False))
        return
    counted = f"HMM by counting, {about.labels.upper()} labels, context {about.context}"
    rows = {
        "model": [path],
        "method": [counted if about.method == "hmm" else "averaged perceptron"],
        "data": [f"{n:,} {name}" for name, n in corpus.items()] or ["raw text"],
        "sources": list(about.sources),
        "licence": [about.licence or "that of the data it was trained on"],
        "scores": [f"{score:6.2f}  {name}" for name, score in about.scores],
        "kernels": ["compiled" if COMPILED else "not compiled, so slow; install a C compiler"],
        "tags": [f"{tag:6} {meaning}".strip() for tag, meaning in tags.items()] or ["none"],
    }
    for name, lines in rows.items():
        for number, line in enumerate(lines):
            click.echo(f"{'' if number else name:9}{line}")
