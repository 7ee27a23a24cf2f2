"""A written move: what the writer stated, with no board."""

from __future__ import annotations

from typing import NamedTuple

from movetext.rules import _kernel
from movetext.rules.move import ALL_SQUARES, KING, PAWN

ANY_PIECE = sum(1 << piece for piece in range(PAWN, KING + 1))
ANY_PROMOTION = 7
KINGSIDE, QUEENSIDE = 1, 2
CHECK, MATE = 1, 2
DASHES = "-‐‑‒–—―−"
DASH_CLASS = "\\" + DASHES
"""The same, for use in the brackets of a regular expression."""


class WrittenMove(NamedTuple):
    """The kernel reads these fields in order. With none stated, it is a null move."""

    pieces: int = 0
    """A bit for each kind of piece that it may be."""
    origins: int = ALL_SQUARES
    targets: int = ALL_SQUARES
    promotion: int = 0
    victim: int = 0
    capture: bool = False
    check: int = 0
    castling: int = 0
    wing: int = 0
    """Whether the piece is called the king's or the queen's."""
    victim_wing: int = 0
    relative: bool = False
    """Ranks count from the mover's side."""

    @property
    def piece(self) -> int:
        """The kind of piece, or 0 if it is not stated."""
        return self.pieces.bit_length() - 1 if self.pieces.bit_count() == 1 else 0


Readings = tuple[WrittenMove, ...]


def fitting(board: bytes, readings: Readings) -> list[int]:
    """The legal moves that any of the readings could be."""
    if len(readings) == 1:
        return _kernel.fitting(board, readings[0])
    return list(dict.fromkeys(code for written in readings for code in _kernel.fitting(board, written)))
