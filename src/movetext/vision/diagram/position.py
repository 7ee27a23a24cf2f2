"""From the pieces on a board to a whole FEN."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

from movetext.rules.defects import checkers, read_placement, without_stale_fields


def complete_fen(
    shown: Sequence[str], flipped: bool, turn: str | None
) -> tuple[str, Literal["check", "option", "default"]]:
    """The FEN of 64 squares (row by row as shown, "" if empty), and what settled the side to move."""
    letters = "".join(piece or "1" for piece in shown)[:: -1 if flipped else 1]
    rows = "/".join(letters[start : start + 8] for start in range(0, 64, 8))
    placement = re.sub("1+", lambda run: str(len(run[0])), rows)
    pieces = read_placement(placement)[0]
    in_check = [side for side in "wb" if checkers(pieces, side == "w")]
    if len(in_check) == 1:
        return _with_rights(placement, in_check[0]), "check"
    return _with_rights(placement, turn or "w"), "option" if turn else "default"


def _with_rights(placement: str, turn: str) -> str:
    return without_stale_fields(f"{placement} {turn} KQkq - 0 1", chess960=False)
