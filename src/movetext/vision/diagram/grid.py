"""Where a board's squares lie in a picture."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from movetext.vision.diagram.networks import Floats
from movetext.vision.diagram.result import Box

_OUTLINE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_STIFFNESS = 0.6  # how strongly a page resists being thought curled


def project(matrix: Floats, points: Floats) -> Floats:
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    projected: Floats = mapped[..., :2] / mapped[..., 2:]
    return projected


def _bends(places: Floats) -> Floats:
    x, y = np.moveaxis((places - 4) / 3, -1, 0)
    return np.stack([x**i * y**j for i in range(4) for j in range(4 - i)], -1)


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    """Maps board places (0 to 8 across and down) to pixels: a perspective, plus the curl of a page."""

    homography: Floats
    curl: Floats
    turns: int = 0
    """Quarter turns that bring the board upright."""

    @classmethod
    def fit(cls, places: Floats, points: Floats) -> Grid | None:
        homography = cv2.findHomography(places, points)[0]
        if homography is None:
            return None
        bends = _bends(places)
        stiffness = _STIFFNESS * np.eye(bends.shape[1])
        curl = np.linalg.solve(bends.T @ bends + stiffness, bends.T @ (points - project(homography, places)))
        return cls(homography, curl)

    def turned(self, turns: int) -> Grid:
        return replace(self, turns=turns)

    def moved(self, pixels: float) -> Grid:
        """The same grid, so far to the right and down."""
        return replace(
            self, homography=np.array([(1, 0, pixels), (0, 1, pixels), (0, 0, 1)]) @ self.homography
        )

    def points(self, places: ArrayLike) -> Floats:
        at = np.asarray(places, np.float64)
        for _ in range(self.turns):
            at = np.stack([8 - at[..., 1], at[..., 0]], -1)
        return np.asarray(project(self.homography, at) + _bends(at.clip(0, 8)) @ self.curl)

    @property
    def corners(self) -> Floats:
        """Clockwise from the upright board's top left."""
        return self.points(8 * _OUTLINE)

    @property
    def square_size(self) -> float:
        return float(np.sqrt(cv2.contourArea(self.corners.astype(np.float32)))) / 8

    def box(self, shape: tuple[int, ...], column: int = 0, row: int = 0, squares: int = 8) -> Box:
        """The x, y, width and height of some squares, within a picture of this shape."""
        outline = (self.points(squares * _OUTLINE + (column, row)) + 0.5).round().clip(0, shape[1::-1])
        (left, top), (right, bottom) = outline.min(0), outline.max(0)
        return int(left), int(top), int(right - left), int(bottom - top)

    def contains(self, point: Floats) -> bool:
        return cv2.pointPolygonTest(self.corners.astype(np.float32), point.tolist(), False) > 0

    def straighten(self, pixels: NDArray[Any], square: int, margin: int = 0) -> NDArray[Any]:
        """The board seen square on, with squares and a margin of so many pixels."""
        side = 8 * square + 2 * margin
        knots = 32
        # One knot beyond each end, since resizing a map holds its outermost values constant.
        steps = ((np.arange(-1, knots + 1) + 0.5) * side / knots - margin) / square
        points = self.points(np.stack(np.meshgrid(steps, steps), -1))
        size = np.array(pixels.shape[1::-1])
        low = (points.min((0, 1)) - 2).clip(0, size - 1).astype(int)
        high = (points.max((0, 1)) + 3).clip(low + 1, size).astype(int)
        source = pixels[low[1] : high[1], low[0] : high[0]]
        # Sampling at twice the size, from a source no finer than that, keeps hatching from aliasing.
        reduced = np.maximum((high - low) * min(2 * square / self.square_size, 1), 1).astype(int)
        source = cv2.resize(source, reduced.tolist(), interpolation=cv2.INTER_AREA)
        points = (points - low + 0.5) * reduced / (high - low) - 0.5
        step = -(-2 * side // knots)
        dense = cv2.resize(points.astype(np.float32), None, fx=step, fy=step)[step:-step, step:-step]
        large = cv2.remap(
            source, dense[..., 0], dense[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
        return cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA)
