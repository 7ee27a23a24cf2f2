"""Run the handwriting model over cells and over whole rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np

from movetext.vision.scoresheet.arrays import Array
from movetext.vision.scoresheet.cells.alphabet import (
    CELL_HEIGHT,
    CELL_WIDTH,
    CHARACTERS,
    PITCH,
    ROWS_SEEN,
    SIDE_MARGIN,
)
from movetext.vision.sessions import session

Span = tuple[float, float]
SCOUT = "recogniser.onnx"
"""The small model: it finds the grid, and gives a second opinion on each cell."""
READER = "reader.onnx"
_PIXELS_AT_ONCE = 4 * CELL_WIDTH  # what stays in the cache


@dataclass(frozen=True, eq=False)
class Reading:
    """Each is crops x frames x channels; the first two are probabilities."""

    characters: Array
    marks: Array
    features: Array


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    shares: Array = powers / powers.sum(-1, keepdims=True)
    return shares


def recognise(crops: Array, model: str = SCOUT) -> Reading:
    batch = max(1, _PIXELS_AT_ONCE // crops.shape[2])
    ink = crops[:, None].astype(np.float32) / 255
    network = session(Path(__file__).with_name(model), keeps_memory=True, same_sizes=True)
    parts = [network.run(None, {"ink": ink[at : at + batch]}) for at in range(0, len(ink), batch)]
    characters, marks, features = map(np.concatenate, zip(*parts, strict=True))
    return Reading(softmax(characters), 0.5 + np.tanh(marks / 2) / 2, features)


def crop(ink: Array, row: float, span: Span, width: int, zoom: float = 1) -> Array:
    steps = (span[1] - span[0]) / (width - 1), ROWS_SEEN / zoom * PITCH / (CELL_HEIGHT - 1)
    to_ink = np.array([(steps[0], 0, span[0]), (0, steps[1], (row + 0.5 - ROWS_SEEN / zoom / 2) * PITCH)])
    return cv2.warpAffine(ink, to_ink, (width, CELL_HEIGHT), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def crop_cells(ink: Array, cells: Sequence[tuple[float, Span]], drop: float = 0, zoom: float = 1) -> Array:
    """Crops of cells, each given by its row and span; `drop` lowers them by a part of a row."""
    margin = SIDE_MARGIN * PITCH
    return np.stack(
        [crop(ink, row + drop, (x0 - margin, x1 + margin), CELL_WIDTH, zoom) for row, (x0, x1) in cells]
    )


def likeliest_text(frames: Array) -> str:
    """For display and rough checks only: the decoder gets the whole matrix."""
    return "".join(CHARACTERS[column - 1] for column, _ in groupby(frames.argmax(1).tolist()) if column)
