"""Messages and progress, which go to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


def say(message: str) -> None:
    clear = "\r\x1b[K" if sys.stderr.isatty() else ""  # a progress bar may be on the line
    click.echo(clear + message, err=True)


def describe(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "Error: out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"Error: {error.filename or 'output'}: {error.strerror}"
    return f"Error: {error}"


@contextmanager
def progress_bar(label: str, size: int, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """A function that advances the bar, which shows on a terminal only."""
    if not (wanted and size and sys.stderr.isatty()):
        yield lambda _: None
        return
    with click.progressbar(length=size, label=label, file=sys.stderr) as bar:
        yield bar.update
