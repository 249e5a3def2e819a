"""`seg count`, `seg keywords` and `seg discover`. Each imports its kernels only when it runs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import wraps
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from segmenter.batch.tables.rows import Column
from segmenter.cli import options, reports, running, selecting
from segmenter.cli.console import say
from segmenter.files.stop_words import DEFAULT, read_stop_words
from segmenter.pipeline.selection import Selection
from segmenter.pipeline.workers import Threads

if TYPE_CHECKING:
    from segmenter.analysis.tallying.batches import Batch


@dataclass
class _Job:
    """What the options that the three commands share say."""

    texts: tuple[str, ...]
    inputs: tuple[str, ...]
    output: str
    jobs: int | None
    encoding: str
    field: str | None
    settings: options.Settings

    def batches(self, also_read: Iterable[str] = (), per_file: bool = False) -> "Iterator[Batch]":
        from segmenter.analysis.tallying.batches import Batch

        reports.check_report(self.output)
        read = [*self.settings.files, *also_read]
        documents = running.documents(
            self.texts, self.inputs, self.output, self.field, self.encoding, read
        )
        return (Batch(batch.texts, batch.source if per_file else None) for batch in documents)


def _as_job(command: Any) -> Any:
    @wraps(command)
    def gathering(**arguments: Any) -> None:
        command(_Job(*map(arguments.pop, _Job.__annotations__)), **arguments)

    return options.together(options.texts_and_files, selecting.field, options.segmenting)(gathering)


def _number(name: str, default: int | None, help: str) -> Callable[[Any], Any]:
    kind = click.IntRange(1)
    return click.option(name, type=kind, default=default, show_default=True, metavar="N", help=help)


def _per(*choices: str) -> Callable[[Any], Any]:
    help = "What one document is. A line may be a cell of --field."
    kind = click.Choice(choices)
    return click.option("--per", type=kind, default="line", show_default=True, help=help)


@click.command()
@_as_job
@selecting.filtering
@click.option("--fold", is_flag=True, help="Count words simplified, half width and in lower case.")
@_per("line", "file")
@_number("--top", None, "List only the commonest words.")
@_number("--min-count", 1, "Leave out rarer words.")
@_number("--min-length", 1, "Leave out words of fewer characters.")
def count(
    job: _Job,
    only: tuple[str, ...],
    stop_words: tuple[str, ...],
    fold: bool,
    per: str,
    top: int | None,
    min_count: int,
    min_length: int,
) -> None:
    """List each word, how often it occurs, and in how many documents.

    \b
    Examples:
      seg count -i texts/ --stop-words default --top 50
      seg count -i reviews.xlsx --field 评论 --only NOUN,ADJ -o counts.csv
    """
    from segmenter.analysis.tallying.frequencies import frequencies, tally_batches

    batches = job.batches(stop_words, per == "file")
    dropped = read_stop_words(stop_words, job.settings.words_encoding)
    selection = Selection(job.settings.load(), only, dropped, fold=fold)
    rows = frequencies(tally_batches(batches, selection, Threads(job.jobs)))
    common = [row for row in rows if row[1] >= min_count and len(row[0]) >= min_length]
    reports.write_report(job.output, ("word", "count", "documents"), common[:top])


@click.command()
@_as_job
@selecting.filtering
@click.option("--idf", type=options.PATH, metavar="FILE", help="`seg count`'s output, or jieba's.")
@_per("line", "file", "all")
@_number("--top", 10, "Keywords for each document.")
@click.option("--weights", is_flag=True, help="Give each line's keywords as JSON, with weights.")
@click.option("-d", "--separator", default=" ", help="Between keywords; a space by default.")
@selecting.into
@options.overwrite
def keywords(
    job: _Job,
    only: tuple[str, ...],
    stop_words: tuple[str, ...],
    idf: str | None,
    per: str,
    top: int,
    weights: bool,
    separator: str,
    into: str | None,
    overwrite: bool,
) -> None:
    """Give the keywords of each line, of each file, or of all the input.

    \b
    Examples:
      seg keywords -i report.txt --per all
      seg keywords -i articles/ --per file -o keywords.csv
      seg keywords -i papers.xlsx --field 摘要 --into 关键词 --top 5 -o out.xlsx
    """
    from segmenter.analysis.keywords.finder import KeywordFinder
    from segmenter.analysis.keywords.idf import read_idf
    from segmenter.analysis.keywords.rendering import KeywordRenderer, rounded

    if into is not None and (job.field is None or per != "line"):
        raise click.UsageError("--into adds each row's keywords, so it needs --field and no --per")
    if "\n" in separator and job.field is not None:
        raise click.UsageError("with --field, the separator cannot be a line break")
    settings, threads = job.settings, Threads(job.jobs)
    finder = KeywordFinder(
        settings.load(),
        idf=None if idf is None else read_idf(idf, settings.words_encoding),
        stop_words=read_stop_words([DEFAULT, *stop_words], settings.words_encoding),
        only=only,
    )
    lists = [*stop_words, *filter(None, [idf])]
    if per == "line":
        render = KeywordRenderer(finder, top, options.as_utf8(separator), weights)
        column = None if job.field is None else Column(job.field, into)
        where = job.texts, job.inputs, job.output
        running.process(
            render, *where, threads, job.encoding, [*settings.files, *lists], overwrite, column
        )
        return
    first = per == "all"  # all the input has no column for the file's name
    rows = [
        (str(source), word, rounded(weight))[first:]
        for source, batches in groupby(job.batches(lists, not first), lambda batch: batch.part_of)
        for word, weight in finder.find_overall(batches, top, threads)
    ]
    reports.write_report(job.output, ("file", "keyword", "weight")[first:], rows)


@click.command()
@_as_job
@_number("--top", None, "List only the commonest words.")
@_number("--min-count", 3, "Leave out rarer words.")
def discover(job: _Job, top: int | None, min_count: int) -> None:
    """List the names and terms that recur in the input, with counts and tags, for -u.

    \b
    Example:
      seg discover -i novel.txt -o words.txt && seg cut -i novel.txt -u words.txt
    """
    from segmenter.analysis.new_words.discovery import new_words

    found = new_words(job.batches(), job.settings.load(), min_count, Threads(job.jobs))
    if not found:
        say(f"No new word occurs {min_count} times or more.")
    rows = [(word, occurrences, tag or "") for word, occurrences, tag in found[:top]]
    reports.write_report(job.output, ("word", "count", "tag"), rows)
