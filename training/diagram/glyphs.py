"""Piece sets, and endless variations of them.

A set is an array [colour, kind, y, x, (grey times alpha, alpha)], White first, kinds K Q R B N P.
"""

from __future__ import annotations

import csv
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from .invented import invent_set
from .noise import Plane, Rng, blur, disc, grain, pick, shifted

SIDE = 64
TRAINABLE_TERMS = ("open", "freeware")
# Sets that look like what books and sites really use are drawn more often, oddities less.
_SETS_BY_WEIGHT = {
    5: "cburnett merida companion leipzig kingdom cases font-skaknew regular",
    2: "chessnut smart traveller font-freeserif font-noto-symbols2 mpchess xboard "
    "alfarishy kosal vecon trendy chessicons freestaunton celtic",
    0.4: "harlequin kiwen-suwi utrecht wisdom marroquin adventurer mediaeval condal",
    0.15: "alfonso-x line mark millennia symmetric qootee spatial firi echiquier",
}
_WEIGHTS = {name: weight for weight, names in _SETS_BY_WEIGHT.items() for name in names.split()}


def load_sheet(path: Path) -> Plane:
    sheet = np.asarray(Image.open(path).convert("RGBA").convert("LA"), np.float32) / 255
    sheet[..., 0] *= sheet[..., 1]
    return _split(cv2.resize(sheet, (6 * SIDE, 2 * SIDE), interpolation=cv2.INTER_AREA))


def _split(sheet: Plane) -> Plane:
    side = len(sheet) // 2
    return sheet.reshape(2, side, 6, side, 2).transpose(0, 2, 1, 3, 4)


def _join(glyphs: Plane) -> Plane:
    return glyphs.transpose(0, 2, 1, 3, 4).reshape(2 * SIDE, 6 * SIDE, 2)


def read_index(folder: Path) -> list[dict[str, str]]:
    with open(folder / "index.tsv", encoding="utf-8") as index:
        return list(csv.DictReader(index, delimiter="\t"))


class Foundry:
    """Hands out a freshly altered set for each board."""

    def __init__(self, pieces: Path, rng: Rng) -> None:
        rows = [row for row in read_index(pieces) if row["terms"] in TRAINABLE_TERMS]
        sets = [(row["name"], row["style"] == "print", load_sheet(pieces / row["file"])) for row in rows]
        self._sets = [glyphs for _, _, glyphs in sets]
        self._odds = {}
        for printed in (True, False):
            other_style = 0.12 if printed else 1.8
            odds = np.array(
                [_WEIGHTS.get(name, 1) * (1 if style else other_style) for name, style, _ in sets]
            )
            self._odds[printed] = np.cumsum(odds / odds.sum())
        self._invented = {
            printed: [invent_set(rng, not printed, self._real(rng, printed)[:, 4]) for _ in range(700)]
            for printed in (True, False)
        }

    def _real(self, rng: Rng, printed: bool) -> Plane:
        return self._sets[np.searchsorted(self._odds[printed], rng.random() * 0.999999)]

    def _any(self, rng: Rng, printed: bool) -> Plane:
        if rng.random() < (0.3 if printed else 0.4):
            return pick(rng, *self._invented[printed or rng.random() < 0.2])
        return self._real(rng, printed)

    def cast(self, rng: Rng, printed: bool, side: int) -> Plane:
        glyphs = self._any(rng, printed)
        if rng.random() < 0.2:  # the heads of one set on the feet of another
            cut = int(rng.uniform(0.58, 0.78) * SIDE)
            glyphs = np.concatenate([glyphs[:, :, :cut], self._any(rng, printed)[:, :, cut:]], 2)
        sheet = _warp(rng, _join(glyphs), rng.uniform(0.2, 1.2 if printed else 1.6))
        grey, alpha = (_as_type if printed else _as_icons)(rng, *cv2.split(sheet))
        return resized(_split(cv2.merge([grey, alpha])), side)


def resized(glyphs: Plane, side: int) -> Plane:
    method = cv2.INTER_AREA if side < 40 else cv2.INTER_LINEAR
    return _split(cv2.resize(_join(glyphs), (6 * side, 2 * side), interpolation=method))


def _warp(rng: Rng, sheet: Plane, strength: float) -> Plane:
    """Change each kind's proportions, alike for both colours."""
    along = np.linspace(-0.5, 0.5, SIDE, dtype=np.float32)
    y, x = along[:, None, None], along[None, None, :]
    a = (strength * rng.standard_normal((8, 1, 6, 1))).astype(np.float32).clip(-2, 2)
    size = rng.uniform(0.92, 1.14)
    width = (
        size
        * rng.uniform(0.9, 1.12)
        * np.exp(0.07 * a[0] + 0.18 * a[1] * y + 0.07 * a[2] * np.sin(9 * y + 2 * a[3]))
    )
    mirror = np.where(rng.random((1, 6, 1)) < 0.15, np.float32(-1), np.float32(1))
    source_y = y * size * np.exp(0.05 * a[4]) + 0.04 * a[5] * np.cos(3.1 * y) + 0.018 * a[6] * np.sin(6.3 * y)
    shape = (SIDE, 6 * SIDE)
    ripple = [grain(rng, shape, 14).reshape(SIDE, 6, SIDE) * (0.008 * strength) for _ in range(2)]
    lean = a[7] * pick(rng, 0.01, 0.01, 0.07)
    source_x, source_y = (x + lean * y) * width * mirror + ripple[0], source_y - lean * x + ripple[1]
    outside = (np.abs(source_x) > 0.5) | (np.abs(source_y) > 0.5)
    map_x = (source_x + 0.5) * (SIDE - 1) + np.arange(6, dtype=np.float32)[:, None] * SIDE
    map_x[outside] = -9
    map_x, map_y = map_x.reshape(shape), ((source_y + 0.5) * (SIDE - 1)).reshape(shape)
    return np.vstack(
        [cv2.remap(half, map_x, map_y, cv2.INTER_LINEAR) for half in (sheet[:SIDE], sheet[SIDE:])]
    )


def _as_type(rng: Rng, grey: Plane, alpha: Plane) -> tuple[Plane, Plane]:
    white, black = slice(SIDE), slice(SIDE, None)
    if rng.random() < 0.2:  # black pieces engraved with the white ones' lines
        alpha[black] = alpha[white]
        inside = cv2.erode(alpha[white], disc(int(rng.integers(3, 5))))
        grey[black] = (alpha[white] - grey[white]).clip(0, 1) * inside * rng.uniform(0.5, 1)
    if rng.random() < 0.25:  # one side in shadow
        grey[white] *= shifted(alpha[white], pick(rng, -4, -3, -3, 3), pick(rng, -2, 0))
    if rng.random() < 0.25:  # white pieces that print almost black
        grey[white] += (cv2.erode(grey[white], disc(1)) - grey[white]) * rng.uniform(0.3, 1)
    if rng.random() < 0.3:  # worn black pieces
        speckle = (grain(rng, alpha[black].shape, rng.uniform(1.2, 3)) * 0.2 + rng.uniform(-0.2, 0.15)).clip(
            0, 1
        )
        opened = cv2.dilate(grey[black], np.ones((2, 2), np.uint8)) if rng.random() < 0.5 else grey[black]
        grey[black] = np.minimum(opened + speckle * alpha[black], alpha[black])
    if rng.random() < 0.7:  # the paper left bare around a piece
        wider = cv2.dilate(alpha, disc(int(rng.integers(1, 5))))
        grey, alpha = grey + wider - alpha, wider
    return grey, alpha


def _as_icons(rng: Rng, grey: Plane, alpha: Plane) -> tuple[Plane, Plane]:
    u = rng.uniform
    white, black = slice(SIDE), slice(SIDE, None)
    if rng.random() < 0.5:  # both colours from one drawing: fill, lines and shading
        shape, lines = alpha[white], (alpha[white] - grey[white]).clip(0, 1) * pick(rng, 0, 0.3, 1, 1)
        lines = np.maximum(lines, shape - cv2.erode(shape, disc(pick(rng, 0, 1, 1, 2, 2))))
        shade = (blur(shifted(shape, pick(rng, -5, -3, 3, 5), pick(rng, -2, 0, 2)), u(0.6, 3)) - 0.8) * u(
            0, 0.3
        )
        shade += np.linspace(-1, 1, SIDE, dtype=np.float32)[:, None] * u(-0.12, 0.06)
        light = pick(rng, u(0.9, 1), u(0.9, 1), u(0.66, 0.95))
        tones = (
            (white, light, pick(rng, u(0, 0.3), u(0, 0.45), u(0.3, 1))),
            (black, u(0.08, light - 0.55), pick(rng, 0, 0, u(0, 0.2), u(0, 0.6))),
        )
        for rows, fill, line in tones:
            grey[rows] = ((fill + shade) * (1 - lines) + line * lines).clip(0, 1) * shape
        alpha[black] = shape
    elif rng.random() < 0.5:
        grey[white] *= u(0.75, 1)
        grey[black] = grey[black] * u(0.4, 0.8) + alpha[black] * u(0, 0.2)
    if rng.random() < 0.1:  # a light rim
        wider = cv2.dilate(alpha, disc(1))
        grey, alpha = grey + wider - alpha, wider
    if rng.random() < 0.25:  # a drop shadow
        alpha = alpha + (1 - alpha) * blur(shifted(alpha, pick(rng, 0, 2, 3), 2), 1.5) * u(0.2, 0.7)
    return grey, alpha
