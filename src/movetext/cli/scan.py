"""`movetext scan`."""

from __future__ import annotations

import sys
from typing import Any

import click

from movetext.api.round import scan_round
from movetext.api.scan import continuation, scan
from movetext.cli import common, guards
from movetext.cli.corrections import correction_options
from movetext.cli.numerics import prepare_for_pictures
from movetext.cli.round_table import show_round
from movetext.cli.tags import tag_option
from movetext.cli.terminal import Progress, fail, message
from movetext.errors import MovetextError, NothingFoundError
from movetext.game import Game


@click.command()
@click.argument("pages", nargs=-1, metavar="PAGE...")
@click.option(
    "--with", "opponent", metavar="PAGE", multiple=True, help="A page of the opponent's. Repeatable."
)
@click.option("--each", is_flag=True, help="The pages are a whole round: sort them into games.")
@click.option(
    "--pairings",
    metavar="FILE",
    multiple=True,
    help="The round's pairing list: TRF, Swiss-Manager's two files, chess-results, CSV, PGN or plain lines.",
)
@click.option("--round", metavar="N", help="The round, of a list that has several.")
@click.option(
    "--from-lang", metavar="CODE", help="Language of the piece letters, such as de.  [default: detected]"
)
@tag_option
@correction_options
@click.option(
    "--continuation", "continued", is_flag=True, help="Write what follows an illegal move as a second game."
)
@common.game_output_options
@common.worker_options
def command(
    pages: tuple[str, ...],
    opponent: tuple[str, ...],
    each: bool,
    round: str | None,
    pins: dict[str, dict[int, str]],
    results: dict[str, str],
    players: dict[str, str],
    assign: dict[str, str],
    continued: bool,
    to: str | None,
    lang: str,
    output: str | None,
    strict: bool,
    **rest: Any,
) -> int:
    """Read a handwritten scoresheet to a legal game, or with --each a whole round.

    A PAGE is a photo, a scan, a PDF or a folder of them. Give one player's pages in order. Every uncertain
    move is reported, with its probability and the alternatives; --pin corrects one.
    """
    if not pages and sys.stdin.isatty():
        raise click.UsageError("name a picture, a PDF or a folder")
    prepare_for_pictures()
    _check_corrections(each, {*pins, *results, *players}, bool(opponent), bool(assign))
    if players and not rest["pairings"]:
        raise click.UsageError("--players needs --pairings")
    guards.protect(guards.pictures_in([*(pages or ["-"]), *opponent, *rest["pairings"]]), output)
    rest["pairings"] = rest["pairings"] or None
    rest["tags"] |= {name: value for name, value in (("Round", round), ("Result", results.get(""))) if value}

    def write(games: list[Game]) -> int:
        whole = [part for game in games for part in (_with_continuations(game) if continued else [game])]
        return common.write_games(whole, to, lang, output, strict)

    if not each:
        return write(
            [scan(pages or "-", opponent=opponent, pins=pins.get(""), players=players.get(""), **rest)]
        )
    statuses = [0]

    def report(problem: MovetextError) -> None:
        empty = isinstance(problem, NothingFoundError)
        (message if empty else fail)(str(problem))
        statuses.append(int(strict) if empty else 2)

    with Progress("Reading pages") as advance:
        found = scan_round(
            pages or "-",
            assign=assign,
            pins=pins,
            results=results,
            players=players,
            on_problem=report,
            on_page=advance,
            **rest,
        )
    if not found.games and 2 in statuses:
        return 2
    statuses.append(write(found.games))
    show_round(found)
    is_open = any(board.status == "no sheet" or "no-board" in board.warnings for board in found.boards)
    return max(*statuses, int(strict and is_open))


def _check_corrections(each: bool, boards: set[str], opponent: bool, assign: bool) -> None:
    if each and opponent:
        raise click.UsageError("--with belongs to one game, and cannot go with --each")
    if each and "" in boards:
        raise click.UsageError(
            "a correction with no board cannot go with --each; write it as 7:23...Nf6 or 7:1-0"
        )
    if not each and (assign or boards - {""}):
        raise click.UsageError("--assign, and a board before a correction, need --each")


def _with_continuations(game: Game) -> list[Game]:
    return [game, *(_with_continuations(rest) if (rest := continuation(game)) else [])]
