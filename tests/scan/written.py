"""Sheets as the recogniser would give them if it made no mistake: for what happens after reading."""

import numpy as np

from movetext import Place, Sheet
from movetext.vision.scoresheet.cells.alphabet import COLUMN
from movetext.vision.scoresheet.cells.reading import cell_of
from movetext.vision.scoresheet.sheet import ResultMark


def written(texts, name="sheet.jpg", hand=0, cells=120, says=(), **fields):
    """`says` holds pairs of a result and the trust in it."""
    features = np.tile(np.random.default_rng(hand).random(40), (20, 1))

    def cell(at, text):
        frames = np.full((20, 1 + len(COLUMN)), 1e-6, np.float32)
        columns = np.zeros(20, int)
        start = np.random.default_rng([hand, at]).integers(1, 6)
        columns[start : start + 2 * len(text) : 2] = [COLUMN[character] for character in text]
        frames[range(20), columns] = 0.9999
        return cell_of(
            Place(name, page=1, box=(100 * (at % 2), 30 * (at // 2), 100, 30)), frames, features, False
        )

    row = tuple(cell(at, text) for at, text in enumerate([*texts, *[""] * (cells - len(texts))]))
    marks = tuple(ResultMark(result, trust, "the result field", Place(name)) for result, trust in says)
    return Sheet(name, 1, 0, None, row, marks=marks, **fields)
