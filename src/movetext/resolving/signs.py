"""Solves the signs that a figurine font leaves in text, from the game itself."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from movetext.notation.algebraic import unknown_signs
from movetext.notation.dialect import Dialect
from movetext.notation.languages import PIECES
from movetext.rules import Position, boards
from movetext.rules.written import fitting

_MOST_SIGNS = 2 * len(PIECES)
_MOST_SOLUTIONS = 6
_MOST_TRIALS = 5000
_PLAIN_MOVES = re.compile("[A-Za-z0-9+#=:-]*")


def _attempts(moves: Sequence[str], dialect: Dialect, board: bytes, at: int) -> Iterator[tuple[int, Dialect]]:
    """Each way to name the signs from a move on, and how far the game then goes."""
    solved = dict(dialect.signs)
    for index in range(at, len(moves)):
        if sign := next((sign for sign in unknown_signs(moves[index]) if sign not in solved), None):
            # A font may have a sign for each colour, so a piece is taken only by a sign of the same side.
            used = {solved.get(one) for move in moves[index % 2 :: 2] for one in unknown_signs(move)}
            for piece in (piece for piece in PIECES if piece not in used):
                yield from _attempts(
                    moves, dialect._replace(signs=(*dialect.signs, (sign, piece))), board, index
                )
            yield index, dialect
            return
        if len(codes := fitting(board, dialect.read(moves[index]))) != 1:
            yield index, dialect
            return
        board = boards.after(board, codes[0])
    yield len(moves), dialect


def font_dialects(moves: Sequence[str], start: Position, plain: Dialect) -> list[Dialect]:
    """The readings of the signs that take the game furthest; none if it has no unknown sign."""
    if _PLAIN_MOVES.fullmatch("".join(moves)):
        return []
    signs = {
        sign for move in moves if not move.isalnum() or not move.isascii() for sign in unknown_signs(move)
    }
    if not 0 < len(signs) <= _MOST_SIGNS:
        return []
    if len(signs) == 1:  # a box for every character that was lost
        return [plain._replace(signs=((signs.pop(), 0),))]
    attempts = list(islice(_attempts(moves, plain, start._board, 0), _MOST_TRIALS))
    furthest = max(reach for reach, _ in attempts)
    return [dialect for reach, dialect in attempts if reach == furthest][:_MOST_SOLUTIONS]
