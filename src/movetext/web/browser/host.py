"""What the worker's script does for Python. A function that gives False has settled the request itself."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from movetext.web.exchange import AbandonedError

script: Any = import_module("movetext_host")
ffi: Any = import_module("pyodide.ffi")


def unless_abandoned(outcome: Any) -> Any:
    if outcome is False:
        raise AbandonedError
    return outcome
