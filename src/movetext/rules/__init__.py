"""Positions, moves and FEN, over the C kernel."""

from movetext.rules.defects import Defect, FenError, fen_defects
from movetext.rules.move import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Move
from movetext.rules.position import STARTING_FEN, IllegalMoveError, Position

__all__ = [
    "BISHOP",
    "KING",
    "KNIGHT",
    "PAWN",
    "QUEEN",
    "ROOK",
    "STARTING_FEN",
    "Defect",
    "FenError",
    "IllegalMoveError",
    "Move",
    "Position",
    "fen_defects",
]
