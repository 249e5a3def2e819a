"""The command group, and the one place where errors become messages and exit statuses."""

import io
import os
import signal
import sys
import warnings
from types import ModuleType
from typing import Any

import click

from segmenter import __version__
from segmenter.cli import windows
from segmenter.cli.console import describe, say
from segmenter.errors import SegmenterError

_CUTTING = ("cut", "tag")
_ANALYSING = ("count", "keywords", "discover")
_TRAINING = ("train", "adapt", "merge")
_INSPECTING = ("eval", "score", "explain", "info")


def _load(name: str) -> click.Command | None:
    """Only the command in use is imported, so that it starts quickly."""
    module: ModuleType
    if name in _CUTTING:
        from segmenter.cli import cutting as module
    elif name in _ANALYSING:
        from segmenter.cli import analysing as module
    elif name in _TRAINING:
        from segmenter.cli import training as module
    elif name in _INSPECTING:
        from segmenter.cli import inspecting as module
    else:
        return None
    return next(c for c in vars(module).values() if isinstance(c, click.Command) and c.name == name)


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        if None in (sys.stdin, sys.stdout, sys.stderr):
            sys.exit("Error: a standard stream is closed; redirect it to or from /dev/null")
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **options, windows_expand_args=False)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = _load(cmd_name)
        return windows.expanding_paths(command) if command and windows.IS_WINDOWS else command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self.list_commands(ctx):  # click suggests a near name from `commands`
            for command in filter(None, map(_load, self.list_commands(ctx))):
                self.add_command(command)
        return super().resolve_command(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_CUTTING, *_ANALYSING, *_TRAINING, *_INSPECTING]

    def invoke(self, ctx: click.Context) -> None:
        warnings.showwarning = lambda message, *_, **__: say(f"Warning: {message}")
        _exit_on_signals()
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            _drop_output()
        except KeyboardInterrupt:
            say("Interrupted.")
            ctx.exit(130)
        except (SegmenterError, OSError, MemoryError) as error:
            say(describe(error))
            ctx.exit(1)
        finally:
            try:
                sys.stdout.flush()
            except OSError:
                _drop_output()


def _exit_on_signals() -> None:
    """Leaving by an exception removes half-written files. What `nohup` ignores stays ignored."""
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))


def _drop_output() -> None:
    """Or Python would fail again, aloud, when it flushes on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="seg %(version)s")
def main() -> None:
    """Cut Chinese text into words, and tag their parts of speech.

    \b
    Examples:
      seg cut "欢迎来到我的博客"
      seg tag -i texts/ -o tagged/
      seg train corpus.txt
    """
