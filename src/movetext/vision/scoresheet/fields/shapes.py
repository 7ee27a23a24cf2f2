"""Tell 1-0 from 0-1 by where the ring stands. This holds where rules have cut the figures to pieces."""

from __future__ import annotations

import cv2
import numpy as np

from movetext.vision.scoresheet.arrays import Array, runs


def figures_by_shape(strokes: Array) -> str:
    """A result or a single score, if the strokes look like one."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(strokes.astype(np.uint8))
    dashes = (stats[:, 2] > 2.2 * stats[:, 3]) & (stats[:, 3] < 0.35 * len(strokes))
    strokes = strokes & ~np.isin(labels, np.flatnonzero(dashes))
    glyphs = [np.argwhere(strokes[:, left:right]) for left, right in runs(strokes.sum(0) > 0)]
    shapes = "".join(_shape(points) for points in glyphs if np.ptp(points[:, 0]) > 0.35 * len(strokes))
    if shapes == "0" and dashes[1:].sum() == 1:  # the 1 is lost in the side of a box
        dash = stats[1:][dashes[1:]][0]
        ring = max(glyphs, key=len)
        if abs(dash[1] - ring[:, 0].mean()) < len(strokes) / 4:
            return "1-0" if dash[0] < np.flatnonzero(strokes.any(0)).mean() else "0-1"
    return {"10": "1-0", "110": "1-0", "01": "0-1", "011": "0-1", "1": "1", "0": "0"}.get(shapes, "")


def _shape(points: Array) -> str:
    centred = points - points.mean(0)
    variances, axes = np.linalg.eigh(np.cov(centred.T) + 0.01 * np.eye(2))
    slimness = np.sqrt(variances[0] / variances[1])
    if slimness < 0.27:
        return "1" if abs(axes[0, 1]) > 0.7 else "?"
    # Squeezed to a circle, a ring has all its points at one distance from its middle, and all around it.
    round_ = centred @ axes / np.sqrt(variances)
    fit = np.linalg.lstsq(
        np.column_stack([2 * round_, np.ones(len(round_))]), (round_**2).sum(1), rcond=None
    )[0]
    spokes = (round_ - fit[:2]) @ [1, 1j]
    sectors = len(np.unique((np.angle(spokes) * 6 / np.pi).round() % 12))
    return "0" if np.abs(spokes).std() < 0.23 * np.abs(spokes).mean() and sectors >= 9 else "?"
