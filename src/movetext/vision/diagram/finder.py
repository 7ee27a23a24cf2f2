"""Finds grids: a network marks the corners where four squares meet, and a lattice is grown through them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from movetext.documents.images import Pixels
from movetext.vision.diagram import networks
from movetext.vision.diagram.grid import Grid, project
from movetext.vision.diagram.networks import STRIDE, Floats

_SCALE_STEP = 0.62  # the network knows squares of 9 to 24 pixels, so most boards show at two scales
_FEWEST_CORNERS = 18  # of a board's 49
_TOLERANCE = 0.2  # squares between a corner and its place in the lattice
_REACH = 9  # squares from the seed; enough to notice that a pattern is larger than a chessboard
_MOST_SEEDS = 400  # for each scale


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """One lattice: how much of it was seen (up to 49), and the likeliest places of a board in it."""

    strength: float
    grids: list[Grid]


@dataclass(frozen=True, slots=True, eq=False)
class _Corners:
    points: Floats
    scores: Floats
    polarities: NDArray[np.intp]
    steps: Floats  # to the next corner across, and to the next one down


def find_candidates(grey: Pixels) -> list[Candidate]:
    """Strongest first. A board is usually among them more than once."""
    found = [candidate for scale in _scales(grey) for candidate in _lattices(_corners(grey, scale))]
    return sorted(found, key=lambda candidate: -candidate.strength)


def _scales(grey: Pixels) -> Iterator[float]:
    megapixels = grey.size / 1e6
    scale = min(1, max(0.65, (0.5 / megapixels) ** 0.5), (4 / megapixels) ** 0.5)
    while min(grey.shape) * scale >= 64:
        yield scale
        scale *= _SCALE_STEP


def _corners(grey: Pixels, scale: float) -> _Corners:
    size = np.array(grey.shape[::-1])
    reduced = (size * scale / 8).round().astype(int) * 8
    (maps,) = networks.run("junctions", cv2.resize(grey, reduced.tolist(), interpolation=cv2.INTER_AREA))
    heat = np.maximum(maps[..., 0], maps[..., 1])
    rows, columns = np.nonzero((heat > -1.5) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    peaks = maps[rows, columns].astype(np.float64)
    points = (np.column_stack([columns, rows]) + 0.5 + peaks[:, 2:4]) * STRIDE * size / reduced - 0.5
    steps = peaks[:, 4:].reshape(-1, 2, 2) * 16 * size / reduced
    return _Corners(points, 1 / (1 + np.exp(-peaks[:, :2].max(1))), peaks[:, :2].argmax(1), steps)


def _lattices(corners: _Corners) -> Iterator[Candidate]:
    used = np.zeros(len(corners.points), bool)
    for _ in range(_MOST_SEEDS):
        seeds = np.where(used, 0, corners.scores)
        if np.count_nonzero(seeds) < _FEWEST_CORNERS or seeds.max() < 0.5:
            return
        seed = int(seeds.argmax())
        members, places = _grow(corners, seed)
        used[seed] = True
        if len(members) >= _FEWEST_CORNERS:
            used[members[np.abs(places).max(1) <= 6]] = True
            if candidate := _place_board(corners, members, places):
                yield candidate


def _grow(corners: _Corners, seed: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The corners in one lattice with the seed, and their whole-number places relative to it."""
    members, places = np.array([seed]), np.zeros((1, 2), np.intp)
    steps = corners.steps[seed]
    if np.linalg.det(steps) < 4:
        return members, places
    offsets = (corners.points - corners.points[seed]) @ np.linalg.inv(steps)
    near = np.flatnonzero(np.abs(offsets).max(1) < 1.5 * _REACH)
    offsets, parities = offsets[near], corners.polarities[near] ^ corners.polarities[seed]
    exact = offsets
    for reach in (1, 2, 3, 4, 6, 6, _REACH):
        whole = exact.round().astype(np.intp)
        close = np.abs(exact - whole).max(1) < (0.3 if reach == 1 else _TOLERANCE)
        fits = close & (np.abs(whole).max(1) <= reach) & (whole.sum(1) % 2 == parities)
        members, places = near[fits], whole[fits]
        design = np.column_stack([offsets[fits], np.ones(len(places))])
        if np.linalg.matrix_rank(places - places[:1]) < 2:
            break
        matrix = cv2.findHomography(offsets[fits], places.astype(float))[0] if len(places) >= 14 else None
        if matrix is None:
            matrix = np.vstack([np.linalg.lstsq(design, places, rcond=None)[0].T, (0, 0, 1)])
        with np.errstate(all="ignore"):
            exact = np.nan_to_num(project(matrix, offsets)).clip(-99, 99)
    return members, places


def _place_board(corners: _Corners, members: NDArray[np.intp], places: NDArray[np.intp]) -> Candidate | None:
    """Choose which 7 x 7 corners of the lattice are the board's."""
    seen = np.zeros((2 * _REACH + 1,) * 2)
    np.maximum.at(seen, tuple((places + _REACH).T), corners.scores[members])
    around_seed = seen[_REACH - 6 : _REACH + 7, _REACH - 6 : _REACH + 7]
    sums = np.lib.stride_tricks.sliding_window_view(around_seed, (7, 7)).sum((2, 3))
    grids = []
    for index in np.argsort(-sums, axis=None)[:6]:
        if sums.flat[index] < sums.max() - 2:
            break
        on_board = places + 7 - np.array(divmod(index, 7))
        distance = np.abs(on_board - 4).max(1)
        if corners.scores[members[distance == 4]].sum() > 0.25 * sums.max():
            return None  # the pattern goes on: a draughts board, a tiled floor
        inside = distance <= 3
        if inside.sum() >= _FEWEST_CORNERS:
            grid = Grid.fit(on_board[inside].astype(float), corners.points[members[inside]])
            if grid and cv2.isContourConvex(
                grid.points([(-2, -2), (10, -2), (10, 10), (-2, 10)]).astype(np.float32)
            ):
                grids.append(grid)
    return Candidate(float(sums.max()), grids) if grids else None
