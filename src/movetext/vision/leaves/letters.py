"""Where the letters of a picture stand, and which way they run, without reading any."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from movetext.documents.images import Pixels
from movetext.vision.diagram.networks import Floats

_FEWEST_LETTERS = 12
_DIMMEST_PAPER = 0.45  # of the brightest
_SPACE = 2.5  # heights of a letter; a wider one ends a stretch


def ink_of(grey: Pixels) -> Pixels:
    """1 where the print is darker than the paper around it."""
    return _ink_and_paper(grey)[0]


def _ink_and_paper(grey: Pixels) -> tuple[Pixels, Pixels]:
    paper = cv2.blur(cv2.dilate(grey, np.ones((15, 15), np.uint8)), (31, 31))
    _, ink = cv2.threshold(cv2.divide(grey, paper, scale=255), 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    return np.asarray(ink, np.uint8), np.asarray(paper, np.uint8)


class Print(NamedTuple):
    letters: Floats
    """Their middles."""
    size: float
    angle: float
    """Along which the words run, one way or the other."""


def paper_points(grey: Pixels) -> Floats:
    """Points all over the paper, but not on what lies around it."""
    step = max(1, max(grey.shape) // 100)
    light = cv2.dilate(grey[::step, ::step], np.ones((3, 3), np.uint8))
    return np.argwhere(light >= _DIMMEST_PAPER * np.percentile(light, 95))[:, ::-1] * float(step)


def find_print(grey: Pixels) -> Print | None:
    ink, paper = _ink_and_paper(grey)
    _, marks, stats, middles = cv2.connectedComponentsWithStats(ink)
    x, y = middles[1:].astype(int).T
    sizes = np.sort(stats[1:, 2:4])
    # The grain of a desk and the dust on a scanner's glass are no letters.
    lit = paper[y, x] > _DIMMEST_PAPER * np.percentile(paper[::8, ::8], 95)
    likely = lit & (sizes[:, 1] >= 5) & (sizes[:, 1] < min(grey.shape) / 4) & (stats[1:, 4] >= 10)
    if likely.sum() < _FEWEST_LETTERS:
        return None
    # Where letters run together, the shorter side of a mark is still a letter's.
    weights = stats[1:, 4][likely].clip(0, 200)
    size = float(np.median(np.repeat(np.minimum(sizes[:, 1], 1.4 * sizes[:, 0])[likely], weights)))
    likely &= (sizes[:, 1] > 0.6 * size) & (sizes[:, 1] < 10 * size) & (sizes[:, 0] < 4 * size)
    kept = np.append(False, likely).astype(np.uint8)[np.asarray(marks, np.int32)]
    del marks
    gap = max(2, round(0.45 * size))
    words = cv2.dilate(kept, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (gap + 1, gap + 1)))
    votes, company = np.zeros(180), np.zeros_like(words)
    for outline in cv2.findContours(words, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _, (along, across), degrees = cv2.minAreaRect(outline)
        if across > along:
            along, across, degrees = across, along, degrees + 90
        if along > 1.8 * across and across > size:
            votes[round(degrees) % 180] += along
            cv2.drawContours(company, [outline], 0, 1, 2 * round(_SPACE * size))
    near = np.convolve(np.tile(votes, 3), np.hanning(21), "same")[180:360]
    letters = middles[1:][likely & (company[y, x] > 0)]
    return (
        Print(letters, size, np.radians((near.argmax() + 90) % 180 - 90))
        if len(letters) >= _FEWEST_LETTERS
        else None
    )


def stretches(places: Floats, size: float) -> list[Floats]:
    """The indexes of the letters in each stretch of a line, from left to right."""
    cells = ((places - places.min(0)) * 3 / size).astype(int)
    marks = np.zeros(cells.max(0)[::-1] + 1, np.uint8)
    marks[cells[:, 1], cells[:, 0]] = 1
    joined = cv2.connectedComponents(cv2.dilate(marks, np.ones((2, round(3 * _SPACE)), np.uint8)))[1]
    owners = joined[cells[:, 1], cells[:, 0]]
    order = np.lexsort((places[:, 0], owners))
    return list(np.split(order, np.flatnonzero(np.diff(owners[order])) + 1))
