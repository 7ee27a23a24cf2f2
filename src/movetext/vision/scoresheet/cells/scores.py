"""A read cell as evidence: its matrix, and how likely it is to hold no move at all."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from movetext.decoding.evidence import Cell, Copy, Habits
from movetext.vision.scoresheet.arrays import runs
from movetext.vision.scoresheet.cells.alphabet import CAPITALS, COLUMN, FILES, KING_RU, RANKS, SCRAWL, STRUCK
from movetext.vision.scoresheet.cells.habits import habits_of
from movetext.vision.scoresheet.cells.meanings import meanings, with_slips
from movetext.vision.scoresheet.cells.texts import is_plain_move, spells_move
from movetext.vision.scoresheet.sheet import Sheet, SheetCell


@dataclass(frozen=True)
class Weights:
    """Natural logarithms, from `floor` on. Tuned on games that the reader was not trained on."""

    sharpness: float = 0.9
    prior_weight: float = 0.7
    sure: float = 0.97
    own_hand: float = 4.0
    """How much it counts that a character looks like the writer's others."""
    usual_likeness: float = 0.6
    slip: float = 0.0005
    """The writer puts one given piece, file or rank for another, or a mark too many."""
    missed: float = 0.0001
    """The models overlook one given character at one frame."""
    floor: float = -12.0
    """What looks like a move is illegible, or plain wrong."""
    void: float = -14.0
    """What looks like a move is none, and the game goes on."""
    afterword: float = -13.0
    """What looks like a move stands after the end."""
    idle: float = -4.5
    """Makes the likelihood of "no move" comparable with that of one move among thousands."""
    gap: float = -4.5
    """A cell with no move stands within the game."""
    empty_rows: float = -1.2
    """The same for each cell of several empty rows, which are one slip."""
    unwritten: float = -4.5
    """A move was played, and its cell holds none."""
    cut_off: float = -7.0
    """Writing that the picture's edge cuts is an illegible move, or as likely none."""


WEIGHTS = Weights()
_AT_A_GLANCE = Weights(sharpness=0.72, prior_weight=1, slip=0.0015, missed=0, idle=-3)
"""More forgiving, for the narrow searches that choose a grid, a language or a next page."""
_CASTLING = re.compile(r"O(-?O)+[+#]?|O-|-O")
_SURPRISE_OF_A_MOVE = 2.2
_LONGEST_BLANK = 6
_ROWS_LEFT_EMPTY = 4  # cells
_RESULT = re.compile(r"1[-:]O|O[-:]1|1/2(-?1/2)?")
_RESULT_PART = re.compile(r"[-:/12O]+")
_DIGITS_AND_LETTERS = np.array(
    [(0, 0), *((sign in RANKS + "O", sign in FILES + CAPITALS + "x") for sign in COLUMN)], np.float32
)
HABITS = Habits(
    marks_capture=0.85,
    false_capture=0.01,
    false_check=0.02,
    needless_origin=0.02,
    skips_ply=0.0002,
    skips_pair=0.0003,
)


def holds_move(cell: SheetCell) -> float:
    """The probability that a cell holds a move, rather than nothing, a scrawl, a result or a clock time."""
    no_digit, no_letter = np.maximum(1 - cell.frames @ _DIGITS_AND_LETTERS, 0).prod(0).tolist()
    bare_digits = 0.01 if _CASTLING.fullmatch(cell.text) else 1 if _RESULT_PART.fullmatch(cell.text) else 0.3
    return float(1 - no_letter * (no_digit + (1 - no_digit) * bare_digits))


def written_part(cells: Sequence[SheetCell]) -> Sequence[SheetCell]:
    """The cells up to the last row that may hold a move.

    Signatures, stamps and what shines through the paper look like moves here and there, but not in a row.
    """
    plain = list(map(is_plain_move, cells))
    end = max(
        (at + 1 for at in range(len(cells)) if plain[at] and sum(plain[max(0, at - 4) : at]) >= 2), default=0
    )
    while ahead := [
        at for at in range(end, min(end + _LONGEST_BLANK, len(cells))) if _goes_on(cells, end, at)
    ]:
        end = ahead[0] + 1
    return cells[: end + end % 2]


def _goes_on(cells: Sequence[SheetCell], end: int, at: int) -> bool:
    if any(_RESULT.fullmatch(cell.text) for cell in cells[end:at]):
        return False
    return holds_move(cells[at]) > 0.1 if at - end < 2 else spells_move(cells[at])


def is_full(sheet: Sheet) -> bool:
    """Whether the game may go on on another page. Some players leave the last rows empty."""
    return len(written_part(sheet.cells)) >= len(sheet.cells) - 8


def copy_of(
    cells: Sequence[SheetCell], lang: str, weights: Weights = _AT_A_GLANCE, leniency: float = 0.5
) -> Copy:
    evidence = [_evidence(cell, lang, weights, leniency) for cell in cells]
    for start, end in runs(np.array([not cell.text for cell in cells], bool)):
        if end - start >= _ROWS_LEFT_EMPTY:
            evidence[start:end] = (
                replace(cell, skip=max(cell.skip, weights.empty_rows)) for cell in evidence[start:end]
            )
    # A weakened prior adds up to more than 1, which must not reward a move that no cell has.
    guess = math.exp((weights.prior_weight - 1) * _SURPRISE_OF_A_MOVE)
    usual = replace(HABITS, skips_ply=HABITS.skips_ply * guess, skips_pair=HABITS.skips_pair * guess**2)
    return Copy(tuple(evidence), habits_of(cells, usual), lang=lang)


def _evidence(cell: SheetCell, lang: str, weights: Weights, leniency: float) -> Cell:
    no_move = max(1 - holds_move(cell), 1e-9)
    idle = weights.sharpness * math.log(no_move) + weights.idle
    # The decoder expects an `after_end` near 0 from a plainly empty cell, whose matrix says nothing anyway.
    lift = -weights.idle * no_move
    matrix = with_slips(meanings(cell.frames, lang, leniency), weights.slip, weights.missed)

    def either(*scores: float) -> float:
        return min(0.0, float(np.logaddexp.reduce(scores)) + lift)

    floor, after_end = either(weights.floor, idle + weights.unwritten), either(weights.afterword, idle)
    if cell.cut and cell.text and not _RESULT_PART.fullmatch(cell.text):
        floor, after_end = max(floor, weights.cut_off), min(after_end, weights.cut_off)
    return Cell(
        written=cell.text.replace(KING_RU, "Кр").replace(STRUCK, "").replace(SCRAWL, "?"),
        place=cell.place,
        frames=matrix.tobytes(),
        sharpness=weights.sharpness,
        floor=floor,
        skip=either(weights.void + 5 * cell.spare, idle + (-0.5 if cell.spare else weights.gap)),
        after_end=after_end,
    )
