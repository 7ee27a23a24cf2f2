"""One page of a scoresheet, read: its cells in the order of play."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from movetext.record.diagnostics import Place

if TYPE_CHECKING:
    from movetext.vision.scoresheet.arrays import Array

Box = tuple[int, int, int, int]


@dataclass(frozen=True, eq=False)
class SheetCell:
    """`frames` is the recogniser's matrix; `text`, its likeliest reading, is for display."""

    place: Place
    text: str
    frames: Array = field(repr=False)
    features: Array = field(repr=False)
    spare: bool = False
    """The cell may lie just outside the table."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """A page that has been read. Boxes are in the pixels of the page as it was loaded."""

    input: str
    page: int
    rotation: int
    """Degrees clockwise that turn the page upright: 0, 90, 180 or 270."""
    header: Box | None
    """What stands above the moves: the names, as a rule."""
    cells: tuple[SheetCell, ...] = field(repr=False)
    beyond: Place | None = None
    """Where more moves seem to stand, outside the grid that was found."""
    code: str = ""
    """The text of the QR code, if there is one."""
    tags: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return page_name(self.input, self.page)


def page_name(input: str, page: int) -> str:
    return f"{input}, page {page}" if page > 1 or input.lower().endswith(".pdf") else input
