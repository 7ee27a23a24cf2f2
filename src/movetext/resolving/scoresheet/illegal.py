"""Find an illegal move that was really played: the game makes sense after it, and not without it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from movetext.decoding.decoder import Decoding, decode
from movetext.decoding.evidence import Evidence
from movetext.notation import algebraic, explain
from movetext.notation.written import QUEENSIDE, WrittenMove, fitting
from movetext.record.tree import move_label
from movetext.rules import FenError, Position
from movetext.rules.move import PIECE_LETTERS, move_of, squares_in
from movetext.vision.scoresheet.sheet import Scoresheets

_QUICK_BEAM = 300
_MISFIT = -3.0
_CLEAR = 0.8
_MOST_SUSPECTS = 3
_LONGEST_IGNORED_CHECK = 4
_LATER_MOVES_INSIST = 22.0
"""By how much the moves after it must read better, as a natural logarithm."""
_AS_GOOD = -3.0


class IllegalMove(NamedTuple):
    ply: int
    before: list[int]
    """The legal moves that lead to it."""
    cells: tuple[int, ...]
    """In each copy."""
    message: str


class Resumption(NamedTuple):
    evidence: Evidence
    decoding: Decoding


def _stated(evidence: Evidence, sheets: Scoresheets, cells: Sequence[int]) -> WrittenMove | None:
    """The move that the copies state at these cells, if one is clear and none contradicts it."""
    moves = {
        written._replace(capture=False, check=0): written
        for copy, read, at in zip(evidence.copies, sheets.cells, cells, strict=True)
        if at < len(read) and read[at].clarity > _CLEAR
        for written in algebraic.read(copy.cells[at].written, copy.lang)[:1]
    }
    return next(iter(moves.values())) if len(moves) == 1 else None


def _both_state(evidence: Evidence, sheets: Scoresheets, cells: Sequence[int]) -> bool:
    return sheets.two_hands and all(
        _stated(replace(evidence, copies=(copy,)), sheets._replace(cells=(read,)), (at,))
        for copy, read, at in zip(evidence.copies, sheets.cells, cells, strict=True)
    )


def _forced(board: dict[int, str], white: bool, written: WrittenMove) -> Iterator[dict[int, str]]:
    """The boards after a move that obeys no rule."""
    own = str.upper if white else str.lower
    if written.castling:
        home = 0 if white else 56
        king, corner, rook = (2, 0, 3) if written.castling == QUEENSIDE else (6, 7, 5)
        if board.get(home + corner) == own("r") and not {home + king, home + rook} & board.keys():
            rest = {at: piece for at, piece in board.items() if piece != own("k") and at != home + corner}
            yield rest | {home + king: own("k"), home + rook: own("r")}
    elif written.piece and written.targets.bit_count() == 1:
        target, letter = written.targets.bit_length() - 1, own(PIECE_LETTERS[written.piece])
        if target in board and (board[target] == own(board[target]) or board[target] in "Kk"):
            return
        origins = [at for at in squares_in(written.origins) if board.get(at) == letter]
        for origin in sorted(
            origins, key=lambda at: abs(at // 8 - target // 8) + 2 * abs(at % 8 - target % 8)
        )[:2]:
            arrives = own("q") if letter in "Pp" and target // 8 in (0, 7) else letter
            yield {at: piece for at, piece in board.items() if at != origin} | {target: arrives}


def _position(board: dict[int, str], ply: int, rights: str) -> Position:
    ranks = ("".join(board.get(8 * rank + file, "1") for file in range(8)) for rank in reversed(range(8)))
    placement = "/".join(ranks)
    for empty in range(8, 1, -1):
        placement = placement.replace("1" * empty, str(empty))
    homes = {"K": (4, 7), "Q": (4, 0), "k": (60, 63), "q": (60, 56)}
    kept = "".join(
        right
        for right in rights.strip("-")
        if "".join(board.get(at, "") for at in homes[right]) == ("KR" if right.isupper() else "kr")
    )
    return Position(f"{placement} {'w' if ply % 2 else 'b'} {kept or '-'} - 0 {(ply + 1) // 2}")


def resumption(
    evidence: Evidence, sheets: Scoresheets, position: Position, cells: Sequence[int]
) -> Resumption | None:
    """The best game after the move at these cells. While a king is left in check, FEN must wait."""
    boards = [{at: piece for at in range(64) if (piece := position.piece_at(at))}]
    ply, rights = position._ply(), position.fen().split()[2]
    for forced in range(1, _LONGEST_IGNORED_CHECK + 1):
        written = _stated(evidence, sheets, [at + forced - 1 for at in cells])
        white = (ply + forced) % 2 == 0
        boards = (
            [after for board in boards for after in _forced(board, white, written)][:4] if written else []
        )
        found = []
        for board in boards:
            with suppress(FenError):
                rest = _from(evidence, _position(board, ply + forced, rights), [at + forced for at in cells])
                found.append(Resumption(rest, decode(rest, width=_QUICK_BEAM)))
        if found:
            return max(found, key=lambda one: one.decoding.score)
    return None


def _from(evidence: Evidence, start: Position, cells: Sequence[int]) -> Evidence:
    sheets = evidence.document
    assert isinstance(sheets, Scoresheets)
    copies = tuple(
        replace(copy, cells=copy.cells[at:]) for copy, at in zip(evidence.copies, cells, strict=True)
    )
    read = tuple(row[at:] for row, at in zip(sheets.cells, cells, strict=True))
    return replace(evidence, start=start, copies=copies, document=sheets._replace(cells=read))


def _suspects(
    evidence: Evidence, sheets: Scoresheets, decoding: Decoding
) -> Iterator[tuple[list[int], Position, list[int]]]:
    """From each move that the decoder changed or passed over, follow the sheets until they break a rule."""
    position, expected = evidence.start, [0] * len(evidence.copies)
    for ply, step in enumerate((*decoding.steps, decoding.end)):
        if list(step.cells) != expected or max(step.fits) < _MISFIT:
            codes, ahead, cells = [one.code for one in decoding.steps[:ply]], position, expected
            while written := _stated(evidence, sheets, cells):
                if not (legal := fitting(ahead._board, (written,))):
                    yield codes, ahead, cells
                if len(legal) != 1:
                    break
                codes, ahead, cells = (
                    [*codes, legal[0]],
                    ahead.play(move_of(legal[0])),
                    [at + 1 for at in cells],
                )
        if step is not decoding.end:
            position = position.play(move_of(step.code))
            expected = [
                old if at is None else max(old, at + 1) for old, at in zip(expected, step.cells, strict=True)
            ]


def _misfit(evidence: Evidence, decoding: Decoding, since: Sequence[int]) -> float:
    """How badly a game fits the cells from these on: what it changes, passes over, invents and leaves."""
    total = 0.0
    for number, (copy, first) in enumerate(zip(evidence.copies, since, strict=True)):
        fits = {step.cells[number]: step.fits[number] for step in decoding.steps}
        for at in range(first, len(copy.cells)):
            total -= max(fits.get(at, copy.cells[at].after_end), -8)
    return total


def illegal_move(
    evidence: Evidence, sheets: Scoresheets, decoding: Decoding, after_ply: int
) -> IllegalMove | None:
    tried: set[int] = set()
    for codes, position, cells in _suspects(evidence, sheets, decoding):
        if len(codes) < after_ply or len(codes) in tried or not position.legal_moves():
            continue
        tried.add(len(codes))
        both, later = _both_state(evidence, sheets, cells), [at + 1 for at in cells]
        if len(tried) > _MOST_SUSPECTS or not (
            both or _misfit(evidence, decoding, later) > _LATER_MOVES_INSIST
        ):
            return None
        if not (rest := resumption(evidence, sheets, position, cells)):
            continue
        gain = _misfit(evidence, decoding, later) - _misfit(rest.evidence, rest.decoding, [0] * len(cells))
        left = _misfit(rest.evidence, rest.decoding, [0] * len(cells)) / max(
            1, len(rest.decoding.steps) * len(cells)
        )
        if gain > (_AS_GOOD if both else _LATER_MOVES_INSIST) and left < 1.2:
            written = _stated(evidence, sheets, cells)
            assert written
            text = next(
                copy.cells[at].written
                for copy, at in zip(evidence.copies, cells, strict=True)
                if at < len(copy.cells)
            )
            insist = "both copies state it" if both else "the later moves follow from it"
            why = explain.why_illegal(position, written)
            move = f"{move_label(position._ply())} {text}"
            message = f"{move} is illegal, as {why}, but was probably played: {insist}"
            return IllegalMove(len(codes) + 1, codes, tuple(cells), message)
    return None
