"""Games to a Lichess broadcast or study."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from movetext.api.fetch import connection_to
from movetext.api.reading import parse, read
from movetext.batch.tagging import Openings, tagging_for
from movetext.errors import InputError, UsageError
from movetext.game import Game

if TYPE_CHECKING:
    from movetext.sites.connection import Connection
    from movetext.sites.lichess_links import Link

Outcome = Literal["sent", "refused", "held", "duplicate"]
INCLUDED = {"ok": ("ok",), "doubtful": ("ok", "doubtful"), "all": ("ok", "doubtful", "error")}


class Delivery(NamedTuple):
    """What became of one game."""

    game: Game
    outcome: Outcome
    reason: str = ""
    """Why it is not sent."""
    url: str = ""
    """Its new chapter in a study."""


def _copy(game: Game) -> Game:
    """With tags of its own."""
    return Game._of(replace(game._full(), tags=dict(game.tags)))


def _identity(game: Game) -> tuple[str, ...]:
    players = (game.tags.get(side, "").strip("? ").casefold() for side in ("White", "Black"))
    return (*players, *game.start().fen().split()[:2], *game.uci())


def _chapters(connection: Connection, link: Link, token: str, again: bool) -> list[Game]:
    from movetext.sites import lichess

    try:
        return parse(lichess.pgn_at(connection, link, token), errors="keep")
    except InputError as error:
        if again:
            return []
        raise InputError(
            f"{error}. Nothing is sent, as the study may hold these games; --again sends them unchecked"
        ) from error


def _to_study(
    connection: Connection, link: Link, token: str, games: list[Game], again: bool
) -> Iterator[tuple[Outcome, str, str]]:
    from movetext.sites.lichess_push import CHAPTERS_A_STUDY, to_study

    chapters = _chapters(connection, link, token, again)
    present, room = set(map(_identity, chapters)), CHAPTERS_A_STUDY - len(chapters)
    for game in games:
        if (identity := _identity(game)) in present and not again:
            yield "duplicate", "the study has a chapter with these players and moves", ""
        elif room <= 0:
            yield "refused", f"a study holds {CHAPTERS_A_STUDY} chapters at most", ""
        else:
            answer = to_study(connection, link, token, game.pgn(), game.tags.get("Orientation") == "black")
            if not answer.refusal:
                room -= 1
                present.add(identity)
            url = connection.url(f"/study/{link.id}/{answer.chapter}")
            yield ("refused", answer.refusal, "") if answer.refusal else ("sent", "", url)


def _to_broadcast(
    connection: Connection, link: Link, token: str, games: list[Game]
) -> Iterator[tuple[Outcome, str, str]]:
    from movetext.sites.lichess_push import GAMES_A_PUSH, to_broadcast

    for first in range(0, len(games), GAMES_A_PUSH):
        some = [(game.pgn(), game.tags) for game in games[first : first + GAMES_A_PUSH]]
        for answer in to_broadcast(connection, link, token, some):
            yield "refused" if answer.refusal else "sent", answer.refusal or "", ""


def push(
    site: str,
    games: Iterable[Game] | str | os.PathLike[str],
    *,
    broadcast: str | None = None,
    study: str | None = None,
    include: str = "ok",
    again: bool = False,
    openings: Openings = False,
    tags: Mapping[str, str] | None = None,
    drop_tags: str | Iterable[str] = (),
    token: str | None = None,
    contact: str | None = None,
    base_url: str | None = None,
    on_note: Callable[[str], None] | None = None,
    on_delivery: Callable[[Delivery], None] | None = None,
) -> list[Delivery]:
    """Send games, or those of a file, to a "lichess" broadcast round or study, named by its ID or link.

    Games that are not `ok` are held back, unless `include` is "doubtful" or "all". So are those that a
    study has already, unless `again`. The rest is as for `fetch` and `convert`. A failure that is no one
    game's raises `InputError`; `on_delivery` has heard of each game up to there.
    """
    from movetext.sites import lichess
    from movetext.sites.lichess_links import destination

    if site != "lichess":
        raise UsageError(f"games can be pushed to lichess only, not to {site!r}")
    if (broadcast is None) == (study is None):
        raise UsageError("name either a broadcast round or a study")
    if include not in INCLUDED:
        raise UsageError(f"include is ok, doubtful or all, not {include!r}")
    link = destination("broadcast", broadcast or "") if study is None else destination("study", study)
    if not (token := lichess.token_or_default(token)):
        raise UsageError(f"pushing needs a token with the scope study:write. {lichess.HOW_TO_GET_A_TOKEN}")
    tagging = tagging_for(openings, tags, drop_tags)
    tagging = tagging._replace(drop=("Movetext*", *tagging.drop))  # they name the user's files
    connection = connection_to(site, contact, base_url, on_note)
    given = list(read(games, errors="keep") if isinstance(games, str | os.PathLike) else games)
    outgoing = [tagging.apply(_copy(game)) for game in given if game.status in INCLUDED[include]]
    deliveries = []
    with connection:
        outcomes = (
            _to_broadcast(connection, link, token, outgoing)
            if study is None
            else _to_study(connection, link, token, outgoing, again)
        )
        for game in given:
            held = Delivery(
                game, "held", "it is doubtful" if game.status == "doubtful" else "it has an error"
            )
            deliveries.append(Delivery(game, *next(outcomes)) if game.status in INCLUDED[include] else held)
            if on_delivery:
                on_delivery(deliveries[-1])
    return deliveries
