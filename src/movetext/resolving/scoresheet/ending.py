"""Where a game stops short of its sheets, or its sheets stop short of the game."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from movetext.decoding.decoder import Decoding
from movetext.decoding.evidence import Evidence
from movetext.record.diagnostics import Place
from movetext.record.tree import move_label
from movetext.vision.scoresheet.cells.texts import is_plain_move, spells_move
from movetext.vision.scoresheet.sheet import Scoresheets

_SHORTEST_GAP = 4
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


def plies_before_gap(
    evidence: Evidence, sheets: Scoresheets, decoding: Decoding, after_ply: int
) -> int | None:
    """Players in time trouble leave rows out. If the moves after them make no game, it stops before them."""
    steps, lead = decoding.steps, max(range(len(sheets.cells)), key=lambda copy: len(sheets.cells[copy]))
    cells, start = sheets.cells[lead], 0
    for is_move, run in groupby(
        cell.after_end < _LIKE_A_MOVE or spells_move(read)
        for cell, read in zip(evidence.copies[lead].cells, cells, strict=True)
    ):
        first, start = start, start + len(list(run))
        if is_move or start - first < _SHORTEST_GAP:
            continue
        plies = max(
            (ply for ply, step in enumerate(steps, 1) if (at := step.cells[lead]) is not None and at < first),
            default=0,
        )
        while plies < len(steps) and _other_copy_has(sheets, decoding, plies, lead):
            plies += 1
        fits = {step.cells[lead]: step.fits[lead] for step in steps}
        later = [fits.get(at, -12) > -3 for at in range(start, len(cells)) if is_plain_move(cells[at])][:16]
        guessed = [
            step for step in steps[plies:] if (step.cells[lead] or 0) < start and step.probability < 0.9
        ]
        bridged = any(
            at is not None and at >= start for step in steps[:plies] for at in step.cells[lead : lead + 1]
        )
        if (
            plies >= after_ply
            and later
            and not bridged
            and (sum(later) < 0.8 * len(later) or len(guessed) >= _SHORTEST_GAP)
        ):
            return plies
    return None


def _other_copy_has(sheets: Scoresheets, decoding: Decoding, ply: int, lead: int) -> bool:
    return any(
        at is not None and copy != lead and len(sheets.cells[copy][at].text) > 1
        for copy, at in enumerate(decoding.steps[ply].cells)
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
