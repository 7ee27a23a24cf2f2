"""Lets the rules guide a reading. Every penalty is finite, so a clear reading always stands."""

from __future__ import annotations

import json
from functools import cache

import numpy as np
from numpy.typing import NDArray

from movetext.vision.diagram.networks import Floats, log_softmax, model_file
from movetext.vision.diagram.squares import FOREIGN

Labels = NDArray[np.intp]

_BEAM = 1500
_UNTHINKABLE = 7.0  # a label this far below a square's best is not considered
_DARK = np.indices((8, 8)).sum(0).ravel() % 2 == 1
_END_RANKS = np.r_[0:8, 56:64]
# Penalties, as natural logarithms of odds.
_NO_KING, _NO_KINGS, _SECOND_KING, _PROMOTED, _IMPOSSIBLE = 4.5, 4.0, 5.0, 2.5, 4.0
_UPRIGHT = np.array([1, 0])  # White is more often at the bottom
_ODD_PLACES, _TRUST_IN_HAUNTS = 0.15, 0.7  # a composer puts pieces anywhere


@cache
def _haunts() -> Floats:
    """For each square and piece, White at the bottom: how much likelier it is there than the average one."""
    white = np.reshape(json.loads(model_file("haunts.json")), (6, 8, 8)) + 0.5
    counts = np.concatenate([white, white[:, ::-1]]).reshape(12, 64).T
    odds = ((1 - _ODD_PLACES) * counts / counts.mean(1, keepdims=True) + _ODD_PLACES) ** _TRUST_IN_HAUNTS
    return np.asarray(odds / odds.mean(1, keepdims=True))


def _by_haunts(own: Floats) -> Floats:
    """A rook in Black's corner is more often Black's. Whether a square is empty is left as it was."""
    chances, views = np.exp(own), np.array([_haunts(), _haunts()[::-1]])
    fits = np.log((chances[:, 1:] * views).sum(2) + chances[:, 0]).sum(1)
    odds = np.tensordot(np.exp(log_softmax(fits + _UPRIGHT)), views, 1)
    occupied = np.logaddexp.reduce(own[:, 1:], 1, keepdims=True)
    return np.column_stack([own[:, 0], log_softmax(own[:, 1:] + np.log(odds)) + occupied])


def weigh(looks: Floats) -> tuple[Labels, Floats]:
    """The likeliest labels of the 64 squares, and each square's probabilities given the whole board."""
    own = _by_haunts(log_softmax(looks[:, :FOREIGN]))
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
