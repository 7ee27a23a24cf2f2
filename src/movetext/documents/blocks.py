"""A document is a row of blocks. Each container has one adapter, and nothing later knows which it was."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Spot(NamedTuple):
    """Where a block stands: its first line in a text file, or its page and box. Counts start at 1."""

    line: int | None = None
    page: int | None = None
    box: tuple[int, int, int, int] | None = None  # x, y, width, height


NOWHERE = Spot()


class Role(Enum):
    PARAGRAPH = auto()
    HEADING = auto()
    PREFORMATTED = auto()
    FOOTNOTE = auto()
    CAPTION = auto()
    ASIDE = auto()
    """No part of the running text: a mail's header or signature, a running head."""


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    """Its line breaks and indentation count, as they do in a text file."""
    role: Role = Role.PARAGRAPH
    spot: Spot = NOWHERE
    bold: tuple[tuple[int, int], ...] = ()
    """The spans of `text` that are bold."""


@dataclass(frozen=True, slots=True)
class Row:
    """One row of a table."""

    cells: tuple[str, ...]
    spot: Spot = NOWHERE
    header: tuple[str, ...] = ()
    """The names of the columns, if the table has them."""


@dataclass(frozen=True, slots=True)
class Picture:
    load: Callable[[], bytes]
    """Its file's content, read only when it is needed."""
    spot: Spot = NOWHERE
    label: str = ""


Block = Text | Row | Picture
