"""Random fields and small helpers that every renderer uses."""

from __future__ import annotations

from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.float32]
Rng = np.random.Generator
Option = TypeVar("Option")

_WHITE_NOISE = np.random.default_rng(0).standard_normal((1600, 1600), dtype=np.float32)


def grain(rng: Rng, shape: tuple[int, ...], size: float = 1, stretch: float = 1) -> Plane:
    """Noise of about unit deviation, with blobs `size` wide and `size * stretch` high."""
    height, width = shape[:2]
    rows, columns = int(height / size / stretch) + 2, int(width / size) + 2
    y, x = rng.integers(1600 - rows), rng.integers(1600 - columns)
    field = _WHITE_NOISE[y : y + rows, x : x + columns]
    if size == stretch == 1:
        return field[:height, :width]
    return cv2.resize(field, (width, height), interpolation=cv2.INTER_LINEAR) * np.float32(1.4)


def blur(plane: Plane, sigma: float) -> Plane:
    side = 2 * int(2 * sigma + 0.8) + 1
    return cv2.GaussianBlur(plane, (side, side), sigma)


def disc(radius: int) -> NDArray[np.uint8]:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))


def shifted(plane: Plane, dx: int, dy: int) -> Plane:
    return np.roll(plane, (dy, dx), (0, 1))


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def pick(rng: Rng, *options: Option) -> Option:
    return options[rng.integers(len(options))]
