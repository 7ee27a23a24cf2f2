"""`movetext check`."""

from __future__ import annotations

from typing import Any

import click

from movetext.cli import checking, common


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
def command(**options: Any) -> int:
    """Report each game's first bad move: where, why, and what would fit."""
    return checking.run(**options)
