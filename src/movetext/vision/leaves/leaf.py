"""One page of a picture, and how it is laid flat and upright."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from movetext.documents.images import Pixels
from movetext.vision.diagram.networks import Floats

_STRIPE = 256  # rows that are mapped at once
_STEP = 16  # pixels between the places that are mapped exactly


def turned(points: Floats, angle: float) -> Floats:
    """So that what pointed along `angle` points to the right."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(points @ np.array([(cos, -sin), (sin, cos)]))


class Side(NamedTuple):
    """What lies on one side of a straight line."""

    across: float
    down: float
    offset: float

    def holds(self, points: Floats) -> Floats:
        return np.asarray(points @ (self.across, self.down) >= self.offset)

    def other(self) -> Side:
        return Side(-self.across, -self.down, -self.offset)


WHOLE = Side(0, 0, -1)


@dataclass(frozen=True, slots=True)
class Leaf:
    """One page of a picture. Its shape is told in units of `reach` pixels, from its `centre`."""

    centre: tuple[float, float]
    reach: float
    angle: float
    letter: float
    """The usual height of a letter, in pixels."""
    rows: tuple[float, ...] = (0, 0, 0, 0, 0)
    """How its rows slope, fan out, bow, bow more towards the foot, and curl at one side."""
    margins: tuple[float, ...] = (0, 0)
    """How its margins lean and converge."""
    area: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Its left, top, width and height, once flat."""
    side: Side = WHOLE

    def _rise(self, x: Floats) -> tuple[Floats, Floats]:
        slope, fan, bow, spread, curl = self.rows
        return x * (slope + x * (bow + x * curl)), 1 - x * (fan + x * spread)

    def flat(self, points: Floats) -> Floats:
        """From pixels of the picture to those of the flat page."""
        x, y = turned(points - self.centre, self.angle).T / self.reach
        rise, squeeze = self._rise(x)
        y = y * squeeze - rise
        x = x * (1 - self.margins[1] * y) - self.margins[0] * y
        return np.asarray(np.column_stack([x, y]) * self.reach - self.area[:2])

    def in_picture(self, points: Floats) -> Floats:
        x, y = (points + self.area[:2]).T / self.reach
        x = (x + self.margins[0] * y) / (1 - self.margins[1] * y)
        rise, squeeze = self._rise(x)
        return np.asarray(
            turned(np.column_stack([x, (y + rise) / squeeze]) * self.reach, -self.angle) + self.centre
        )

    def pixels(self, grey: Pixels) -> Pixels:
        *_, width, height = self.area
        page, paper = np.empty((height, width), np.uint8), np.percentile(grey[::8, ::8], 70)
        knots = np.arange(-1, width // _STEP + 2) * _STEP + (_STEP - 1) / 2
        for top in range(0, height, _STRIPE):
            stripe = page[top : top + _STRIPE]
            places = np.stack(np.meshgrid(knots, top + np.arange(len(stripe))), -1)
            coarse = self.in_picture(places.reshape(-1, 2)).astype(np.float32).reshape(places.shape)
            sources = cv2.resize(coarse, None, fx=_STEP, fy=1)[:, _STEP : _STEP + width]
            stripe[:] = cv2.remap(
                grey, sources[..., 0], sources[..., 1], cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE
            )
            if self.side != WHOLE:
                stripe[~self.side.holds(sources)] = paper
        return page

    def turned_round(self) -> Leaf:
        (slope, fan, bow, spread, curl), (lean, taper) = self.rows, self.margins
        return replace(
            self, angle=self.angle + np.pi, rows=(slope, -fan, -bow, spread, curl), margins=(lean, -taper)
        )

    @property
    def turns(self) -> int:
        """By how many quarters it is turned clockwise in the picture."""
        return round(self.angle / (np.pi / 2)) % 4
