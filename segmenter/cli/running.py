"""Take the arguments, the files or standard input through a renderer, to the output."""

import sys
from collections.abc import Callable

import click

from segmenter.batch import files
from segmenter.cli import options
from segmenter.cli.console import describe, progress_bar, say
from segmenter.files.reading import STANDARD_STREAM, Block, total_size
from segmenter.files.writing import check_outputs, open_output
from segmenter.pipeline.workers import Workers


def process(
    render: Callable[[Block], bytes],
    texts: tuple[str, ...],
    inputs: tuple[str, ...],
    output: str,
    workers: Workers,
    encoding: str,
    also_read: list[str],
    overwrite: bool = False,
) -> None:
    """Render the arguments, the files or standard input, a line for each line."""
    if texts and inputs:
        raise click.UsageError("give TEXT or -i, not both")
    if texts:
        options.check_texts(texts, output)
        check_outputs([output], also_read)
        lines = "".join(options.as_utf8(text) + "\n" for text in texts).replace("\r\n", "\n")
        with open_output(output) as file:
            file.write(render(Block(lines.removeprefix("\ufeff"), "the arguments", 1)))
        return
    if not inputs and sys.stdin.isatty():
        say("Type a line and press Enter; Ctrl-D ends.")
    jobs = files.plan(inputs or [STANDARD_STREAM], output, also_read, overwrite)
    size = total_size(source for job in jobs for source in job.sources)
    failed = False
    with progress_bar(
        "Working", size, output != STANDARD_STREAM or not sys.stdout.isatty()
    ) as advance:
        for failure in files.run(jobs, render, workers, encoding, advance):
            say(describe(failure))
            failed = True
    if failed:
        sys.exit(1)
