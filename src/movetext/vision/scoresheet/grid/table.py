"""A page's ruled table, straightened so that its rows are level and of one height."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from movetext.vision.scoresheet.arrays import Array, peaks, ranked, resized, sample, smooth
from movetext.vision.scoresheet.cells.alphabet import PITCH
from movetext.vision.scoresheet.grid import perspective, rows
from movetext.vision.scoresheet.sheet import Box

_SIDES = (900, 2000)  # a page is scaled so that its longer side lies between these
_BAND = 384  # pixels
_SPARE_ROWS = 3  # beyond the first and the last rule: a rule may be lost, or be an underline


@dataclass(frozen=True, eq=False)
class Table:
    """Row `r` is the band of `ink` from `r * PITCH`. `points` holds each pixel's place on the page."""

    ink: Array
    points: Array
    page_size: tuple[int, int]

    @property
    def rows(self) -> int:
        return len(self.ink) // PITCH

    def visible(self) -> Array:
        """For each row, the share of its height that lies on the page."""
        middle = self.points[:, self.points.shape[1] // 2]
        shares: Array = ((middle >= 0) & (middle < self.page_size)).all(1).reshape(-1, PITCH).mean(1)
        return shares

    def upside_down(self) -> Table:
        return Table(self.ink[::-1, ::-1].copy(), self.points[::-1, ::-1], self.page_size)

    def rotation(self) -> int:
        """The quarter turns, in degrees clockwise, that bring the page upright."""
        middle = self.points[len(self.points) // 2]
        x, y = middle[len(middle) // 2 + 1] - middle[len(middle) // 2]
        return round(-float(np.degrees(np.arctan2(y, x))) / 90) % 4 * 90

    def corners(self, left: float, right: float, top: float, bottom: float) -> Array:
        """Where a rectangle of `ink` lies on the page, clockwise from its top left."""
        x = np.clip([left, right, right, left], 0, self.ink.shape[1] - 1).astype(int)
        y = np.clip([top, top, bottom, bottom], 0, self.ink.shape[0] - 1).astype(int)
        corners: Array = self.points[y, x]
        return corners

    def box(self, corners: Array) -> Box:
        """The part of the page that holds these points."""
        x, y = np.clip(corners.min(0), 0, np.array(self.page_size) - 1).astype(int).tolist()
        right, bottom = np.clip(np.ceil(corners.max(0)), (x + 1, y + 1), self.page_size).astype(int).tolist()
        return x, y, right - x, bottom - y


def find_tables(page: Array, corners: Array | None = None) -> Iterator[Table]:
    """The table as it would be if its rows ran in either main direction; the likelier first.

    `corners` outline it by hand, clockwise from its top left. What lies outside them is not looked at.
    """
    scale = float(np.clip(max(page.shape), *_SIDES)) / max(page.shape)
    grey = resized(page, scale)
    if min(grey.shape) < 4 * rows.STRIP:
        return
    ink, paper = _ink_and_paper(grey)
    if corners is None:
        views = perspective.views(grey)
    else:
        views = [perspective.squaring(corners * scale)]
        inside = cv2.fillConvexPoly(np.zeros_like(grey), (corners * scale).astype(np.int32), 1)
        inside = cv2.dilate(inside, np.ones((21, 21), np.uint8))
        ink, paper = ink * inside, np.where(inside, paper, np.median(paper[inside > 0]))
    for view in views:
        if found := _straightened(ink, paper, view):
            flat, points = found
            points /= scale
            yield Table(flat, points, (page.shape[1], page.shape[0]))


def _ink_and_paper(grey: Array) -> tuple[Array, Array]:
    """How much darker than the paper around it each pixel is, and the logarithm of the paper's tone."""
    reach = max(grey.shape) // 140 * 2 + 11
    paper = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    tone = cv2.blur(paper, (3, 3))
    ink = cv2.subtract(tone, grey).astype(np.float32)
    ink /= np.maximum(tone, 50)
    logarithms = np.log(np.arange(256, dtype=np.float32) + 30)
    return ink, cv2.LUT(tone, logarithms)


def _rule_strength(ink: Array, paper: Array, view: Array, size: tuple[int, ...]) -> Array:
    """Of the levelled page, in bands: each step on the whole would take 27 MB."""
    width, height = size
    strength = np.empty((height, width), np.float32)
    for top in range(0, height, _BAND):
        start, end = max(0, top - rows.REACH), min(height, top + _BAND + rows.REACH)
        warp, part = np.array([[1, 0, 0], [0, 1, -start], [0, 0, 1]]) @ view, (width, end - start)
        level_paper = cv2.warpPerspective(paper, warp, part, borderMode=cv2.BORDER_REPLICATE)
        band = rows.rule_strength(cv2.warpPerspective(ink, warp, part), level_paper)
        strength[top : top + _BAND] = band[top - start :][:_BAND]
    return strength


def _straightened(ink: Array, paper: Array, view: Array) -> tuple[Array, Array] | None:
    height, width = ink.shape
    outline = np.array([[[0, 0], [width, 0], [width, height], [0, height]]], np.float32)
    reach = 0.65 * max(height, width)
    seen = cv2.perspectiveTransform(outline, view)[0].clip(-reach, reach)
    view = np.array([[1, 0, -seen[:, 0].min()], [0, 1, -seen[:, 1].min()], [0, 0, 1]]) @ view
    size = tuple(np.ptp(seen, axis=0).astype(int).tolist())
    if min(size) < 4 * rows.STRIP:
        return None
    found = rows.find_rules(_rule_strength(ink, paper, view, size))
    if found is None:
        return None
    rules, shifts = found
    step = float(np.median(np.diff(rules))) / PITCH
    spare = np.arange(1, _SPARE_ROWS + 1)
    above, below = (rules[2] - rules[0]) / 2, (rules[-1] - rules[-3]) / 2
    rules = np.concatenate([rules[0] - above * spare[::-1], rules, rules[-1] + below * spare])
    heights = np.interp(np.arange((len(rules) - 1) * PITCH) / PITCH, np.arange(len(rules)), rules)[:, None]
    sharp = smooth(ink, 0.3 * step, 0.3 * step) if step > 1.3 else ink

    columns, to_page = np.arange(int(size[0] / step) + 2 * PITCH), np.linalg.inv(view)

    def places(band: slice, lean: Array) -> Array:
        """Of one row: those of a whole page would take many times its memory on the way."""
        x = (columns + lean - PITCH) * step
        y = heights[band] + sample(shifts, heights[band], x * len(shifts) / size[0] - 0.5, extend=True)
        return cv2.perspectiveTransform(np.dstack([x, y]).astype(np.float32), to_page)

    def drawn(points: Array) -> Array:
        return sample(sharp, points[..., 0], points[..., 1])

    bands = [slice(top, top + PITCH) for top in range(0, len(heights), PITCH)]
    upright = np.zeros((PITCH, 1), int)
    lean = _lean(np.vstack([drawn(places(band, upright)) for band in bands]))
    flat, points = np.empty(lean.shape, np.uint8), np.empty((*lean.shape, 2), np.float32)
    for band in bands:
        points[band] = places(band, lean[band])
        flat[band] = drawn(points[band]).clip(0, 1) * 255
    return flat, points


def upright_lines(ink: Array) -> Array:
    """For each row, from 0 to 1: does a thin line cross it from top to bottom here?"""
    bands = cv2.dilate(ink, np.ones((1, 3), np.uint8)).reshape(-1, PITCH, ink.shape[1])
    through = ranked(bands, PITCH // 8)
    ridge = through - cv2.morphologyEx(through, cv2.MORPH_OPEN, np.ones((1, 11), np.uint8))
    strength: Array = ridge / (ridge + 0.06)
    return strength


def without_combs(table: Table, rows: range, columns: Iterable[tuple[float, float]]) -> Table:
    """Erase the lines of a form that has a box for each character: they hide the writing."""
    ink = table.ink.copy()
    lines = np.median(upright_lines(ink / np.float32(255))[rows.start : rows.stop], axis=0)
    for left, right in columns:
        inside = slice(int(left + PITCH / 3), int(right - PITCH / 3))
        if len(lines[inside]) and len(peaks(lines[inside], 0.3, PITCH // 3)) >= 3:
            wide = cv2.dilate(ink[:, inside], np.ones((1, 3), np.uint8))
            ink[:, inside] = cv2.subtract(
                ink[:, inside], cv2.morphologyEx(wide, cv2.MORPH_OPEN, np.ones((2 * PITCH, 1), np.uint8))
            )
    return table if np.array_equal(ink, table.ink) else replace(table, ink=ink)


def ruled(ink: Array) -> Array:
    """For each row, from 0 to 1: is it underlined here?"""
    level = smooth(ink, 2)
    bands = np.roll(level, -PITCH // 2, axis=0).reshape(-1, PITCH, ink.shape[1])
    between = ranked(bands, PITCH // 4)
    above, on, below = (bands[:, PITCH // 2 + at - 2 : PITCH // 2 + at + 3] for at in (-4, 0, 4))
    shading = np.abs(above.min(1) - below.min(1))
    ridge = np.maximum(np.maximum(on.max(1) - between, shading) - 0.005, 0)
    strength: Array = ridge / (ridge + 0.05)
    return strength


def _lean(ink: Array) -> Array:
    """The sideways shift of each pixel that stands the columns upright."""
    count, width = len(ink) // PITCH, ink.shape[1]
    body = ink.reshape(count, PITCH, width)[:, 5:-4].mean(1)
    body, rules, lines = body / (body + 0.1), ruled(ink), upright_lines(ink)
    cues = 2 * lines + body - smooth(body, 12) + smooth(rules, 12) - rules
    cues = smooth(cues, 1)
    # Perspective makes the slope a linear function of x: score slopes window by window, then fit a line.
    x, row = np.arange(width), np.arange(count)[:, None]
    slopes, windows = np.arange(-8, 8.01, 0.125), 12
    stacked = np.array([sample(cues, x + slope * (row - count / 2), row).sum(0) for slope in slopes])
    energy = cv2.resize(stacked**2, (windows, len(slopes)), interpolation=cv2.INTER_AREA)
    ends = np.stack(np.meshgrid(np.arange(len(slopes)), np.arange(len(slopes))), axis=2).reshape(-1, 2)
    across = (np.arange(windows) + 0.5) / windows
    chosen = np.rint(ends[:, :1] * (1 - across) + ends[:, 1:] * across).astype(int)
    fit = energy[chosen, np.arange(windows)].sum(1) * (1 - 0.01 * np.abs(slopes[ends]).sum(1))
    left, right = slopes[ends[np.argmax(fit)]]
    shift = np.linspace(left, right, width) * (row - count / 2)
    shift += rows.straighten(smooth(sample(lines, x + shift, row), 1, 1), 1, 150)
    shifts: Array = cv2.resize(shift.astype(np.float32), (width, len(ink)), interpolation=cv2.INTER_LINEAR)
    return shifts
