"""movetext reads chess however people wrote it, and gives back correct PGN or FEN.

The names in `__all__` are the public interface. The subpackages are private.
"""

import os
from importlib import import_module
from typing import Any

__version__ = "0.3.0"

# ONNX Runtime reports to its maker unless this is set before it loads, and we promise to work offline.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# Loaded on first use, so that a command pays only for what it needs.
_HOMES = {
    "batch.summary": ("Summary",),
    "api.archive": ("arrow_batches", "check", "convert"),
    "api.book": ("Book", "book"),
    "finding.account": ("Account", "Missed"),
    "record.printed_diagram": ("PrintedDiagram",),
    "api.decode": ("decode", "repair"),
    "api.diagram": ("diagram",),
    "vision.diagram.result": ("Diagram", "DiagramDoubt"),
    "api.fen": ("FenReport", "fen"),
    "api.fetch": ("fetch",),
    "game": ("Game",),
    "api.pairings": ("read_pairings",),
    "api.reading": ("parse", "read"),
    "api.round": ("Board", "Round", "scan_each", "scan_round"),
    "api.scan": ("continuation", "scan"),
    "api.sheets": ("read_sheets",),
    "vision.scoresheet.sheet": ("Sheet",),
    "api.sheet": ("sheet",),
    "decoding.evidence": ("Cell", "Copy", "Evidence", "Habits"),
    "errors": ("InputError", "MissingExtraError", "MovetextError", "NothingFoundError", "UsageError"),
    "rules.archive": ("Layout",),
    "batch.selection": ("Selection",),
    "record.diagnostics": ("Alternative", "Diagnostic", "Doubt", "GameError", "Place"),
    "record.openings": ("Opening",),
    "api.push": ("Delivery", "push"),
    "api.pages": ("typeset",),
    "api.trees": ("lines", "merge"),
    "writing.pages.style": ("PageStyle",),
    "record.tree": ("Evaluation", "Node"),
    "rules": ("Defect", "FenError", "IllegalMoveError", "Move", "Position"),
    "web": ("serve",),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"movetext.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'movetext' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
