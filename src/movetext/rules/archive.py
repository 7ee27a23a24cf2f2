"""The kernel's work on whole archives. Each record has the fields of its struct in kernel/archive/."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from movetext.rules import _kernel
from movetext.rules._kernel import count_lines, first_sure_start, last_game_start

__all__ = ["count_lines", "first_sure_start", "last_game_start"]

Text = bytes | bytearray | memoryview
_SPAN = struct.Struct("4i")


class Target(IntEnum):
    NOTHING, PGN, UCI, MOVES, COLUMNS = range(5)


class Test(IntEnum):
    EQUALS, STARTS_WITH, CONTAINS, RESULT_IS = range(4)


class Key(IntEnum):
    """What makes two games the same."""

    NONE, PLAYERS_AND_MOVES, MOVES = range(3)


class Condition(NamedTuple):
    """A game passes if each group has a condition that holds."""

    group: int
    test: Test
    name: bytes
    text: bytes


class Criteria(NamedTuple):
    conditions: tuple[Condition, ...] = ()
    since: int = 0
    """As yyyymmdd; 0 for no bound, as for the ratings."""
    until: int = 0
    min_rating: int = 0
    max_rating: int = 0
    either_rating: bool = False
    speeds: int = 0
    """A bit each; 0 for any."""
    min_plies: int = 0
    max_plies: int = 20_000
    position: bytes | None = None
    any_turn: bool = True
    key: Key = Key.NONE


EVERY_GAME = Criteria()


class Layout(NamedTuple):
    """What the output keeps."""

    width: int = 79
    comments: bool = True
    variations: bool = True
    nags: bool = True
    extra_tags: bool = True


class OpeningBook(NamedTuple):
    """A table of positions, and a text with a row for each: its ECO code, a tab, its name, a tab."""

    table: bytes = b""
    names: bytes = b""

    @staticmethod
    def of(lines: bytes, ends: bytes, offsets: bytes, names: bytes) -> OpeningBook:
        return OpeningBook(_kernel.new_openings(lines, ends, offsets), names)

    def find(self, board: bytes, line: bytes) -> bytes | None:
        at = _kernel.find_opening(self.table, board, line)
        return None if at < 0 else self.names[at : self.names.index(b"\n", at)]


class TagEdits(NamedTuple):
    openings: OpeningBook
    replace_openings: bool
    edits: tuple[tuple[bytes, bytes | None], ...]
    """Names, with the value to set, or None to drop."""


class Span(NamedTuple):
    """Where a game stands in its chunk."""

    start: int
    end: int
    line: int
    """How many lines end before it."""
    before: int
    """For a game that was left: how many were taken before it."""


class Column(NamedTuple):
    """Arrow's buffers."""

    rows: int
    validity: bytes
    offsets: bytes
    values: bytes


class Scanned(NamedTuple):
    taken: int
    filtered: int
    out: bytes
    """Text, or packed moves."""
    ends: bytes
    """The length of `out` after each game, in 32 bits."""
    keys: bytes
    """64 bits a game, if the criteria name a key."""
    spans: bytes
    """Of the games taken, for `Target.MOVES`; see `spans_in`."""
    left: bytes
    """The spans of the games that are left to the general reader."""
    columns: list[Column]


class GameParts(NamedTuple):
    """A game from the general reader, as the kernel would have read it."""

    tags: tuple[tuple[bytes, bytes], ...]
    start: bytes
    moves: bytes
    comments: tuple[bytes, ...]
    result: bytes
    status: bytes


class Choice(NamedTuple):
    tags_pass: bool = True
    moves_pass: bool = True
    key: int = 0


def scan(
    chunk: Text,
    target: Target,
    layout: Layout = Layout(),  # noqa: B008
    criteria: Criteria = EVERY_GAME,
    *,
    refuse_null: bool = False,
    leave_all: bool = False,
    edits: TagEdits | None = None,
) -> Scanned:
    """Read the clean games of a chunk, and say where the others are."""
    *fields, columns = _kernel.scan(chunk, target, layout, criteria, refuse_null, leave_all, edits)
    return Scanned._make((*fields, list(map(Column._make, columns))))


def spans_in(packed: bytes) -> Iterator[Span]:
    return map(Span._make, _SPAN.iter_unpack(packed))


def split(chunk: Text) -> Iterator[Span]:
    return spans_in(scan(chunk, Target.NOTHING, leave_all=True).left)


def choose(game: GameParts, criteria: Criteria) -> Choice:
    return Choice._make(_kernel.select(game, criteria))


def columns_of(games: Sequence[GameParts]) -> list[Column]:
    return list(map(Column._make, _kernel.rows(tuple(games))))


class KeySet:
    def __init__(self) -> None:
        self._keys = _kernel.new_keyset()

    def add(self, keys: bytes) -> Sequence[int]:
        """Add 64-bit keys, and return the indexes of the new ones. Key 0 is always new."""
        return array("i", _kernel.add_keys(self._keys, keys))
