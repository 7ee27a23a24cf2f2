"""Games to a Lichess broadcast round or study."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from movetext.errors import InputError
from movetext.sites.connection import Connection, RefusedError, body_of
from movetext.sites.lichess import NAME, TOKEN_VARIABLE, authorisation
from movetext.sites.lichess_links import Link

GAMES_A_PUSH, CHAPTERS_A_STUDY = 100, 64
_UNCONFIRMED = "its answer does not confirm this game"
_TELLING_TAGS = ("White", "Black", "Round", "Board")


class Answer(NamedTuple):
    refusal: str | None = None
    chapter: str | None = None


class _BadRequestError(InputError):
    """Lichess will not take what was sent, and says why."""


def _post(
    connection: Connection, link: Link, token: str, path: str, body: str | Mapping[str, str], listed: str
) -> list[dict[str, Any]]:
    """The objects that the answer lists under a name."""
    try:
        with connection.post(path, authorisation(token) | {"Accept": "application/json"}, body) as blocks:
            items = json.loads(body_of(blocks))[listed]
        if all(isinstance(item, dict) for item in items):
            return list(items)
    except RefusedError as error:
        if error.status in (400, 413):
            raise _BadRequestError(error.reason or str(error)) from error
        if error.status in (401, 403, 404):
            raise InputError(
                f"{error} for the {link}. Check its ID, and that {TOKEN_VARIABLE} has the scope study:write "
                "and belongs to one of its contributors"
            ) from error
        raise
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise InputError(f"{NAME}'s answer is not of the expected form, so what it took is unknown")


def _is_about(item: dict[str, Any], tags: Mapping[str, str]) -> bool:
    echoed = item.get("tags")
    names = [name for name in _TELLING_TAGS if name in echoed] if isinstance(echoed, dict) else []
    return bool(names) and all(item["tags"][name] == tags.get(name, "?") for name in names)


def to_broadcast(
    connection: Connection, link: Link, token: str, games: Sequence[tuple[str, Mapping[str, str]]]
) -> list[Answer]:
    """One request, with each game's PGN and tags."""
    body = "\n".join(pgn for pgn, _ in games)
    try:
        items = _post(connection, link, token, f"/api/broadcast/round/{link.id}/push", body, "games")
    except _BadRequestError as error:
        return [Answer(str(error))] * len(games)
    answers, in_step = [], len(items) == len(games)
    for _, tags in games:
        at = next((at for at, item in enumerate(items) if in_step or _is_about(item, tags)), None)
        refusal = _UNCONFIRMED if at is None else items.pop(at).get("error")
        answers.append(Answer(str(refusal) if refusal else None))
    return answers


def to_study(connection: Connection, link: Link, token: str, pgn: str, flipped: bool) -> Answer:
    """One game a request, as a refusal does not say which game it is about."""
    form = {"pgn": pgn} | ({"orientation": "black"} if flipped else {})
    try:
        chapters = _post(connection, link, token, f"/api/study/{link.id}/import-pgn", form, "chapters")
    except _BadRequestError as error:
        return Answer(str(error))
    return Answer(chapter=str(chapters[0].get("id", ""))) if chapters else Answer(_UNCONFIRMED)
