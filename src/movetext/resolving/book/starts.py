"""The positions that a line of a book may start from."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from movetext.documents.blocks import Board
from movetext.reading.book.cues import odds_in
from movetext.reading.book.labels import Rank, labels_in
from movetext.reading.book.manuscript import Manuscript
from movetext.reading.book.outline import Figure
from movetext.reading.tokens import Token
from movetext.record.printed_diagram import placement_of, squares_of
from movetext.rules import STARTING_FEN, FenError, Position
from movetext.rules.defects import without_stale_fields

_MOST_GUESSES = 6
_MOST_RUNS = 30
_AFTER_A_RESTART = 8.0
_FARTHEST_FIGURE = 6000  # characters of running text
_SOLUTION_NUMBER = re.compile(r"\W*(\d{1,4})[.):]+\s")
FIRST_SQUARES = squares_of(STARTING_FEN)


class Start(NamedTuple):
    position: Position
    """Its move number is that of the line's first move."""
    handicap: float = 0.0
    """How many more moves must bear it out than the likeliest start."""
    figure: Figure | None = None
    shift: int = 0
    """1 if Black moves first, under White's numbers."""
    borrowed: tuple[Token, ...] = ()
    """The moves of another game that lead to it."""
    origin: Position | None = None
    """Where that game starts."""
    doubt: str = ""


def fen_of(squares: str, ply: int) -> str:
    """Castling is granted wherever king and rook are at home."""
    return without_stale_fields(f"{placement_of(squares)} {'bw'[ply % 2]} KQkq - 0 {(ply + 1) // 2}", False)


@lru_cache(1024)
def position_of(squares: str, ply: int) -> Position | None:
    if squares.count("K") != 1 or squares.count("k") != 1:
        return None
    try:
        return Position(fen_of(squares, max(1, ply)), chess960=False)
    except FenError:
        return None


def other_readings(board: Board) -> Iterator[tuple[str, float]]:
    """What else a diagram may show, and how likely that is."""
    if board.upside_down:
        yield board.squares[::-1], board.upside_down
    for square, piece, probability in sorted(board.guesses, key=lambda guess: -guess.probability)[
        :_MOST_GUESSES
    ]:
        squares = board.squares.replace(piece, ".") if piece in "Kk" else board.squares
        if piece != "?":
            yield squares[:square] + piece + squares[square + 1 :], probability


class StartFinder:
    def __init__(self, book: Manuscript, lang: str) -> None:
        self.book, self.lang = book, lang
        self.figures = [figure for figure in book.figures if not figure.is_empty]
        self.numbered: dict[str, list[Figure]] = {}
        for figure in self.figures:
            for label in figure.labels:
                self.numbered.setdefault(label.number, []).append(figure)

    def _named(self, offset: int) -> Iterator[Figure]:
        """The diagrams that the text before a move refers to, the last mentioned first."""
        book, at = self.book, self.book.paragraph_at(offset)
        floor = book.paragraphs[max(0, at - 2)][0] if at else 0
        labels = labels_in(book.whole.plain, max(floor, offset - 1500), offset)
        mentions = [(label.number, label.rank) for label in labels if label.rank is not Rank.GAME]
        if solving := book.is_among_solutions(offset):
            openings = (
                _SOLUTION_NUMBER.match(book.whole.plain, book.paragraphs[one][0])
                for one in (max(0, at - 1), at)
            )
            mentions += [(found[1], Rank.SOLUTION) for found in openings if found and found.end() <= offset]
        for number, rank in reversed(mentions):
            figures = self.numbered.get(number, ())
            alike = [one for one in figures if any(label.rank is rank for label in one.labels)]
            solved = rank is Rank.SOLUTION or solving
            yield from sorted(alike or (figures if solved else ()), key=lambda one: abs(one.start - offset))[
                :2
            ]

    def solved_at(self, offset: int) -> Figure | None:
        """The problem whose solution a move stands in."""
        return next(self._named(offset), None) if self.book.is_among_solutions(offset) else None

    def figures_for(self, offset: int) -> dict[Figure, float]:
        """The diagrams that a line at this offset may start from, with their handicaps."""
        book, at = self.book, bisect_left(self.figures, offset, key=lambda figure: figure.start)
        found: dict[Figure, float] = {}
        for index, handicap in ((at - 1, 0.1), (at - 2, 1.0), (at - 3, 2.0), (at, 1.0), (at + 1, 2.5)):
            if 0 <= index < len(self.figures):
                figure = self.figures[index]
                span = sorted((figure.start, offset))
                # Some books print the diagram right above the heading of its example.
                headings = [
                    one
                    for one in book.headings_in(*span)
                    if book.item_at(one.start) > book.item_at(figure.start) or index >= at
                ]
                walls = [one for one in headings if one.rank is not Rank.SECTION]
                far = 6 * (book.item_at(span[1]) - book.item_at(span[0])) > _FARTHEST_FIGURE
                found[figure] = handicap + 2 * bool(walls) + 2 * far + 0.5 * bool(headings)
        for order, figure in enumerate(dict.fromkeys(self._named(offset))):
            found[figure] = min(found.get(figure, 9), 0.2 * order)
        return found

    def _restarts(self, figure: Figure, offset: int) -> bool:
        """Whether moves from a diagram are numbered from 1, so that a later number does not start there."""
        runs = self.book.page.runs_in(self.book.item_at(figure.start), self.book.item_at(offset))
        return any(run.first_ply in (1, 2) for run in runs[:_MOST_RUNS])

    def from_figures(self, offset: int, ply: int | None) -> Iterator[Start]:
        """`ply` is what the first move's number states."""
        for figure, handicap in self.figures_for(offset).items():
            if figure.board.squares == FIRST_SQUARES:
                continue
            if (ply or 0) > 2 and self._restarts(figure, offset):
                handicap += _AFTER_A_RESTART
            stated = figure.white_to_move
            if ply is None:
                turns = [(1, 0, 1.0 * (stated is False)), (2, 0, 1.0 * (stated is True) + 0.1)]
            else:
                turns = [(ply, 0, 0.5 * (stated == (ply % 2 == 0)))]
                turns += [(ply + 1, 1, 0.0 if stated is False else 1.5)] * (ply % 2)
            readings = [(figure.board.squares, 0.0)]
            readings += [
                (squares, 0.6 if chance > 0.02 else 2.0) for squares, chance in other_readings(figure.board)
            ]
            for first_ply, shift, extra in turns:
                for squares, unlikeness in readings:
                    if position := position_of(squares, first_ply):
                        yield Start(position, handicap + extra + unlikeness, figure, shift)

    def at_odds(self, preamble: str, ply: int) -> Iterator[Start]:
        for order, odds in enumerate(odds_in(preamble, self.lang)):
            squares = list(FIRST_SQUARES)
            for name in odds.squares:
                squares[(8 - int(name[1])) * 8 + "abcdefgh".index(name[0])] = "."
            if ply == 3:  # pawn and two moves: White has played e4, and moves again
                squares[52], squares[36] = ".", "P"
            doubt = f"the odds are taken to be the man on {' and '.join(odds.squares)}" * odds.is_guess
            if position := position_of("".join(squares), ply):
                yield Start(position, -0.5 + 0.1 * order, doubt=doubt)
