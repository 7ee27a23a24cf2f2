"""Straightened pieces of scoresheets, real or synthetic, and training samples cut from them."""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from random import gauss, uniform

import cv2
import numpy as np

from movetext.vision.scoresheet.cells.alphabet import (
    CELL_HEIGHT,
    CELL_WIDTH,
    FRAME_WIDTH,
    PITCH,
    ROWS_SEEN,
    SIDE_MARGIN,
)

FRAMES = CELL_WIDTH // FRAME_WIDTH
_X, _Y = np.meshgrid(np.linspace(0, 1, CELL_WIDTH, dtype="f"), np.linspace(0, 1, CELL_HEIGHT, dtype="f"))
_NOISE = np.random.default_rng(0).normal(0, 1, (400, 600)).astype(np.float32)
_BLOTCHES = cv2.GaussianBlur(_NOISE, (0, 0), 1.2) * 4


@dataclass
class Sample:
    """A cell of a canvas. With `text` None it is any stretch of a row, and teaches the marks alone."""

    ink: np.ndarray
    left: float
    right: float
    top: float
    text: str | None
    marks: np.ndarray | None = field(default=None, repr=False)
    """For each pixel along the row: printed number, handwriting, printed word, and a character's column."""


def noise(shape: tuple[int, ...], coarse: bool = False) -> np.ndarray:
    y, x = random.randrange(400 - shape[0]), random.randrange(600 - shape[1])
    return (_BLOTCHES if coarse else _NOISE)[y : y + shape[0], x : x + shape[1]]


def _wobble(amount: float) -> np.ndarray:
    coarse = np.random.normal(0, amount, (3, random.randint(6, 16))).astype(np.float32)
    return cv2.resize(coarse, (CELL_WIDTH, CELL_HEIGHT), interpolation=cv2.INTER_CUBIC)


def cut(sample: Sample, strength: float) -> tuple[np.ndarray, np.ndarray]:
    """A distorted crop, and its marks for each frame (-1 where unknown)."""
    left = sample.left - PITCH * (SIDE_MARGIN + gauss(0.05, 0.17) * strength)
    right = sample.right + PITCH * (SIDE_MARGIN + gauss(0, 0.22) * strength)
    height = PITCH * ROWS_SEEN * np.exp(gauss(0, 0.1) * strength)
    middle = sample.top + PITCH * (0.5 + gauss(0, 0.07) * strength)
    x = left + _X * (right - left) + (_Y - 0.5) * height * gauss(0, 0.17) * strength + _wobble(1.3 * strength)
    y = middle + (_Y - 0.5) * height + (_X - 0.5) * gauss(0, 3.5) * strength + _wobble(1.3 * strength)
    crop = cv2.remap(sample.ink, x.astype("f"), y.astype("f"), cv2.INTER_LINEAR).astype(np.float32) / 255
    marks = np.full((4, FRAMES), -1, np.float32)
    if sample.marks is not None:
        at = x[CELL_HEIGHT // 2, FRAME_WIDTH // 2 :: FRAME_WIDTH].astype(int)
        marks[:] = sample.marks[:, at.clip(0, sample.marks.shape[1] - 1)]
    return _degraded(crop), marks


def _degraded(crop: np.ndarray) -> np.ndarray:
    kind = random.random()
    if kind < 0.2:
        crop = cv2.GaussianBlur(crop, (0, 0), uniform(0.4, 1.0))
    elif kind < 0.3:
        crop = (crop + cv2.dilate(crop, np.ones((2, 2), np.uint8))) / 2
    crop = crop ** np.float32(np.exp(gauss(0, 0.2))) * uniform(0.55, 1.25)
    if random.random() < 0.3:
        crop = crop * (1 + noise(crop.shape, coarse=True) * uniform(0, 0.3))
    if random.random() < 0.5:
        crop = crop + (noise(crop.shape, random.random() < 0.5) + 0.7) * uniform(0, 0.025)
    return crop.clip(0, 1)
