"""Draws a square window onto a printed or on-screen board and what lies around it."""

from __future__ import annotations

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from .lettering import COORDINATES, Letters, stamp
from .noise import Plane, Rng, blur, grain, log_uniform, pick

# Labels: 0 empty, 1-6 White's K Q R B N P, 7-12 Black's, 13 anything else.
OTHER = 13
_KIND_ODDS = np.tile([0.17, 0.18, 0.15, 0.18, 0.13, 0.19], 2) / 2


def random_squares(rng: Rng, occupied: float) -> NDArray[np.int64]:
    return (rng.choice(12, (8, 8), p=_KIND_ODDS) + 1) * (rng.random((8, 8)) < occupied)


@dataclass
class Scene:
    """`cell` pixels a square; the board's top-left corner lies at `left`, `top`, perhaps outside."""

    rng: Rng
    letters: Letters
    printed: bool
    side: int
    cell: int
    left: int
    top: int
    flipped: bool = False
    canvas: Plane = field(init=False)
    characters: list[tuple[float, float, int]] = field(default_factory=list)

    def draw(self, squares: NDArray[np.int64], glyphs: Plane, text: bool = True) -> Plane:
        rng = self.rng
        self._draw_surroundings(text)
        board = self._hatched() if self.printed else self._tinted()
        area = self._area(0, 0, 8, 8)
        self.canvas[area] = board[area]
        self._draw_lines()
        if rng.random() < 0.55:
            self._draw_coordinates()
        if rng.random() < (0.1 if self.printed else 0.5):
            self._draw_highlights(squares)
        self._draw_pieces(squares, glyphs)
        if rng.random() < (0.12 if self.printed else 0.35):
            self._draw_arrows()
        return self.canvas

    def write(
        self, character: str, font: int, size: float, x: float, y: float, tone: float | None = None
    ) -> None:
        if not (0 <= x < self.side and 0 <= y < self.side):
            return
        ground = float(self.canvas[max(int(y) - 3, 0) : int(y) + 4, max(int(x) - 3, 0) : int(x) + 4].mean())
        if tone is None or abs(tone - ground) < 0.15:
            step = self.rng.uniform(0.2, 0.9)
            tone = max(ground - step, 0) if ground > self.rng.uniform(0.4, 0.7) else min(ground + step, 1)
        stamp(self.canvas, self.letters.mask(font, character, size), x, y, tone)
        self.characters.append((x, y, COORDINATES.find(character.lower())))

    def _point(self, file: float, row: float) -> tuple[int, int]:
        return round(self.left + file * self.cell), round(self.top + row * self.cell)

    def _area(self, file: float, row: float, end_file: float, end_row: float) -> tuple[slice, slice]:
        (x0, y0), (x1, y1) = self._point(file, row), self._point(end_file, end_row)
        return slice(max(y0, 0), max(y1, 0)), slice(max(x0, 0), max(x1, 0))

    def _visible(self) -> list[tuple[int, int]]:
        def span(origin: int) -> range:
            return range(max(-origin // self.cell, 0), min((self.side - origin - 1) // self.cell + 1, 8))

        return [(file, row) for row in span(self.top) for file in span(self.left)]

    def _dark_mask(self) -> Plane:
        pixels = np.arange(self.side)
        rows, files = (
            ((pixels - origin) // self.cell % 2).astype(np.uint8) for origin in (self.top, self.left)
        )
        return (rows[:, None] ^ files).astype(np.float32)

    def _draw_surroundings(self, text: bool) -> None:
        rng, u = self.rng, self.rng.uniform
        ground = 1.0 if self.printed else pick(rng, u(0, 0.25), u(0, 1), u(0.85, 1))
        self.canvas = np.full((self.side, self.side), ground, np.float32)
        if not self.printed and rng.random() < 0.3:
            self.canvas += grain(rng, self.canvas.shape, log_uniform(rng, 3, 60)) * u(0, 0.2)
        if text and rng.random() < 0.6:
            ink = self.letters.text(rng, self.side, self.cell * u(0.25, 0.9))
            gap = u(0.15, 1.2)
            ink[self._area(-gap, -gap, 8 + gap, 8 + gap)] = 0
            self.canvas += ink * (float(ground < 0.5) - ground)
        if not self.printed and rng.random() < 0.5:
            rim = pick(rng, u(0.03, 0.2), u(0.3, 0.7))
            self.canvas[self._area(-rim, -rim, 8 + rim, 8 + rim)] = u(0, 1)

    def _hatched(self) -> Plane:
        rng, u = self.rng, self.rng.uniform
        shape, kind = self.canvas.shape, rng.random()
        pixels = np.arange(self.side, dtype=np.float32)
        if rng.random() < 0.7:  # each square is the same sort of type
            x, y = (pixels - self.left) % self.cell, (pixels - self.top) % self.cell
        else:
            x = y = pixels
        period = max(self.cell / log_uniform(rng, 5.5, 20), 2.3)
        angle = pick(rng, 0.785, 0.785, 0.785, 0.785, -0.785, u(0, 3.14))

        def waves(angle: float) -> Plane:
            across, down = (float(f(angle)) * 6.283 / period for f in (np.cos, np.sin))
            return np.cos(x * across + y[:, None] * down)

        if kind < 0.62:
            wobble = grain(rng, shape, u(1, 4)) * u(0, 0.45) if rng.random() < 0.5 else 0
            ink = ((waves(angle) + wobble - u(-0.35, 0.8)) * period / 4 + 0.5).clip(0, 1) * min(
                u(0.55, 1.6), 1
            )
        elif kind < 0.75:
            ink = (waves(angle) + waves(angle + 1.571) + u(-0.7, 0.7)).clip(0, 1) * u(0.4, 1)
        elif kind < 0.83:
            ink = (grain(rng, shape, u(1, 2)) * u(0.1, 0.6) + u(0.1, 0.45)).clip(0, 1)
        else:
            ink = np.full(shape, u(0.1, 0.6), np.float32)
        if rng.random() < 0.4:
            ink = ink * (1 + grain(rng, shape, self.cell * u(0.3, 2)) * u(0, 0.25))
        dark = self._dark_mask()
        if rng.random() < 0.25:  # gaps between the sorts
            gap = max(2, round(self.cell * pick(rng, 0.06, 0.06, u(0.06, 0.2))))
            dark = cv2.erode(dark, np.ones((gap, gap), np.uint8))
        return 1 - dark * ink

    def _tinted(self) -> Plane:
        rng, u = self.rng, self.rng.uniform
        light = pick(rng, u(0.82, 1), u(0.82, 1), u(0.42, 0.95))
        dark = max(light - pick(rng, u(0.2, 0.42), u(0.08, 0.7)), 0.15)
        board = light + self._dark_mask() * (dark - light)
        if rng.random() < 0.45:  # wood, marble, cloth
            texture = grain(rng, board.shape, log_uniform(rng, 1.2, 9), pick(rng, 1, 6, 20))
            board += pick(rng, texture, texture.T) * u(0.01, 0.06)
            for file, row in self._visible():
                board[self._area(file, row, file + 1, row + 1)] += u(-0.025, 0.025)
        if rng.random() < 0.1:  # bevelled or shaded squares
            board += ((np.arange(self.side, dtype=np.float32) - self.top) % self.cell / self.cell - 0.5)[
                :, None
            ] * u(-0.2, 0.2)
        return board

    def _draw_lines(self) -> None:
        rng, u = self.rng, self.rng.uniform
        if rng.random() < 0.14:
            tone, width = u(0, 0.5) if self.printed else u(0, 1), pick(rng, 1, 1, 2, self.cell // 14)
            for line in range(9):
                cv2.line(self.canvas, self._point(line, 0), self._point(line, 8), tone, width)
                cv2.line(self.canvas, self._point(0, line), self._point(8, line), tone, width)
        gap = pick(rng, 0.02, 0.02, u(0.02, 0.15))
        for _ in range(pick(rng, 0, 1, 1, 1, 2, 2) if self.printed else pick(rng, 0, 0, 1)):
            width = max(1, round(self.cell * u(0.01, 0.08)))
            cv2.rectangle(self.canvas, self._point(-gap, -gap), self._point(8 + gap, 8 + gap), 0.0, width)
            gap += pick(rng, u(0.08, 0.2), u(0.08, 0.7))

    def _draw_coordinates(self) -> None:
        rng, u = self.rng, self.rng.uniform
        font, order = int(rng.integers(len(self.letters.fonts))), -1 if self.flipped else 1
        ranks, files = "87654321"[::order], pick(rng, "abcdefgh", "abcdefgh", "ABCDEFGH")[::order]
        if not self.printed and rng.random() < 0.65:
            size, inset = u(0.17, 0.32), u(0.08, 0.15)
            columns, rows = [pick(rng, inset, 8 - inset)], [8 - inset]
            rank_offset, file_offset = inset + 0.04, pick(rng, inset, 1 - inset)
        else:
            size, gap, sides = u(0.25, 0.6), u(0.25, 0.6), pick(rng, 1, 1, 2)
            columns, rows, rank_offset, file_offset = (
                [-gap, 8 + gap][:sides],
                [8 + gap, -gap][:sides],
                0.5,
                0.5,
            )
        for index in range(8):
            places = [(ranks[index], column, index + rank_offset) for column in columns]
            for character, file, row in places + [(files[index], index + file_offset, row) for row in rows]:
                self.write(
                    character, font, size * self.cell, *self._point(file, row), 0 if self.printed else None
                )

    def _draw_highlights(self, squares: NDArray[np.int64]) -> None:
        rng, u = self.rng, self.rng.uniform
        visible = self._visible()
        for _ in range(rng.integers(1, 5) if visible else 0):
            file, row = pick(rng, *visible)
            centre, kind, tone = self._point(file + 0.5, row + 0.5), rng.integers(7), u(0.1, 0.95)
            if kind < 3 and not self.printed:
                area = self.canvas[self._area(file, row, file + 1, row + 1)]
                area += (u(0.35, 0.95) - area) * u(0.3, 1)
            elif kind == 3:
                cv2.circle(self.canvas, centre, int(self.cell * 0.45), tone, max(self.cell // 16, 1))
            elif kind == 4:
                corners = self._point(file + 0.04, row + 0.04), self._point(file + 0.96, row + 0.96)
                cv2.rectangle(self.canvas, *corners, tone, max(self.cell // 20, 1))
            elif kind == 5 and not squares[row, file]:
                cv2.circle(self.canvas, centre, int(self.cell * u(0.06, 0.18)), tone * 0.6, -1)
            elif not squares[row, file]:
                stamp(
                    self.canvas, self.letters.mask(0, pick(rng, *"x+*×"), self.cell * u(0.4, 0.9)), *centre, 0
                )

    def _draw_pieces(self, squares: NDArray[np.int64], glyphs: Plane) -> None:
        rng, cell = self.rng, self.cell
        padded = cv2.copyMakeBorder(self.canvas, *[2 * cell] * 4, cv2.BORDER_CONSTANT)
        visible = self._visible()
        lift = (0, rng.uniform(-0.05, 0.04) * cell)
        jitter = rng.normal(lift, cell * pick(rng, 0.004, 0.025), (len(visible), 2))
        for (file, row), (dx, dy) in zip(visible, jitter.round().astype(int).tolist(), strict=True):
            label = int(squares[row, file])
            x, y = self._point(file + 2, row + 2)
            if label == OTHER:  # a draughtsman
                centre, radius = (x + cell // 2, y + cell // 2), int(cell * rng.uniform(0.33, 0.43))
                cv2.circle(padded, centre, radius, pick(rng, 0.1, 0.3, 1.0), -1)
                for ring in range(rng.integers(1, 4)):
                    cv2.circle(padded, centre, radius * (4 - ring) // 4, 0.0)
            elif label:
                glyph = glyphs[(label - 1) // 6, (label - 1) % 6]
                area = padded[y + dy : y + dy + cell, x + dx : x + dx + cell]
                area *= 1 - glyph[..., 1]
                area += glyph[..., 0]
        self.canvas = padded[2 * cell : -2 * cell, 2 * cell : -2 * cell].copy()

    def _draw_arrows(self) -> None:
        rng, u, visible = self.rng, self.rng.uniform, self._visible()
        mask = np.zeros(self.canvas.shape, np.uint8)
        solid = self.printed or rng.random() < 0.15
        width = self.cell * (u(0.015, 0.045) if solid else u(0.06, 0.12))
        for _ in range(rng.integers(1, 4) if visible else 0):
            file, row = pick(rng, *visible)
            tip = np.array(self._point(file + 0.5, row + 0.5), float)
            step = np.array(pick(rng, (0, 1), (1, 0), (1, 1), (1, 2), (2, 1))) * rng.choice([-1, 1], 2)
            tail, back = tip + step * self.cell * rng.integers(1, 4), step / np.hypot(*step)
            tip += back * self.cell * u(0, 0.25)
            neck, side = tip + back * (width * 3 + self.cell * 0.12), back[::-1] * (width, -width)
            barb = side * (3.5 if solid else 2.5)
            outline = [tip, neck + barb, neck + side, tail + side, tail - side, neck - side, neck - barb]
            cv2.fillPoly(mask, [np.round(outline).astype(np.int32)], 255)
        if self.printed and rng.random() < 0.4:  # dotted
            mask[grain(rng, mask.shape, 3) > 0.3] = 0
        cover = blur(mask * np.float32((1 if solid else u(0.3, 0.8)) / 255), 0.6)
        self.canvas += ((0 if self.printed else u(0.2, 0.8)) - self.canvas) * cover
        if not self.printed and visible and rng.random() < 0.5:  # a badge or the mouse pointer
            file, row = pick(rng, *visible)
            x, y = self._point(file + u(0.8, 1), row + u(0, 0.2))
            cv2.circle(self.canvas, (x, y), int(self.cell * u(0.14, 0.22)), u(0.3, 0.8), -1)
            stamp(self.canvas, self.letters.mask(0, pick(rng, *"?!*"), self.cell * 0.3), x, y, 1)
            if rng.random() < 0.5:
                pointer = np.array([(0, 0), (0, 16), (4, 12), (7, 19), (9, 18), (7, 12), (12, 12)])
                pointer = (pointer * self.cell * u(0.015, 0.03) + rng.uniform(0, self.side, 2)).astype(
                    np.int32
                )
                cv2.fillPoly(self.canvas, [pointer], 1.0)
                cv2.polylines(self.canvas, [pointer], True, 0.0)
