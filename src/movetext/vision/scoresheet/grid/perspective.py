"""Undo a photo's rotation and perspective, from the vanishing points of its straight lines."""

from __future__ import annotations

import cv2
import numpy as np

from movetext.vision.scoresheet.arrays import Array, resized

_SIDE = 1000  # pixels at which lines are sought: small enough for dotted rules to blur into lines
_TOLERANCE = 0.02  # radians between a segment and the way to its vanishing point


def views(grey: Array) -> list[Array]:
    """For each main direction of the lines, a homography under which they are level and parallel."""
    scale = _SIDE / max(grey.shape)
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_STD, 0.8, 0.6, 1.0).detect(resized(grey, scale))[0]
    if found is None:
        return []
    centre = np.array(grey.shape[::-1]) / 2
    ends = (found.reshape(-1, 2, 2) / scale - centre) / max(grey.shape)
    ends = ends[np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1) > 0.022]
    if len(ends) < 5:
        return []
    first, support = _vanishing_point(ends)
    along = ends[:, 1] - ends[:, 0]
    crossing = np.abs(along @ _direction(first)) < 0.55 * np.linalg.norm(along, axis=1)
    second = np.array([-first[1], first[0], 0.0])
    if crossing.sum() >= 3:
        point, weight = _vanishing_point(ends[crossing])
        second = point if weight > 0.05 * support else second
    centred = np.array([[1, 0, -centre[0]], [0, 1, -centre[1]], [0, 0, max(grey.shape)]])
    in_pixels = np.diag([max(grey.shape), max(grey.shape), 1])
    return [in_pixels @ _levelling(*pair) @ centred for pair in ((first, second), (second, first))]


def squaring(corners: Array) -> Array:
    """The homography that makes a rectangle of these corners, of about their size, around the origin."""
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    half = np.array([sides[0] + sides[2], sides[1] + sides[3]]) / 4
    rectangle = half * [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    return cv2.getPerspectiveTransform(corners.astype(np.float32), rectangle.astype(np.float32))


def _direction(point: Array) -> Array:
    direction: Array = point[:2] / np.linalg.norm(point[:2])
    return direction


def _vanishing_point(ends: Array) -> tuple[Array, float]:
    """The point, far from the picture, at which the greatest length of segments aims; and that length."""
    middles, along = ends.mean(1), ends[:, 1] - ends[:, 0]
    lengths = np.linalg.norm(along, axis=1)
    normals = along[:, ::-1] * (1, -1) / lengths[:, None]
    lines = np.column_stack([normals, -(normals * middles).sum(1)])

    def votes(points: Array) -> Array:
        distances = np.linalg.norm(points[:, None, :2] - points[:, None, 2:] * middles, axis=2)
        weights: Array = lengths * np.exp(-((points @ lines.T / (distances + 1e-9) / _TOLERANCE) ** 2))
        return weights

    pairs = np.random.default_rng(0).choice(len(ends), (2, 300), p=lengths / lengths.sum())
    points = np.concatenate([np.cross(*lines[pairs]), np.pad(along[pairs[0, :50]], ((0, 0), (0, 1)))])
    points = points[np.linalg.norm(points[:, :2], axis=1) > 1.1 * np.abs(points[:, 2]) + 1e-9]
    point = points[np.argmax(votes(points).sum(1))]
    for _ in range(4):
        weights = votes(point[None])[0] * lengths
        # The last term prefers parallel lines where the segments leave the distance open.
        scatter = lines.T * weights @ lines + np.diag([0, 0, 2e-4 * weights.sum()])
        better = np.linalg.eigh(scatter)[1][:, 0]
        point = better if np.linalg.norm(better[:2]) > 1.1 * abs(better[2]) else point
    return point, float(votes(point[None]).sum())


def _levelling(across: Array, down: Array) -> Array:
    """Sends both points to infinity, and keeps the scale at the centre and the handedness."""
    across, down = (point / np.linalg.norm(point[:2]) for point in (across, down))
    across = across if across[0] >= 0 else -across
    down = down if across[0] * down[1] - across[1] * down[0] > 0 else -down
    return np.linalg.inv(np.column_stack([across, down, [0, 0, 1]]))
