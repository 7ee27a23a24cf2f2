"""A player's games from Lichess or Chess.com."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from datetime import date

from movetext import __version__
from movetext.api.reading import Errors, checked, parse
from movetext.errors import InputError, UsageError
from movetext.game import Game

SITES = ("lichess", "chesscom")
_NO_CONTACT = "chess notation reader; no contact given"


def fetch(
    site: str,
    user: str,
    *,
    since: str | date | None = None,
    until: str | date | None = None,
    max: int | None = None,
    token: str | None = None,
    contact: str | None = None,
    base_url: str | None = None,
    errors: Errors = "keep",
    on_note: Callable[[str], None] | None = None,
) -> Iterator[Game]:
    """Stream a player's games from "lichess" or "chesscom", newest first.

    `since` and `until` are dates, or text such as "2025-03"; both are inclusive, in UTC. `token` (for
    Lichess) defaults to $LICHESS_TOKEN, and `contact` (for the User-Agent) to $MOVETEXT_CONTACT.
    `on_note` hears of pauses, and of games that are left out: variants, and those with no PGN.
    A download that fails raises `InputError` after its whole games.
    """
    from movetext.sites import chesscom, lichess
    from movetext.sites.connection import Connection
    from movetext.sites.query import query_for

    if site not in SITES:
        raise UsageError(f"the site is {' or '.join(SITES)}, not {site!r}")
    service = lichess if site == "lichess" else chesscom
    query, note = query_for(user, since, until, max), on_note or (lambda text: None)
    agent = f"movetext/{__version__} ({contact or os.environ.get('MOVETEXT_CONTACT') or _NO_CONTACT})"
    connection = Connection(service.NAME, service.BASE_URL if base_url is None else base_url, agent, note)
    token = (token or os.environ.get(lichess.TOKEN_VARIABLE, "")).strip()

    def note_skipped() -> None:
        for reason, count in query.skipped.items():
            note(f"left out {count:,} game{'s' * (count != 1)} {reason}")

    def games() -> Iterator[Game]:
        with connection:
            texts = (
                lichess.games(connection, query, token)
                if site == "lichess"
                else chesscom.games(connection, query)
            )
            try:
                for text in texts:
                    found = parse(text, errors="keep")
                    query.skipped.update(() if found else ["whose PGN cannot be read"])
                    for game in found:
                        game.input = f"{site}:{query.user}"
                        yield game
            except InputError:
                note_skipped()
                raise
        note_skipped()

    return checked(games(), errors)
