"""Characters and lines of text as coverage masks."""

from __future__ import annotations

import string
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .noise import Plane, Rng, pick

COORDINATES = "12345678abcdefgh"
_FAMILIES = ("DejaVuS*", "Liberation*", "FreeS*", "NotoSans-*", "NotoSerif-*", "NotoSansDisplay-*")


class Letters:
    def __init__(self, folder: Path) -> None:
        paths = sorted(path for family in _FAMILIES for path in folder.rglob(f"{family}.ttf"))
        upright = [path for path in paths if "Italic" not in path.name and "Oblique" not in path.name]
        self.fonts = [ImageFont.truetype(path, 40) for path in paths + 2 * upright]
        self._masks: dict[tuple[int, str], Plane] = {}
        rng = np.random.default_rng(0)
        page = Image.new("L", (2400, 2400))
        alphabet = [*string.ascii_lowercase * 2, *string.ascii_uppercase, *string.digits, *".,-+", *" " * 18]
        for y in range(0, 2400, 48):
            ImageDraw.Draw(page).text((0, y), "".join(rng.choice(alphabet, 150)), 255, pick(rng, *self.fonts))
        self._page = np.asarray(page)

    def mask(self, font: int, character: str, size: float) -> Plane:
        """The character, cut to its ink; `size` is the font size in pixels."""
        if (font, character) not in self._masks:
            image = Image.new("L", (80, 80))
            ImageDraw.Draw(image).text((12, 8), character, 255, self.fonts[font])
            self._masks[font, character] = np.asarray(image.crop(image.getbbox()), np.float32) / 255
        mask = self._masks[font, character]
        shape = [max(2, round(side * size / 40)) for side in mask.shape[::-1]]
        return cv2.resize(mask, shape, interpolation=cv2.INTER_AREA)

    def text(self, rng: Rng, side: int, size: float) -> Plane:
        span = min(int(side * 40 / size), 2399)
        y, x = rng.integers(2400 - span, size=2)
        return cv2.resize(self._page[y : y + span, x : x + span], (side, side)) / np.float32(255)


def stamp(canvas: Plane, mask: Plane, x: float, y: float, tone: float) -> None:
    """Paint through the mask, centred on x, y."""
    top, left = round(y - len(mask) / 2), round(x - mask.shape[1] / 2)
    mask = mask[max(-top, 0) :, max(-left, 0) :]
    area = canvas[max(top, 0) :, max(left, 0) :][: len(mask), : mask.shape[1]]
    area += (tone - area) * mask[: len(area), : area.shape[1]]
