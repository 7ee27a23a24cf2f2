"""The subcommands. Each is a module that is loaded only when it runs."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib import import_module

import click

from movetext import __version__
from movetext.cli import INTERRUPTED, close_pipe

_COMMANDS = (
    "convert",
    "check",
    "repair",
    "book",
    "scan",
    "diagram",
    "fen",
    "sheet",
    "fetch",
    "push",
    "serve",
    "completion",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"movetext.cli.{cmd_name}").command
        if ctx.resilient_parsing:  # a shell asks what to complete
            from movetext.cli.completion import offer_values

            offer_values(command)
        if sys.platform == "win32":
            from movetext.cli.windows import expand_patterns

            expand_patterns(command)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            return close_pipe()


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="movetext")
def group() -> None:
    """Read chess however people wrote it, and get back correct PGN or FEN.

    Exit status: 0 if every result is ok or doubtful; 1 if a game has an error or nothing was found;
    2 if the call or a whole file is unusable.
    """


def run_command(arguments: Sequence[str] | None) -> int:
    try:
        return int(group.main(arguments, "movetext", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return INTERRUPTED
