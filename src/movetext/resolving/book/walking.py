"""Plays written moves quickly, on every board that they may lead to. Repairs are the decoder's job."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from movetext.notation.dialect import Dialect
from movetext.notation.languages import LANGUAGES
from movetext.notation.notations import notation
from movetext.reading.book.manuscript import Manuscript
from movetext.record.printed_diagram import squares_of
from movetext.rules import Position, boards
from movetext.rules.boards import legal_moves
from movetext.rules.written import ANY_PROMOTION, Readings, fitting

Boards = tuple[bytes, ...]

_MOST_BOARDS = 100
_MOST_READINGS = 32
_BOARDS_PAST_A_FAULT = 2
_RUNS_TO_TELL_LANGUAGE = 150
_COMMON_MOVES = 150


def squares_on(board: bytes) -> str:
    return squares_of(boards.write_fen(board))


def differences(one: str, other: str) -> list[int]:
    return [square for square in range(64) if one[square] != other[square]]


def _played(board: bytes, readings: Readings) -> Iterator[tuple[bytes, int]]:
    """The boards that a written move leads to, each with its move. A capture that takes nothing fits none."""
    for code in fitting(board, readings) if readings else ():
        after, san = boards.play(board, code)
        if code and ("x" in san or not readings[0].capture):
            yield after, code


def step(before: Boards, readings: Readings) -> Boards:
    """The boards after a written move; none if it fits nowhere."""
    return tuple(dict.fromkeys(after for board in before for after, _ in _played(board, readings)))[
        :_MOST_BOARDS
    ]


def any_step(before: Boards) -> Boards:
    """The boards after a move that is missing or misprinted."""
    moves = ((board, code) for board in before[:_BOARDS_PAST_A_FAULT] for code in legal_moves(board))
    return tuple(boards.after(board, code) for board, code in moves)[:_MOST_BOARDS] or before


def reach(board: bytes, moves: Iterable[Readings]) -> int:
    """How many of the moves can be played as they are written."""
    current: Boards = (board,)
    count = 0
    for readings in moves:
        if not (current := step(current, readings)):
            break
        count += 1
    return count


def certain_moves(board: bytes, moves: Iterable[Readings]) -> tuple[list[int], int]:
    """The first moves on which all ways to play the written ones agree, and how many can be played."""
    lines: list[tuple[bytes, list[int]]] = [(board, [])]
    for readings in moves:
        longer = [(after, [*codes, code]) for last, codes in lines for after, code in _played(last, readings)]
        if not longer:
            break
        lines = longer[:_MOST_READINGS]
    plies = zip(*(codes for _, codes in lines), strict=True)
    agreed = next((at for at, codes in enumerate(plies) if len(set(codes)) > 1), None)
    return lines[0][1][:agreed], len(lines[0][1])


class Speller:
    """Reads moves as one book writes them: in one language, descriptive or algebraic."""

    def __init__(self, book: Manuscript, lang: str | None, starts: Sequence[bytes]) -> None:
        """`starts` are the positions that lines may start from; they tell languages apart."""
        counts = Counter(move for run in book.page.runs if run.first_ply for move in book.moves(run))
        lines = [book.moves(run) for run in book.page.runs if run.first_ply and len(run.slots) > 2]
        codes = [lang] if lang else list(LANGUAGES)
        self.dialects = [_likeliest([Dialect("san", code, True) for code in codes], counts, lines, starts)]
        for name in book.style.notations:
            others = [Dialect(name, code) for code in notation(name).LANGUAGES or ("en",)]
            self.dialects.append(_likeliest(others, counts, lines, starts))
        self.dialects.sort(key=lambda dialect: -_known(dialect, counts))
        self.read = cache(self._read)

    def _read(self, move: str) -> Readings:
        readings = next(filter(None, (dialect.read(move) for dialect in self.dialects)), ())
        return tuple(one._replace(promotion=one.promotion or ANY_PROMOTION) for one in readings)

    def lang_for(self, format: str) -> str | None:
        return next((dialect.lang for dialect in self.dialects if dialect.format == format), None)


def _known(dialect: Dialect, counts: Counter[str]) -> int:
    return sum(count for move, count in counts.most_common(_COMMON_MOVES) if dialect.read(move))


def _likeliest(
    dialects: list[Dialect], counts: Counter[str], lines: list[list[str]], starts: Sequence[bytes]
) -> Dialect:
    known = {dialect: _known(dialect, counts) for dialect in dialects}
    close = [dialect for dialect in dialects if known[dialect] >= 0.95 * max(known.values())]
    common = [move for move, _ in counts.most_common(_COMMON_MOVES)]
    distinct = {tuple(map(dialect.read, common)): dialect for dialect in reversed(close)}
    if len(distinct) == 1:
        return close[0]
    everywhere = [Position()._board, *starts[:40]]

    def played(dialect: Dialect) -> tuple[float, int]:
        readings = ([dialect.read(move) for move in line] for line in lines[:_RUNS_TO_TELL_LANGUAGE])
        total = sum(max(reach(board, line) for board in everywhere) for line in readings)
        # A rarer language must do clearly better, as misprints favour one that knows more letters.
        return total * (1.03 if dialect is close[0] else 1), -close.index(dialect)

    return max(distinct.values(), key=played)
