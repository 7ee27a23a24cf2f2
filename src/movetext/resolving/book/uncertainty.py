"""What stays open about a line: its start, its course, and moves that a scan shows badly."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from movetext.reading.book.outline import Figure
from movetext.reading.prose.runs import Run
from movetext.record.diagnostics import percent
from movetext.record.record import Record
from movetext.resolving.book.line import Pins, PrintedLine, nodes_of
from movetext.resolving.book.matching import square_names
from movetext.resolving.book.starts import other_readings, position_of
from movetext.resolving.book.walking import differences, reach, squares_on

_SURE = 0.9
_FARTHEST_SEQUEL = 400  # items
_WIDEST_GAP = 4
_PLIES_TO_TURN_A_BOARD = 4


def reading_doubts(figure: Figure, unsure: Sequence[int], may_be_turned: bool = True) -> Iterator[str]:
    if unsure:
        yield f"{figure.name} is hard to read on {square_names(sorted(set(unsure)))}"
    if may_be_turned and figure.board.upside_down > 1 - _SURE:
        yield f"{figure.name} may be the other way up ({percent(figure.board.upside_down)})"


def _diagram_doubts(line: PrintedLine, figure: Figure) -> Iterator[str]:
    """The other readings of its first diagram that the moves do not rule out."""
    board, chosen, moves = figure.board, squares_on(line.origin._board), line.readings.values()
    played, turned = reach(line.origin._board, moves), board.squares[::-1]

    def is_open(squares: str) -> bool:
        other = position_of(squares, line.origin._ply())
        return other is not None and squares != chosen and reach(other._board, moves) >= played

    still = [squares for squares, _ in other_readings(board) if is_open(squares)]
    unsure = [at for squares in still if squares != turned for at in differences(squares, board.squares)]
    unsure += [guess.square for guess in board.guesses if guess.piece == "?"]
    yield from reading_doubts(figure, unsure, turned in still)
    if chosen == turned != board.squares and played < _PLIES_TO_TURN_A_BOARD:
        yield f"{figure.name} is turned round, as the moves need"


def _sequel(line: PrintedLine) -> Run | None:
    """Later moves that are set and numbered as if the line went on with them."""
    page, last = line.book.page, line.thread.links[-1]
    if not line.thread.is_set_apart or page.ending_after(last.run) or line.thread.mates:
        return None
    later = page.runs_in(last.run.end, last.run.end + _FARTHEST_SEQUEL)
    run = next((run for run in later if run.first_ply and (page.is_bold(run) or page.is_table(run))), None)
    if not run or not run.first_ply:
        return None
    book, offset = line.book, line.book.span(run)[0]
    jump = run.first_ply + line.start.shift - last.next_ply
    if not book.headings_in(line.last, offset):
        return run if jump >= 0 else None
    return run if 0 <= jump <= _WIDEST_GAP and not book.figures_in(line.last, offset) else None


def add_doubts(line: PrintedLine, record: Record, confirmed: int, pins: Pins) -> list[str]:
    """`confirmed` is the last ply that a diagram bears out, or -1. Returns the doubts about the start."""
    start, nodes, unsure = line.start, nodes_of(record), line.book.unsure

    def doubt(ply: int, code: str, message: str, probability: float = 0.5) -> None:
        if 0 < ply < len(nodes) and ply not in pins:
            line.doubt(record, nodes[ply], code, message, probability)

    rival = line.thread.rival
    if (
        rival
        and rival.first_ply
        and (ply := rival.first_ply + start.shift - line.origin._ply() + 1) > confirmed
    ):
        doubt(ply, "uncertain-main-line", "the text goes on in two ways here, and does not show the main one")
    for ply, token in line.tokens.items():
        if ply > confirmed and bisect_left(unsure, token.start) < bisect_left(unsure, token.end):
            doubt(ply, "uncertain-move", f"{token.text} is hard to read in the scan", 0.8)
    if sequel := _sequel(line):
        place = line.book.source.place(*line.book.span(sequel))
        doubt(len(nodes) - 1, "uncertain-main-line", f"the game may go on at {place}")
    own_ply = len(start.borrowed) + 1
    doubts = [start.doubt] * (bool(start.doubt) and confirmed < own_ply - 1)
    doubts += _diagram_doubts(line, start.figure) if start.figure and confirmed < 1 else ()
    for message in doubts:
        doubt(own_ply, "uncertain-start", message)
    return doubts
