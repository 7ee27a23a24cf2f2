"""Small operations on pictures and profiles."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_WIDE_BLUR = 20  # beyond this, three box blurs are as good and much faster


def smooth(values: Array, across: float, down: float = 0) -> Array:
    """A Gaussian blur of a picture, or of a profile."""
    blurred: Array = np.atleast_2d(values).astype(np.float32, copy=False)
    if across > _WIDE_BLUR and not down:
        for _ in range(3):
            blurred = cv2.blur(blurred, (2 * int(across) + 1, 1))
        return blurred.reshape(values.shape)
    size = tuple(2 * int(3 * sigma + 0.5) + 1 for sigma in (across, down))
    return cv2.GaussianBlur(blurred, size, across, sigmaY=down).reshape(values.shape)


def peaks(profile: Array, least: float, apart: int) -> list[int]:
    """Where a profile is above `least`, and highest within `apart` on either side."""
    widest = cv2.dilate(profile.astype(np.float32)[None], np.ones((1, 2 * apart + 1), np.uint8))[0]
    found: list[int] = []
    for at in np.flatnonzero((profile.astype(np.float32) >= widest) & (profile > least)).tolist():
        if not found or at - found[-1] > apart:
            found.append(at)
    return found


def runs(mask: Array) -> list[tuple[int, int]]:
    """The start and the end of each stretch of true values."""
    edges = np.flatnonzero(np.diff(mask.astype(np.int8), prepend=0, append=0)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def best_run(gains: Array) -> tuple[int, int]:
    """The start and the end of the stretch with the highest sum."""
    sums = np.concatenate([[0], np.cumsum(gains)])
    end = int(np.argmax(sums - np.minimum.accumulate(sums)))
    return int(np.argmin(sums[: end + 1])), end


def ranked(bands: Array, rank: int) -> Array:
    """Like `np.sort(bands, axis=1)[:, rank]`, and quicker for a low rank."""
    lowest: list[Array] = []
    for line in bands.swapaxes(0, 1):
        for at, kept in enumerate(lowest):
            lowest[at], line = cv2.min(kept, line), cv2.max(kept, line)
        if len(lowest) <= rank:
            lowest.append(line)
    return lowest[rank]


def boxes_by_label(labels: Array, count: int, strokes: Array) -> Array:
    """For each label, the x, y, width and height of its strokes. OpenCV's statistics visit every pixel."""
    inked = np.flatnonzero(strokes)
    owners, boxes = labels.ravel()[inked], np.zeros((count, 4), np.intp)
    for axis, places in enumerate(np.divmod(inked, labels.shape[1])[::-1]):
        first, last = np.full(count, max(labels.shape), np.intp), np.full(count, -1, np.intp)
        np.minimum.at(first, owners, places)
        np.maximum.at(last, owners, places)
        boxes[:, axis], boxes[:, axis + 2] = first, np.maximum(last + 1 - first, 0)
    return boxes


def sample(picture: Array, x: Array, y: Array, *, extend: bool = False) -> Array:
    """The picture's values at these points; outside it zero, or with `extend` those of its edge."""
    x, y = (np.ascontiguousarray(axis, np.float32) for axis in np.broadcast_arrays(x, y))
    border = cv2.BORDER_REPLICATE if extend else cv2.BORDER_CONSTANT
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=border)


def resized(picture: Array, scale: float) -> Array:
    size = tuple(max(1, round(side * scale)) for side in picture.shape[1::-1])
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
