"""Read a grid's cells with both models, and look again at those that are unclear."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from movetext.record.diagnostics import Place
from movetext.vision.scoresheet.arrays import Array
from movetext.vision.scoresheet.cells.recogniser import READER, Span, crop_cells, likeliest_text, recognise
from movetext.vision.scoresheet.cells.texts import is_move
from movetext.vision.scoresheet.sheet import SheetCell

# Drops and zooms. Neither moves the writing sideways, so the frames can be averaged.
_FURTHER_VIEWS = ((-0.07, 1.1), (0.08, 0.92))
_SCOUTS_SHARE = 0.1
"""But half where the scout alone sees a move: one that is dropped at the end of a game goes unnoticed."""
_EMPTY = 0.98
_CLEAR = 0.9
_NEAR = 2  # cells


def cell_of(place: Place, frames: Array, features: Array, spare: bool) -> SheetCell:
    return SheetCell(place, likeliest_text(frames), frames, features, spare, clarity(frames))


def clarity(frames: Array) -> float:
    shapes = frames[frames[:, 0] < 0.7, 1:]
    return float((shapes.max(1) / shapes.sum(1)).min(initial=1))


def read_cells(ink: Array, cells: Sequence[tuple[float, Span]], glances: Array) -> tuple[Array, Array]:
    """Each cell's matrix and features. `glances` are the scout's matrices."""
    matrices = glances.copy()
    written = np.flatnonzero(glances[..., 0].prod(1) < _EMPTY).tolist()
    if not written:
        return matrices, np.zeros((*glances.shape[:2], 1), np.float16)
    reading = recognise(crop_cells(ink, [cells[at] for at in written]), READER)
    matrices[written] = reading.characters
    features = np.zeros((len(cells), *reading.features.shape[1:]), np.float16)
    features[written] = reading.features
    texts = {at: (likeliest_text(matrices[at]), likeliest_text(glances[at])) for at in written}
    moves = np.array([at for at in written if any(map(is_move, texts[at]))])
    # Signatures and stains in the empty rows are never clear, and not worth the time.
    among_moves = [at for at in written if (abs(moves - at) <= _NEAR).any()]
    if unclear := [at for at in among_moves if not _agree(matrices[at], glances[at])]:
        for view in _FURTHER_VIEWS:
            matrices[unclear] += recognise(
                crop_cells(ink, [cells[at] for at in unclear], *view), READER
            ).characters
        matrices[unclear] /= 1 + len(_FURTHER_VIEWS)
    return blended(matrices, glances), features


def blended(matrices: Array, glances: Array) -> Array:
    """Where the models disagree, both readings stay alive, and the decoder doubts the move."""
    shares = [
        0.5 if is_move(likeliest_text(glance)) and not is_move(likeliest_text(matrix)) else _SCOUTS_SHARE
        for matrix, glance in zip(matrices, glances, strict=True)
    ]
    blend: Array = matrices + np.array(shares, np.float32)[:, None, None] * (glances - matrices)
    return blend


def _agree(one: Array, other: Array) -> bool:
    text = likeliest_text(one)
    return text == likeliest_text(other) and (len(text) < 2 or min(clarity(one), clarity(other)) > _CLEAR)
