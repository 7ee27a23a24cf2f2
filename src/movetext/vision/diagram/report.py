"""Turns the boards on a page into diagrams: true positions, with their doubts in words."""

from __future__ import annotations

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image

from movetext.documents.images import Page
from movetext.messages import listed, say, say_as
from movetext.rules import fen_defects
from movetext.rules.move import PIECE_LETTERS, PIECE_NAMES, SQUARE_NAMES
from movetext.vision.diagram.position import complete_fen
from movetext.vision.diagram.reader import Board, read_boards
from movetext.vision.diagram.result import Diagram, DiagramDoubt
from movetext.vision.diagram.squares import PIECES

SURE = 0.9
WORTH_NAMING = 0.02
_PICTURE_SQUARE = 64


def read_diagrams(page: Page, flipped: bool | None = None, turn: str | None = None) -> list[Diagram]:
    """The diagrams of an RGB page, in reading order."""
    return [_diagram(page, board, flipped, turn) for board in read_boards(page.pixels)]


def _diagram(page: Page, board: Board, told_flipped: bool | None, turn: str | None) -> Diagram:
    flipped = board.black_at_bottom > 0.5 if told_flipped is None else told_flipped
    shown = [PIECES[label] for label in board.labels]
    fen, turn_from = complete_fen(shown, flipped, turn)
    doubts = list(_square_doubts(page, board, flipped))
    if told_flipped is None:
        doubts += _orientation_doubts(board, flipped, fen, complete_fen(shown, not flipped, turn)[0])
    doubts += [DiagramDoubt("position", defect.message) for defect in fen_defects(fen, chess960=False)]
    picture, straight = io.BytesIO(), board.grid.straighten(page.pixels, _PICTURE_SQUARE)
    Image.fromarray(straight).save(picture, "PNG", compress_level=1)
    return Diagram(
        input=page.input,
        page=page.number,
        box=board.grid.box(page.pixels.shape),
        corners=tuple((round(x + 0.5), round(y + 0.5)) for x, y in board.grid.corners.tolist()),
        fen=fen,
        flipped=flipped,
        orientation_from=board.orientation_from if told_flipped is None else "option",
        turn_from=turn_from,
        doubts=tuple(doubts),
        picture=picture.getvalue(),
    )


def _square_doubts(page: Page, board: Board, flipped: bool) -> Iterator[DiagramDoubt]:
    for index, (label, chances) in enumerate(zip(board.labels, board.probabilities.round(4), strict=True)):
        if chances[label] >= SURE:
            continue
        square = SQUARE_NAMES[index ^ (7 if flipped else 56)]
        others = [
            other for other in np.argsort(-chances) if other != label and chances[other] >= WORTH_NAMING
        ]
        alternatives = tuple((PIECES[other], float(chances[other])) for other in others[:3])
        guesses = [_guess(piece, chance) for piece, chance in alternatives]
        if (foreign := 1 - chances.sum()) >= WORTH_NAMING:
            guesses.append(say_as("it may be", "hidden or not a chess piece") + _in_brackets(foreign))
        message = _reading(square, PIECES[label]) + _in_brackets(chances[label])
        if guesses:
            # Translators: a list of what else may be on a square: "a white pawn (8%) or empty (3%)".
            message += "; " + say_as("square", "it may be {guesses}", guesses=listed(guesses, "or"))
        yield DiagramDoubt(
            "square",
            message,
            PIECES[label],
            float(chances[label]),
            alternatives,
            square,
            board.grid.box(page.pixels.shape, index % 8, index // 8, squares=1),
        )


def _orientation_doubts(board: Board, flipped: bool, fen: str, other_fen: str) -> Iterator[DiagramDoubt]:
    chance = round(board.black_at_bottom if flipped else 1 - board.black_at_bottom, 4)
    if chance < SURE and fen != other_fen:
        side = "black" if flipped else "white"
        message = say(
            "{side} seems to be at the bottom ({chance}); if not, the position is {fen}",
            side=side.title(),
            chance=_percent(chance),
            fen=other_fen,
        )
        yield DiagramDoubt("orientation", message, side, chance, ((other_fen, round(1 - chance, 4)),))


def _percent(chance: float) -> str:
    return say_as("percentage", "{number}%", number=round(100 * float(chance)))


def _in_brackets(chance: float) -> str:
    return " (" + _percent(chance) + ")"


def _named(letter: str) -> dict[str, str]:
    piece = PIECE_NAMES[PIECE_LETTERS.index(letter.upper())]
    return {"colour": "white" if letter.isupper() else "black", "piece": piece}


def _reading(square: str, letter: str) -> str:
    if not letter:
        return say("{square} is read as empty", square=square)
    return say("{square} is read as a {colour} {piece}", square=square, **_named(letter))


def _guess(letter: str, chance: float) -> str:
    if not letter:
        return say_as("it may be", "empty") + _in_brackets(chance)
    return say_as("it may be", "a {colour} {piece}", **_named(letter)) + _in_brackets(chance)
