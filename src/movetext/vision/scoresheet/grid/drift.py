"""Follow handwriting that has left its boxes, as on a carbon copy that slipped."""

from __future__ import annotations

import cv2
import numpy as np

from movetext.vision.scoresheet.arrays import Array, smooth
from movetext.vision.scoresheet.cells.alphabet import PITCH
from movetext.vision.scoresheet.cells.recogniser import Span

_USUAL_MIDDLE = 0.57  # of a row, from its top
_HARMLESS = 0.1  # the recogniser is trained on drift of this size


def drops(ink: Array, hand: Array, rows: range, span: Span) -> list[float]:
    """For each row, by what part of a row its writing stands lower than usual."""
    left, right = max(0, int(span[0])), int(span[1])
    part = ink[:, left:right].astype(np.float32) / 255
    rules = cv2.morphologyEx(
        cv2.dilate(part, np.ones((3, 1), np.uint8)), cv2.MORPH_OPEN, np.ones((1, PITCH), "B")
    )
    writing = np.maximum(part - 1.3 * rules - 0.03, 0) * (rules < 0.5 * part + 0.02)
    # Writing repeats once a row, so the phase of its profile at that period says where it stands.
    profile = np.sqrt(writing).sum(1).reshape(-1, PITCH)[rows.start : rows.stop]
    waves = profile @ np.exp(2j * np.pi * (np.arange(PITCH) / PITCH - _USUAL_MIDDLE))
    written = np.minimum(hand[rows.start : rows.stop, left:right].sum(1) / (2 * PITCH), 1) ** 2
    waves = waves * written + 0.02 * np.abs(waves).mean()
    phase = np.unwrap(np.arctan2(smooth(waves.imag, 2.5), smooth(waves.real, 2.5))) / (2 * np.pi)
    phase -= np.round(np.average(phase, weights=written + 1e-3))
    beyond: list[float] = (phase - phase.clip(-_HARMLESS, _HARMLESS)).clip(-0.6, 0.6).tolist()
    return beyond


def parted(hand: Array, white: Span, black: Span) -> tuple[Span, Span]:
    """Move the border between two columns into the gap between their writing, if it cuts through that."""
    border = int(white[1] + black[0]) // 2
    density = smooth(hand, 3)
    near = np.arange(max(0, border - PITCH), min(len(hand), border + PITCH))
    cost = density[near] + 0.25 * density[int(white[0]) : int(black[1])].max() * np.abs(near - border) / PITCH
    shift = int(near[np.argmin(cost)]) - border
    if black[0] - white[1] > PITCH / 2 or abs(shift) < PITCH / 5 or density[border] < 1.5:
        return white, black
    return (white[0], white[1] + shift), (black[0] + shift, black[1])
