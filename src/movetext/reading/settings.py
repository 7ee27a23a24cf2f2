"""What the user said about the input."""

from __future__ import annotations

from typing import NamedTuple


class Settings(NamedTuple):
    format: str | None = None
    lang: str | None = None
    fen: str | None = None
    standard: bool = False
    """Also report what a strict PGN importer would reject."""
