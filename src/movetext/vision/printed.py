"""Printed text, by PaddleOCR's networks: pixels to lines, with each letter's place and confidence."""

from __future__ import annotations

import math
import re
import threading
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from movetext.vision.sessions import session

Box = tuple[int, int, int, int]  # x, y, width, height

_DETECTING = threading.Lock()  # one whole page at a time, as each takes some 170 MB
_BAND = 300_000  # pixels that the detector sees at once; each takes over 200 bytes
_LINE_HEIGHT = 48  # pixels, as the recogniser takes them
_LONGEST_LINE = 4800
_MOST_LINES = 4000  # a newspaper's page may have half as many
_STRIDE = 32  # the detector takes sides that are multiples of this
_GROWTH = 1.6  # as in RapidOCR's settings
# The recogniser takes a speck or a figurine for a Chinese one if it may.
_OUR_SIGNS = re.compile("[ -\u03ff\u1e00-\u1eff\u2010-\u2044\u2116\u2212\u25a0\u25a1\u2654-\u265f]")


class Line(NamedTuple):
    """A stretch of print. A wide gap, as between columns, ends it."""

    text: str
    box: Box
    confidences: tuple[float, ...]
    """One for each character of `text`."""
    centres: tuple[float, ...]
    """The x of each character's middle."""

    @property
    def confidence(self) -> float:
        return sum(self.confidences) / max(1, len(self.confidences))


def read_lines(pixels: NDArray[np.uint8], *, longest_side: int = 1280) -> list[Line]:
    """The lines in an upright picture, grey or RGB, from the top down. Each call uses one core.

    Lines are looked for in a copy of at most `longest_side` pixels, and read at full size.
    """
    return [line for line in _lines(pixels, min(longest_side, max(pixels.shape[:2]))) if line.text]


def read_page(pixels: NDArray[np.uint8], longest_side: int, gutters: NDArray[np.uint8]) -> list[Line]:
    """Like `read_lines`, in little memory at any size, and with the lines of which nothing can be read.

    No line runs over `gutters`, a mask at any scale.
    """
    return _lines(pixels, longest_side, gutters)


def _lines(
    pixels: NDArray[np.uint8], longest_side: int, gutters: NDArray[np.uint8] | None = None
) -> list[Line]:
    height, width = pixels.shape[:2]
    if min(height, width) < 8:
        return []
    scale = longest_side / max(height, width)
    size = [max(1, round(side * scale / _STRIDE)) * _STRIDE for side in (width, height)]
    copy = cv2.resize(pixels, size, None, 0, 0, cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA)
    marks = _marks(copy, in_bands=gutters is not None)
    if gutters is not None:
        marks[cv2.resize(gutters, size, None, 0, 0, cv2.INTER_NEAREST) > 0] = 0
    found = _detect(marks)
    return [_read_quadrangle(pixels, corners * (width / size[0], height / size[1])) for corners in found]


def _marks(pixels: NDArray[Any], in_bands: bool) -> NDArray[Any]:
    """For each pixel, the chance that it is in the core of a line."""
    if not in_bands:
        with _DETECTING:
            return np.asarray(_run(_detector(), pixels)[0])
    height, width = pixels.shape[:2]
    step = math.ceil(height / math.ceil(height * width / _BAND) / _STRIDE) * _STRIDE
    bands = []
    for top in range(0, height, step):
        start = max(0, top - _STRIDE)
        marks = _run(_detector(), pixels[start : top + step + _STRIDE])[0]
        bands.append(marks[top - start :][:step])
    return np.vstack(bands)


def _detect(marks: NDArray[Any]) -> list[NDArray[Any]]:
    """Each line's corners, clockwise from its top left. The model marks only a line's core."""
    cores = cv2.dilate((marks > 0.3).astype(np.uint8), np.ones((2, 2), np.uint8))
    found = []
    for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][:_MOST_LINES]:
        middle, (one, other), angle = cv2.minAreaRect(outline)
        x, y, width, height = cv2.boundingRect(outline)
        area = np.s_[y : y + height, x : x + width]
        if min(one, other) < 3 or marks[area][cores[area] > 0].mean() < 0.5:
            continue
        growth = _GROWTH * one * other / (one + other)
        corners = cv2.boxPoints((middle, (one + growth, other + growth), angle))
        left, right = (side[side[:, 1].argsort()] for side in np.split(corners[corners[:, 0].argsort()], 2))
        found.append(np.array([left[0], right[0], right[1], left[1]]).clip(0, marks.shape[::-1]))
    rows = np.cumsum(np.diff(sorted(corners[0, 1] for corners in found), prepend=0) >= 10)
    by_height = zip(rows, sorted(found, key=lambda corners: corners[0, 1]), strict=True)
    return [corners for _, corners in sorted(by_height, key=lambda line: (line[0], line[1][0, 0]))]


def read_line(pixels: NDArray[np.uint8]) -> Line:
    """What a picture of one line says, such as a field cut from a form."""
    height, width = pixels.shape[:2]
    return _read_quadrangle(pixels, np.array([(0, 0), (width, 0), (width, height), (0, height)]))


def _read_quadrangle(pixels: NDArray[np.uint8], corners: NDArray[Any]) -> Line:
    corners = corners.astype(np.float32)
    length, height = (float(np.linalg.norm(corners[other] - corners[0])) for other in (1, 3))
    x, y, box_width, box_height = cv2.boundingRect(corners)
    if min(length, height) < 2:
        return Line("", (x, y, box_width, box_height), (), ())
    size = (round(length), round(height))
    upright = np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32)
    strip = cv2.warpPerspective(
        pixels, cv2.getPerspectiveTransform(corners, upright), size, borderMode=cv2.BORDER_REPLICATE
    )
    text, confidences, shares = _recognise(strip)
    left, right = (float(corners[one, 0] + corners[other, 0]) / 2 for one, other in ((0, 3), (1, 2)))
    centres = tuple(left + share * (right - left) for share in shares)
    return Line(text, (x, y, box_width, box_height), confidences, centres)


def sign_scores(strip: NDArray[Any]) -> tuple[list[str], NDArray[np.float32]]:
    """The signs, of which the first is the blank, and their probabilities at each step along one line."""
    height, length = strip.shape[:2]
    width = min(_LONGEST_LINE, max(16, round(_LINE_HEIGHT * length / height)))
    method = cv2.INTER_AREA if height > _LINE_HEIGHT else cv2.INTER_CUBIC
    signs, columns = _signs()
    strip = cv2.resize(strip, (width, _LINE_HEIGHT), None, 0, 0, method)
    return signs, _run(_recogniser(), strip)[:, columns]


def _recognise(strip: NDArray[Any]) -> tuple[str, tuple[float, ...], tuple[float, ...]]:
    """The text, each character's confidence, and how far along the strip it stands."""
    signs, scores = sign_scores(strip)
    best = scores.argmax(1)
    steps = [step for step in np.flatnonzero(best) if step == 0 or best[step] != best[step - 1]]
    text = "".join(signs[best[step]] for step in steps)
    steps = steps[len(text) - len(text.lstrip()) : len(text.rstrip())]
    confidences = tuple(float(scores[step, best[step]]) for step in steps)
    return text.strip(), confidences, tuple((float(step) + 0.5) / len(best) for step in steps)


def _run(network: Any, pixels: NDArray[Any]) -> Any:
    planes = np.stack([pixels] * 3) if pixels.ndim == 2 else pixels.transpose(2, 0, 1)[::-1]
    return network.run(None, {"x": planes[None].astype(np.float32) / 127.5 - 1})[0][0]


def _detector() -> Any:
    return session(Path(__file__).with_name("line_finder.onnx"), keeps_memory=False)


def _recogniser() -> Any:
    """It would spend a third of its time on getting memory anew for each line."""
    return session(Path(__file__).with_name("line_reader.onnx"), keeps_memory=True)


@cache
def _signs() -> tuple[list[str], NDArray[np.intp]]:
    """The signs that we take from the recogniser, and their columns."""
    signs = ["", *_recogniser().get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    columns = [column for column, sign in enumerate(signs) if not sign or _OUR_SIGNS.fullmatch(sign)]
    return [signs[column] for column in columns], np.array(columns)
