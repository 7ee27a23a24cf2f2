"""The one or two pages in a picture, and which way is up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from movetext.documents.images import Pixels
from movetext.vision.diagram.networks import Floats
from movetext.vision.leaves.fitting import levelled_leaf, squared
from movetext.vision.leaves.leaf import WHOLE, Leaf, Side, turned
from movetext.vision.leaves.letters import Print, find_print, paper_points, stretches
from movetext.vision.printed import read_line

_SAMPLES = 5  # lines
_CLEAR_LEAD = 6  # characters
_LETTERS_TO_OVERRULE_A_BOARD = 150
_LETTERS_A_PAGE = 80  # one above the other, if there are too few to measure
_LONG_LINE = 20  # letters
_FARTHEST_FROM_THE_PRINT = 1.5  # a bent page's shape is not known farther out, in its own units
# These are in heights of a letter.
_GUTTER, _SAMPLE_LENGTH = 3, 22


def _is_upside_down(leaf: Leaf, found: Print, grey: Pixels) -> bool:
    """Whether a few lines read better the other way up."""
    places, size = leaf.flat(found.letters), found.size
    upright = inverted = 0.0
    for line in sorted(stretches(places, size), key=len, reverse=True)[:_SAMPLES]:
        left, right, middle = places[line[0], 0], places[line[-1], 0], np.median(places[line, 1])
        area = (
            left - size,
            middle - 1.3 * size,
            min(right - left + 2 * size, _SAMPLE_LENGTH * size),
            2.6 * size,
        )
        left, top, width, height = map(round, area)
        strip = replace(leaf, area=(left, top, width, height)).pixels(grey)
        upright += _legibility(strip)
        inverted += _legibility(np.ascontiguousarray(strip[::-1, ::-1]))
        if abs(upright - inverted) > _CLEAR_LEAD:
            break
    return inverted > upright


def _legibility(strip: Pixels) -> float:
    return sum(2 * chance - 1 for chance in read_line(strip).confidences)


def _gutter(across: Floats, low: float, high: float) -> tuple[float, float]:
    """The width and middle of the widest gap between two places. A stray mark or two may lie in it."""
    stray = 1 + len(across) // 500
    places = np.sort(across)
    gaps, middles = places[stray:] - places[:-stray], (places[stray:] + places[:-stray]) / 2
    gaps = np.where((low < middles) & (middles < high), gaps, 0)
    return float(gaps.max()), float(middles[gaps.argmax()])


def _sides(found: Print, boards: Sequence[Floats], shape: tuple[int, ...]) -> list[Side]:
    """Those of the pages. The cut edge of a facing page is on none."""
    (height, width), letters = shape, found.letters
    frame = turned(np.array([(0, 0), (width, 0), (width, height), (0, height)]), found.angle)
    span, depth = np.ptp(frame, axis=0)
    outlines = [np.linspace(corners, np.roll(corners, 1, 0), 30).reshape(-1, 2) for corners in boards]
    marks = np.vstack([letters, *outlines])

    def right_of_gap(low: float, high: float) -> Side | None:
        """The gap lies between two shares of the picture's width."""
        gaps = []
        for angle in found.angle + np.linspace(-0.15, 0.15, 21):
            direction = np.array([np.cos(angle), np.sin(angle)])
            middle = direction @ (width / 2, height / 2)
            gap, at = _gutter(marks @ direction, middle + (low - 0.5) * span, middle + (high - 0.5) * span)
            gaps.append((gap, Side(direction[0], direction[1], at)))
        gap, side = max(gaps)
        return side if gap > _GUTTER * found.size else None

    if span > 1.05 * depth and (right := right_of_gap(0.38, 0.62)):
        lines = stretches(turned(letters, found.angle), found.size)
        # The two columns of a table of moves have no long lines.
        if sum(len(line) > _LONG_LINE for line in lines) > 2:
            return [right.other(), right]
    cut_off = letters[(np.minimum(letters, (width, height) - letters) < found.size).any(1)]
    if len(cut_off) > 4:
        left, right = right_of_gap(0, 0.3), right_of_gap(0.7, 1)
        for side in filter(None, (left, right and right.other())):
            if side.holds(cut_off).mean() < 0.1:
                return [side]
    return [WHOLE]


def _framed(leaf: Leaf, paper: Floats) -> Leaf:
    places = leaf.flat(paper[leaf.side.holds(paper)] if leaf.side.holds(paper).any() else paper)
    if any(leaf.rows) or any(leaf.margins):
        places = places.clip(-_FARTHEST_FROM_THE_PRINT * leaf.reach, _FARTHEST_FROM_THE_PRINT * leaf.reach)
    (left, top), (width, height) = (
        places.min(0),
        np.ptp(places, axis=0) + np.ptp(paper, axis=0).max() / 100 + 1,
    )
    return replace(leaf, area=(round(left), round(top), round(width), round(height)))


def find_leaves(grey: Pixels, boards: Sequence[Floats]) -> list[Leaf]:
    """In reading order. `boards` are the corners of those that were wiped from the picture."""
    found, paper = find_print(grey), paper_points(grey)
    across = sum((corners[1] - corners[0] for corners in boards), np.array([1e-9, 0]))
    by_boards = float(np.arctan2(across[1], across[0]))
    if not found:
        return [_framed(Leaf((0, 0), 1, by_boards, max(grey.shape) / _LETTERS_A_PAGE), paper)]
    if boards and len(found.letters) < _LETTERS_TO_OVERRULE_A_BOARD:
        found = found._replace(angle=by_boards)
    pages = [
        (side, found._replace(letters=found.letters[side.holds(found.letters)]))
        for side in _sides(found, boards, grey.shape)
    ]
    leaves = [replace(squared(levelled_leaf(own), own), side=side) for side, own in pages]
    fullest = max(range(len(pages)), key=lambda at: len(pages[at][1].letters))
    if _is_upside_down(leaves[fullest], pages[fullest][1], grey):
        leaves = [leaf.turned_round() for leaf in reversed(leaves)]
    return [_framed(leaf, paper) for leaf in leaves]
