"""What stands on each square, by looks alone."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from movetext.documents.images import Pixels
from movetext.vision.diagram import networks
from movetext.vision.diagram.grid import Grid
from movetext.vision.diagram.likeness import compare_bare, compare_pieces
from movetext.vision.diagram.networks import Floats, log_softmax

PIECES = ("", *"KQRBNPkqrbnp")
FOREIGN = len(PIECES)
"""The label of anything but a square with an upright piece or none."""

_SQUARE, _MARGIN = 32, 8
_GLYPH = 26
_SIDE = 8 * _SQUARE + 2 * _MARGIN
_CENTRES = np.stack(np.meshgrid(np.arange(8), np.arange(8)), -1).reshape(64, 2) + 0.5
_TWIN_SHARPNESS = 0.05
_TONE_EVIDENCE = 4.0  # log-odds for a piece as light as the board's typical white one


def foreignness(grey: Pixels, grid: Grid) -> float:
    """How many of the 64 squares do not look like a chessboard's."""
    scores, _ = networks.run("squares", grid.straighten(grey, _SQUARE, _MARGIN))
    foreign = np.exp(log_softmax(scores))[..., FOREIGN].ravel()
    return float(np.where(_out_of_sight(grey, grid), 0.2, foreign).sum())


def read_squares(grey: Pixels, grid: Grid) -> tuple[Floats, Floats]:
    """For the 64 squares, row by row as shown: log-probabilities of `PIECES` and `FOREIGN`, and a unit
    vector that says what each looks like."""
    board = grid.straighten(grey, _SQUARE, _MARGIN)
    views = []
    for dx, dy, mirrored in (
        (0, 0, False),
        (0, 0, True),
        (1, 1, False),
        (-1, -1, False),
        (1, -1, True),
        (-1, 1, False),
    ):
        shift = np.array([(1, 0, dx), (0, 1, dy)], np.float32)
        view = cv2.warpAffine(board, shift, (_SIDE, _SIDE), borderMode=cv2.BORDER_REPLICATE)
        order = -1 if mirrored else 1
        views.append(np.dstack(networks.run("squares", view[:, ::order]))[:, ::order].reshape(64, -1))
    scores, features = np.hsplit(np.mean(views, 0), [FOREIGN + 1])
    shapes = features / np.linalg.norm(features, axis=1, keepdims=True).clip(1e-6)
    looks = _compare_tones(log_softmax(_share_among_twins(log_softmax(scores), shapes)), board)
    looks = compare_pieces(compare_bare(looks, board), shapes, board)
    looks[_out_of_sight(grey, grid)] = log_softmax(np.array([4.0] + [0.0] * 12 + [9.0]))
    return looks, shapes


def name_glyphs(glyphs: Sequence[Pixels]) -> Floats:
    """For up to 32 pieces cut from paper: the probability of king, queen, rook, bishop and knight."""
    shades = np.where(np.indices((8, 8)).sum(0) % 2, 170, 255).astype(np.uint8)
    board = np.pad(shades.repeat(_SQUARE, 0).repeat(_SQUARE, 1), _MARGIN, constant_values=255)
    squares = np.argwhere(shades == 255)[: len(glyphs)]
    for glyph, square in zip(glyphs, squares, strict=True):
        size = (np.array(glyph.shape) * _GLYPH / max(glyph.shape)).round().clip(1).astype(int)
        top, left = _MARGIN + square * _SQUARE + (_SQUARE - size) // 2
        small = cv2.resize(glyph, size[::-1].tolist(), interpolation=cv2.INTER_AREA).astype(float)
        board[top : top + size[0], left : left + size[1]] = (small * 255 / max(1, glyph.max())).clip(0, 255)
    chances = np.exp(log_softmax(networks.run("squares", board)[0]))[tuple(squares.T)]
    either_colour: Floats = chances[:, 1:6] + chances[:, 7:12]
    return either_colour


def _share_among_twins(looks: Floats, shapes: Floats) -> Floats:
    """Pieces that look alike are alike: a clear pawn vouches for a smudged one of the same strange set."""
    weights = np.exp((shapes @ shapes.T - 1) / _TWIN_SHARPNESS)
    shared: Floats = weights @ looks / weights.sum(1, keepdims=True)
    return shared


def _compare_tones(looks: Floats, board: Pixels) -> Floats:
    """A grey piece is Black's in one set and White's in another; the board's clear pieces tell which."""
    squares = board[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].reshape(8, _SQUARE, 8, _SQUARE)
    tones = squares[:, 12:26, :, 12:20].mean((1, 3)).ravel()
    pieces = looks[:, 1:FOREIGN]
    clear = [tones[side > 0.8] for side in np.exp(pieces).reshape(64, 2, 6).sum(2).T]
    if min(map(len, clear)) < 2:
        return looks
    white, black = map(np.median, clear)
    if white - black < 20:
        return looks
    whiteness = ((2 * tones - white - black) / (white - black)).clip(-1, 1)
    leaning = pieces + np.outer(whiteness, np.repeat([0.5, -0.5], 6)) * _TONE_EVIDENCE
    occupied = np.logaddexp.reduce(pieces, 1, keepdims=True)
    return np.column_stack([looks[:, 0], log_softmax(leaning) + occupied, looks[:, FOREIGN]])


def _out_of_sight(grey: Pixels, grid: Grid) -> np.typing.NDArray[np.bool_]:
    centres, inset = grid.points(_CENTRES), 0.1 * grid.square_size
    return np.asarray(((centres < inset) | (centres > np.array(grey.shape[::-1]) - inset)).any(1))
