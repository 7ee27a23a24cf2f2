"""The formats that need only a game's main line: one game a line, or its positions."""

from __future__ import annotations

from collections.abc import Iterator

from movetext.notation.dialect import WRITERS
from movetext.record.tree import move_label
from movetext.rules import Position, _kernel
from movetext.rules.move import unpack

LINE_FORMATS = (*WRITERS, "fen", "epd")


def _positions(start: Position, packed: bytes) -> Iterator[Position]:
    yield start
    board = start._board
    for code in unpack(packed):
        board = _kernel.play(board, code)[0]
        yield Position._of(board)


def write_line(start: Position, packed: bytes, to: str, lang: str) -> str:
    if to == "fen":
        return _kernel.write_fen(_kernel.play_line(start._board, packed)[0])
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
