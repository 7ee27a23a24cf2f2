"""A diagram that no moves belong to is a record of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from movetext.reading.book.manuscript import Manuscript
from movetext.reading.book.outline import Figure, stated_turn
from movetext.record.diagnostics import Diagnostic, percent
from movetext.record.printed_diagram import PrintedDiagram
from movetext.record.record import Record, start_tags
from movetext.record.tree import Node
from movetext.resolving.book.matching import square_names
from movetext.resolving.book.starts import fen_of, position_of
from movetext.resolving.book.titles import tags_for
from movetext.rules import Position, fen_defects

SURE = 0.9


def reading_doubts(figure: Figure, unsure: Sequence[int], upside_down: bool) -> Iterator[str]:
    if unsure:
        yield f"{figure.name} is hard to read on {square_names(sorted(set(unsure)))}"
    if upside_down:
        yield f"{figure.name} may be the other way up ({percent(figure.board.upside_down)})"


def printed(
    book: Manuscript, figure: Figure, fen: str, ply: int, aside: bool, doubts: Sequence[str]
) -> PrintedDiagram:
    place = book.source.place(figure.start, figure.start + 1)
    return PrintedDiagram(fen, ply, figure.label, place, figure.board.drawn_in, aside, tuple(doubts))


def lone_record(book: Manuscript, figure: Figure, floor: int, start: int, end: int) -> Record:
    """The text from `start` to `end` is about it."""
    board, comments = figure.board, book.remarks(start, end)
    stated = figure.white_to_move
    if stated is None:
        stated = stated_turn(" ".join(comments[:3]))
    plies = (2, 1) if stated is False else (1, 2)
    playable = [position for ply in plies if (position := position_of(board.squares, ply))]
    fen = playable[0].fen() if playable else fen_of(board.squares, plies[0])
    doubts = list(
        reading_doubts(figure, [guess.square for guess in board.guesses], board.upside_down > 1 - SURE)
    )
    if not playable:
        defects = "; ".join(one.message for one in fen_defects(fen, False))
        doubts.append(f"{figure.name} cannot be played from: {defects}")
    diagram = printed(book, figure, fen, 0, False, doubts)
    root = Node(playable[0] if playable else Position())
    root.comments += filter(None, [figure.caption, *comments])
    tags = tags_for(book, floor, start, figure.start, figure) | {"Result": "*"}
    tags |= start_tags(playable[0]) if playable else {"SetUp": "1", "FEN": fen}
    record = Record(tags, root, book.source.input, diagram.place.line or 1, marked_doubtful=bool(doubts))
    record.diagrams, record.place = [diagram], diagram.place
    record.diagnostics += [
        Diagnostic("warning", "uncertain-diagram", doubt, diagram.place) for doubt in doubts
    ]
    if stated is None and len(playable) == 2:
        message = f"{figure.name} does not say who is to move; White is assumed"
        record.diagnostics.append(Diagnostic("note", "turn-assumed", message, diagram.place))
    return record
