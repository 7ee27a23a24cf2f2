"""Lets the rules guide a reading. Every penalty is finite, so a clear reading always stands."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from movetext.vision.diagram.networks import Floats, log_softmax
from movetext.vision.diagram.squares import FOREIGN

Labels = NDArray[np.intp]

_BEAM = 1500
_UNTHINKABLE = 7.0  # a label this far below a square's best is not considered
_DARK = np.indices((8, 8)).sum(0).ravel() % 2 == 1
_END_RANKS = np.r_[0:8, 56:64]
# Penalties, as natural logarithms of odds.
_NO_KING, _NO_KINGS, _SECOND_KING, _PROMOTED, _IMPOSSIBLE = 4.5, 4.0, 5.0, 2.5, 4.0


def weigh(looks: Floats) -> tuple[Labels, Floats]:
    """The likeliest labels of the 64 squares, and each square's probabilities given the whole board."""
    own = log_softmax(looks[:, :FOREIGN])
    boards, scores = own.argmax(1)[None], np.zeros(1)
    losses = own - own.max(1, keepdims=True)
    for square in range(64):
        options = np.flatnonzero(losses[square] > -_UNTHINKABLE)
        if len(options) > 1:
            totals = (scores[:, None] + losses[square, options]).ravel()
            best = np.argsort(-totals)[:_BEAM]
            boards, scores = boards[best // len(options)], totals[best]
            boards[:, square] = options[best % len(options)]
    weights = np.exp(log_softmax(scores - _penalties(boards)))
    probabilities = np.stack([weights @ (boards == label) for label in range(FOREIGN)], 1)
    return boards[weights.argmax()], probabilities * (1 - np.exp(looks[:, FOREIGN:]))


def _penalties(boards: Labels) -> Floats:
    total = np.zeros(len(boards))
    kingless = []
    for first in (1, 7):
        king, queen, rook, bishop, knight, pawn = (boards == first + kind for kind in range(6))
        usual = ((queen, 1), (rook, 2), (knight, 2), (bishop & _DARK, 1), (bishop & ~_DARK, 1))
        promoted = sum((pieces.sum(1) - most).clip(0) for pieces, most in usual)
        impossible = (pawn.sum(1) + promoted - 8).clip(0) + pawn[:, _END_RANKS].sum(1)
        total += _SECOND_KING * (king.sum(1) - 1).clip(0) + _PROMOTED * promoted + _IMPOSSIBLE * impossible
        kingless.append(~king.any(1))
    return total + np.where(kingless[0] & kingless[1], _NO_KINGS, _NO_KING * (kingless[0] | kingless[1]))
