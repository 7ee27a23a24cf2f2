"""`movetext check`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from io import TextIOWrapper
from typing import Any

import click

from movetext import Diagnostic, convert
from movetext.cli import common
from movetext.cli.terminal import Progress, show, show_diagnostic, worth_showing


@click.command()
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@click.option("--standard", is_flag=True, help="Also list what a strict PGN importer would reject.")
@click.option(
    "--to", type=click.Choice(["text", "json"]), default="text", help="json writes a record for each game."
)
@common.output_option
@click.option("--strict", is_flag=True, help="Exit with 1 for a doubtful game, or a --standard finding, too.")
@click.option("-v", "--verbose", is_flag=True, help="Show notes too, such as a guessed encoding.")
@common.reading_options
@common.worker_options
def command(
    inputs: Sequence[str], to: str, output: str | None, strict: bool, verbose: bool, **rest: Any
) -> int:
    """Report each game's first bad move: where, why, and what would fit."""
    inputs = common.inputs_or_stdin(inputs)
    with ExitStack() as stack:
        file = None
        if output and to == "text":
            common.protect_inputs(output, inputs)
            binary = stack.enter_context(common.open_output(output))
            file = TextIOWrapper(binary, "utf-8", newline="\n", write_through=True)
            stack.callback(file.detach)

        def say(found: Diagnostic | str) -> None:
            whole_file = isinstance(found, Diagnostic) and found.code == "unusable-input"
            stream = sys.stderr if to == "json" or whole_file else file or sys.stdout
            if isinstance(found, str):
                show(found, stream)
            elif verbose or worth_showing(found):
                show_diagnostic(found, stream)

        with Progress("Checking") as bar:
            records = (output or "-") if to == "json" else None
            summary = convert(
                inputs,
                records,
                to="json",
                on_diagnostic=say,
                on_progress=bar.update,
                encoding_notes=verbose,
                **rest,
            )
        warnings = f"; {common.counted(summary.warnings, 'warning')}" * bool(summary.warnings)
        say(f"{common.counted(summary.games, 'game')} checked: {common.status_line(summary)}{warnings}")
        sys.stdout.flush()
    return summary.exit_status(strict)
