"""A board as text or as SVG. It takes loose pieces, so that a faulty position can be drawn too."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from movetext.rules.move import FILES, SQUARE_NAMES

_FIGURINES = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
_SIDE, _MARGIN = 45, 20
_BASE = "M10 39h25v-3q0-2-3-2H13q-3 0-3 2z"
# Each piece in a square of 45 units: its body, then the lines drawn on it.
_SHAPES = {
    "P": ("M15 34q5-5 5-11h-3.5l2.5-4a5.5 5.5 0 1 1 7 0l2.5 4H25q0 6 5 11z", ""),
    "R": ("M14 34l2-16-4-3V8h4.5v3.5h3.5V8h5v3.5h3.5V8H33v7l-4 3 2 16z", "M16.5 18h12"),
    "N": (
        "M15 34q0-7 7-14l-5 2-4 4-5-4 8-11 .5-5 3.5 3.5L23 6l1.5 4Q34 13 32 34z",
        "M17.5 15h.5M26 15q3.5 5 3 15",
    ),
    "B": ("M16 34l2-6q-9-8 3-17.5a2.7 2.7 0 1 1 3 0Q36 20 27 28l2 6z", "M18.5 28h8M22.5 17v7M19.5 20.5h6"),
    "Q": ("M13.5 34L7 13l8 10V9l5 12.5 2.5-15 2.5 15L30 9v14l8-10-6.5 21z", "M14.5 30h16"),
    "K": (
        "M14 34Q3 21 11 17q5-2 9.5 3v-8H17V8.5h3.5V5h4v3.5H28V12h-3.5v8Q29 15 34 17q8 4-3 17z",
        "M22.5 21v9M14 30h17",
    ),
}


def _rows(flipped: bool) -> list[list[int]]:
    return [[(rank * 8 + file) ^ (7 if flipped else 56) for file in range(8)] for rank in range(8)]


def _is_light(square: int) -> bool:
    return (square + square // 8) % 2 == 1


def board_text(pieces: Mapping[int, str], flipped: bool = False, colour: bool = False) -> str:
    """With colour, figurines on shaded squares; without, FEN letters."""

    def cell(square: int) -> str:
        letter = pieces.get(square)
        if not colour:
            return f" {letter or '.'} "
        ink, shade = 231 if letter and letter.isupper() else 16, 180 if _is_light(square) else 137
        # U+FE0E keeps the pawn from turning into an emoji.
        sign = _FIGURINES[letter.lower()] + "\ufe0e" if letter else " "
        return f"\x1b[38;5;{ink};48;5;{shade}m {sign} \x1b[0m"

    rows = _rows(flipped)
    lines = [f"{row[0] // 8 + 1} {''.join(map(cell, row))}".rstrip(" ") for row in rows]
    return "\n".join([*lines, "  " + "".join(f" {FILES[square % 8]} " for square in rows[0]).rstrip()])


def _svg_piece(letter: str, square: int, x: int, y: int) -> str:
    body, lines = _SHAPES[letter.upper()]
    fill, detail = ("#fff", "#1c1c1c") if letter.isupper() else ("#2b2b2b", "#ddd")
    return (
        f'<g transform="translate({x} {y})"><title>{letter}{SQUARE_NAMES[square]}</title>'
        f'<path d="{body}{_BASE}" fill="{fill}" stroke="#1c1c1c"/>'
        f'<path d="{lines}" fill="none" stroke="{detail}"/></g>'
    )


def _svg_parts(pieces: Mapping[int, str], flipped: bool) -> Iterator[str]:
    for down, row in enumerate(_rows(flipped)):
        for across, square in enumerate(row):
            x, y = _MARGIN + across * _SIDE, _MARGIN + down * _SIDE
            shade = "#efe2c6" if _is_light(square) else "#b3906b"
            yield f'<rect x="{x}" y="{y}" width="{_SIDE}" height="{_SIDE}" fill="{shade}"/>'
            if letter := pieces.get(square):
                yield _svg_piece(letter, square, x, y)
            if across == 0:
                yield f'<text x="{_MARGIN // 2}" y="{y + 27}">{square // 8 + 1}</text>'
            if down == 7:
                yield f'<text x="{x + 22}" y="{y + _SIDE + 14}">{FILES[square % 8]}</text>'


def board_svg(pieces: Mapping[int, str], flipped: bool = False) -> str:
    size = 8 * _SIDE + 2 * _MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" width="{size}" height="{size}" '
        'role="img" font-family="sans-serif" font-size="12" text-anchor="middle" '
        'stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round">'
        f'<rect width="{size}" height="{size}" fill="#fff"/>'
    )
    return "\n".join([opening, *_svg_parts(pieces, flipped), "</svg>\n"])
