"""Where a game stops short of its sheets, or its sheets stop short of the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from movetext.decoding.decoder import Decoding, Pins, Step, decode
from movetext.decoding.evidence import Copy, Evidence
from movetext.errors import UsageError
from movetext.record.diagnostics import Place
from movetext.record.tree import move_label
from movetext.vision.scoresheet.cells.texts import is_plain_move, spells_move
from movetext.vision.scoresheet.sheet import Scoresheets, SheetCell

_BEAM = 500
_SHORTEST_GAP = 4
_MOVES_THAT_TELL = 16
_LIKE_A_MOVE = -4.0


class Unread(NamedTuple):
    """Moves that stand on a sheet after the last one of the game."""

    moves: int
    copy: int
    written: str
    place: Place
    text: str
    """With their numbers, and "…" for what is blank or illegible."""


def reached(decoding: Decoding, plies: int) -> list[int]:
    """For each copy, the cell after the last one that these first plies read."""
    read = [step.cells for step in decoding.steps[:plies]]
    copies = range(len(decoding.end.cells))
    return [max((at + 1 for cells in read if (at := cells[copy]) is not None), default=0) for copy in copies]


def cells_before_gap(evidence: Evidence, sheets: Scoresheets, pins: Pins) -> list[int] | None:
    """Players in time trouble leave rows out. If the moves after them make no game, it stops before them."""
    lead = max(range(len(sheets.cells)), key=lambda copy: len(sheets.cells[copy]))
    cells, decoding = sheets.cells[lead], None
    for gap in _gaps(evidence.copies[lead], cells):
        later = [at for at in range(gap.stop, len(cells)) if is_plain_move(cells[at])][:_MOVES_THAT_TELL]
        if not later:
            break
        try:
            decoding = decoding or decode(evidence, pins, _BEAM)
        except UsageError:  # the pins need a wider one
            break
        steps = decoding.steps
        read = {at: ply for ply, step in enumerate(steps) if (at := step.cells[lead]) is not None}
        plies = max((ply + 1 for at, ply in read.items() if at < gap.start), default=0)
        while plies < len(steps) and _other_copy_has(sheets, steps[plies], lead):
            plies += 1
        resumed = min((ply for at, ply in read.items() if at >= gap.stop), default=len(steps))
        fitting = sum(at in read and steps[read[at]].fits[lead] > -3 for at in later)
        guessed = sum(step.probability < 0.9 for step in steps[plies:resumed])
        is_bridged = resumed < plies or max(pins, default=0) > plies
        if not is_bridged and (fitting < 0.8 * len(later) or guessed >= _SHORTEST_GAP):
            return reached(decoding, plies)
    return None


def _gaps(copy: Copy, cells: Sequence[SheetCell]) -> Iterator[range]:
    def is_move(at: int) -> bool:
        return copy.cells[at].after_end < _LIKE_A_MOVE or spells_move(cells[at])

    for moves, run in groupby(range(len(cells)), is_move):
        if not moves and len(gap := list(run)) >= _SHORTEST_GAP and gap[0]:
            yield range(gap[0], gap[-1] + 1)


def _other_copy_has(sheets: Scoresheets, step: Step, lead: int) -> bool:
    return any(
        at is not None and copy != lead and len(sheets.cells[copy][at].text) > 1
        for copy, at in enumerate(step.cells)
    )


def unread_moves(evidence: Evidence, sheets: Scoresheets, since: Sequence[int], ply: int) -> Unread | None:
    """Those of the copy that has most. `ply` is that of the cells at `since`."""
    found = []
    for number, (copy, read, first) in enumerate(zip(evidence.copies, sheets.cells, since, strict=True)):
        moves = [
            at
            for at in range(first, len(read))
            if spells_move(read[at]) and copy.cells[at].after_end < _LIKE_A_MOVE
        ]
        plain = [at for at in moves if is_plain_move(read[at])]
        # A lone one further down is part of a signature.
        if not plain or (len(moves) < 3 and plain[0] > first + 1):
            continue
        words = []
        for at in range(first, moves[-1] + 1):
            label = move_label(ply + at - first)
            words += [label] * (at == first or not label.endswith("..."))
            words.append(copy.cells[at].written if len(read[at].text) > 1 else "…")
        cell = copy.cells[moves[0]]
        count = sum(len(one.text) > 1 for one in read[first : moves[-1] + 1])
        found.append(Unread(count, number, cell.written, cell.place, " ".join(words)))
    return max(found, key=lambda one: one.moves, default=None)
