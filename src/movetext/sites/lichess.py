"""Downloads from Lichess. All of a player's games come as one stream of PGN, newest first."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from datetime import datetime

from movetext.errors import IN_BROWSER, InputError, UsageError
from movetext.messages import advice, joined, say
from movetext.sites.connection import BrokenOffError, Connection, RefusedError, body_of
from movetext.sites.lichess_links import Link
from movetext.sites.query import Query

NAME = "Lichess"
BASE_URL = "https://lichess.org"
TOKEN_VARIABLE = "LICHESS_TOKEN"
_TOKENS = f"{BASE_URL}/account/oauth/token"
HOW_TO_GET_A_TOKEN = advice(
    f"Create one at {_TOKENS} and set {TOKEN_VARIABLE}", say("Create a token at {link}", link=_TOKENS)
)

_EARLIEST = 1356998400070  # the API refuses any time before this
_CHESS = ("", "Standard", "Chess960", "From Position")
_LONGEST_GAME = 16 << 20
_GAMES_AT_ONCE = 100 if IN_BROWSER else None  # a browser gives an answer only once it is whole
_END_OF_GAME = re.compile(rb"^(?!\[)(?:.* )?(?:1-0|0-1|1/2-1/2|\*)[ \r]*\n", re.M)


def token_or_default(token: str | None) -> str:
    token = (token or os.environ.get(TOKEN_VARIABLE, "")).strip()
    if token and not re.fullmatch("[A-Za-z0-9_]+", token):
        raise UsageError(say("a token ({variable}) has letters, digits and _ only", variable=TOKEN_VARIABLE))
    return token


def authorisation(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


def pgn_at(connection: Connection, link: Link, token: str | None) -> str:
    """That of a game, a study or a broadcast round, whole."""
    headers = {"Accept": "application/x-chess-pgn"} | authorisation(token)
    try:
        with connection.get(link.pgn_path, headers) as blocks:
            text = body_of(blocks)
    except RefusedError as error:
        if error.status not in (401, 403, 404):
            raise
        message = link.refusal(error.stated)
        if link.kind != "game":
            message += "; " + (
                say("a private one needs a token, which only the movetext command can use to fetch")
                if IN_BROWSER
                else say(
                    "a private one needs a token with the scope study:read in {variable}",
                    variable=TOKEN_VARIABLE,
                )
            )
        raise InputError(message) from error
    if text.lstrip()[:1] not in "[":
        raise InputError(say("{site} answered with something other than PGN", site=NAME))
    return text


def _tag(game: str, name: str) -> str:
    match = re.search(rf'^\[{name} "(.*)"\]', game, re.M)
    return match[1] if match else ""


def _start_time(game: str) -> int | None:
    try:
        moment = f"{_tag(game, 'UTCDate')} {_tag(game, 'UTCTime')} +0000"
        return int(datetime.strptime(moment, "%Y.%m.%d %H:%M:%S %z").timestamp()) * 1000
    except ValueError:
        return None


def _whole_games(blocks: Iterator[bytes]) -> Iterator[str]:
    """Each game once its result has arrived, so that half a game never passes for a short one."""
    pending = b""
    for block in blocks:
        pending, start = (pending + block).lstrip(), 0
        if pending[:1] not in b"[" or len(pending) > _LONGEST_GAME:
            raise InputError(say("{site} answered with something other than PGN", site=NAME))
        for end in _END_OF_GAME.finditer(pending):
            yield pending[start : end.end()].decode(errors="replace").strip()
            start = end.end()
        pending = pending[start:]
    if _END_OF_GAME.search(pending + b"\n"):
        yield pending.decode(errors="replace").strip()
    elif pending.strip():
        raise BrokenOffError(say("the download from {site} broke off", site=NAME))


def _request(
    connection: Connection, query: Query, token: str | None, until: int | None, most: int | None
) -> Iterator[str]:
    since = None if query.since is None else max(query.since, _EARLIEST)
    limits = {"since": since, "until": until, "max": most}
    parameters = {"clocks": "true", "opening": "true"} | {
        name: str(value) for name, value in limits.items() if value is not None
    }
    headers = {"Accept": "application/x-chess-pgn"} | authorisation(token)
    try:
        with connection.get(f"/api/games/user/{query.user}", headers, parameters) as blocks:
            yield from _whole_games(blocks)
    except RefusedError as error:
        remedy = say(
            "If the name is right, create a token at {link} and set {variable}",
            link=_TOKENS,
            variable=TOKEN_VARIABLE,
        )
        if IN_BROWSER:
            remedy = say("If the name is right, try the movetext command")
        if error.status == 404:
            fault = say(
                "{site} has no games to give for {user} (404): the account may be unknown or closed",
                site=NAME,
                user=query.user,
            )
            raise InputError(fault if token else joined(". ", (fault, remedy))) from error
        if error.status in (401, 403):
            raise InputError(
                joined(
                    ". ",
                    (
                        str(error),
                        say("Check the token in {variable}", variable=TOKEN_VARIABLE) if token else remedy,
                    ),
                )
            ) from error
        raise


def games(connection: Connection, query: Query, token: str | None) -> Iterator[str]:
    """After a break, or if variants used up `max`, ask again from the time of the last game."""
    if query.until is not None and query.until < _EARLIEST:
        return
    until, given = query.until, 0
    seen: set[str] = set()  # the games of the last second, which a new request sends again
    last_time: int | None = None
    while True:
        bounds = [bound for bound in (query.max and query.max - given, _GAMES_AT_ONCE) if bound]
        most = min(bounds) + len(seen) if bounds else None
        received, resumed_at = 0, last_time
        progressed = False
        try:
            for game in _request(connection, query, token, until, most):
                received, time = received + 1, _start_time(game)
                if resumed_at is not None and (game in seen or (time or 0) > resumed_at):
                    continue
                seen = {*seen, game} if time is not None and time == last_time else {game}
                last_time, progressed = time, True
                if (variant := _tag(game, "Variant")) not in _CHESS:
                    query.skipped["variant", variant] += 1
                    continue
                yield game
                if (given := given + 1) == query.max:
                    return
            if received != most or last_time is None or not progressed:
                return
        except BrokenOffError as error:
            if last_time is None or not progressed:
                raise
            connection.note(say("{error}; going on from the last whole game", error=error))
        until = last_time + 999 if query.until is None else min(query.until, last_time + 999)
