"""ICCF numeric notation: 5254 is e2-e4, and a fifth digit promotes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from movetext.rules import BISHOP, KNIGHT, QUEEN, ROOK, Position
from movetext.rules.move import move_of
from movetext.rules.written import ANY_PIECE, Readings, WrittenMove

PATTERN = "[1-8]{2}-?[1-8]{2}[1-4]?"
# A year is no move: it takes two in a row, or one after a first move number.
PROBE = rf"(?<![\w-]){PATTERN},?\s+(?:\d+\.?\s*)?{PATTERN}\b|^\s*\d+\.+\s*{PATTERN}\s*$|\A\s*{PATTERN}\s*\Z"
GARBLED_PATTERN = "(?!)"
LANGUAGES = ("en",)
NEEDS_CONTEXT = False
_PROMOTIONS = (None, QUEEN, ROOK, BISHOP, KNIGHT)


def claims(moves: Sequence[str]) -> bool:
    return 2 * sum(move[0].isdigit() for move in moves) > len(moves)


def read(text: str, code: str) -> Readings:
    if text in ("--", "0000"):
        return (WrittenMove(),)
    if not re.fullmatch(PATTERN, text):
        return ()
    file, rank, to_file, to_rank, promotion = map(int, text.replace("-", "").ljust(5, "0"))
    origin, target = file + 8 * rank - 9, to_file + 8 * to_rank - 9
    return (WrittenMove(ANY_PIECE, 1 << origin, 1 << target, _PROMOTIONS[promotion] or 0),)


def write(start: Position, codes: Sequence[int], code: str) -> Iterator[str]:
    for move in map(move_of, codes):
        squares = "".join(
            f"{square % 8 + 1}{square // 8 + 1}" for square in (move.from_square, move.to_square)
        )
        yield f"{squares}{_PROMOTIONS.index(move.promotion) or ''}" if move else "--"
