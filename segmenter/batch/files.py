"""Run a renderer over files and folders. One bad file does not stop the others."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple

from segmenter.batch.rewriting import Batch, Rewriter, write
from segmenter.batch.tables.choosing import BINARY, format_of
from segmenter.batch.tables.rows import Column
from segmenter.errors import InputError
from segmenter.files.reading import STANDARD_STREAM, Block, lies_in, list_files
from segmenter.files.writing import check_outputs, identity, open_output, refuse_to_overwrite
from segmenter.pipeline.workers import Workers, ordered_map

Failure = InputError | OSError
# A job's number, and one of its batches or the failure that ended it.
_Piece = tuple[int, Batch | Failure]


class Job(NamedTuple):
    sources: list[str]
    destination: str


def plan(
    inputs: Sequence[str], output: str, also_read: Sequence[str] = (), overwrite: bool = False
) -> list[Job]:
    """Files go to one output; folders, or anything when the output is a folder, are mirrored."""
    if output == STANDARD_STREAM:
        jobs = [Job([file], output) for file in sources_of(inputs)]
    elif any(map(os.path.isdir, [*inputs, output])) or output.endswith(("/", os.sep)):
        jobs = _mirror(inputs, output)
    else:
        jobs = [Job(list(inputs), output)]
    if not jobs:
        raise _no_files(inputs)
    sources = [source for job in jobs for source in job.sources]
    destinations = list(dict.fromkeys(job.destination for job in jobs))
    check_destinations(destinations, [*sources, *also_read])
    if output != STANDARD_STREAM and not overwrite:
        _refuse_to_replace_inside(inputs, destinations)
        _refuse_to_replace_above(inputs, output, destinations)
    return jobs


def check_destinations(destinations: Sequence[str], read: Sequence[str]) -> None:
    """An Excel or Parquet table may replace another, which text may not."""
    tables = {name for name in destinations if format_of(name) in BINARY}
    refuse_to_overwrite(tables, read)
    check_outputs([name for name in destinations if name not in tables], read)


def sources_of(inputs: Sequence[str]) -> list[str]:
    if sources := [file for path in inputs for file in list_files(path)]:
        return sources
    raise _no_files(inputs)


def _no_files(inputs: Sequence[str]) -> InputError:
    return InputError(f"there are no files in {', '.join(inputs)}")


def _refuse_to_replace_inside(inputs: Sequence[str], destinations: list[str]) -> None:
    """There, an earlier output cannot be told from an original of the same name."""
    existing = list(filter(os.path.isfile, destinations))
    for folder in filter(os.path.isdir, inputs if existing else ()):
        real = os.path.realpath(folder)
        linked = {identity(file, sys.stdin) for file in list_files(folder)}
        for file in existing:
            if identity(file, sys.stdout) in linked or lies_in(os.path.realpath(file), real):
                raise InputError(
                    f"{file} already exists, inside the input folder {folder}. "
                    "Choose an output outside it, or replace such files with --overwrite"
                )


def _refuse_to_replace_above(inputs: Sequence[str], output: str, destinations: list[str]) -> None:
    """A folder that holds the input, as `.` does, is likely to hold other originals."""
    if any(lies_in(os.path.realpath(path), os.path.realpath(output)) for path in inputs):
        for file in filter(os.path.isfile, destinations):
            raise InputError(
                f"{file} already exists, in a folder that holds the input. "
                "Choose a folder of its own for the output, or replace such files with --overwrite"
            )


def _mirror(inputs: Sequence[str], output: str) -> list[Job]:
    if STANDARD_STREAM in inputs:
        raise InputError(f"{output} is a folder; name a file for the output")
    if os.path.exists(output) and not os.path.isdir(output):
        raise InputError(f"{output} is not a folder, and a folder's output must be one")
    jobs: dict[str, Job] = {}
    for path in inputs:
        alone = len(inputs) == 1 and os.path.isdir(path)
        root = path if alone else os.path.dirname(os.path.abspath(path))
        for file in list_files(path, leave_out=output):
            destination = os.path.join(output, os.path.relpath(file, root))
            if destination in jobs:
                raise InputError(
                    f"{jobs[destination].sources[0]} and {file} would both be {destination}"
                )
            jobs[destination] = Job([file], destination)
    return list(jobs.values())


def run(
    jobs: list[Job],
    render: Callable[[Any], Any],
    workers: Workers,
    encoding: str,
    on_progress: Callable[[int], None],
    column: Column | None = None,
) -> Iterator[Failure]:
    """Do the jobs, and yield what went wrong with those that failed."""

    def checked(group: Iterable[tuple[int, int, Any]]) -> Iterator[Any]:
        for _, size, result in group:
            if isinstance(result, Failure):
                raise result
            yield result
            on_progress(size)

    pieces = _read(jobs, encoding, workers.block_bytes, column)
    rendered = ordered_map(partial(_render, render), pieces, workers, _is_awaited)
    for number, group in groupby(rendered, itemgetter(0)):
        try:
            results, destination = checked(group), jobs[number].destination
            first = next(results)  # a failure comes before folders are made for it
            with open_output(destination) as output:
                write(chain([first], results), destination, output)
        except BrokenPipeError:
            raise
        except (InputError, OSError) as failure:
            yield failure
            if number == len(jobs) - 1:
                return


def _read(jobs: list[Job], encoding: str, size: int, column: Column | None) -> Iterator[_Piece]:
    for number, job in enumerate(jobs):
        if number == 0 or job.destination != STANDARD_STREAM:
            rewriter = Rewriter(job.destination, column, size)
        try:
            batches = (batch for source in job.sources for batch in rewriter.read(source, encoding))
            yield number, next(batches, Block("", "", 1))  # an empty file has an output too
            yield from ((number, batch) for batch in batches)
        except (InputError, OSError) as failure:
            yield number, failure


def _is_awaited(piece: _Piece) -> bool:
    return getattr(piece[1], "paused", False)


def _render(render: Callable[[Any], Any], piece: _Piece) -> tuple[int, int, Any]:
    number, batch = piece
    if isinstance(batch, Failure):
        return number, 0, batch
    try:
        return number, batch.size, render(batch)
    except InputError as failure:
        return number, batch.size, failure
