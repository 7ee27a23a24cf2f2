"""The ways in which a table's rows and columns may hold the moves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from movetext.vision.scoresheet.arrays import Array, best_run, peaks, runs, smooth
from movetext.vision.scoresheet.cells.alphabet import PITCH
from movetext.vision.scoresheet.cells.recogniser import Span
from movetext.vision.scoresheet.grid import drift
from movetext.vision.scoresheet.grid.columns import Block, Columns
from movetext.vision.scoresheet.grid.survey import Survey
from movetext.vision.scoresheet.grid.table import ruled


@dataclass(frozen=True)
class Slot:
    """A cell's place in a table. Its row is fractional where the writing has drifted."""

    row: float
    span: Span
    spare: bool
    """Its row is at either end and bears no clear number: it may be a heading, or lie below the table."""


@dataclass(frozen=True)
class Layout:
    rows: range
    blocks: list[Block]
    """In reading order."""
    numbers: list[Span]
    """The columns of printed move numbers."""
    ruled_to: float
    """Where the rules end at the right: a scorebook's facing page has them too."""
    slots: list[Slot] = field(repr=False)

    @property
    def span(self) -> Span:
        return self.blocks[0][0][0], self.blocks[-1][1][1]

    def numbers_beside(self, block: Block) -> list[Span]:
        white, black = block
        return [span for span in self.numbers if white[0] - 2 * PITCH < span[1] < black[0] + PITCH]


def layouts(seen: Survey) -> Iterator[Layout]:
    """Layouts that differ in their columns, the likeliest first."""
    numbers = _number_columns(seen)
    rows = _move_rows(seen, numbers)
    if len(rows) < 2:
        return
    columns, offered = Columns(seen, rows), list[list[Block]]()
    for blocks in filter(None, columns.proposals(numbers)):
        if not any(
            len(other) == len(blocks) and np.allclose(other, blocks, 0, PITCH / 2) for other in offered
        ):
            offered.append(blocks)
            parted = [drift.parted(columns.hand, *block) for block in blocks]
            yield with_rows(seen, Layout(rows, parted, numbers, columns.extent[1], []), [rows] * len(blocks))


def with_rows(seen: Survey, layout: Layout, each: list[range], *, sure: bool = False) -> Layout:
    """The same blocks, each over its rows. If those are `sure`, none is spare."""
    slots = []
    for (white, black), rows in zip(layout.blocks, each, strict=True):
        numbered = _numbered(seen, layout.numbers_beside((white, black)))
        spare = set() if sure else {row for row in (*rows[:2], *rows[-2:]) if numbered[row] < 0.75}
        drops = drift.drops(seen.table.ink, seen.hand, rows, (white[0], black[1]))
        for row, drop in zip(rows, drops, strict=True):
            slots += [Slot(row + drop, span, row in spare) for span in (white, black)]
    return replace(
        layout, rows=range(min(rows.start for rows in each), max(rows.stop for rows in each)), slots=slots
    )


def _number_columns(seen: Survey) -> list[Span]:
    share = smooth(seen.numbers.sum(0), 2) / (seen.table.rows - 6)
    # A cluttered background can look like digits, but it has no rules beside it.
    rules = cv2.blur(ruled(seen.table.ink / np.float32(255)), (2 * PITCH, 1)).mean(0)
    share *= cv2.dilate(rules[None], np.ones((1, 3 * PITCH), np.uint8))[0] > 0.35 * rules.max()
    least = max(0.2, 0.35 * float(share.max()))
    found: list[Span] = []
    for at in peaks(share, least, 5 * PITCH // 2):
        found += [run for run in runs(share > 0.5 * share[at]) if run[0] <= at < run[1]]
    return found


def _numbered(seen: Survey, numbers: list[Span]) -> Array:
    """For each row, from 0 to 1: is it numbered?"""
    each = np.array(
        [seen.numbers[:, int(a) : int(b)].max(1) for a, b in numbers] or [np.zeros(seen.table.rows)]
    )
    numbered: Array = (each.mean(0) + each.max(0)) / 2
    return numbered


def _move_rows(seen: Survey, numbers: list[Span]) -> range:
    """The run of rows that are numbered or hold moves."""
    written = np.minimum(seen.squares.sum(1), 1)
    handwritten, headed = (np.minimum(marks.sum(1) / (2 * PITCH), 1) for marks in (seen.hand, seen.labels))
    if numbers:
        numbered = _numbered(seen, numbers)
        gains = numbered + 0.6 * written + 0.1 * handwritten - 0.5 * headed * (1 - written) - 0.3
    else:
        gains = written + 0.3 * handwritten - 0.2 * headed - 0.25
    return range(*best_run(np.where(seen.table.visible() > 0.6, gains, -1)))


def moves_beyond(seen: Survey, layout: Layout) -> tuple[Slot | None, int]:
    """The first of some moves that stand to the right of the layout or below it, and about how many."""
    beyond = seen.squares.copy()
    beyond[: layout.rows.start] = 0
    beyond[: layout.rows.stop, : int(layout.blocks[-1][1][1]) + PITCH // 2] = 0
    if beyond.sum() < 1.5:
        return None, 0
    row = int(np.argmax(beyond.sum(1) > 0.4 * beyond.sum(1).max()))
    x = int(np.argmax(beyond[row] > 0.4 * beyond[row].max()))
    return Slot(row, (x - 1.5 * PITCH, x + 2 * PITCH), spare=True), round(float(beyond.sum()))
