"""The kernel's search for the likeliest game. Each record has the fields of its struct in kernel/decoder/."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from movetext.rules import _kernel

arrange_prior, new_recall = _kernel.arrange_prior, _kernel.new_recall

Meanings = tuple[tuple[Any, float], ...]
"""Written moves, each with its score."""


class CellScores(NamedTuple):
    meanings: Meanings
    frames: bytes
    sharpness: float
    floor: float
    skip: float
    skip_pair: float
    after_end: float


class CopyScores(NamedTuple):
    cells: tuple[CellScores, ...]
    habits: object
    """The kernel reads its attributes by name."""


class Pin(NamedTuple):
    ply: int
    """From 0."""
    meanings: Meanings
    """None at all if the game ends before this ply."""


class FoundStep(NamedTuple):
    move: int
    cells: tuple[int, int]
    """In each copy; negative where it does not record the move."""
    fits: tuple[float, float]
    prior: float
    rank: float
    """The score so far, and the most that the later cells may add."""
    probability: float
    fork: float
    others: tuple[tuple[int, float], ...]


class Solution(NamedTuple):
    steps: list[FoundStep]
    """The last is the game's end. Empty if the pins allow no game."""
    score: float
    crowded: bool
    """The beam was full."""
    exhausted: bool
    """The budget ran out."""


def search(
    start: bytes,
    copies: tuple[CopyScores, ...],
    pins: tuple[Pin, ...],
    *,
    prior: bytes,
    prior_weight: float,
    margin: float,
    floors: Sequence[float],
    width: int,
    budget: int,
    recall: object,
) -> Solution:
    """`recall` is from `new_recall`. It serves one search at a time, and always the same copies and prior."""
    steps, *rest = _kernel.decode(
        start, copies, pins, prior, prior_weight, margin, array("f", floors).tobytes(), width, budget, recall
    )
    return Solution._make((list(map(FoundStep._make, steps)), *rest))
