"""Which columns of a table may hold White's and Black's moves, judged by lines, numbers and handwriting."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from movetext.vision.scoresheet.arrays import peaks, runs, smooth
from movetext.vision.scoresheet.cells.alphabet import PITCH
from movetext.vision.scoresheet.cells.recogniser import Span
from movetext.vision.scoresheet.grid.survey import Survey
from movetext.vision.scoresheet.grid.table import ruled, upright_lines

Block = tuple[Span, Span]
"""White's and Black's column."""

_NARROWEST = 1.6 * PITCH  # a column for moves
_WIDEST = 9 * PITCH


def _period(numbers: list[Span]) -> float:
    return float(np.median(np.diff([left for left, _ in numbers]))) if len(numbers) > 1 else 2 * _WIDEST


def _halved(left: float, right: float) -> Block:
    return (left, (left + right) / 2), ((left + right) / 2, right)


def _paired(columns: list[Span]) -> list[Block]:
    return list(zip(columns[::2], columns[1::2], strict=False))


class Columns:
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

    def proposals(self, numbers: list[Span]) -> Iterator[list[Block]]:
        """The likeliest blocks, and then those that other kinds of form would have."""
        if numbers:
            yield self._around(numbers)
            yield (sides := self._either_side(numbers, _period(numbers)))
            # Where the numbers stand between the columns, White's moves run on into them.
            yield [((white[0], black[0]), black) for white, black in sides]
            ends = [left for left, _ in numbers[1:]] + [
                min(numbers[-1][0] + _period(numbers), self.extent[1])
            ]
            spans = [(right, end) for (_, right), end in zip(numbers, ends, strict=True)]
            yield [block for span in spans if (block := self._pair(*span))]
            yield [_halved(left, right) for left, right in spans if right - left > 2 * _NARROWEST]
        yield self._unnumbered()
        for columns in (self._spaces(*self.extent), self._clusters()):
            yield _paired(columns)
            yield _paired(columns[1:])

    def _moves(self, span: Span) -> float:
        return float(self.squares[max(0, int(span[0])) : max(0, int(span[1]))].sum())

    def _spaces(self, left: float, right: float) -> list[Span]:
        """The ruled spaces between dividers that are wide enough for a move."""
        edges = [left, *(x for x in self.dividers if left < x < right), right]
        spaces = [space for space in pairwise(edges) if space[1] - space[0] >= _NARROWEST]
        return [
            (a, b) for a, b in spaces if self.rules[int(a) : int(b)].mean() > 0.3 or self._moves((a, b)) > 1
        ]

    def _around(self, numbers: list[Span]) -> list[Block]:
        first = numbers[0]
        period = _period(numbers)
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

    def _either_side(self, numbers: list[Span], period: float) -> list[Block]:
        blocks = []
        for left, right in numbers:
            reach = (period - (right - left)) / 2
            white = self._spaces(max(left - reach, self.extent[0]), left)
            black = self._spaces(right, min(right + reach, self.extent[1]))
            if white and black:
                blocks.append((white[-1], black[0]))
        return blocks

    def _pair(self, left: float, right: float) -> Block | None:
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

    def _unnumbered(self) -> list[Block]:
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
