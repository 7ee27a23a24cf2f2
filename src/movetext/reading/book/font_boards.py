"""Boards that are set in a chess font, which has one letter for each man on each colour of square."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from movetext.documents.blocks import Board
from movetext.documents.chess_fonts import LAYOUTS

_MEN = "KQRBNPkqrbnp."
_SYMBOL_FONT = {code + 0xF000: code for code in range(0x20, 0x100)}
_LONGEST_RANK = 12


def _squares(ranks: Sequence[str], layout: tuple[str, str]) -> str | None:
    found = [
        layout[(row + file) % 2].find(sign)
        for row, rank in enumerate(ranks)
        for file, sign in enumerate(rank)
    ]
    return "".join(_MEN[at] for at in found) if len(found) == 64 and min(found) >= 0 else None


def board_in_font(ranks: Sequence[str]) -> Board | None:
    """The board in eight lines, if each of their squares is a letter of one font, and of the right colour."""
    ranks = [rank.translate(_SYMBOL_FONT) for rank in ranks]
    if len(ranks) != 8 or not all(8 <= len(rank) <= _LONGEST_RANK for rank in ranks):
        return None
    for layout in LAYOUTS.values():
        for edge in range(min(map(len, ranks)) - 7):
            squares = _squares([rank[edge : edge + 8] for rank in ranks], layout)
            if squares:
                flipped = edge > 0 and "".join(rank[edge - 1] for rank in ranks) == "12345678"
                return Board(squares[:: -1 if flipped else 1], "font")
    return None


def find_font_boards(lines: Sequence[str]) -> Iterator[tuple[int, int, Board]]:
    """Each board with the lines that it takes. Those of its frame are as long as its ranks."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    index = floor = 0
    while index + 8 <= len(filled):
        rows = [lines[at] for at in filled[index : index + 8]]
        board = None
        if 4 <= len(rows[0].strip()) <= _LONGEST_RANK:
            # In some fonts a space is a light square, and may have been cut from a line's ends.
            padded = [
                (" " * (row % 2 == 0 and line.strip()[0] == "+") + line.strip())
                for row, line in enumerate(rows)
            ]
            board = board_in_font(rows) or board_in_font([line.ljust(8) for line in padded])
        if not board:
            index += 1
            continue
        width = len(rows[0].strip())
        first, last = index, index + 7
        first -= first > floor and 8 < width == len(lines[filled[first - 1]].strip())
        last += last + 1 < len(filled) and 8 < width == len(lines[filled[last + 1]].strip())
        yield filled[first], filled[last] + 1, board
        index = floor = last + 1
