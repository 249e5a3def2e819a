"""`seg eval`, `seg score`, `seg explain` and `seg info`: the commands that look at a model."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from segmenter.cli import options
from segmenter.cli.running import process
from segmenter.files.reading import Block
from segmenter.files.writing import check_outputs, replacing
from segmenter.model.about import NAMES
from segmenter.model.model import Model, require_counts, tag_set_of
from segmenter.native.table import COMPILED
from segmenter.pipeline.segmenter import Segmenter, score_lines
from segmenter.pipeline.workers import Threads
from segmenter.tags.sets import meanings, recognised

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
@click.option("--predicted", type=options.PATH, help="Score this file, in place of a model.")
@click.option(
    "--predicted-encoding",
    default="utf-8",
    metavar="NAME",
    callback=options.checked_encoding,
    help="That file's encoding, if not UTF-8.",
)
@click.option("--vocabulary", type=options.PATH, help="The known words, for OOV figures.")
@options.segmenting
@options.corpus_format
@options.encoding
@_as_json
@click.pass_context
def evaluate(
    ctx: click.Context,
    /,
    gold: str,
    settings: options.Settings,
    predicted: str | None,
    predicted_encoding: str,
    vocabulary: str | None,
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
    from segmenter.files.corpus import read_corpus, read_predicted
    from segmenter.files.word_lists import read_word_list

    knows = None
    if vocabulary:
        entries = read_word_list(vocabulary, settings.words_encoding)
        knows = {entry[0] for entry in entries}.__contains__
    if predicted is None:
        segmenter = settings.load()
        scores = evaluation.evaluate(gold, segmenter, knows=knows, format=format, encoding=encoding)
    else:
        for name in ("model", "user_words", "force_words", "coarse", "tag_set"):
            if ctx.get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE:
                option = name.replace("_", "-")
                raise click.UsageError(f"--predicted takes the place of a model, so of --{option}")
        found = read_predicted(predicted, predicted_encoding)
        scores = evaluation.compare(
            read_corpus(gold, format=format, encoding=encoding), found, knows
        )
    click.echo(json.dumps(scores, ensure_ascii=False) if as_json else "\n".join(_report(scores)))


def _report(scores: dict[str, Any]) -> Iterator[str]:
    yield f"{'gold':16}{scores['words']:,} words in {scores['sentences']:,} sentences"
    if differing := scores["differing_sentences"]:
        yield f"{'text differs':16}in {differing:,} of them, which were aligned and scored"
    if scores["tag_set"]:
        yield f"{'tag set':16}{scores['tag_set']}"
    for key, name in _MEASURES.items():
        if scores[key] is not None:
            yield f"{name:16}{scores[key]:.2f}{_UNITS.get(key, '%')}"
    for key, what in (("mistakes", "words"), ("tag_mistakes", "tags")):
        if scores[key]:
            yield f"\nCommonest mistakes in {what} (count, gold → predicted)"
            yield from (f"{m['count']:7}  {m['gold']} → {m['predicted']}" for m in scores[key])


@click.command()
@options.texts_and_files
@options.overwrite
@options.model
def score(
    texts: tuple[str, ...],
    inputs: tuple[str, ...],
    output: str,
    jobs: int | None,
    encoding: str,
    overwrite: bool,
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

    process(render, texts, inputs, output, Threads(jobs), encoding, [path], overwrite)


@click.command()
@click.argument("text")
@click.option("-o", "--output", type=options.PATH, metavar="FILE.svg", help="Draw the trellis.")
@options.segmenting
def explain(text: str, output: str | None, settings: options.Settings) -> None:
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
    check_outputs([output] if output else [], settings.files)
    explanation = Explanation(settings.load(), options.as_utf8(text))
    if output is not None:
        with replacing(output) as file:
            file.write(draw(explanation).encode())
    click.echo(explanation.table())


@click.command()
@options.model
@_as_json
def info(model: str | None, as_json: bool) -> None:
    """Describe a model: its method, data, licence, scores and tag sets.

    \b
    Example:
      seg info -m default
    """
    path = options.model_path(model)
    loaded = Model.load(path)
    about, tags = loaded.about, meanings(loaded.tags)
    sets, has_coarse = _tag_sets(loaded), about.tagger(NAMES) is not None
    corpus = about.corpus._asdict() if about.corpus else {}
    if as_json:
        shown = ("method", "labels", "context", "scale", "lexicon_words", "licence", "sources")
        fields = {name: getattr(about, name) for name in shown}
        fields |= {"corpus": corpus, "scores": dict(about.scores), "tags": tags}
        fields |= {"tag_sets": sets, "coarse": has_coarse, "compiled": COMPILED}
        click.echo(json.dumps(fields, ensure_ascii=False))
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
        "coarse": ["--coarse gives names and terms as single words" if has_coarse else "no"],
    }
    if len(sets) > 1:
        rows["tag sets"] = [f"{', '.join(sets)}; the first, unless --tag-set names another"]
    for name, described in (sets if len(sets) > 1 else {"tags": tags}).items():
        rows[name] = [f"{tag:6} {meaning}".strip() for tag, meaning in described.items()] or [
            "none"
        ]
    for name, lines in rows.items():
        for number, line in enumerate(lines):
            click.echo(f"{'' if number else name:9}{line}")


def _tag_sets(model: Model) -> dict[str, dict[str, str]]:
    """The sets that --tag-set can name, the default first, with the meaning of each tag."""
    tagger = model.about.tagger()
    sets = (tagger.sets or [tag_set_of(model)]) if tagger else []
    named = {each.name or recognised(each.tags): sorted(set(each.tags)) for each in sets}
    return {name: meanings(tags) for name, tags in named.items() if name in ("upos", "pku")}
