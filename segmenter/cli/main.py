"""The command group, and the one place where errors become messages and exit statuses."""

import io
import os
import signal
import sys
import warnings
from typing import Any

import click

from segmenter import __version__
from segmenter.cli import analysing, cutting, inspecting, training, windows
from segmenter.cli.console import describe, say
from segmenter.errors import SegmenterError


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        if None in (sys.stdin, sys.stdout, sys.stderr):
            sys.exit("Error: a standard stream is closed; redirect it to or from /dev/null")
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **options, windows_expand_args=False)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name)
        return windows.expanding_paths(command) if command and windows.IS_WINDOWS else command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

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


for _command in (
    cutting.cut,
    cutting.tag,
    analysing.count,
    analysing.keywords,
    analysing.discover,
    training.train,
    training.adapt,
    training.merge,
    inspecting.evaluate,
    inspecting.score,
    inspecting.explain,
    inspecting.info,
):
    main.add_command(_command)
