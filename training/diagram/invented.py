"""Piece sets drawn at random from the parts that real ones share, so that shapes cannot be memorised."""

from __future__ import annotations

from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from .noise import Plane, Rng, pick

Outline = NDArray[np.float64]  # x from -0.5 to 0.5, y from 0 (top) to 1
_SIDE = 192


def _turned(*profile: tuple[float, float]) -> Outline:
    """A symmetric part from its (half-width, y) profile."""
    right = np.array(profile)
    return np.vstack([right, right[::-1] * (-1, 1)])


def _rounded(outline: Outline, passes: int = 2) -> Outline:
    for _ in range(passes):
        following = np.roll(outline, -1, 0)
        outline = np.stack([0.75 * outline + 0.25 * following, 0.25 * outline + 0.75 * following], 1)
        outline = outline.reshape(-1, 2)
    return outline


def _oval(x: float, y: float, rx: float, ry: float | None = None) -> Outline:
    angles = np.linspace(0, 2 * np.pi, 24)
    return np.stack([x + rx * np.cos(angles), y + (ry or rx) * np.sin(angles)], 1)


def _cross(top: float, height: float, arm: float, bar: float) -> Outline:
    upper, lower = top + 0.38 * height - bar, top + 0.38 * height + bar
    return _turned((bar, top), (bar, upper), (arm, upper), (arm, lower), (bar, lower), (bar, top + height))


class _Designer:
    """One family: `staunton` pieces stand on stems, the others are the crowns and mitres of print."""

    def __init__(self, rng: Rng, staunton: bool) -> None:
        self.rng, self.u, self.staunton = rng, rng.uniform, staunton
        self.foot_height, self.foot_round = self.u(0.05, 0.15), self.u(0.0, 0.07)
        self.steps = rng.integers(1, 3)

    def foot(self, width: float) -> list[Outline]:
        top = 0.92 - self.foot_height
        slab = _turned((width - self.foot_round, top), (width, top + self.foot_round * 0.7), (width, 0.92))
        return [_turned((width * 0.75, top - 0.05), (width * 0.8, top)), slab][-self.steps :]

    def stem(self, top: float, neck: float, width: float) -> list[Outline]:
        along, bend = np.linspace(0, 1, 8), self.u(1, 3)
        return [_turned(*zip(neck + (width - neck) * along**bend, top + (0.87 - top) * along, strict=True))]

    def collar(self, y: float, width: float, chance: float = 0.75) -> list[Outline]:
        return [_oval(0, y, width, self.u(0.022, 0.045))] if self.rng.random() < chance else []

    def bands(self, top: float, width: float) -> list[Outline]:
        edges = np.linspace(top, 0.9, self.rng.integers(2, 5))
        return [_turned((width, a), (width + self.u(-0.01, 0.03), b)) for a, b in pairwise(edges)]

    def pawn(self) -> list[Outline]:
        u = self.u
        top, head, width = u(0.12, 0.28), u(0.05, 0.14), u(0.17, 0.3)
        neck = top + 2 * head
        if self.staunton or (head > 0.09 and u() < 0.5):
            head, neck = max(head, 0.1), top + 2 * max(head, 0.1)
            body = self.stem(neck - 0.02, u(0.04, 0.09), width * 0.8) + self.foot(width)
            return [*body, _oval(0, top + head, head), *self.collar(neck + 0.02, u(0.12, 0.19))]
        head = min(head, 0.085)
        neck, belly = top + 2 * head, u(0.04, 0.12)
        if u() < 0.15:  # a stack of beads
            beads = [_oval(0, y, u(0.07, 0.17), u(0.04, 0.1)) for y in np.linspace(0.62, neck + 0.06, 2)]
            return [
                *self.stem(neck, 0.05, width * 0.8),
                *self.foot(width),
                *beads,
                _oval(0, top + head, head),
            ]
        arms = _oval(0, neck + belly - 0.01, u(0.11, 0.21) if belly < 0.08 else belly * u(0.9, 1.3), belly)
        dome = _turned((0.05, u(0.55, 0.68)), (width * u(0.5, 0.9), 0.75), (width, 0.84), (width, 0.9))
        base = pick(self.rng, [dome], [dome], [*self.stem(0.5, 0.05, width * 0.8), *self.foot(width)])
        return [
            _turned((0.045, neck), (u(0.04, 0.08), 0.75)),
            *base,
            _oval(0, top + head, head, head * u(1, 1.3)),
            arms,
        ]

    def rook(self) -> list[Outline]:
        u = self.u
        top, width, waist, depth = u(0.1, 0.22), u(0.2, 0.29), u(0.13, 0.2), u(0.05, 0.1)
        edges = np.linspace(-width, width, 2 * pick(self.rng, 3, 3, 3, 4))
        battlement = [(x, top + depth * ((i + j) % 2 == 0)) for i, x in enumerate(edges) for j in (0, 1)]
        head = np.array(
            [
                *battlement,
                (width, top + 0.15),
                (waist, top + 0.22),
                (-waist, top + 0.22),
                (-width, top + 0.15),
            ]
        )
        body = self.stem(top + 0.2, waist, waist + u(0, 0.09))
        if not self.staunton and u() < 0.4:  # courses of bricks
            rows = np.linspace(top + 0.2, 0.8, 5)
            body += [
                _turned((waist * (1, 0.35)[i % 2], rows[i]), (waist * (1, 0.35)[i % 2], rows[i + 1]))
                for i in range(4)
            ]
        if self.staunton and u() < 0.15:  # a plain tower
            return [np.array([*battlement, (waist + 0.04, 0.9), (-waist - 0.04, 0.9)])]
        return [*body, *self.foot(width + u(0.02, 0.09)), head]

    def bishop(self) -> list[Outline]:
        u = self.u
        top, width, low = u(0.12, 0.2), u(0.16, 0.27), u(0.52, 0.74)
        middle = top + (low - top) * u(0.5, 0.7)
        mitre = _rounded(_turned((0, top - 0.02), (0.02, top), (width, middle), (width * 0.65, low)))
        knob = [_oval(0, top - 0.01, u(0.035, 0.065))]
        slit = np.array([(0.1, top + 0.08), (0.13, top + 0.12), (0.02, middle + 0.03), (-0.01, middle)])
        if self.staunton:
            body = self.stem(low - 0.05, u(0.06, 0.12), 0.2) + self.foot(u(0.24, 0.34))
            return [*body, mitre, *knob, *self.collar(low, width * 0.85, 0.6), slit]
        reach, thick, y = u(0.26, 0.42), u(0.04, 0.08), u(0.78, 0.85)
        ribbon = _rounded(
            np.array(
                [
                    (0, low - 0.05),
                    (0.1, y),
                    (reach, y - 0.03),
                    (reach + 0.03, y + thick + 0.02),
                    (0.06, y + thick + 0.03),
                    (-0.03, low),
                ]
            ),
            1,
        )
        parts = [ribbon, ribbon * (-1, 1)]
        if u() < 0.35:  # the two-peaked mitre of old founts
            tall = _rounded(
                _turned((0, top - 0.08), (0.03, top - 0.04), (width, 0.4), (width * 0.8, 0.76), (0, 0.76)), 1
            )
            return [
                *parts,
                np.add(tall, (0.06, 0)),
                tall - (0.04, 0),
                _turned((width * 0.85, 0.68), (width * 0.85, 0.76)),
            ]
        mark = pick(self.rng, slit, *[_cross(middle - 0.12, 0.18, 0.06, 0.008)] * 3)
        return [*parts, _turned((width * 0.6, low - 0.06), (width * 0.75, low + 0.05)), mitre, *knob, mark]

    def queen(self) -> list[Outline]:
        u = self.u
        tall = self.staunton and u() < 0.5
        reach, low, waist = (
            (u(0.17, 0.33), u(0.34, 0.66), u(0.08, 0.16))
            if tall
            else (u(0.3, 0.42), u(0.68, 0.78), u(0.18, 0.28))
        )
        xs = np.linspace(-1, 1, pick(self.rng, 4, 5, 5, 3 if tall else 4 if self.staunton else 5))
        tips = np.stack([xs * reach, u(0.1, 0.2) + xs**2 * u(0.03, 0.08 if tall else 0.18)], 1)
        dip, crown = u(0.35, 0.75), [(-waist, low)]
        for tip, following in pairwise(tips):
            between = (tip + following) / 2
            crown += [tuple(tip), (between[0] * 0.75, between[1] + (low - between[1]) * dip)]
        radius = u(0.02, 0.05 if tall else 0.075)
        balls = [_oval(x, y, radius) for x, y in tips] if u() < 0.8 else []
        head = [np.array([*crown, tuple(tips[-1]), (waist, low)]), *balls]
        if tall:
            return [
                *self.stem(low, waist * 0.8, 0.22),
                *self.foot(u(0.25, 0.34)),
                *head,
                *self.collar(low, waist + 0.08),
            ]
        return [
            *head,
            *(
                self.stem(low, waist, waist) + self.foot(waist + 0.1)
                if self.staunton
                else self.bands(low, waist)
            ),
        ]

    def king(self) -> list[Outline]:
        u = self.u
        top, height = u(0.03, 0.09), u(0.16, 0.26)
        cross, y = _cross(top, height + 0.03, u(0.06, 0.14), u(0.012, 0.055)), top + height
        if self.staunton and u() < 0.5:
            low, neck = y + u(0.15, 0.45), u(0.08, 0.18)
            head = _turned((0.03, y - 0.02), (neck + u(0.06, 0.2), y + u(0, 0.1)), (neck, low), (0, low))
            head = _rounded(head, pick(self.rng, 0, 0, 1))
            return [
                *self.stem(low, neck * 0.8, 0.22),
                *self.foot(u(0.26, 0.35)),
                cross,
                head,
                *self.collar(low, neck + 0.08),
            ]
        reach, waist, shoulder = u(0.36, 0.48), u(0.2, 0.29), y + u(-0.06, 0.1)
        lobe = _rounded(
            np.array(
                [
                    (0, 0.76),
                    (0, 0.6),
                    (0.02, shoulder + 0.06),
                    (reach * 0.6, shoulder - 0.04),
                    (reach, shoulder + 0.08),
                    (reach * 0.9, 0.58),
                    (waist, 0.7),
                    (waist, 0.78),
                ]
            )
        )
        centre = lobe.mean(0)
        hole = centre + (lobe - centre) * u(0.35, 0.75) - (0, 0.02)
        lobes = [lobe, hole] if u() < 0.7 else [lobe]
        orb = _oval(0, y + 0.11, u(0.06, 0.11), 0.13)
        base = (
            self.stem(0.7, waist, waist) + self.foot(waist + 0.08)
            if self.staunton
            else self.bands(0.72, waist)
        )
        return [cross, orb, *lobes, *(part * (-1, 1) for part in lobes), *base]


def _draw(parts: list[Outline], line: int, inner: int, black: bool, side: int) -> Plane:
    grey, alpha = np.zeros((2, _SIDE, _SIDE), np.uint8)
    polygons = [(np.add(part, (0.5, 0)) * _SIDE).round().astype(np.int32) for part in parts]
    for polygon in polygons:
        cv2.fillPoly(alpha, [polygon], 255)
        cv2.fillPoly(grey, [polygon], 0 if black else 255)
        if inner:
            cv2.polylines(grey, [polygon], True, 255 if black else 0, inner)
    alpha = cv2.dilate(alpha, np.ones((5, 5), np.uint8))
    grey &= cv2.erode(alpha, np.ones((line + 4 * black,) * 2, np.uint8))
    return cv2.resize(np.dstack([grey, alpha]), (side, side), interpolation=cv2.INTER_AREA) / np.float32(255)


def invent_set(rng: Rng, staunton: bool, knights: Plane) -> Plane:
    """Glyphs as `glyphs.load_sheet` gives them. The knights are borrowed: no few parts make a horse."""
    designer = _Designer(rng, staunton)
    line, inner = int(rng.integers(9, 17)), int(rng.integers(2, 7))
    inner_black = pick(rng, 0, 2, 3, 5) if staunton else pick(rng, 2, 3, 5, 7)
    side = knights.shape[1]
    glyphs = np.zeros((2, 6, side, side, 2), np.float32)
    glyphs[:, 4] = knights
    makers = {0: designer.king, 1: designer.queen, 2: designer.rook, 3: designer.bishop, 5: designer.pawn}
    for kind, make in makers.items():
        parts = make()
        glyphs[0, kind] = _draw(parts, line, inner, False, side)
        glyphs[1, kind] = _draw(
            parts, line, inner_black if kind != 5 or rng.random() < 0.2 else 0, True, side
        )
    return glyphs
