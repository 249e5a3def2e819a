"""Options that several commands share, and what their values stand for."""

import os
import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from segmenter.cli.console import say
from segmenter.errors import InputError
from segmenter.files.reading import STANDARD_STREAM
from segmenter.model.model import DEFAULT
from segmenter.pipeline.segmenter import Segmenter
from segmenter.pipeline.workers import Threads, Workers

LOCAL_MODEL = "model.seg"
CORPUS_FORMATS = (
    *("words", "separated", "tagged", "pd", "underscore", "hash", "brackets", "labelled"),
    *("jsonl", "table", "columns", "vertical", "conllu"),
)
_FILE_NAME = r"[\w*./\\~-]+\.(txt|csv|tsv|jsonl?|gz|xlsx|utf8)"
_NOT_WRITTEN = (".zip", ".tar", ".tgz", ".tar.gz", ".docx", ".doc", ".xls", ".pdf")


class _Path(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":
            self.fail("the path is empty; is a shell variable unset?", param, ctx)
        return super().convert(value, param, ctx)


PATH = _Path(readable=False)  # a missing file is bad data, not bad usage


def checked_encoding(_: click.Context, __: click.Parameter, name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise click.BadParameter(f"{name!r} is not a text encoding; try gb18030 or big5") from None
    return name


def _checked_output(_: click.Context, __: click.Parameter, name: str) -> str:
    if name.lower().endswith(_NOT_WRITTEN) and not os.path.isdir(name):
        raise click.BadParameter(f"{name} would be plain text under a wrong name; end it in .txt")
    return name


def as_utf8(argument: str) -> str:
    """An argument read as UTF-8 whatever the locale, unless only the locale makes sense of it."""
    try:
        return os.fsencode(argument).decode("utf-8")
    except UnicodeError:
        if any("\ud800" <= character <= "\udfff" for character in argument):
            raise InputError("an argument is not UTF-8 text; use -i and --encoding") from None
        return argument


def check_texts(texts: tuple[str, ...], output: str) -> None:
    """Other commands take paths as arguments, so a TEXT that names a file is a likely slip."""
    for text in texts:
        exists = os.path.exists(text)
        if output != STANDARD_STREAM and (exists or re.fullmatch(_FILE_NAME, text)):
            what = "names a file or folder" if exists else "looks like a file, but there is none"
            raise click.UsageError(
                f"{text!r} {what}. To read a file, use -i {text}; "
                "to take the name itself as text, send it on standard input"
            )
        if exists:
            say(f"Taking {text!r} as text; to read the file, use -i {text}")


def together(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


model = click.option(
    "-m",
    "--model",
    type=PATH,
    envvar="SEG_MODEL",
    metavar="MODEL",
    help="A model file, or `default`. Otherwise $SEG_MODEL, ./model.seg, or the shipped model.",
)
user_words = click.option(
    "-u", "--user-words", type=PATH, multiple=True, metavar="FILE", help="A list of your own words."
)
encoding = click.option(
    "--encoding",
    default="utf-8",
    metavar="NAME",
    callback=checked_encoding,
    help="The input's encoding, such as gb18030, big5 or utf-16. Output is UTF-8.",
)
words_encoding = click.option(
    "--words-encoding",
    default="utf-8",
    metavar="NAME",
    callback=checked_encoding,
    help="The encoding of word lists, if not UTF-8.",
)
overwrite = click.option(
    "--overwrite", is_flag=True, help="Replace files, where the input and output folders nest."
)
corpus_format = click.option(
    "--format",
    type=click.Choice(CORPUS_FORMATS),
    metavar="NAME",
    help=f"The corpus's format, if not recognised: {', '.join(CORPUS_FORMATS)}.",
)
cluster = click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler.")
texts_and_files = together(
    click.argument("texts", nargs=-1, metavar="[TEXT]..."),
    click.option(
        "-i", "--input", "inputs", type=PATH, multiple=True, help="A file or folder to read."
    ),
    click.option(
        "-o",
        "--output",
        type=PATH,
        default="-",
        callback=_checked_output,
        help="The file or folder to write.",
    ),
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Threads; every core by default.",
    ),
    encoding,
)


def model_path(name: str | None) -> str:
    if name is None and os.path.isfile(LOCAL_MODEL):
        say(f"Using ./{LOCAL_MODEL} (-m default for the shipped model)")
        return LOCAL_MODEL
    return DEFAULT if name is None else name


class Settings(NamedTuple):
    """What the options of `segmenting` say."""

    model: str | None
    user_words: tuple[str, ...]
    words_encoding: str
    force_words: bool
    coarse: bool
    tag_set: str | None

    @property
    def files(self) -> list[str]:
        """The files that `load` may read, which no output may replace."""
        return [self.model or LOCAL_MODEL, *self.user_words]

    def load(self) -> Segmenter:
        return Segmenter(
            model_path(self.model),
            [Path(file) for file in self.user_words],
            coarse=self.coarse,
            tag_set=self.tag_set,
            force_words=self.force_words,
            encoding=self.words_encoding,
        )


def segmenting(command: Callable[..., Any]) -> Any:
    """The options that make a Segmenter. The command gets them as one argument, `settings`."""

    @wraps(command)
    def gathering(*context: Any, **arguments: Any) -> Any:
        settings = Settings(*map(arguments.pop, Settings._fields))
        return command(*context, settings=settings, **arguments)

    return together(
        model,
        user_words,
        words_encoding,
        click.option("--force-words", is_flag=True, help="Keep every user word whole, always."),
        click.option("--coarse", is_flag=True, help="Give names and terms as single words."),
        click.option(
            "--tag-set",
            type=click.Choice(["upos", "pku"], case_sensitive=False),
            help="Of the shipped model; upos by default.",
        ),
    )(gathering)


def workers(address: str | None, jobs: int | None) -> Workers:
    if address is None:
        return Threads(jobs)
    try:
        from segmenter.batch.cluster import Cluster
    except ImportError:
        raise click.ClickException("--cluster needs Dask: pip install distributed") from None
    return Cluster(address, say)
