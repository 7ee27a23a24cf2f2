"""Options and output that several commands share."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from movetext.api import archive
from movetext.api.archive import OUTPUT_FORMATS
from movetext.batch.work import INPUT_FORMATS
from movetext.cli.finishing import PAGE_OPTIONS, TAG_OPTIONS, page_style, tagging
from movetext.cli.shortcut import MOST_JOBS
from movetext.cli.terminal import counted, message, show_diagnostic, status_line
from movetext.errors import NothingFoundError
from movetext.game import Game
from movetext.record.diagnostics import Diagnostic
from movetext.writing.pages.style import PAGE_FORMATS, checked_style

if TYPE_CHECKING:
    from movetext import Diagram
    from movetext.finding.account import Missed

Command = TypeVar("Command", bound=Callable[..., Any])


def options(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


region_option = click.option(
    "--region",
    metavar="BOX",
    multiple=True,
    help="Part of each page: left, right, top, bottom, or X,Y,WIDTH,HEIGHT in pixels or %. "
    "Repeat it to set the order.",
)
output_option = click.option(
    "-o", "--output", metavar="FILE", help="Write here, atomically, not to standard output."
)
strict_option = click.option("--strict", is_flag=True, help="Exit with 1 for a doubtful game too.")
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, MOST_JOBS),
    metavar="N",
    help="Workers.  [default: the cores, up to 8; for book, up to 3]",
)
worker_options = options(
    jobs_option, click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
)
lang_option = click.option(
    "--lang",
    default="en",
    metavar="CODE",
    help="Piece letters to write, and the words on pages. PGN is always English.",
)
page_options = options(*PAGE_OPTIONS)
game_output_options = options(
    click.option(
        "--to",
        type=click.Choice(OUTPUT_FORMATS),
        metavar="FORMAT",
        help=f"{', '.join(OUTPUT_FORMATS)}.  [default: pgn]",
    ),
    lang_option,
    output_option,
    strict_option,
    page_options,
    *TAG_OPTIONS,
)
reading_options = options(
    click.option(
        "--from",
        "from_format",
        type=click.Choice(INPUT_FORMATS),
        metavar="FORMAT",
        help=f"{', '.join(INPUT_FORMATS)}.  [default: detected]",
    ),
    click.option(
        "--from-lang", metavar="CODE", help="Language of the piece letters, such as de.  [default: detected]"
    ),
    click.option("--encoding", metavar="NAME", help="Such as cp1251.  [default: detected]"),
    click.option("--fen", metavar="FEN", help="Start of games that state none."),
)


def format_for(to: str | None, output: str | None, default: str = "pgn") -> str:
    """The format that was asked for, or that the output's name implies."""
    suffix = re.search(r"\.(pgn|parquet|json|fen|epd|pdf|htm)l?(\.\w+)?$", (output or "").lower())
    implied = suffix[1].replace("htm", "html") if suffix else "pdf" if page_style().worksheet else default
    to = to or implied
    if to in ("parquet", "pdf") and output is None and sys.stdout.isatty():
        raise click.UsageError(f"{to} is not text; name a file with -o")
    return to


def tell(found: Diagnostic) -> None:
    show_diagnostic(found, sys.stderr)


def page_format(to: str | None, output: str | None) -> str | None:
    """For a command with formats of its own: pdf or html, if the call asks for pages."""
    to = format_for(to, output, default="other formats") if to in (None, *PAGE_FORMATS) else to
    checked_style(page_style(), to or "")
    return to if to in PAGE_FORMATS else None


def write_pages(positions: Iterable[Diagram | Game], to: str, lang: str, output: str | None) -> None:
    from movetext.api.pages import typeset

    typeset(positions, output or "-", to=to, lang=lang, style=page_style(), on_diagnostic=tell)


def write_games(
    games: Iterable[Game],
    to: str | None = None,
    lang: str = "en",
    output: str | None = None,
    strict: bool = False,
    missed: Sequence[Missed] = (),
) -> int:
    """Write games and show their diagnostics; return the exit status."""
    summary = archive.write_games(
        games,
        output or "-",
        format_for(to, output),
        lang,
        tell,
        style=page_style(),
        missed=missed,
        **tagging(),
    )
    if not summary.games:
        raise NothingFoundError("no game was found")
    if summary.games > 1:
        message(f"{counted(summary.games, 'game')}: {status_line(summary)}")
    return summary.exit_status(strict)
