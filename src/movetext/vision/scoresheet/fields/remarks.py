"""What a glance at a grid tells: whether it has moves, in which notation, and the result."""

from __future__ import annotations

import re
from collections.abc import Sequence

from movetext.vision.scoresheet.cells.alphabet import CAPITALS
from movetext.vision.scoresheet.cells.scores import holds_move
from movetext.vision.scoresheet.sheet import SheetCell

_RESULTS = {"1[-:]?O": "1-0", "O[-:]?1": "0-1", "1/2([-:]?1/2)?": "1/2-1/2"}
_CLEAR = 0.6  # the least probability of any frame of a result
_ALGEBRAIC = re.compile(rf"[{CAPITALS}]?([a-h][1-8]?)?[-x:]?[a-h][1-8][+:]?")
_DESCRIPTIVE = re.compile(r"[PKQRBN]{1,2}-[KQRBN]{1,2}[1-8]\+?")


def written_result(cells: Sequence[SheetCell]) -> str | None:
    """A result that stands clearly in one cell or one row, within a few rows of the last move."""
    end = max((at + 1 for at, cell in enumerate(cells) if holds_move(cell) > 0.9), default=0)
    after = range(end, min(end + 8, len(cells)))
    rows = [cells[at : at + 2] for at in after if at % 2 == 0]
    found = {
        result
        for group in (*rows, *([cells[at]] for at in after))
        for pattern, result in _RESULTS.items()
        if re.fullmatch(pattern, "".join(cell.text for cell in group)) and all(map(_is_clear, group))
    }
    return found.pop() if len(found) == 1 else None


def _is_clear(cell: SheetCell) -> bool:
    """Whether every character has no close rival. Where it stands among the frames does not matter."""
    shapes = cell.frames[cell.frames[:, 0] < 0.5, 1:]
    return bool((shapes.max(1) > _CLEAR * shapes.sum(1)).all())


def has_moves(cells: Sequence[SheetCell]) -> bool:
    """A diagram or a table of figures is a grid too, but next to none of its cells spell a move."""
    filled = [cell for cell in cells if holds_move(cell) > 0.5]
    plain = {cell.text for cell in filled if _ALGEBRAIC.fullmatch(cell.text) and _is_clear(cell)}
    return len(plain) >= max(2, 0.1 * len(filled))


def is_descriptive(cells: Sequence[SheetCell]) -> bool:
    written = [cell.text for cell in cells if cell.text]
    return sum(bool(_DESCRIPTIVE.fullmatch(text)) for text in written) > max(1, 0.12 * len(written))
