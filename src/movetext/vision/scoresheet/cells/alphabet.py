"""The shapes that the recogniser tells apart, and the geometry of its input."""

KING_RU = "Ќ"
"""Stands for the two letters of the Russian king, whose first is also the knight's."""
STRUCK = "~"
"""Something struck out."""
SCRAWL = "?"
"""A word or a signature."""
FILES = "abcdefgh"
RANKS = "12345678"
CAPITALS = "ABCDEFGHIJKLMNPQRSTVWZФЛЦДП" + KING_RU
CHARACTERS = FILES + RANKS + "9Ox+#=-:/" + CAPITALS + STRUCK + SCRAWL
"""The columns of the recogniser's matrix, after the blank. "O" is the letter and the zero."""
COLUMN = {character: column for column, character in enumerate(CHARACTERS, 1)}

NUMBER, HAND, LABEL = range(3)
"""The recogniser's second output: is there a printed number, handwriting or a printed word at a frame?"""

CELL_HEIGHT = 48
CELL_WIDTH = 144
FRAME_WIDTH = 4
ROWS_SEEN = 1.7
"""A crop's height in rows: writing strays over its lines."""
SIDE_MARGIN = 0.35
"""In rows, on either side of a cell."""
PITCH = 32
"""The height of a row, in pixels, on a straightened page."""

_LOOK_ALIKES = str.maketrans("КТСОАВРΡΒΑΙΠŞŽĈX", "KTCOABPPBAIПSZCx")


def shape_of(letter: str) -> str | None:
    """The character that the recogniser reads for a piece letter, or None if it knows no such shape."""
    shape = KING_RU if letter == "Кр" else letter.translate(_LOOK_ALIKES)
    return shape if shape in COLUMN else None
