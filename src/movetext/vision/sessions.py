"""Opens the packaged ONNX models."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import onnxruntime


@cache
def session(model: Path, *, keeps_memory: bool, same_sizes: bool = False) -> Any:
    """Memory that is kept saves time on small inputs, and would hold the peak of the largest."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # pages are spread over the cores instead
    options.enable_cpu_mem_arena, options.enable_mem_pattern = keeps_memory, same_sizes
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])
