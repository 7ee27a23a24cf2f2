"""Printed text, read by RapidOCR: pixels to lines, with where each letter stands and how sure it is."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from movetext.errors import InputError, require

Box = tuple[int, int, int, int]  # x, y, width, height

_LINE_HEIGHT = 48  # pixels, as the recogniser takes them
_LONGEST_LINE = 4800
# The recogniser knows 18,000 signs, and takes a speck or a figurine for a Chinese one if it may.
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
    height, width = pixels.shape[:2]
    if min(height, width) < 8:
        return []
    scale = min(1.0, longest_side / max(height, width))
    small = cv2.resize(
        pixels, (max(1, round(width * scale)), max(1, round(height * scale))), None, 0, 0, cv2.INTER_AREA
    )
    # The detector enlarges a narrow strip, at great cost; a margin prevents that.
    below, beside = (max(0, 64 - side) for side in small.shape[:2])
    small = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    corners = getattr(_detector()(small), "boxes", None)
    lines = (_read_quadrangle(pixels, one / scale) for one in (() if corners is None else corners))
    return [line for line in lines if line.text]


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
    width = min(_LONGEST_LINE, max(16, round(_LINE_HEIGHT * length / height)))
    shrinks = height > _LINE_HEIGHT
    strip = cv2.resize(
        strip, (width, _LINE_HEIGHT), None, 0, 0, cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC
    )
    text, confidences, shares = _recognise(strip)
    left, right = (float(corners[one, 0] + corners[other, 0]) / 2 for one, other in ((0, 3), (1, 2)))
    centres = tuple(left + share * (right - left) for share in shares)
    return Line(text, (x, y, box_width, box_height), confidences, centres)


def _recognise(strip: NDArray[Any]) -> tuple[str, tuple[float, ...], tuple[float, ...]]:
    """The text, each character's confidence, and how far along the strip it stands."""
    session, signs, columns = _recogniser()
    planes = np.stack([strip] * 3) if strip.ndim == 2 else strip.transpose(2, 0, 1)[::-1]
    scores = session.run(None, {session.get_inputs()[0].name: planes[None].astype(np.float32) / 127.5 - 1})[0]
    scores = scores[0][:, columns]
    best = scores.argmax(1)
    steps = [step for step in np.flatnonzero(best) if step == 0 or best[step] != best[step - 1]]
    text = "".join(signs[best[step]] for step in steps)
    steps = steps[len(text) - len(text.lstrip()) : len(text.rstrip())]
    confidences = tuple(float(scores[step, best[step]]) for step in steps)
    return text.strip(), confidences, tuple((float(step) + 0.5) / len(best) for step in steps)


def _model(task: str) -> str:
    """Naming the file keeps RapidOCR from ever downloading one."""
    folder = Path(str(require("ocr", "rapidocr").__file__)).parent / "models"
    found = sorted(folder.glob(f"*_{task}_*.onnx"))
    if not found:
        raise InputError(f"RapidOCR's models are missing from {folder}; install it again")
    return str(found[-1])


@cache
def _detector() -> Any:
    settings = {
        "Global.log_level": "critical",
        "Global.use_cls": False,
        "Global.use_rec": False,
        "Global.use_vertical_padding": False,
        "Global.max_side_len": 4000,
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # pages are spread over the cores instead
        "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        "Det.model_path": _model("det"),
        "Det.limit_side_len": 64,
    }
    return require("ocr", "rapidocr").RapidOCR(params=settings)


@cache
def _recogniser() -> tuple[Any, list[str], NDArray[np.intp]]:
    """RapidOCR's recogniser, run directly for the score of each character; its signs; and their columns."""
    runtime = require("ocr", "onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 3
    session = runtime.InferenceSession(_model("rec"), options, ["CPUExecutionProvider"])
    signs = ["", *session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    columns = [column for column, sign in enumerate(signs) if not sign or _OUR_SIGNS.fullmatch(sign)]
    return session, [signs[column] for column in columns], np.array(columns)
