"""More real handwriting than there is: the start of one cell, joined to the end of another on its page."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np

from movetext.vision.scoresheet.cells.alphabet import COLUMN, PITCH, SIDE_MARGIN
from movetext.vision.scoresheet.cells.recogniser import crop_cells, recognise

from .canvas import FRAMES, Sample

Seamed = tuple[Sample, list[float]]
_MOVE = re.compile(r"([A-Z][a-h1-8]?x?|[a-h]x)?[a-h][1-8][+#]?")


def seams_of(cell: Sample) -> list[float]:
    """The x between each two characters, and where the writing ends; none unless each is seen in order."""
    if len(cell.text) < 2 or len(set(cell.text)) < len(cell.text):
        return []
    frames = recognise(crop_cells(cell.ink, [(cell.top / PITCH, (cell.left, cell.right))])).characters[0]
    traces = frames[:, [COLUMN[character] for character in cell.text]] ** 2
    centres = (np.arange(FRAMES) + 0.5) @ traces / traces.sum(0)
    if traces.max(0).min() < 1e-3 or np.diff(centres).min() < 1.5:
        return []
    left, right = cell.left - SIDE_MARGIN * PITCH, cell.right + SIDE_MARGIN * PITCH
    x = left + centres / FRAMES * (right - left)
    return [*(x[1:] + x[:-1]) / 2, x[-1] + np.diff(x).mean() / 2]


def _piece(cell: Sample, left: float, right: float) -> np.ndarray:
    middle = (float(left + right) / 2, cell.top + PITCH / 2)
    return cv2.getRectSubPix(cell.ink, (int(max(4, right - left)), 3 * PITCH), middle)


class Spliced(Sequence):
    """Real cells, of which a `share` of those with seams is spliced anew on every draw."""

    def __init__(self, real: list[Seamed], share: float) -> None:
        self.real, self.share, self.pages = real, share, defaultdict(list)
        for cell, seams in real:
            if seams:
                self.pages[id(cell.ink)].append((cell, seams))

    def __len__(self) -> int:
        return len(self.real)

    def __getitem__(self, at: int) -> Sample:
        one, seams = self.real[at]
        if not seams or random.random() >= self.share:
            return one
        for _ in range(3):  # most, but not all, look like moves
            other, other_seams = random.choice(self.pages[id(one.ink)])
            kept, skipped = (random.randrange(1, len(cell.text)) for cell in (one, other))
            if _MOVE.fullmatch(text := one.text[:kept] + other.text[skipped:]):
                break
        end, start = seams[kept - 1], other_seams[skipped - 1]
        width = max(one.right - one.left, end - one.left + other_seams[-1] - start)
        tail = min(width - (end - one.left), other.right - start)
        head, rest = _piece(one, one.left - PITCH, end), _piece(other, start, start + tail + PITCH)
        return Sample(np.hstack([head, rest]), PITCH, head.shape[1] + tail, PITCH, text)
