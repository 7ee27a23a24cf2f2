"""What a glance at a grid tells: whether it has moves, and in which notation."""

from __future__ import annotations

import re
from collections.abc import Sequence

from movetext.vision.scoresheet.cells.alphabet import CAPITALS
from movetext.vision.scoresheet.cells.scores import holds_move
from movetext.vision.scoresheet.sheet import SheetCell

_CLEAR = 0.6
_ALGEBRAIC = re.compile(rf"[{CAPITALS}]?([a-h][1-8]?)?[-x:]?[a-h][1-8][+:]?")
# P-K4, also without its dash or in part misread, and the Spanish P4R and C3AR.
_DESCRIPTIVE = re.compile(
    r"(?:[PKQRBN]{1,2}(?:-[KQRBN]{1,2}[1-8]?|[KQRBN]{2}[1-8])|P-?[KQRBN]?[1-8]|[PCATDR]{1,2}[1-8][RDACT]{1,2})\+?"
)


def has_moves(cells: Sequence[SheetCell]) -> bool:
    """A diagram or a table of figures is a grid too, but next to none of its cells spell a move."""
    filled = [cell for cell in cells if holds_move(cell) > 0.5]
    plain = {cell.text for cell in filled if _ALGEBRAIC.fullmatch(cell.text) and cell.clarity > _CLEAR}
    return len(plain) >= max(2, 0.1 * len(filled))


def descriptive_moves(cells: Sequence[SheetCell]) -> int:
    return sum(bool(_DESCRIPTIVE.fullmatch(cell.text)) for cell in cells)


def is_descriptive(cells: Sequence[SheetCell]) -> bool:
    algebraic = sum(bool(_ALGEBRAIC.fullmatch(cell.text)) for cell in cells)
    return descriptive_moves(cells) > max(
        1, 0.4 * algebraic, 0.12 * sum(len(cell.text) > 1 for cell in cells)
    )
