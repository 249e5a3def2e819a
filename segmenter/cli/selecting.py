"""Options that choose which text is read, and which of its words are kept."""

import click

from segmenter.cli import options


def _name(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is not None and not name.strip():
        raise click.BadParameter("the name is empty; is a shell variable unset?")
    return name and options.as_utf8(name)


def _tags(_: click.Context, __: click.Parameter, lists: tuple[str, ...]) -> tuple[str, ...]:
    tags = options.as_utf8(",".join(lists)).replace("，", ",").replace(",", " ").split()
    if lists and not tags:
        raise click.BadParameter("name at least one tag, as in NOUN,VERB")
    return tuple(tags)


field = click.option(
    "--field",
    metavar="NAME",
    callback=_name,
    help="Read this field of JSON Lines, or column of CSV, TSV, XLSX or Parquet.",
)
into = click.option(
    "--into", metavar="NAME", callback=_name, help="Add the result to the table under this name."
)
filtering = options.together(
    click.option(
        "--only",
        multiple=True,
        metavar="TAG,TAG",
        callback=_tags,
        help="Keep words with these tags.",
    ),
    click.option(
        "--stop-words",
        type=options.PATH,
        multiple=True,
        metavar="FILE",
        help="Drop these words; `default` is the built-in list.",
    ),
)
