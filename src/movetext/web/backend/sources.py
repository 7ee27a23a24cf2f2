"""What the browser asks to have read, and the games that come of it."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from movetext.finding.account import Missed
from movetext.game import Game
from movetext.record.diagnostics import Diagnostic
from movetext.web.backend.pages import Box

Json = dict[str, Any]
Tags = tuple[tuple[str, str], ...]


class Progress(Protocol):
    def __call__(self, text: str, **more: Any) -> None: ...


def silent(text: str, **more: Any) -> None:
    """Progress that nobody waits for."""


class Reading(NamedTuple):
    """What the user has overruled."""

    format: str | None = None
    lang: str | None = None
    fen: str | None = None


class Group(NamedTuple):
    """Sheets that the user has put together as one game."""

    sheets: tuple[str, ...]
    board: str | None
    """A key of the pairing list, None for no board, "*" for whichever they name, or "" to leave them out."""
    apart: tuple[str, ...] | None = None
    """The sheets that they were parted from, if that is known. Any others of their game join them."""
    players: str | None = None


class Outline(NamedTuple):
    """The corners of a page's grid, as shares of the page's width and height."""

    file: str
    page: int
    corners: tuple[tuple[float, float], ...]


class Target(NamedTuple):
    """An item of a book, with what the user had decided about it."""

    key: str
    pins: tuple[tuple[int, str], ...] = ()
    keeps_rest: bool = False
    fen: str | None = None


class Operation(NamedTuple):
    """A correction of a book. `id` is also the key of the item that it makes."""

    id: str
    kind: str
    targets: tuple[Target, ...]
    node: int = 0
    """Counted level by level, as the viewer's nodes are."""
    fen: str = ""
    """The node's, to know it again; or the new start."""
    text: str = ""
    name: str = ""
    page: int | None = None
    missed: str = ""
    """The key of the missed place that it answers."""


class Source(NamedTuple):
    """`one-sheet` takes the files as one player's pages, in order; `sheets` sorts them into games."""

    kind: str
    files: tuple[str, ...]
    reading: Reading
    pairings: tuple[Tags, ...] = ()
    groups: tuple[Group, ...] = ()
    outlines: tuple[Outline, ...] = ()
    operations: tuple[Operation, ...] = ()


class Leaf(NamedTuple):
    """A page that a game is written or printed on."""

    holds: tuple[str | None, int | None]
    """The input and the page, as the game's places name them."""
    file: str
    page: int
    name: str
    copy: int = 0
    rotation: int = 0
    header: Box | None = None


@dataclass(frozen=True)
class Collection:
    games: dict[str, Game]
    notes: list[Diagnostic]
    rows: dict[str, Json] = field(default_factory=dict)
    """What this kind of source adds to each game's row in the overview."""
    about: Json = field(default_factory=dict)
    """And to the overview itself."""
    leaves: Callable[[str, Game], list[Leaf]] = lambda key, game: []
    missed: list[Missed] = field(default_factory=list)
    """What a book prints, but no game holds."""


class Keys:
    """Makes keys of what is special to each game. Games that are alike in it are numbered."""

    def __init__(self) -> None:
        self._seen = Counter[int]()

    def of(self, content: object) -> str:
        digest = zlib.crc32(ascii(content).encode())
        self._seen[digest] += 1
        return f"{digest:x}-{self._seen[digest]}"
