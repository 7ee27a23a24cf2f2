"""A synthetic writer: a choice of glyphs, and a way to bend, space and join them."""

from __future__ import annotations

import random
from dataclasses import dataclass
from random import gauss, uniform

import numpy as np

from movetext.vision.scoresheet.cells.alphabet import KING_RU

from .glyphs import Glyph, Hand

Strokes = list[np.ndarray]


@dataclass
class Hands:
    tablet: list[Hand]
    fonts: list[Hand]
    drawn: Hand

    def any(self) -> Hand:
        return random.choice(self.tablet if random.random() < 0.5 else self.fonts)


def bend(points: np.ndarray, amount: float) -> np.ndarray:
    """A smooth random distortion of the unit square."""
    waves = np.random.normal(0, 3, (2, 3))
    return points + np.sin(points @ waves + np.random.uniform(0, 7, 3)) @ np.random.normal(0, amount, (3, 2))


class Writer:
    """Writes in units of a capital's height, with y downwards from the baseline."""

    def __init__(self, hands: Hands) -> None:
        self.hands, self.own = hands, hands.any()
        self.centres: list[float] = []
        """Where each character of the last text stands."""
        self.mixes = random.random()
        self.glyphs: dict[str, Glyph] = {}
        self.small = uniform(0.5, 0.85)
        self.digit = uniform(0.7, 1.1)
        self.slant = gauss(0.1, 0.2)
        self.wide = uniform(0.7, 1.35)
        self.gap = uniform(-0.04, 0.3)
        self.mess = uniform(0.3, 1.25)
        self.joins = random.choice([0, 0, 0.2, 0.7])
        self.f_descends = random.random() < 0.5
        self.g_rises = random.choice([0, 0, uniform(0, 0.45)])

    def _glyph(self, character: str) -> Glyph:
        if character not in self.glyphs or random.random() < 0.25:
            hand = self.hands.any() if random.random() < self.mixes else self.own
            drawn = character in self.hands.drawn
            if drawn and (random.random() < (0.5 if character in "17f" else 0.22) or character not in hand):
                hand = self.hands.drawn
            while character not in hand:
                hand = self.hands.any()
            self.glyphs[character] = random.choice(hand[character])
        return self.glyphs[character]

    def _extent(self, character: str) -> tuple[float, float]:
        """Top and bottom, upwards from the baseline."""
        if character in "gjpqy":
            return self.small + self.g_rises, -0.5 + self.g_rises
        if character == "f":
            return 1.0, -0.45 * self.f_descends
        if character.isdigit():
            return self.digit, 0.0
        if character in "x+":
            lift = uniform(0, 0.25)
            return lift + self.small * uniform(0.65, 1.1), lift
        if character.islower() and character not in "bdhklt":
            return self.small, 0.0
        fixed = {"-": (0.5, 0.42), "=": (0.6, 0.25), ":": (0.6, 0.05), ".": (0.06, 0), "'": (1.1, 0.8)}
        return fixed.get(character, (1.0, -0.1 * (character == "Q")))

    def write(self, text: str) -> tuple[Strokes, float]:
        """The strokes of a text and its width."""
        strokes: Strokes = []
        x, tilt, last = 0.0, gauss(0, 0.035 * self.mess), ""
        self.centres = []
        for character in text.replace(KING_RU, "Kp"):
            glyph = self._glyph(character)
            top, bottom = self._extent(character)
            height = (top - bottom) * np.exp(gauss(0, 0.09 * self.mess))
            width = min(height * glyph.aspect, 1.1) * self.wide * np.exp(gauss(0, 0.11 * self.mess))
            points = bend(glyph.points, 0.045 * self.mess) * (width, height)
            points += (x, gauss(0, 0.05 * self.mess) - bottom - height + tilt * x)
            points[:, 0] -= (points[:, 1] + 0.4) * (self.slant + gauss(0, 0.07 * self.mess))
            if last.isalpha() and character.isalnum() and random.random() < self.joins:
                start, end = strokes[-1][-1], points[0]
                if abs(end[0] - start[0]) < 0.9:
                    strokes.append(np.array([start, (start + end) / 2 + (0.04, 0.08), end]))
            strokes += [points[a:b] for a, b in zip(glyph.breaks, glyph.breaks[1:], strict=False)]
            if last + character != "Kp":
                self.centres.append(x + width / 2)
            x += max(width, 0.15) + self.gap + gauss(0.03, 0.05 * self.mess)
            last = character
        return strokes, max(x - self.gap, 0.2)


def strike(width: float) -> Strokes:
    """One or two lines through a text, a cross, or a scribble."""
    kind = random.random()
    if kind < 0.35:
        lines = [[[-0.2, uniform(-0.6, -0.15)], [width + 0.2, uniform(-0.75, -0.3)]] for _ in range(3)]
        return list(np.array(lines[: random.randint(1, 3)]))
    if kind < 0.45:
        return list(
            np.array([[[0, 0], [width, -1]], [[0, -1], [width, 0]]]) + np.random.normal(0, 0.1, (2, 2, 2))
        )
    count = random.randint(6, 24)
    along, across = np.linspace(0, 1, count), np.arange(count) % 2
    x, y = (along, across) if kind < 0.7 else (across, 0.1 + 0.8 * along)
    return [np.stack([x * width, -0.9 * y], 1) + np.random.normal(0, 0.12, (count, 2))]


def signature(width: float) -> Strokes:
    time = np.linspace(0, 1, 90)[:, None]
    waves = np.sin(time * np.random.uniform(5, 50, 4) + np.random.uniform(0, 7, 4))
    return [waves @ np.random.normal(0, 0.25, (4, 2)) + time * (width, gauss(0, 0.3)) - (0, 0.4)]
