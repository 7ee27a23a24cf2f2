"""The kernel's rules on bare values, for loops that cannot afford a `Position` a move.

A board is the bytes of its struct, a move a 16-bit code, and a line the bytes of its codes.
"""

from __future__ import annotations

from enum import IntEnum

from movetext.rules import _kernel
from movetext.rules._kernel import attacks, fitting, in_check, legal_moves, queenside_after, uci, write_fen

__all__ = [
    "Variant",
    "after",
    "after_line",
    "attacks",
    "fitting",
    "in_check",
    "legal_moves",
    "play",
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
