"""What the recogniser sees along a table's rows: numbers, labels, handwriting and squares."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from movetext.vision.scoresheet.arrays import Array
from movetext.vision.scoresheet.cells.alphabet import (
    COLUMN,
    FILES,
    FRAME_WIDTH,
    HAND,
    LABEL,
    NUMBER,
    PITCH,
    RANKS,
)
from movetext.vision.scoresheet.cells.recogniser import crop, recognise
from movetext.vision.scoresheet.grid.table import Table

_SQUEEZE = 0.85  # rows are read at this width, which gives letters the shape that they have in cells


@dataclass(frozen=True, eq=False)
class Survey:
    """What the recogniser sees along every row of a table; each array is rows x pixels."""

    table: Table
    numbers: Array
    hand: Array
    labels: Array
    squares: Array
    """Each clearly written square, like "f3", adds about 1 to the sum of this."""


def survey(table: Table) -> Survey:
    width = table.ink.shape[1]
    frames = int(width * _SQUEEZE / FRAME_WIDTH)
    inner = range(1, table.rows - 1)
    reading = recognise(np.stack([crop(table.ink, row, (0, width), frames * FRAME_WIDTH) for row in inner]))
    file, rank = (reading.characters[..., [COLUMN[c] for c in group]].max(2) for group in (FILES, RANKS))
    rank_follows = cv2.dilate(rank, np.ones((1, 9), np.uint8), anchor=(0, 0))
    squares = np.maximum(np.diff(file, axis=1, prepend=0), 0) * file * rank_follows**2 * frames / width
    maps = [reading.marks[..., kind] for kind in (NUMBER, HAND, LABEL)] + [squares]
    return Survey(
        table, *(np.pad(cv2.resize(m.astype("f"), (width, len(inner))), ((1, 1), (0, 0))) for m in maps)
    )


def _promise(seen: Survey) -> float:
    """Where little can be read, two habits decide: games start at the top left, and pictures are upright."""
    rows, width = seen.hand.shape
    top_left = 1 - np.linspace(0, 1, rows)[:, None] - np.linspace(0, 1, width)
    hints = seen.numbers.sum(0).max() + (seen.hand * top_left).sum() / PITCH
    return float(seen.squares.sum() + 0.1 * max(hints, 0)) * (1 if seen.table.rotation() else 1.5)


def surveys(tables: Iterable[Table]) -> list[Survey]:
    """The tables and their upside-down views, with the most moves and numbers first."""
    views = []
    for seen in (survey(view) for table in tables for view in (table, table.upside_down())):
        views.append(seen)
        if seen.squares.sum() > 5 + 0.15 * seen.hand.sum() / PITCH:  # writing upside down never reads so well
            break
    return sorted(views, key=_promise, reverse=True)
