"""What is wrong with a photo, for someone who can still take it again."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np

from movetext.documents.images import Pixels
from movetext.vision.scoresheet.arrays import Array, peaks, resized
from movetext.vision.scoresheet.sheet import Box, Sheet

_ROW = 32  # pixels for a row of a sheet, at which blur is measured
_ROWS_IN_A_PICTURE = 36  # if no grid says how many there are
_FURTHER_BLUR = 2.0
_STRONG_EDGES = 99.0  # a percentile
_MOST_BLUR = 1.05
_LEAST_MARGIN = 1.2  # rows, above and below the grid: half a row is not found as one
_FAINTEST_RULE = 0.04


def _boxes(sheet: Sheet) -> Array:
    return np.array([cell.place.box for cell in sheet.cells if cell.place.box and not cell.spare])


def _row_height(boxes: Array) -> float:
    """The cells go White, Black, and then down a row. A slanting cell's box is higher than its row."""
    middles = boxes[:, :2] + boxes[:, 2:] / 2
    return max(1.0, float(np.median(np.hypot(*(middles[2:] - middles[:-2]).T))))


def _steepest(picture: Array, direction: float) -> float:
    rises = np.diff(picture, axis=1)[1:] * math.cos(direction) + np.diff(picture, axis=0)[:, 1:] * math.sin(
        direction
    )
    return float(np.percentile(np.abs(rises), _STRONG_EDGES))


def blur_of(pixels: Pixels, area: Box, row_height: float) -> float:
    """The width of the edges in the worst direction, as a shaken camera blurs only one.

    Blurring a sharp edge further flattens it much, and a soft one hardly, whatever the contrast.
    """
    x, y, width, height = area
    picture: Array = resized(pixels[y : y + height, x : x + width], min(2, _ROW / row_height)).astype(
        np.float32
    )
    if min(picture.shape) < 2:
        return 0.0
    picture = cv2.GaussianBlur(picture, (0, 0), 0.7)  # grain would pass for sharpness
    softer = cv2.GaussianBlur(picture, (0, 0), _FURTHER_BLUR)
    directions = [turn * math.pi / 4 for turn in range(4)]
    flattening = min(_steepest(picture, one) / max(_steepest(softer, one), 1e-3) for one in directions)
    return _FURTHER_BLUR / math.sqrt(max(flattening**2 - 1, 1e-3))


def blur_in(pixels: Pixels, sheets: Sequence[Sheet]) -> float:
    height, width = pixels.shape
    grids = [boxes for boxes in map(_boxes, sheets) if len(boxes) > 2]
    if not grids:
        return blur_of(pixels, (0, 0, width, height), max(height, width) / _ROWS_IN_A_PICTURE)
    boxes = np.concatenate(grids)
    (x, y), (right, bottom) = boxes[:, :2].min(0), (boxes[:, :2] + boxes[:, 2:]).max(0)
    return blur_of(pixels, (x, y, right - x, bottom - y), _row_height(boxes))


def is_blurred(pixels: Pixels, sheets: Sequence[Sheet]) -> bool:
    return blur_in(pixels, sheets) > _MOST_BLUR


def _has_rules(strip: Pixels, row_height: float) -> bool:
    """Whether rows run through an upright strip of the picture."""
    tone = strip.mean(1, keepdims=True).astype(np.float32)
    paper = cv2.morphologyEx(tone, cv2.MORPH_CLOSE, np.ones((int(row_height / 3) | 1, 1), np.uint8))
    rules = peaks((1 - tone / np.maximum(paper, 1))[:, 0], _FAINTEST_RULE, int(0.6 * row_height) + 1)
    regular = np.abs(np.diff(sorted(rules)) / row_height - 1) < 0.15
    return bool(regular.sum() > 0.55 * len(strip) / row_height)


def is_cut(pixels: Pixels, sheet: Sheet) -> bool:
    """The grid reaches the picture's edge, so more of it may lie beyond."""
    if len(boxes := _boxes(sheet)) <= 2:
        return False
    row = _row_height(boxes)
    if sheet.rotation % 180:
        pixels, boxes = pixels.T, boxes[:, [1, 0, 3, 2]]
    top, bottom = boxes[:, 1].min(), (boxes[:, 1] + boxes[:, 3]).max()
    if min(top, len(pixels) - bottom) < _LEAST_MARGIN * row:
        return True
    band, width = pixels[top:bottom], int(row / 5) + 1
    return _has_rules(band[:, :width], row) or _has_rules(band[:, -width:], row)
