"""As much of onnxruntime as movetext uses, over ONNX Runtime Web. The site ships it under that name."""

from __future__ import annotations

import os
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np

from movetext.web.browser.host import ffi, script, unless_abandoned

SessionOptions = SimpleNamespace


class InferenceSession:
    """Of a model with one input, and only floats in and out."""

    def __init__(self, path: str, options: SimpleNamespace, providers: object) -> None:
        name = os.path.basename(path)
        self._model = unless_abandoned(script.openModel(name, options.enable_cpu_mem_arena))

    def get_modelmeta(self) -> SimpleNamespace:
        return SimpleNamespace(custom_metadata_map=self._model.metadata.to_py())

    def run(self, names: None, feed: Mapping[str, Any]) -> list[Any]:
        (given,) = feed.values()
        floats = np.ascontiguousarray(given, np.float32).ravel()
        outputs: list[Any] = []

        def take(view: Any, shape: Any) -> None:
            outputs.append(np.empty(shape.to_py(), np.float32))
            view.assign_to(outputs[-1].reshape(-1))

        unless_abandoned(script.runModel(self._model, floats, ffi.to_js(given.shape), take))
        return outputs
