"""Runs the packaged ONNX models."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import Any, Literal

import numpy as np
import onnxruntime
from numpy.typing import NDArray

Floats = NDArray[Any]  # of either precision; OpenCV's stubs do not say
Name = Literal["junctions", "squares", "coordinates"]

STRIDE = 4
"""Pixels for each cell of the maps of `junctions` and `coordinates`."""


def model_file(name: str) -> bytes:
    return (files(__package__) / "models" / name).read_bytes()


@cache
def _session(name: Name) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # pages are spread over the cores instead
    options.enable_cpu_mem_arena = False  # an arena would keep the peak of the largest page
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model_file(f"{name}.onnx"), options, ["CPUExecutionProvider"])


def run(name: Name, grey: NDArray[Any]) -> list[Floats]:
    """The model's outputs, each as rows x columns x channels."""
    pixels = grey[None, None].astype(np.float32) / 255
    return [output[0].transpose(1, 2, 0) for output in _session(name).run(None, {"pixels": pixels})]


def log_softmax(scores: Floats) -> Floats:
    lowered = scores - scores.max(-1, keepdims=True)
    result: Floats = lowered - np.log(np.exp(lowered).sum(-1, keepdims=True))
    return result
