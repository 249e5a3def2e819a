"""Windows shells leave `~`, variables and `*` to the program.

click would expand them in every argument, also in TEXT and in `-d`. Here only paths expand.
"""

import copy
import glob
import os
from functools import partial
from typing import Any

import click

IS_WINDOWS = os.name == "nt"


def expanding_paths(command: click.Command) -> click.Command:
    command = copy.copy(command)
    command.params = list(map(copy.copy, command.params))
    for parameter in command.params:
        if isinstance(parameter.type, click.Path):
            parameter.callback = partial(_expand, parameter.callback)
    return command


def _expand(then: Any, ctx: click.Context, parameter: click.Parameter, value: Any) -> Any:
    # An output is never a pattern: `out[1].txt` must not replace `out1.txt`.
    wildcards = parameter.name != "output"
    if isinstance(value, tuple):
        value = tuple(path for pattern in value for path in _matches(pattern, wildcards))
    elif value is not None:
        value, *others = _matches(value, wildcards)
        if others:
            raise click.BadParameter(f"both {value} and {others[0]} match; name one file")
    return then(ctx, parameter, value) if then else value


def _matches(pattern: str, wildcards: bool) -> list[str]:
    if os.path.exists(pattern):
        return [pattern]
    pattern = os.path.expandvars(os.path.expanduser(pattern))
    if wildcards and not os.path.exists(pattern):
        return sorted(glob.glob(pattern, recursive=True)) or [pattern]
    return [pattern]
