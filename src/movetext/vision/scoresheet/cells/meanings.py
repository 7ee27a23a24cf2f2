"""From the shapes that the recogniser sees to what they mean in a language."""

from __future__ import annotations

from functools import cache

import numpy as np

from movetext.decoding.evidence import SYMBOLS
from movetext.notation.languages import LANGUAGES
from movetext.vision.scoresheet.arrays import Array
from movetext.vision.scoresheet.cells.alphabet import CAPITALS, COLUMN, FILES, RANKS, SCRAWL, STRUCK, shape_of

PIECES = "KQRBN"
# How often a shape stands for another character: writers use capitals for files, and "C" is just a large "c".
_STANDS_FOR = {(file.upper(), file): 0.3 for file in FILES} | {
    ("B", "b"): 0.05,
    ("D", "d"): 0.1,
    ("c", "C"): 0.3,
    ("b", "B"): 0.01,
    ("d", "D"): 0.02,
    ("a", "A"): 0.02,
    ("f", "F"): 0.05,
    ("9", "g"): 0.5,
    (":", "x"): 1.0,
    ("/", "1"): 0.2,
}


@cache
def piece_shapes() -> dict[str, tuple[str, ...]]:
    """The languages whose piece letters the recogniser knows, with those letters' shapes."""
    shapes = {code: [shape_of(letter) for letter in language.letters] for code, language in LANGUAGES.items()}
    return {code: tuple(filter(None, letters)) for code, letters in shapes.items() if all(letters)}


@cache
def _translation(shapes: tuple[str, ...]) -> Array:
    matrix = np.zeros((1 + len(COLUMN), 1 + len(SYMBOLS)), np.float32)
    matrix[[0, COLUMN[STRUCK], COLUMN[SCRAWL]], 0] = 1
    matrix[COLUMN["P"], 0] = 0.2 * ("P" not in shapes)  # a pawn
    for column, symbol in enumerate(SYMBOLS, 1):
        character = shapes[PIECES.index(symbol)] if symbol in PIECES else symbol
        matrix[COLUMN[character], column] = 1
        for (shape, meant), share in _STANDS_FOR.items():
            if meant == character:
                matrix[COLUMN[shape], column] = share
    return matrix


def with_slips(matrix: Array, chance: float, missed: float) -> Array:
    """Let each symbol stand for another of its kind, or for nothing, so that the rest of a move counts.

    `missed` is the chance that a blank frame hides a given piece, file or rank.
    """
    mixed: Array = np.minimum(matrix @ _mixing(chance, missed), 1)
    return mixed


@cache
def _mixing(chance: float, missed: float) -> Array:
    mixing = np.eye(1 + len(SYMBOLS), dtype=np.float32)
    for kind, share in ((PIECES, 1.0), (FILES, 0.4), (RANKS, 0.4)):
        columns = [1 + SYMBOLS.index(symbol) for symbol in kind]
        mixing[np.ix_(columns, columns)] += chance * share
        mixing[0, columns] += missed
    b, d = (1 + SYMBOLS.index(file) for file in "bd")
    mixing[[b, d], [d, b]] += 4 * chance  # writers mirror these two
    mixing[1:, 0] += chance
    return mixing


def meanings(frames: Array, lang: str, leniency: float) -> Array:
    """The matrix over the decoder's symbols.

    A capital that the language lacks is a misread one that it has; `leniency` is the share that these get.
    """
    shapes = piece_shapes()[lang]
    matrix: Array = frames @ _translation(shapes)
    foreign = frames[:, [COLUMN[capital] for capital in CAPITALS if capital not in shapes]].sum(1)
    columns = [1 + SYMBOLS.index(piece) for piece in PIECES]
    own = matrix[:, columns] + 1e-6
    matrix[:, columns] += leniency * foreign[:, None] * own / own.sum(1, keepdims=True)
    return matrix.clip(0, 1).astype(np.float32)
