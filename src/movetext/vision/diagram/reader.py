"""From one picture to the boards in it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from movetext.documents.images import Pixels
from movetext.vision.diagram.finder import find_candidates
from movetext.vision.diagram.grid import Grid
from movetext.vision.diagram.networks import Floats
from movetext.vision.diagram.orientation import Clue, black_at_bottom
from movetext.vision.diagram.plausibility import Labels, weigh
from movetext.vision.diagram.squares import foreignness, read_squares

_MOST_FOREIGN = 7.0  # squares; beyond that the grid is not a chess diagram
_SQUARISH = 1.25
_TRY_TURNING = 0.7  # foreign squares that suggest a picture on its side


@dataclass(frozen=True, slots=True, eq=False)
class Board:
    """A board as it is shown: squares run row by row from its top left."""

    grid: Grid
    labels: Labels
    probabilities: Floats
    """For each square and each of `PIECES`. What a row lacks of 1 is the chance of something else."""
    black_at_bottom: float
    orientation_from: Clue
    looks: Floats
    shapes: Floats
    """These two are what `read_squares` gave."""


def read_boards(pixels: Pixels) -> list[Board]:
    """Every board in a grey or RGB picture, in reading order."""
    grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) if pixels.ndim == 3 else pixels, np.uint8)
    boards = _boards_in(grey)
    if boards or max(grey.shape) > _SQUARISH * min(grey.shape):
        return boards
    # The networks have seen few boards that fill their picture.
    margin = min(grey.shape) // 8
    framed = _boards_in(np.pad(grey, margin, constant_values=255))
    filling = [board for board in framed if 8 * board.grid.square_size > 0.85 * min(grey.shape)]
    return [replace(board, grid=board.grid.moved(-margin)) for board in filling]


def read_turned(grey: Pixels, board: Board, turns: int) -> Board:
    """The board read again, so many quarters further round, unless it is then no chess diagram."""
    grid = board.grid.turned((board.grid.turns + turns) % 4)
    return _read(grey, grid) if foreignness(grey, grid) < foreignness(grey, board.grid) + 1 else board


def _boards_in(grey: Pixels) -> list[Board]:
    grids: list[Grid] = []
    for candidate in find_candidates(grey):
        centre = candidate.grids[0].points((4, 4))
        if not any(other.contains(centre) for other in grids) and (grid := _verify(grey, candidate.grids)):
            grids.append(grid)
    return [_read(grey, grid) for grid in _in_reading_order(grids)]


def _verify(grey: Pixels, grids: list[Grid]) -> Grid | None:
    foreign, grid = min(((foreignness(grey, grid), grid) for grid in grids), key=lambda pair: pair[0])
    if foreign > _TRY_TURNING:
        turned, turns = min((foreignness(grey, grid.turned(turns)), turns) for turns in (1, 2, 3))
        if turned < foreign / 3:
            foreign, grid = turned, grid.turned(turns)
    return grid if foreign <= _MOST_FOREIGN else None


def _read(grey: Pixels, grid: Grid) -> Board:
    looks, shapes = read_squares(grey, grid)
    labels, probabilities = weigh(looks)
    return Board(grid, labels, probabilities, *black_at_bottom(grey, grid, labels), looks, shapes)


def _in_reading_order(grids: list[Grid]) -> list[Grid]:
    """Rows from the top, each from the left."""
    rows: list[list[Grid]] = []
    for grid in sorted(grids, key=lambda grid: grid.points((4, 4))[1]):
        if not rows or grid.points((4, 4))[1] > rows[-1][0].corners[:, 1].max():
            rows.append([])
        rows[-1].append(grid)
    return [grid for row in rows for grid in sorted(row, key=lambda grid: grid.points((4, 4))[0])]
