"""A board is drawn from one set: squares with the same pixels hold the same piece, and others do not."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from movetext.vision.diagram.networks import Floats, log_softmax

_FEWEST_PIECES, _FEWEST_BARE = 6, 6
_DARK = np.indices((8, 8)).sum(0).ravel() % 2
# Log-odds that two pieces are the same, fitted on rendered boards: a constant, and the weights of how their
# pixels differ, of sharing a shade, of how the board's likest pieces differ, and of how their shapes do.
_SAME = np.array([-4.64, -1.86, -2.06, 2.74, -4.71])
_STRONGEST, _TRUST = 4.0, 0.8
_OWN_SHARE = 0.3  # a reading that its fellows overrule stays a doubt
_SINGLE = [0, 1, 6, 7]  # a king or a queen seldom has a twin
_BARE_EVIDENCE = 4.0


def _squares(board: Floats, dx: int = 0, dy: int = 0) -> Floats:
    """64 x 32 x 32, from a board with a margin of 8."""
    return (
        board[8 + dy : 264 + dy, 8 + dx : 264 + dx].reshape(8, 32, 8, 32).swapaxes(1, 2).reshape(64, 32, 32)
    )


def _differences(board: Floats, men: NDArray[np.intp]) -> Floats:
    """How the pixels of each two pieces differ, beyond what their squares' shades explain."""
    beside = _squares(board)[men, 4:22][..., [1, 2, 3, 28, 29, 30]]
    ground = np.median(beside, (1, 2))
    gap = (ground[:, None] - ground)[..., None]
    soft = cv2.GaussianBlur(board, (0, 0), 0.7)
    views = [
        _squares(soft, dx, dy)[men, 3:29, 4:28].reshape(len(men), -1)
        for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1), (1, -1))
    ]
    least = np.full(gap.shape[:2], np.inf)
    for view in views:
        apart = views[0][:, None] - view
        apart -= apart.clip(np.minimum(gap, 0), np.maximum(gap, 0))
        least = np.minimum(least, np.square(apart).mean(2))
    return np.asarray(np.sqrt(np.minimum(least, least.T)) / max(1, views[0].std()))


def compare_pieces(looks: Floats, shapes: Floats, board: Floats) -> Floats:
    """A piece that is unlike all the pawns is no pawn, however much it looks like one of another set."""
    men = np.flatnonzero(looks[:, 0] < np.log(0.5))
    if len(men) < _FEWEST_PIECES:
        return looks
    others = 1 - np.eye(len(men))
    apart = np.log(_differences(board.astype(np.float32), men) + 0.04)
    likest = np.median(np.where(others, apart, np.inf).min(1))
    unlike = np.log(1.01 - (shapes[men] @ shapes[men].T).clip(max=1))
    clues = np.stack(np.broadcast_arrays(1, apart, _DARK[men, None] == _DARK[men], likest, unlike), -1)
    same = (clues @ _SAME).clip(-_STRONGEST, _STRONGEST) * others
    own = believed = log_softmax(looks[men, 1:13])
    for _ in range(3):
        chances = np.exp(believed)
        evidence = _TRUST * (same @ chances) / np.maximum(others @ chances, 1)
        evidence[:, _SINGLE] = evidence[:, _SINGLE].clip(max=0)
        compared = log_softmax(own + evidence)
        believed = log_softmax((believed + compared) / 2)
    result = looks.copy()
    result[men, 1:13] = np.logaddexp(compared + np.log(1 - _OWN_SHARE), own + np.log(_OWN_SHARE))
    result[men, 1:13] += np.logaddexp.reduce(looks[men, 1:13], 1, keepdims=True)
    return result


def compare_bare(looks: Floats, board: Floats) -> Floats:
    """A square whose middle is like those of the empty ones is empty, whatever frames or marks its edge."""
    middles = _squares(cv2.GaussianBlur(board.astype(np.float32), (0, 0), 1.5))[:, 8:24, 8:24].reshape(64, -1)
    result = looks.copy()
    for shade in (_DARK == 0, _DARK == 1):
        bare = shade & (looks[:, 0] > np.log(0.95))
        if bare.sum() >= _FEWEST_BARE:
            apart = np.abs(middles - np.median(middles[bare], 0)).max(1)
            result[shade & (apart <= np.percentile(apart[bare], 90) + 2), 0] += _BARE_EVIDENCE
    return log_softmax(result)
