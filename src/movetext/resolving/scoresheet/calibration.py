"""Allow for the chance that the true game is not among those that the search has weighed."""

from __future__ import annotations

from statistics import fmean

from movetext.decoding.decoder import Decoding, Pins, Step

# Misfits are natural logarithms. The figures were set on the tuning games.
_WORST_MISFIT = 8.0
_PLIES_BEFORE, _PLIES_AFTER = 6, 12  # a wrong move shows in those that follow it
_CALM, _ASTRAY = 2.0, 3.0
"""The mean misfit up to which a game is on its way, and from which it has left it."""
_RISK_OF_A_GUESS = 0.9
"""In a game that has gone astray. A move that its cell states plainly leaves nothing to check."""


def _misfit(step: Step) -> float:
    fits = (fit for cell, fit in zip(step.cells, step.fits, strict=True) if cell is not None)
    return min(_WORST_MISFIT, max(0.0, -max(fits, default=-_WORST_MISFIT)))


def calibrated(decoding: Decoding, pins: Pins) -> Decoding:
    """Where few moves fit their cells, the best game that was found is too sure of itself."""
    misfits = [0 if ply in pins else _misfit(step) for ply, step in enumerate(decoding.steps, 1)]

    def tempered(at: int, step: Step) -> Step:
        nearby = fmean(misfits[max(0, at - _PLIES_BEFORE) : at + _PLIES_AFTER + 1])
        astray = min(1.0, max(0.0, (nearby - _CALM) / (_ASTRAY - _CALM)))
        risk = _RISK_OF_A_GUESS * misfits[at] / _WORST_MISFIT
        return step._replace(probability=step.probability * (1 - astray * risk))

    return decoding._replace(steps=tuple(tempered(at, step) for at, step in enumerate(decoding.steps)))
