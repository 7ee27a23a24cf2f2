"""Which rows and columns of a table hold the moves, judged by its lines, numbers and handwriting."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

import cv2
import numpy as np

from movetext.vision.scoresheet.arrays import Array, best_run, peaks, runs, smooth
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
from movetext.vision.scoresheet.cells.recogniser import Span, crop, recognise
from movetext.vision.scoresheet.grid import drift
from movetext.vision.scoresheet.grid.table import Table, ruled, upright_lines

_NARROWEST = 1.6 * PITCH  # a column for moves
_WIDEST = 9 * PITCH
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
    blocks: list[tuple[Span, Span]]
    """White's and Black's column, in reading order."""
    slots: list[Slot] = field(repr=False)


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


def find_layout(seen: Survey) -> Layout | None:
    numbers = _number_columns(seen)
    rows = _move_rows(seen, numbers)
    if len(rows) < 2:
        return None
    columns = _Columns(seen, rows)
    blocks = columns.around(numbers) if numbers else columns.unnumbered()
    blocks = [drift.parted(columns.hand, *block) for block in blocks]
    slots = []
    for white, black in blocks:
        numbered = _numbered(
            seen, [span for span in numbers if white[0] - 2 * PITCH < span[1] < black[0] + PITCH]
        )
        spare = {row for row in (*rows[:2], *rows[-2:]) if numbered[row] < 0.75}
        drops = drift.drops(seen.table.ink, seen.hand, rows, (white[0], black[1]))
        for row, drop in zip(rows, drops, strict=True):
            slots += [Slot(row + drop, span, row in spare) for span in (white, black)]
    return Layout(rows, blocks, slots) if blocks else None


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


def _paired(columns: list[Span]) -> list[tuple[Span, Span]]:
    return list(zip(columns[::2], columns[1::2], strict=False))


class _Columns:
    def __init__(self, seen: Survey, rows: range) -> None:
        inside = slice(rows.start, rows.stop)
        ink = seen.table.ink.astype(np.float32) / 255
        self.squares, self.hand = seen.squares[inside].sum(0), seen.hand[inside].sum(0)
        rules = ruled(ink)[inside].mean(0)
        stretches = [run for run in runs(rules > 0.3 * np.quantile(rules, 0.85)) if run[1] - run[0] > PITCH]
        self.extent = (stretches[0][0], stretches[-1][1]) if stretches else (0, len(rules))
        self.rules = rules / (np.quantile(rules, 0.85) + 1e-6)
        lines = smooth(upright_lines(ink)[inside].mean(0), 1)
        self.dividers = sorted(
            peaks(lines, max(0.17, 0.4 * lines.max()), 6) + [x for run in stretches for x in run]
        )

    def _moves(self, span: Span) -> float:
        return float(self.squares[max(0, int(span[0])) : max(0, int(span[1]))].sum())

    def _spaces(self, left: float, right: float) -> list[Span]:
        """The ruled spaces between dividers that are wide enough for a move."""
        edges = [left, *(x for x in self.dividers if left < x < right), right]
        spaces = [space for space in pairwise(edges) if space[1] - space[0] >= _NARROWEST]
        return [
            (a, b) for a, b in spaces if self.rules[int(a) : int(b)].mean() > 0.3 or self._moves((a, b)) > 1
        ]

    def around(self, numbers: list[Span]) -> list[tuple[Span, Span]]:
        first = numbers[0]
        period = float(np.median(np.diff([left for left, _ in numbers]))) if len(numbers) > 1 else 2 * _WIDEST
        before = self._moves((first[0] - min(period / 2, 6 * PITCH), first[0]))
        if before > 0.3 * self._moves((first[1], first[1] + min(period / 2, 6 * PITCH))) + 0.5:
            if self._moves((first[0] - period, first[0] - period / 2)) < 0.3 * before:
                return self._either_side(numbers, period)
            numbers = [(first[0] - period, max(0.0, first[1] - period)), *numbers]  # cut off or hidden
        last = min(numbers[-1][0] + period, self.extent[1])
        if self._moves((last + PITCH, last + period)) > 2:
            numbers = [*numbers, (last, numbers[-1][1] + period)]
            last = min(last + period, len(self.hand))
        ends = [left for left, _ in numbers[1:]] + [last]
        spans = [(right, end) for (_, right), end in zip(numbers, ends, strict=True)]
        if len(spans) > 1 and self._is_one_column(*spans[0]):  # each column has numbers, or clock times
            width = spans[0][1] - spans[0][0]
            spans[-1] = (spans[-1][0], self.extent[1])
            spaces = [space for span in spans for space in self._spaces(*span)]
            return _paired([(left, right) for left, right in spaces if right - left > 0.62 * width])
        return [block for span in spans if (block := self._pair(*span))]

    def _is_one_column(self, left: float, right: float) -> bool:
        pair = self._pair(left, right)
        if pair is None:
            return True
        hand = smooth(self.hand, 4)
        gap = hand[int(pair[0][1]) - 4 : int(pair[1][0]) + 4].min()
        return len(self._spaces(left, right)) < 2 and gap > 0.8 * min(
            hand[int(a) : int(b)].max() for a, b in pair
        )

    def _either_side(self, numbers: list[Span], period: float) -> list[tuple[Span, Span]]:
        blocks = []
        for left, right in numbers:
            reach = (period - (right - left)) / 2
            white = self._spaces(max(left - reach, self.extent[0]), left)
            black = self._spaces(right, min(right + reach, self.extent[1]))
            if white and black:
                blocks.append((white[-1], black[0]))
        return blocks

    def _pair(self, left: float, right: float) -> tuple[Span, Span] | None:
        """White's and Black's column within a block, which may also have columns for clock times."""
        spaces = self._spaces(left, right)
        if sum(b - a for a, b in spaces) < 0.5 * (right - left) and self._moves((left, right)) > 2:
            spaces = [(left, right)]  # faint rules, broken into false dividers
        if not spaces:
            return None
        widest = max(b - a for a, b in spaces)
        wide = [(a, b) for a, b in spaces if b - a > 0.62 * widest]
        if len(wide) > 1:
            # Among equals the leftmost win: the last block may be nearly empty.
            white, black = sorted(sorted(wide, key=lambda space: -round(self._moves(space) / 2))[:2])
            return white, black
        left, right = wide[0]
        if right - left < 2 * _NARROWEST:
            return None
        x = np.arange(int(left + 0.3 * widest), int(left + 0.65 * widest))
        cost = smooth(self.hand, 4)[x] + 2 * np.abs(x - (left + right) / 2) / PITCH
        middle = float(x[np.argmin(cost)])
        return (left, middle), (middle, right)

    def unnumbered(self) -> list[tuple[Span, Span]]:
        spaces = self._spaces(*self.extent)
        if sum(self._moves(space) > 1 for space in spaces) < 2 or any(b - a > _WIDEST for a, b in spaces):
            spaces = self._clusters()
        while spaces and self._moves(spaces[0]) < 0.25 * max(map(self._moves, spaces)):
            spaces.pop(0)
        spaces = [(a, b) for a, b in spaces if b - a > 0.62 * (spaces[0][1] - spaces[0][0])]
        return _paired(spaces)

    def _clusters(self) -> list[Span]:
        """Columns by the handwriting alone, as on lined paper."""
        density = smooth(self.squares, 0.5 * PITCH)
        centres = peaks(density, 0.12 * float(density.max()), int(_NARROWEST))
        if len(centres) < 2:
            return []
        hand = smooth(self.hand, 4)
        gaps = [a + int(np.argmin(hand[a:b])) for a, b in pairwise(centres)]
        reach = min(3 * PITCH, (centres[1] - centres[0]) * 0.6)
        sides = zip(centres, [0, *gaps], [*gaps, len(hand)], strict=True)
        return [(max(left, centre - reach), min(right, centre + reach)) for centre, left, right in sides]


def _promise(seen: Survey) -> float:
    """Where little can be read, two habits decide: games start at the top left, and pictures are upright."""
    rows, width = seen.hand.shape
    top_left = 1 - np.linspace(0, 1, rows)[:, None] - np.linspace(0, 1, width)
    hints = seen.numbers.sum(0).max() + (seen.hand * top_left).sum() / PITCH
    return float(seen.squares.sum() + 0.1 * max(hints, 0)) * (1 if seen.table.rotation() else 1.5)


def find_grid(tables: Iterable[Table]) -> tuple[Survey, Layout] | None:
    views = []
    for seen in (survey(view) for table in tables for view in (table, table.upside_down())):
        views.append(seen)
        if seen.squares.sum() > 5 + 0.15 * seen.hand.sum() / PITCH:  # writing upside down never reads so well
            break
    for seen in sorted(views, key=_promise, reverse=True):
        if layout := find_layout(seen):
            return seen, layout
    return None


def moves_beyond(seen: Survey, layout: Layout) -> Slot | None:
    """The first of some moves that stand to the right of the layout or below it, if there are any."""
    beyond = seen.squares.copy()
    beyond[: layout.rows.start] = 0
    beyond[: layout.rows.stop, : int(layout.blocks[-1][1][1]) + PITCH // 2] = 0
    if beyond.sum() < 1.5:
        return None
    row = int(np.argmax(beyond.sum(1) > 0.4 * beyond.sum(1).max()))
    x = int(np.argmax(beyond[row] > 0.4 * beyond[row].max()))
    return Slot(row, (x - 1.5 * PITCH, x + 2 * PITCH), spare=True)
