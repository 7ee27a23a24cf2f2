"""Fonts whose letters draw pieces."""

from __future__ import annotations

import re
from functools import lru_cache

FIGURINES = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
UNKNOWN_PIECE = "\ufffd"

# The letters for KQRBNPkqrbnp and then for no man: on a light square, and on a dark one.
LAYOUTS = {
    "skak": ("KQRBNPkqrbnp0", "JLSAMOjlsamoZ"),
    "merida": ("kqrbnplwtvmo *", "KQRBNPLWTVMO+"),
    "alpha": ("kqrbhplwtnjo '", "KQRBHPLWTNJO+"),
    "linares": ("KQRBNPkqrbnpwW", "I!$GH)i14gh0dD"),
    "chessbase": ("KQRLNPkqrlnp-", "KQRLNPkqrlnp+"),
}
_FAMILIES = (
    ("skak", r"skak"),
    ("alpha", r"chess.?alpha|chess.?berlin|^cheq"),
    ("linares", r"linares|hastings|zurich.?(?:diagram|figurine)"),
    ("chessbase", r"diagramtt|figurinecb|cbarial"),
    ("merida", r"chess|merida|figurine"),
)


@lru_cache(256)
def family_of(font: str) -> str | None:
    """The name of a chess font's layout; None for a font of text."""
    return next((family for family, pattern in _FAMILIES if re.search(pattern, font, re.IGNORECASE)), None)


def figurine_of(letter: str, font: str) -> str:
    """What one letter of a chess font, set among moves, shows."""
    family = family_of(font)
    letter = chr(ord(letter) - 0xF000) if "\uf020" <= letter <= "\uf0ff" else letter  # a symbol font
    if family is None or not letter.isalpha():
        return letter
    for signs in LAYOUTS[family]:
        if (at := signs.find(letter, 0, 12)) >= 0:
            return list(FIGURINES.values())[at]
    return letter
