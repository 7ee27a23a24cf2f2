"""The order in which a page is read.

White's and Black's moves stand in columns too, and are read across. So a gap down the page parts
columns only if what is on each side of it can stand alone.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from movetext.documents.fragments import Fragment, rows_of

Column = list[list[Fragment]]
"""Rows, from the top down."""

_NUMBERED = re.compile(r"(\d{1,3})(?:\.|$| +\S*[a-hA-Z])")
_MOST_COLUMNS = 4
_CAPTION_LINES = 3


def _gutters(fragments: list[Fragment]) -> list[int]:
    """Places near the middle where a column may start, those that least text crosses first."""
    left, right = min(one.left for one in fragments), max(one.right for one in fragments)
    starts = {
        round(one.left) - 2 for one in fragments if 0.27 < (one.left - left) / (right - left or 1) < 0.73
    }

    def crossings(x: float) -> tuple[int, float]:
        return sum(one.left < x < one.right for one in fragments), abs(2 * x - left - right)

    return sorted(starts, key=crossings)[:3]


def _prose_lines(side: list[Fragment], width: float) -> int:
    return sum(len(one.text.split()) >= 4 and one.width > 0.6 * width for one in side)


def _numbers(side: list[Fragment]) -> set[str]:
    return {found[1] for row in rows_of(side) if (found := _NUMBERED.match(row[0].text))}


def _are_prose_columns(left: list[Fragment], right: list[Fragment]) -> bool:
    if not left or not right:
        return False
    width = (max(one.right for one in right) - min(one.left for one in left)) / 2
    prose = [_prose_lines(side, width) for side in (left, right)]
    pictured = [any(one.picture for one in side) for side in (left, right)]
    alone = (prose[at] or pictured[at] or len(_numbers(side)) > 1 for at, side in enumerate((left, right)))
    return all(alone) and max(prose) >= (6 if all(pictured) else 3)


def _are_move_columns(left: list[Fragment], right: list[Fragment]) -> bool:
    return len(_numbers(left)) > 1 and len(_numbers(right) - _numbers(left)) > 1


def _slabs(rows: Column) -> Iterator[list[Fragment]]:
    """Rows, cut where a blank of two lines runs right across."""
    slab: list[Fragment] = []
    for row in rows:
        if slab and row[0].top - max(one.bottom for one in slab) > 2 * row[0].size:
            yield slab
            slab = []
        slab += row
    yield slab


def _beside_pictures(fragments: list[Fragment]) -> Iterator[Column]:
    """Pictures that stand side by side are read across, each with its captions."""
    pictures = sorted((one for one in fragments if one.picture), key=lambda one: one.top)
    abreast = [one for one in pictures if pictures[0].top <= one.top < pictures[0].middle]
    if not pictures:
        yield rows_of(fragments)
        return
    top, bottom = abreast[0].top, max(one.bottom for one in abreast)
    taken: set[Fragment] = set()
    groups = []
    for picture in sorted(abreast, key=lambda one: one.left):
        reach = picture.width / 6
        near = [
            one
            for one in fragments
            if not one.picture
            and one not in taken
            and len(abreast) > 1
            and picture.left - reach < one.left < one.right < picture.right + reach
            and top - 2 * one.size < one.middle < bottom + 1.3 * _CAPTION_LINES * one.size
        ]
        taken.update([picture, *near])
        groups.append(rows_of([picture, *near]))
    rest = [one for one in fragments if one not in taken]
    above = [one for one in rest if not one.picture and one.middle < (top if len(abreast) > 1 else bottom)]
    yield [*rows_of(above), *(row for group in groups for row in group)]
    if below := [one for one in rest if one not in above]:
        yield from _beside_pictures(below)


def _bands(fragments: list[Fragment], gutter: float) -> list[tuple[bool, list[Fragment]]]:
    """The page from the top down, cut where text crosses the gutter; and whether each band is columns."""
    bands: list[tuple[bool, list[Fragment]]] = []
    stretches = groupby(rows_of(fragments), lambda row: any(one.left < gutter < one.right for one in row))
    for crosses, group in stretches:
        rows = list(group)
        whole = [one for row in rows for one in row]
        if not crosses and _are_prose_columns(*_sides(whole, gutter)):
            bands.append((True, whole))
            continue
        for slab in _slabs(rows):
            parted = not crosses and _are_move_columns(*_sides(slab, gutter))
            if bands and not parted and not bands[-1][0]:
                bands[-1][1].extend(slab)
            else:
                bands.append((parted, slab))
    return bands


def _sides(fragments: list[Fragment], gutter: float) -> tuple[list[Fragment], list[Fragment]]:
    return [one for one in fragments if one.left < gutter], [one for one in fragments if one.left >= gutter]


def columns_of(fragments: list[Fragment], most: int = _MOST_COLUMNS) -> Iterator[Column]:
    if not fragments:
        return
    for gutter in _gutters(fragments) if most > 1 else ():
        bands = _bands(fragments, gutter)
        if any(parted for parted, _ in bands):
            for parted, band in bands:
                for side in _sides(band, gutter) if parted else (band,):
                    yield from columns_of(side, most // 2)
            return
    yield [row for column in _beside_pictures(fragments) for row in column]
