"""The formats that need only a game's main line: one game a line, or its positions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from movetext.notation.dialect import WRITERS
from movetext.record.text import printable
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


def operations_in(source: str) -> str:
    """The operations of the EPD line that a game was read from, as they were written."""
    line = re.match(
        r"[^\w\n]*(?:\w{1,8}/){7}\w{1,8}(?:[ \t]+[^\s;]+){3}(?:[ \t]+\d+){0,2}[ \t;]+(.*)", source
    )
    text = printable(line[1].strip()) if line else ""
    return text.removesuffix(";") + ";" if re.match(r"[A-Za-z]\w*[ ;]", text) else ""


def write_epd(start: Position, packed: bytes, source: str) -> str:
    first, *others = (position.epd() for position in _positions(start, packed))
    return "\n".join([f"{first} {operations_in(source)}".rstrip(), *others])


def write_line(start: Position, packed: bytes, to: str, lang: str) -> str:
    if to == "fen":
        return boards.write_fen(boards.after_line(start._board, packed))
    moves = WRITERS[to](start, unpack(packed), lang)
    if to == "uci":
        return " ".join(moves)
    first = start._ply()
    return " ".join(
        f"{move_label(ply)} {move}" if ply % 2 or ply == first else move
        for ply, move in enumerate(moves, first)
    )
