"""The kernel's rules on bare values, for loops that cannot afford a `Position` a move.

A board is the bytes of its struct, a move a 16-bit code, and a line the bytes of its codes.
"""

from enum import IntEnum
from typing import NamedTuple

from movetext.rules import _kernel
from movetext.rules._kernel import attacks, fitting, in_check, legal_moves, queenside_after, uci, write_fen
from movetext.rules.written import Readings

__all__ = [
    "Variant",
    "after",
    "after_line",
    "attacks",
    "fitting",
    "in_check",
    "legal_moves",
    "play",
    "play_written",
    "queenside_after",
    "san",
    "sans",
    "uci",
    "variant_named",
    "write_fen",
]

play = _kernel.play
"""The board after a move, and the move's SAN."""


class Variant(IntEnum):
    STANDARD, CHESS960, OTHER = range(3)


class PlayedLine(NamedTuple):
    codes: list[int]
    false_marks: list[int]
    """The indexes of the moves whose capture or check is not on the board."""
    board: bytes
    open: bool
    """It stopped at a move that only later ones can settle."""


def play_written(board: bytes, line: list[Readings], wary: bool) -> PlayedLine:
    """Play up to the first move that not just one fits. If `wary`, also stop at one that names a wing."""
    return PlayedLine._make(_kernel.play_written(board, line, wary))


def variant_named(name: str) -> Variant:
    return Variant(_kernel.variant(name.encode()))


def after(board: bytes, move: int) -> bytes:
    return _kernel.play(board, move)[0]


def san(board: bytes, move: int) -> str:
    return _kernel.play(board, move)[1]


def after_line(board: bytes, line: bytes) -> bytes:
    return _kernel.play_line(board, line)[0]


def sans(board: bytes, line: bytes) -> list[str]:
    return _kernel.play_line(board, line)[1]
