"""Synthetic blocks of a scoresheet: a printed form, filled in by one synthetic writer."""

from __future__ import annotations

import random
from functools import cache
from pathlib import Path
from random import gauss, uniform

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from movetext.vision.scoresheet.cells.alphabet import COLUMN, HAND, LABEL, NUMBER, PITCH, SCRAWL, STRUCK

from . import texts
from .canvas import Sample, noise
from .pen import Hands, Strokes, Writer, signature, strike

ROWS = 10
FINE = 2
"""Everything is drawn at this multiple of the final size."""
ROW = PITCH * FINE
HEADINGS = [
    "White", "Black", "Weiß", "Schwarz", "Blancs", "Noirs", "Blancas", "Negras", "Brancas",
    "Pretas", "Wit", "Zwart", "Белые", "Чёрные", "Bianco", "Nero", "Event", "Date",
    "Round", "Board", "Result", "Signature", "Opening", "Draw", "White won", "Name", "Time",
    "Section", "Elo", "Move", "Zug", "No.", "#",
]  # fmt: skip


@cache
def _printed(path: Path, text: str) -> np.ndarray:
    font = ImageFont.truetype(path, 44)
    image = Image.new("L", (int(font.getlength(text)) + 4, 56))
    ImageDraw.Draw(image).text((2, 44), text, 255, font, anchor="ls")
    return np.array(image)


class Block:
    def __init__(self, hands: Hands, print_fonts: list[Path]) -> None:
        self.font = random.choice(print_fonts)
        self.writer, self.spelling = Writer(hands), texts.Spelling.random()
        self.width = int(ROW * uniform(2.2, 6.4))
        self.number_width = int(ROW * uniform(0.7, 1.7))
        order = random.choices(["nmmn", "mnmm", "mnmn", "nmtm"], [6, 2, 1, 1])[0]
        edges = np.cumsum([ROW] + [self.width if kind == "m" else self.number_width for kind in order])
        self.columns = list(zip(order, edges.tolist(), edges[1:].tolist(), strict=False))
        shape = ((ROWS + 2) * ROW, int(edges[-1] + ROW) // FINE * FINE)
        self.form, self.hand = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
        self.marks = np.zeros((ROWS + 2, 4, shape[1] // FINE), np.int8)
        self.size = ROW * uniform(0.48, 0.92)
        self.baseline = 0.5 + self.size / ROW / 2 + uniform(-0.05, 0.2)
        self.indent = random.choice([uniform(0, 0.2), uniform(0, 0.6)])
        self.thickness = random.choice([1, 1, 2, 2, 2, 2, 3, 3])
        self.letters: tuple[Strokes, list[tuple[str, float]]] = ([], [])
        """The latest move's strokes, and where its characters stand."""
        self.asides = random.choice([0.01] * 7 + [0.5])

    def samples(self) -> list[Sample]:
        heading = random.choice([1, 1, ROWS, -1, -1])
        self._rule()
        self._number(heading)
        last = random.choice([ROWS, ROWS, ROWS, ROWS, random.randint(3, ROWS)])
        cells = []
        for row in range(1, ROWS + 1):
            for kind, left, right in self.columns:
                if kind == "m":
                    text = self._head(row, left) if row == heading else self._fill(row, left, row > last)
                    if text or random.random() < 0.4:
                        cells.append((left / FINE, right / FINE, row, text.replace("0", "O")))
                elif kind == "t" and row != heading:
                    self._time(row, left)
            if random.random() < 0.2:
                left = uniform(0, self.marks.shape[2] - 4 * PITCH)
                cells.append((left, left + uniform(3.5, 5.5) * PITCH, row, None))
        if random.random() < 0.12:  # a carbon copy that slipped
            self.form = np.roll(self.form, (int(uniform(-0.5, 0.5) * ROW), int(gauss(0, 0.4) * ROW)), (0, 1))
            self.marks[:, [NUMBER, LABEL]] = -1
        ink = self._ink()
        return [Sample(ink, x0, x1, row * PITCH, text, self.marks[row]) for x0, x1, row, text in cells]

    def _mark(self, row: int, kind: int, left: float, right: float) -> None:
        self.marks[row, kind, max(0, int(left / FINE) - 1) : max(0, int(right / FINE) + 2)] = 1

    def _rule(self) -> None:
        dark, thick = random.randint(50, 255), random.choice([1, 2, 2, 3, 4, 5, 6])
        boxed, dotted = random.random() < 0.75, random.random() < 0.1
        shaded = random.choice(["", "", "", "n", "m"])
        for index, (kind, left, right) in enumerate(self.columns):
            if kind == shaded and (kind == "n" or index % 2):
                self.form[:, left:right] = random.randint(10, 45)
            if boxed or kind == "m":
                inset = 0 if boxed else 6
                for y in range(ROW, (ROWS + 2) * ROW, ROW):
                    self.form[y - thick // 2 : y + (thick + 1) // 2, left + inset : right - inset] = dark
        for _, left, right in self.columns:
            if random.random() < 0.2:  # the foot of a dark heading
                self.form[ROW - random.randint(6, 40) : ROW, left:right] = random.randint(100, 255)
        if dotted:
            self.form[:, np.arange(self.form.shape[1]) % 10 < 5] = 0
        for x in [left for _, left, _ in self.columns] + [self.columns[-1][2]]:
            if boxed and random.random() < 0.9:
                self.form[ROW:-ROW, x - thick // 2 : x + (thick + 1) // 2] = dark

    def _print(self, text: str, row: int, centre: float, size: tuple[float, float, float], kind: int) -> None:
        height, stretch, drop = size
        image = _printed(self.font, text)
        image = cv2.resize(image, None, fx=height * stretch, fy=height, interpolation=cv2.INTER_AREA)
        x, y = max(0, int(centre - image.shape[1] / 2)), int((row + drop) * ROW - image.shape[0] / 2)
        area = self.form[y : y + image.shape[0], x : x + image.shape[1]]
        np.maximum(area, (image[:, : area.shape[1]] * self.print_dark).astype(np.uint8), out=area)
        self._mark(row, kind, x, x + image.shape[1])

    def _number(self, heading: int) -> None:
        self.print_dark = uniform(0.3, 1)
        height = min(uniform(0.5, 1.35), self.number_width / 56)
        size, dot = (height, uniform(0.75, 1.1), uniform(0.42, 0.62)), random.choice(["", "", "."])
        for kind, left, right in self.columns:
            first = random.choice([0, 0, random.randrange(90), random.randrange(90), random.randrange(110)])
            for row in range(1, ROWS + 1):
                if kind == "n" and row != heading:
                    self._print(f"{first + row}{dot}", row, (left + right) / 2, size, NUMBER)
                elif kind == "n" and random.random() < 0.4:
                    self._print(random.choice(HEADINGS[-4:]), row, (left + right) / 2, (0.6, 0.8, 0.5), LABEL)

    def _head(self, row: int, left: int) -> str:
        text = random.choice(HEADINGS)
        text = text.upper() if random.random() < 0.5 else text
        size = (min(uniform(0.55, 1.3), self.width / len(text) / 30), 1.0, uniform(0.3, 0.6))
        self._print(text, row, left + self.width * uniform(0.35, 0.55), size, LABEL)
        if random.random() < 0.2:
            area = self.form[row * ROW : (row + 1) * ROW, left : left + self.width]
            area[:] = (255 - area) * uniform(0.4, 1)
        return ""

    def _fill(self, row: int, left: int, ended: bool) -> str:
        """Write in a cell and return its label."""
        parts: list[tuple[Strokes, float]] = []
        label = ""
        if ended or random.random() < 0.03:
            kind = random.random()
            if kind < 0.2:
                label = random.choice(texts.RESULTS)
                parts.append(self.writer.write(label))
            elif kind < 0.3:
                label, parts = SCRAWL, [self.writer.write(random.choice(texts.WORDS))]
            elif kind < 0.42:
                width = uniform(2, 6)
                label, parts = SCRAWL, [(signature(width), width)]
            elif kind < 0.5:
                line = np.array([[uniform(0, 3), uniform(0.5, 2)], [uniform(0, 4), -uniform(1, 3)]])
                parts = [([line], 4.0)]
        else:
            label = self._move(parts)
        if parts:
            self._draw(parts, row, left)
        return label

    def _time(self, row: int, left: int) -> None:
        strokes, width = self.writer.write(texts.clock())
        across = min(self.size, 0.8 * self.number_width / width)
        origin = (left + 6, (row + self.baseline) * ROW)
        lines = [(stroke * (across, 0.8 * self.size) + origin).astype(np.int32) for stroke in strokes]
        cv2.polylines(self.hand, lines, False, 230, self.thickness)

    def _move(self, parts: list[tuple[Strokes, float]]) -> str:
        label = self.spelling.move()
        strokes, width = self.writer.write(label)
        self.letters = (strokes, list(zip(label.replace("0", "O"), self.writer.centres, strict=True)))
        if random.random() < 0.03:  # a correction over a letter: the later, heavier one counts
            under, _ = self.writer.write(random.choice("abcdefgh12345678"))
            shift = uniform(0, max(0.0, width - 0.6))
            near = [s + np.random.normal(0, 0.03, 2) for s in strokes * 2 if -0.3 < s[0, 0] - shift < 0.8]
            strokes += [stroke + np.array([shift, 0]) for stroke in under] + near
        parts.append((strokes, width))
        if random.random() < 0.06:
            wrong, width = self.writer.write(self.spelling.move()[: random.choice([1, 2, 9, 9])])
            struck = (wrong + strike(width), width)
            if width > 1.2 and random.random() < 0.3:
                parts[:] = [struck]
                return STRUCK
            parts.insert(random.choice([0, 0, 0, 1]), struck)
        elif random.random() < self.asides:
            strokes, width = self.writer.write(texts.aside())
            scale, shift = uniform(0.45, 0.75), np.array([uniform(0, 0.6), -uniform(0, 0.4)])
            parts.append(([stroke * scale + shift for stroke in strokes], width * scale + shift[0]))
        return label

    def _draw(self, parts: list[tuple[Strokes, float]], row: int, left: int) -> None:
        size = self.size * np.exp(gauss(0, 0.07))
        total = sum(width for _, width in parts) + 0.3 * (len(parts) - 1)
        across = min(size, self.width * uniform(0.85, 1.08) / total)
        size = min(size, across * 1.7)
        x = (
            left
            + (self.width - total * across) * np.clip(self.indent + gauss(0.05, 0.12), 0, 1)
            + gauss(0, 3)
        )
        y = (row + self.baseline + gauss(0, 0.06)) * ROW
        self._mark(row, HAND, x, x + total * across)
        for strokes, width in parts:
            lines = [((stroke * (across, size) + (x, y)) * 8).astype(np.int32) for stroke in strokes]
            cv2.polylines(self.hand, lines, False, random.randint(200, 255), self.thickness, cv2.LINE_8, 3)
            for character, centre in self.letters[1] if strokes is self.letters[0] else ():
                at = int((x + centre * across) / FINE)
                self.marks[row, -1, at - 3 : at + 4] = COLUMN[character]
            x += (width + 0.3) * across

    def _ink(self) -> np.ndarray:
        hand, form = (cv2.pyrDown(layer).astype(np.float32) / 255 for layer in (self.hand, self.form))
        pressure = cv2.resize(noise((120, 160), coarse=True), hand.shape[::-1]) * uniform(0.05, 0.3)
        hand *= (1 + pressure) * uniform(0.35, 1.2) * (1.6 if self.thickness == 1 else 1)
        ink = (255 * (1 - (1 - hand.clip(0, 1)) * (1 - form))).astype(np.uint8)
        if random.random() < 0.4:  # the picture ends at the table's edge
            ink[: PITCH - random.randint(0, 12)] = ink[-PITCH + random.randint(0, 12) :] = 0
        return ink


def clutter() -> Sample:
    """A piece of the table top around a sheet, which holds no marks."""
    texture = cv2.resize(noise((random.randint(12, 96), random.randint(20, 240))), (240, 3 * PITCH))
    ink = ((texture + uniform(-1, 2)) * uniform(3, 40)).clip(0, 255).astype(np.uint8)
    if random.random() < 0.5:
        edge = random.randrange(240)
        ink[:, edge:] = 0
        cv2.line(
            ink, (edge, 0), (edge + random.randint(-9, 9), 96), random.randrange(200), random.randint(1, 9)
        )
    return Sample(ink[:, :: random.choice([1, -1])].copy(), 40, 200, PITCH, "", np.zeros((4, 240), np.int8))
