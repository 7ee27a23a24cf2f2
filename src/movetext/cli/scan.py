"""`movetext scan`."""

from __future__ import annotations

import sys
from typing import Any

import click

from movetext.api.scan import scan, scan_each
from movetext.cli import common
from movetext.cli.tags import tag_option
from movetext.cli.terminal import fail, message
from movetext.errors import MovetextError, NothingFoundError


@click.command()
@click.argument("pages", nargs=-1, metavar="PAGE...")
@click.option(
    "--with", "opponent", metavar="PAGE", multiple=True, help="A page of the opponent's. Repeatable."
)
@click.option("--each", is_flag=True, help="The pages are a whole round: sort them into games.")
@click.option(
    "--from-lang", metavar="CODE", help="Language of the piece letters, such as de.  [default: detected]"
)
@tag_option
@common.pin_option
@common.game_output_options
@common.worker_options
def command(
    pages: tuple[str, ...],
    opponent: tuple[str, ...],
    each: bool,
    pins: dict[int, str],
    to: str | None,
    lang: str,
    output: str | None,
    strict: bool,
    **rest: Any,
) -> int:
    """Read a handwritten scoresheet to a legal game.

    A PAGE is a photo, a scan, a PDF or a folder of them. Give one player's pages in order. Every uncertain
    move is reported, with its probability and the alternatives; --pin corrects one.
    """
    if not pages and sys.stdin.isatty():
        raise click.UsageError("name a picture, a PDF or a folder")
    if each and (opponent or pins):
        raise click.UsageError("--with and --pin belong to one game, and cannot go with --each")
    common.protect_inputs(output, (*pages, *opponent))
    if not each:
        game = scan(pages or "-", opponent=opponent, pins=pins, **rest)
        return common.write_games([game], to, lang, output, strict)
    statuses = [0]

    def report(problem: MovetextError) -> None:
        empty = isinstance(problem, NothingFoundError)
        (message if empty else fail)(str(problem))
        statuses.append(int(strict) if empty else 2)

    with common.progress("Reading pages") as advance:
        games = scan_each(pages or "-", on_problem=report, on_page=advance, **rest)
    if not games and 2 in statuses:
        return 2
    return max(common.write_games(games, to, lang, output, strict), *statuses)
