"""Give each game of a round its board, or none if that is unsure."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from movetext.vision.scoresheet.arrays import Array
from movetext.vision.scoresheet.fields.names import Pairing, board_evidence
from movetext.vision.scoresheet.pile import Pages, gathered, joined
from movetext.vision.scoresheet.sheet import Sheet

_SURE = 0.95
_NOT_LISTED = 0.05
"""The chance that a sheet belongs to no board of the list."""
_TAKEN = 0.02
"""The chance of a board that another game has, against one that is free."""
_WORTH_NAMING = 0.1


class Seat(NamedTuple):
    board: int | None
    candidates: tuple[int, ...]
    """The likeliest boards, where none is sure."""


def seat_of(pages: Sequence[Sheet], pairings: Sequence[Pairing]) -> Seat:
    """For the pages of one game."""
    return _seated(_together([board_evidence(page, pairings) for page in pages])[None])[0]


def seated_games(evidence: Mapping[Sheet, Array], lang: str | None) -> list[tuple[list[Pages], Seat]]:
    """The games of a pile, each with its copies. `evidence` has each sheet's for every board."""
    if not evidence:
        return []
    # What every sheet says is printed on the form: the Capablanca Memorial names no player.
    usual = np.quantile(list(evidence.values()), 0.25, axis=0).clip(0) if len(evidence) >= 8 else 0

    def of(copies: Sequence[Pages]) -> Array:
        return _together([evidence[page] - usual for pages in copies for page in pages])

    copies = joined(list(evidence), lang)
    alone = [_seated(of([pages])[None])[0].board for pages in copies]
    games = [[copies[at] for at in game] for game in gathered(copies, alone)]
    return list(zip(games, _seated(np.array([of(game) for game in games])), strict=True))


def _together(evidence: Sequence[Array]) -> Array:
    """A page with an empty header does not speak against any board, and chance likenesses repeat."""
    best = np.max(evidence, axis=0)
    total: Array = best + 0.5 * (np.clip(evidence, 0, None).sum(0) - best.clip(0))
    return total


def _chances(evidence: Array, free: Array) -> Array:
    weights = np.where(free, 1, _TAKEN)
    odds = np.exp(evidence.clip(-60, 200)) * weights / max(float(weights.sum()), 2)
    chances: Array = odds / (odds.sum(1, keepdims=True) + _NOT_LISTED)
    return chances


def _seated(evidence: Array) -> list[Seat]:
    """`evidence` is games x boards. The surest game chooses first, which narrows the choice of the others."""
    boards: dict[int, int] = {}
    free = np.ones(evidence.shape[1], bool)
    while True:
        chances = _chances(evidence, free)
        # Some word of the header must speak for a board: that it is the last one left is not enough.
        open_choices = chances * (evidence > 1)
        open_choices[list(boards)] = 0
        if not open_choices.size or open_choices.max() < _SURE:
            break
        game, board = map(int, np.unravel_index(open_choices.argmax(), chances.shape))
        boards[game], free[board] = board, False
    return [
        Seat(boards.get(game), () if game in boards else _likeliest(row))
        for game, row in enumerate(chances * (evidence > 0))
    ]


def _likeliest(chances: Array) -> tuple[int, ...]:
    return tuple(int(board) for board in np.argsort(-chances)[:3] if chances[board] > _WORTH_NAMING)
