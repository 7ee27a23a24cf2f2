"""Runs the packaged ONNX models."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from movetext.vision.sessions import session

Floats = NDArray[Any]  # of either precision; OpenCV's stubs do not say
Name = Literal["junctions", "squares", "coordinates"]

STRIDE = 4
"""Pixels for each cell of the maps of `junctions` and `coordinates`."""


_MODELS = Path(__file__).with_name("models")


def model_file(name: str) -> bytes:
    return (_MODELS / name).read_bytes()


def run(name: Name, grey: NDArray[Any]) -> list[Floats]:
    """The model's outputs, each as rows x columns x channels."""
    pixels = grey[None, None].astype(np.float32) / 255
    outputs = session(_MODELS / f"{name}.onnx", keeps_memory=False).run(None, {"pixels": pixels})
    return [output[0].transpose(1, 2, 0) for output in outputs]


def log_softmax(scores: Floats) -> Floats:
    lowered = scores - scores.max(-1, keepdims=True)
    result: Floats = lowered - np.log(np.exp(lowered).sum(-1, keepdims=True))
    return result
