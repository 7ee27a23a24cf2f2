"""A diagram in a PDF. The empty board and each piece are drawn once, and then only placed."""

from __future__ import annotations

import re
from typing import Any

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from movetext.writing.pages.boards import Board, coordinates, dark_squares
from movetext.writing.pages.lettering import font
from movetext.writing.pages.resources import DARK_SQUARE, GREY, INK, SQUARE, pieces

_NON_ZERO = 1  # the rule by which a font's outlines are filled
MARGIN = 0.55
"""In squares: the room for the coordinates, and for the sign of who moves."""


def _path(canvas: Canvas, svg: str) -> Any:
    path, x, y = canvas.beginPath(), 0.0, 0.0
    for command, text in re.findall(r"([MLHVQZ])([^A-Z]*)", svg):
        numbers = [float(number) for number in text.split()]
        if command == "Z":
            path.close()
        elif command == "Q":
            across, down, end_x, end_y = numbers
            first = (x + 2 * across) / 3, (y + 2 * down) / 3
            second = (end_x + 2 * across) / 3, (end_y + 2 * down) / 3
            path.curveTo(*first, *second, x := end_x, y := end_y)
        else:
            numbers = {"H": [*numbers, y], "V": [x, *numbers]}.get(command, numbers)
            for index, point in enumerate(zip(numbers[::2], numbers[1::2], strict=True)):
                x, y = point
                (path.moveTo if command == "M" and not index else path.lineTo)(x, y)
    return path


def _define_piece(canvas: Canvas, name: str, letter: str) -> None:
    silhouette, ink = pieces()[letter]
    canvas.beginForm(name, 0, 0, 1, 1)
    canvas.transform(1 / SQUARE, 0, 0, -1 / SQUARE, 0, 1)
    canvas.setFillColor("white")
    canvas.drawPath(_path(canvas, silhouette), stroke=0, fill=1, fillMode=_NON_ZERO)
    canvas.setFillColor(INK)
    canvas.drawPath(_path(canvas, ink), stroke=0, fill=1, fillMode=_NON_ZERO)
    canvas.endForm()


def _define_board(canvas: Canvas, name: str, flipped: bool) -> None:
    canvas.beginForm(name, -1, -1, 9, 9)
    canvas.setFillColor(DARK_SQUARE)
    for column, row in dark_squares():
        canvas.rect(column, 7 - row, 1, 1, stroke=0, fill=1)
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.045)
    canvas.rect(0, 0, 8, 8)
    canvas.setFillColor(GREY)
    canvas.setFont(font("regular"), 0.32)
    files, ranks = coordinates(flipped)
    for index, file in enumerate(files):
        canvas.drawCentredString(index + 0.5, -0.38, file)
    for index, rank in enumerate(ranks):
        canvas.drawCentredString(-0.26, 7.39 - index, rank)
    canvas.endForm()


def _name(letter: str) -> str:
    return f"piece{ord(letter)}"


def define_forms(canvas: Canvas) -> None:
    for letter in pieces():
        _define_piece(canvas, _name(letter), letter)
    for flipped in (False, True):
        _define_board(canvas, f"board{flipped}", flipped)


class Diagram(Flowable):
    def __init__(self, board: Board, side: float, space: float = 0) -> None:
        super().__init__()
        self.board, self.square, self.hAlign = board, side / 8, "CENTER"
        self.width, self.height = side + 2 * MARGIN * self.square, side + MARGIN * self.square
        self.spaceBefore, self.spaceAfter = space, space / 2

    def draw(self) -> None:
        canvas = self.canv
        canvas.scale(self.square, self.square)
        canvas.translate(MARGIN, MARGIN)
        canvas.doForm(f"board{self.board.flipped}")
        for letter, column, row in self.board.pieces():
            canvas.addLiteral(f"q 1 0 0 1 {column} {7 - row} cm")
            canvas.doForm(_name(letter))
            canvas.addLiteral("Q")
        if not self.board.shows_turn:
            return
        at_the_top = self.board.black_moves != self.board.flipped
        canvas.setLineWidth(0.04)
        canvas.setStrokeColor(INK)
        canvas.setFillColor(INK if self.board.black_moves else "white")
        canvas.rect(8.2, 7.68 if at_the_top else 0, 0.32, 0.32, fill=1)
