"""`seg cut` and `seg tag`."""

from typing import Any

import click

from segmenter.batch.formats import FORMATS, Renderer
from segmenter.batch.tables.rows import Column
from segmenter.cli import options, selecting
from segmenter.cli.running import process
from segmenter.files.stop_words import read_stop_words
from segmenter.pipeline.selection import Selection

_shared = options.together(
    options.texts_and_files,
    options.overwrite,
    options.segmenting,
    click.option("-d", "--separator", metavar="TEXT", help="Between words; a space by default."),
    click.option("--format", type=click.Choice(FORMATS), default="text", help="Of the output."),
    click.option("--search", is_flag=True, help="Also give the known words inside long words."),
    selecting.filtering,
    selecting.field,
    selecting.into,
    options.cluster,
)


@click.command()
@_shared
@click.option("--fold", is_flag=True, help="Give words simplified, half width and in lower case.")
def cut(**arguments: Any) -> None:
    """Cut text into words.

    The text is the arguments, or the files of -i, or standard input.

    \b
    Examples:
      seg cut "欢迎来到我的博客"
      seg cut -i texts/ -o out/ -u words.txt
      cat posts.jsonl | seg cut --field body
      seg cut -i reviews.xlsx --field 评论 --into 分词 --stop-words default -o out.xlsx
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
    _cut_or_tag(tags=True, fold=False, **arguments)


def _cut_or_tag(
    texts: tuple[str, ...],
    inputs: tuple[str, ...],
    output: str,
    jobs: int | None,
    encoding: str,
    overwrite: bool,
    settings: options.Settings,
    separator: str | None,
    format: str,
    search: bool,
    only: tuple[str, ...],
    stop_words: tuple[str, ...],
    field: str | None,
    into: str | None,
    cluster: str | None,
    tags: bool,
    words: bool,
    fold: bool,
) -> None:
    if format == "conllu" and (search or field is not None):
        raise click.UsageError("CoNLL-U cannot hold the output of --search or --field")
    if search and words:
        raise click.UsageError("--words keeps the words as they are, so --search does not apply")
    if "\n" in (separator or "") and field is not None:
        raise click.UsageError("with --field, the separator cannot be a line break")
    if into is not None and field is None:
        raise click.UsageError("--into needs --field, which names the column of text")
    dropped = read_stop_words(stop_words, settings.words_encoding)
    selection = Selection(settings.load(), only, dropped, tags, search, fold, segmented=words)
    render = Renderer(selection, format, separator and options.as_utf8(separator), cluster is None)
    workers = options.workers(cluster, jobs)
    column = None if field is None else Column(field, into)
    also_read = [*settings.files, *stop_words]
    process(render, texts, inputs, output, workers, encoding, also_read, overwrite, column)
