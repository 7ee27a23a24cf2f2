"""The formats that need only a game's main line: one game a line, or its positions."""

from __future__ import annotations

from collections.abc import Iterator

from movetext.notation.dialect import WRITERS
from movetext.record.tree import move_label
from movetext.rules import Position, boards
from movetext.rules.move import unpack

LINE_FORMATS = (*WRITERS, "fen", "epd")


def _positions(start: Position, packed: bytes) -> Iterator[Position]:
    yield start
    board = start._board
    for code in unpack(packed):
        board = boards.after(board, code)
        yield Position._of(board)


def write_line(start: Position, packed: bytes, to: str, lang: str) -> str:
    if to == "fen":
        return boards.write_fen(boards.after_line(start._board, packed))
    if to == "epd":
        return "\n".join(position.epd() for position in _positions(start, packed))
    moves = WRITERS[to](start, unpack(packed), lang)
    if to == "uci":
        return " ".join(moves)
    first = start._ply()
    return " ".join(
        f"{move_label(ply)} {move}" if ply % 2 or ply == first else move
        for ply, move in enumerate(moves, first)
    )
