"""Find patches of writing in a picture, and read those that are a result or one player's score."""

from __future__ import annotations

import re
from typing import NamedTuple

import cv2
import numpy as np

from movetext.vision import printed
from movetext.vision.scoresheet.arrays import Array, resized
from movetext.vision.scoresheet.cells.alphabet import CELL_HEIGHT, CELL_WIDTH
from movetext.vision.scoresheet.cells.reading import clarity
from movetext.vision.scoresheet.cells.recogniser import READER, likeliest_text, recognise
from movetext.vision.scoresheet.sheet import Box

DRAW = "1/2-1/2"
_LOOK_ALIKES = str.maketrans("lI|!iOoØøDQ°–—_−~:=,", "111110000000-------.")
_HALF = r"(?:[1Y][/1\\]?[2z]|/2|½|0?\.5)"
_MEANINGS = {
    r"[1/\\][-/.]*0|110": "1-0",
    r"0[-/.]*[1/\\]|011": "0-1",
    rf"{_HALF}(?:[-/.]*{_HALF})?|11-?22": DRAW,
    r"[1/\\]": "1",
    "0": "0",
}


class Figures(NamedTuple):
    meaning: str
    """A result, or "1" or "0"."""
    trust: float
    box: Box


def meaning_of(text: str) -> str:
    text = re.sub(r"[\s()\[\]'\"□]", "", text).translate(_LOOK_ALIKES).strip("-.")
    return next((meaning for pattern, meaning in _MEANINGS.items() if re.fullmatch(pattern, text)), "")


def patches(strokes: Array, reach: tuple[float, float], least: float) -> list[Box]:
    """The boxes of strokes that lie within `reach` of each other, across and down, and are `least` high."""
    grown = cv2.dilate(strokes.astype(np.uint8), np.ones((int(reach[1]) | 1, int(reach[0]) | 1), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(grown)
    found = []
    for label in range(1, min(count, 200)):
        x, y, width, height = stats[label, :4].tolist()
        area = np.s_[y : y + height, x : x + width]
        left, top, across, down = cv2.boundingRect((strokes[area] & (labels[area] == label)).astype(np.uint8))
        if down >= least:
            found.append((x + left, y + top, across, down))
    return found


def without_specks(strokes: Array, least: float) -> Array:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(strokes.astype(np.uint8))
    kept: Array = strokes & (stats[:, 2:4].max(1) >= least)[labels]
    return kept


def _closed_up(ink: Array) -> Array:
    """Figures stand far apart when they are written one in each column."""
    used = cv2.dilate((ink.max(0) > 0).astype(np.uint8)[None], np.ones((1, len(ink) // 3 | 1), np.uint8))[0]
    kept: Array = ink[:, used > 0]
    return kept


def as_line(ink: Array, box: Box) -> Array:
    """A patch, dark on white, with the margins that the reader of print expects."""
    x, y, width, height = box
    patch = _closed_up(ink[y : y + height, x : x + width].astype(np.float32))
    if (pen := height // 30) > 1:  # large figures are written with the same pen as small ones
        patch = cv2.dilate(patch, np.ones((pen, pen), np.uint8))
    patch = np.pad(
        patch / max(float(np.quantile(patch[patch > 0], 0.8)), 1), ((height // 6,), (height // 3,))
    )
    line: Array = (255 - 235 * patch.clip(0, 1)).astype(np.uint8)
    return line


def read_figures(ink: Array, box: Box) -> Figures | None:
    """`ink` is light on black, with the form's lines removed. Two unlike models read it."""
    line = as_line(ink, box)
    readings = [_by_cell_reader(line)]
    if printed.is_installed():
        read = printed.read_line(line)
        readings.append((read.text, min(read.confidences, default=0)))
    meant = [(meaning, sureness) for text, sureness in readings if (meaning := meaning_of(text))]
    whole = [one for one in meant if len(one[0]) > 1]
    if len(meant) == 2 and meant[0][0] == meant[1][0]:
        return Figures(meant[0][0], 0.98 if max(sureness for _, sureness in meant) > 0.8 else 0.9, box)
    if len(meant := whole or meant) == 1 and meant[0][1] > 0.5:
        return Figures(meant[0][0], 0.55 + 0.3 * meant[0][1], box)
    return None


def _by_cell_reader(line: Array) -> tuple[str, float]:
    small = resized(255 - line, min(0.65 * CELL_HEIGHT / len(line), 0.9 * CELL_WIDTH / line.shape[1]))
    crop = np.zeros((CELL_HEIGHT, CELL_WIDTH), np.uint8)
    top, left = (CELL_HEIGHT - len(small)) // 2, min(14, CELL_WIDTH - small.shape[1])
    crop[top : top + len(small), left : left + small.shape[1]] = small
    frames = recognise(crop[None], READER).characters[0]
    return likeliest_text(frames).replace("D", "?").replace("Q", "?"), clarity(frames)
