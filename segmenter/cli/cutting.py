"""`seg cut` and `seg tag`."""

from typing import Any

import click

from segmenter.batch.formats import FORMATS, Renderer
from segmenter.cli import options
from segmenter.cli.running import process
from segmenter.pipeline.segmenter import engine_of

_shared = options.together(
    options.texts_and_files,
    options.model,
    options.user_words,
    click.option("-d", "--separator", default=" ", help="Between words; a space by default."),
    click.option("--format", type=click.Choice(FORMATS), default="text", help="Of the output."),
    click.option("--search", is_flag=True, help="Also give the known words inside long words."),
    click.option("--field", metavar="NAME", help="Cut this field of JSON Lines input."),
    options.cluster,
)


@click.command()
@_shared
def cut(**arguments: Any) -> None:
    """Cut text into words.

    The text is the arguments, or the files of -i, or standard input.

    \b
    Examples:
      seg cut "欢迎来到我的博客"
      seg cut -i texts/ -o out/ -u words.txt
      cat posts.jsonl | seg cut --field body
    """
    _cut_or_tag(tags=False, words=False, **arguments)


@click.command()
@_shared
@click.option("--words", is_flag=True, help="The text is already segmented.")
def tag(**arguments: Any) -> None:
    """Cut text into words, and tag each as word/TAG.

    \b
    Examples:
      seg tag "欢迎来到我的博客"
      seg tag --words "欢迎 来到 我 的 博客"
      seg tag -i book.txt -o book.conllu --format conllu
    """
    _cut_or_tag(tags=True, **arguments)


def _cut_or_tag(
    texts: tuple[str, ...],
    inputs: tuple[str, ...],
    output: str,
    jobs: int | None,
    encoding: str,
    model: str | None,
    user_words: tuple[str, ...],
    separator: str,
    format: str,
    search: bool,
    field: str | None,
    cluster: str | None,
    tags: bool,
    words: bool,
) -> None:
    if format == "conllu" and (search or field is not None):
        raise click.UsageError("CoNLL-U cannot hold the output of --search or --field")
    if search and words:
        raise click.UsageError("--words keeps the words as they are, so --search does not apply")
    if "\n" in separator and field is not None:
        raise click.UsageError("with --field, the separator cannot be a line break")
    path = options.model_path(model)
    segmenter = options.load_segmenter(path, user_words, encoding)
    engine_of(segmenter, tags)  # a model without tags fails now, not once for each file
    name = field and options.as_utf8(field)
    render = Renderer(segmenter, tags, format, options.as_utf8(separator), search, words, name)
    workers = options.workers(cluster, jobs)
    process(render, texts, inputs, output, workers, encoding, [path, *user_words])
