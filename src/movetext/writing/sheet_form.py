"""Where everything stands on a printed scoresheet, in millimetres from its top left corner."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

PAPERS = {"a4": (210.0, 297.0), "a5": (148.0, 210.0), "letter": (215.9, 279.4)}
MOVES = range(40, 81)


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Form:
    paper: str
    moves: int

    @property
    def size(self) -> tuple[float, float]:
        return PAPERS[self.paper]

    @property
    def unit(self) -> float:
        """1 on A5; type and margins grow with it."""
        return self.size[1] / PAPERS["a5"][1]

    @property
    def body(self) -> Rectangle:
        margin = 9 * self.unit
        return Rectangle(margin, margin, self.size[0] - 2 * margin, self.size[1] - 2 * margin)

    @property
    def code(self) -> Rectangle:
        side = 27 * self.unit
        return Rectangle(self.body.x + self.body.width - side, self.body.y, side, side)

    @property
    def blocks(self) -> int:
        return 2 if self.moves <= 60 else 3

    @property
    def rows(self) -> int:
        return -(-self.moves // self.blocks)

    @property
    def grid(self) -> Rectangle:
        x, y, width, height = self.body
        above, below = 35 * self.unit, 19 * self.unit
        return Rectangle(x, y + above, width, height - above - below)

    def fields(self) -> dict[str, Rectangle]:
        """The header's boxes, by tag."""
        lines = (
            {"Event": 0.62, "Site": 0.38},
            {"Date": 0.42, "Round": 0.29, "Board": 0.29},
            {"White": 0.5, "Black": 0.5},
        )
        width, height = self.body.width - self.code.width - 3 * self.unit, self.code.height / len(lines)
        boxes = {}
        for index, line in enumerate(lines):
            x = self.body.x
            for name, share in line.items():
                boxes[name] = Rectangle(x, self.body.y + index * height, share * width, height)
                x += share * width
        return boxes

    def line(self, move: int) -> tuple[Rectangle, Rectangle, Rectangle]:
        """The boxes for a move's number, for White and for Black."""
        block, row = divmod(move - 1, self.rows)
        width, height, number = self.grid.width / self.blocks, self.grid.height / self.rows, 6 * self.unit
        x, y, cell = self.grid.x + block * width, self.grid.y + row * height, (width - number) / 2
        return (
            Rectangle(x, y, number, height),
            Rectangle(x + number, y, cell, height),
            Rectangle(x + number + cell, y, cell, height),
        )
