"""How a writer spells moves, as far as the cells show it at a glance."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from movetext.decoding.evidence import Habits
from movetext.vision.scoresheet.sheet import SheetCell

# For each habit, the texts that could show it, and those that do.
_SIGNS = {
    "long_form": (r"[a-h][1-8]", r"[a-h][1-8][-x:]?[a-h][1-8]"),
    "files_only": (r"^[a-h][x:]?[a-h]", r"^[a-h][x:]?[a-h][+:]*$"),
    "names_victim": (r"x", r"x[A-Z]"),
}
_MISREAD = 1
"""So many cells may show a habit by chance."""


def habits_of(cells: Sequence[SheetCell], usual: Habits) -> Habits:
    """A rare spelling is no slip in the hand of one who often uses it."""
    shares = {}
    for name, patterns in _SIGNS.items():
        chances, shown = (sum(bool(re.search(pattern, cell.text)) for cell in cells) for pattern in patterns)
        shares[name] = max(getattr(usual, name), (shown - _MISREAD) / max(chances, shown, 1))
    return replace(usual, **shares)
