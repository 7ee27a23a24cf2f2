"""Regular expressions that tools/site has compiled ahead, as that is a fifth of a start in the browser."""

from __future__ import annotations

import marshal
from importlib import import_module
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_suffix(".bin")
# Both are private, but the site builds and runs on one pinned Python.
_compiler: Any = import_module("re._compiler")
_engine: Any = import_module("_sre")


def record() -> dict[tuple[Any, int], Any]:
    """From now on, what is compiled is noted here."""
    noted: dict[tuple[Any, int], Any] = {}
    compile_pattern, make = _compiler.compile, _engine.compile

    def noting(pattern: Any, flags: int = 0) -> Any:
        def making(text: Any, all_flags: int, code: list[int], *groups: Any) -> Any:
            noted[pattern, int(flags)] = (int(all_flags), list(map(int, code)), *groups)
            return make(text, all_flags, code, *groups)

        _engine.compile = making if type(pattern) in (str, bytes) else make
        return compile_pattern(pattern, flags)

    _compiler.compile = noting
    return noted


def use_recorded() -> None:
    recorded, compile_pattern = marshal.loads(FILE.read_bytes()), _compiler.compile

    def recalling(pattern: Any, flags: int = 0) -> Any:
        found = recorded.pop((pattern, flags), None)
        return _engine.compile(pattern, *found) if found else compile_pattern(pattern, flags)

    _compiler.compile = recalling
