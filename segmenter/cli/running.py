"""Take the arguments, the files or standard input through a renderer, to the output."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

import click

from segmenter.batch import files
from segmenter.batch.documents import Documents, read_documents
from segmenter.batch.rewriting import Rewriter, write
from segmenter.batch.tables.choosing import read_text_table
from segmenter.batch.tables.rows import Column
from segmenter.cli import options
from segmenter.cli.console import describe, progress_bar, say
from segmenter.files.reading import BLOCK_BYTES, STANDARD_STREAM, Block, total_size
from segmenter.files.writing import open_output
from segmenter.pipeline.workers import Workers


def process(
    render: Callable[[Any], Any],
    texts: tuple[str, ...],
    inputs: tuple[str, ...],
    output: str,
    workers: Workers,
    encoding: str,
    also_read: list[str],
    overwrite: bool = False,
    column: Column | None = None,
) -> None:
    """Render the arguments, the files or standard input, a line for each line."""
    if arguments := _arguments(texts, inputs, output, also_read):
        results = list(map(render, Rewriter(output, column).read_block(arguments)))
        with open_output(output) as file:
            write(results, output, file)
        return
    jobs = files.plan(inputs or [STANDARD_STREAM], output, also_read, overwrite)
    failed = False
    with _progress([source for job in jobs for source in job.sources], output) as advance:
        for failure in files.run(jobs, render, workers, encoding, advance, column):
            say(describe(failure))
            failed = True
    if failed:
        sys.exit(1)


def documents(
    texts: tuple[str, ...],
    inputs: tuple[str, ...],
    output: str,
    field: str | None,
    encoding: str,
    also_read: Sequence[str] = (),
) -> Iterator[Documents]:
    """For a command with one output over all its input. A bad file stops it."""
    if arguments := _arguments(texts, inputs, output, also_read):
        if field is None:
            return iter([Documents([line for _, line in arguments.lines()], arguments.source)])
        batches = read_text_table(iter([arguments]), Column(field), None, BLOCK_BYTES)[1]
        return (Documents(rows.texts, arguments.source) for rows in batches)
    sources = files.sources_of(inputs or [STANDARD_STREAM])
    files.check_destinations([output], [*sources, *also_read])

    def read() -> Iterator[Documents]:
        with _progress(sources, output) as advance:
            for source in sources:
                for batch in read_documents(source, field, encoding):
                    yield batch
                    advance(batch.size)

    return read()


def _arguments(
    texts: tuple[str, ...], inputs: tuple[str, ...], output: str, also_read: Sequence[str]
) -> Block | None:
    if texts and inputs:
        raise click.UsageError("give TEXT or -i, not both")
    if not texts:
        if not inputs and sys.stdin.isatty():
            say("Type a line and press Enter; Ctrl-D ends.")
        return None
    options.check_texts(texts, output)
    files.check_destinations([output], also_read)
    lines = "".join(options.as_utf8(text) + "\n" for text in texts).replace("\r\n", "\n")
    return Block(lines.removeprefix("\ufeff"), "the arguments", 1)


def _progress(sources: list[str], output: str) -> AbstractContextManager[Callable[[int], None]]:
    wanted = output != STANDARD_STREAM or not sys.stdout.isatty()
    return progress_bar("Working", total_size(sources), wanted)
