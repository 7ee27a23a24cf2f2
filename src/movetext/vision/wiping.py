"""Takes the boards off a page, with their frames and coordinates, so that only its text is left to read."""

from __future__ import annotations

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from movetext.documents.images import Pixels
from movetext.vision.diagram.grid import Grid
from movetext.vision.diagram.networks import Floats
from movetext.vision.leaves.letters import ink_of

# These are in squares.
_RIM, _FARTHEST_FRAME, _FARTHEST_COORDINATE = 0.08, 1.1, 0.8
_OFF_CENTRE = 0.22
_FEWEST_COORDINATES = 6


def _around(grid: Grid, squares: float) -> NDArray[np.int32]:
    side = np.linspace(-squares, 8 + squares, 9)
    low, high = np.full(9, side[0]), np.full(9, side[-1])
    outline = np.column_stack([np.r_[side, high, side[::-1], low], np.r_[low, side, high, side[::-1]]])
    return grid.points(outline).round().astype(np.int32)


def _coordinates(places: Floats) -> NDArray[np.bool_]:
    """Which marks stand in a row beside a board, one to a square. A caption's letters crowd closer."""
    found = np.zeros(len(places), bool)
    for along, across in (places.T, places.T[::-1]):
        for away in (-across, across - 8):
            beside = (away > 0) & (away < _FARTHEST_COORDINATE) & (along > 0) & (along < 8)
            centred = beside & (np.abs(along % 1 - 0.5) < _OFF_CENTRE)
            for level in np.unique(away[centred].round(1)):
                row = beside & (np.abs(away - level) < 0.16)
                if (
                    len(set(along[row & centred].astype(int)))
                    >= _FEWEST_COORDINATES
                    > 2 * (row & ~centred).sum()
                ):
                    found |= row
    return found


def without_boards(grey: Pixels, grids: Iterable[Grid]) -> Pixels:
    bare = grey.copy()
    for grid in grids:
        left, top, width, height = cv2.boundingRect(_around(grid, 1.5).clip(0))
        near = bare[top : top + height, left : left + width]
        wiped, reach = np.zeros((2, *near.shape), np.uint8)
        for mask, squares in ((wiped, _RIM), (reach, _FARTHEST_FRAME)):
            cv2.fillPoly(mask, [_around(grid, squares) - (left, top)], 1)
        _, marks, stats, middles = cv2.connectedComponentsWithStats(ink_of(near))
        to_board = cv2.getPerspectiveTransform(
            (grid.corners - (left, top)).astype(np.float32),
            np.array([(0, 0), (8, 0), (8, 8), (0, 8)], np.float32),
        )
        places = cv2.perspectiveTransform(np.nan_to_num(middles)[None], to_board)[0]
        places[stats[:, 4] < (grid.square_size / 12) ** 2] = 4  # specks
        belongs = (stats[:, 2:4].max(1) > 1.5 * grid.square_size) | _coordinates(places)
        belongs[marks[wiped > 0]] = True
        belongs[marks[reach == 0]] = belongs[0] = False
        wiped |= cv2.dilate(belongs[marks].astype(np.uint8), np.ones((5, 5), np.uint8))
        near[wiped > 0] = np.percentile(near[::4, ::4], 85)
    return bare
