"""Chess.com lists a player's months, and sends each month's games as JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from movetext.errors import IN_BROWSER, InputError
from movetext.messages import advice, joined, say
from movetext.sites.connection import BrokenOffError, Connection, RefusedError
from movetext.sites.query import Query, period

NAME = "Chess.com"
BASE_URL = "https://api.chess.com"

_CHESS = ("chess", "chess960", "oddschess")
_ABSENT = (404, 410)


def _list(connection: Connection, path: str, key: str) -> list[Any]:
    with connection.get(path, {"Accept": "application/json"}) as blocks:
        body = b"".join(blocks)
    try:
        found = json.loads(body)[key]
    except (ValueError, LookupError, TypeError):
        found = None
    if not isinstance(found, list):
        raise InputError(
            advice(
                f"{NAME} answered {path} with something other than a list of {key}",
                say("{site} answered with something other than games", site=NAME),
            )
        )
    return found


def _months(connection: Connection, query: Query, home: str) -> list[tuple[int, int]]:
    try:
        addresses = _list(connection, f"{home}/archives", "archives")
    except RefusedError as error:
        if error.status in _ABSENT:
            raise InputError(
                say(
                    "{site} knows no player called {user} ({status})",
                    site=NAME,
                    user=query.user,
                    status=error.status,
                )
            ) from error
        if error.status == 403 and not IN_BROWSER:
            asking = say("It wants to know who is asking: give an e-mail address in MOVETEXT_CONTACT")
            raise InputError(joined(". ", (str(error), asking))) from error
        raise
    # The addresses are absolute, so only the month is taken from them.
    matches = (re.search(r"/([12][0-9]{3})/(0[1-9]|1[0-2])/?$", str(address)) for address in addresses)
    months = {(int(match[1]), int(match[2])) for match in matches if match}
    return sorted((month for month in months if query.overlaps(*period(*month))), reverse=True)


def _month(connection: Connection, home: str, year: int, month: int) -> list[Any]:
    path, shown = f"{home}/{year}/{month:02}", f"{year}-{month:02}"
    try:
        return _list(connection, path, "games")
    except BrokenOffError as error:
        connection.note(say("{error}; asking for {month} again", error=error, month=shown))
        return _list(connection, path, "games")
    except RefusedError as error:
        if error.status not in _ABSENT:
            raise
        connection.note(
            say(
                "{site} lists {month}, but does not have its games ({status})",
                site=NAME,
                month=shown,
                status=error.status,
            )
        )
        return []


def _all_games(connection: Connection, query: Query) -> Iterator[str]:
    home = f"/pub/player/{query.user.lower()}/games"
    for year, month in _months(connection, query, home):
        for entry in reversed(_month(connection, home, year, month)):
            game = entry if isinstance(entry, dict) else {}
            pgn, rules, ended = game.get("pgn"), game.get("rules", "chess"), game.get("end_time")
            if isinstance(ended, int) and not query.overlaps(ended * 1000, ended * 1000):
                continue
            if not (isinstance(pgn, str) and pgn.strip()):
                query.skipped["absent", ""] += 1
            elif rules not in _CHESS:
                query.skipped["variant", str(rules)] += 1
            else:
                yield pgn.strip()


def games(connection: Connection, query: Query) -> Iterator[str]:
    """Newest first, as on Lichess."""
    return islice(_all_games(connection, query), query.max)
