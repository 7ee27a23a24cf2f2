"""The `movetext` command. Each subcommand is a module that is loaded only when it runs."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from movetext import __version__
from movetext.cli.terminal import fail
from movetext.errors import MovetextError, NothingFoundError

_COMMANDS = ("convert", "check", "repair", "scan", "diagram", "fen", "sheet", "fetch", "serve")
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [
            name
            for name in _COMMANDS
            if os.path.exists(os.path.join(os.path.dirname(__file__), name + ".py"))
        ]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"movetext.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # Keep Python from complaining when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="movetext")
def group() -> None:
    """Read chess however people wrote it, and get back correct PGN or FEN.

    Exit status: 0 if every result is ok or doubtful; 1 if a game has an error or nothing was found;
    2 if the call or a whole file is unusable.
    """


def main(arguments: Sequence[str] | None = None) -> int:
    # A polite kill unwinds like Ctrl-C, so that no partial file stays behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return int(group.main(arguments, "movetext", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return _INTERRUPTED
    except MovetextError as error:
        fail(str(error))
        return 1 if isinstance(error, NothingFoundError) else 2
    except OSError as error:
        fail(f"{error.filename or 'the output'}: {error.strerror or error}")
        return 2
    except MemoryError:
        fail("there is not enough memory for this input")
        return 2
