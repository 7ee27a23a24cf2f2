"""A game as it is written, before any move is checked."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from movetext.reading.source import Source
from movetext.reading.tokens import Style, Token
from movetext.record.diagnostics import Diagnostic, Severity


@dataclass(slots=True)
class Entry:
    """A written move, with what stands around it."""

    token: Token
    number: Token | None = None
    nags: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    starting_comments: list[str] = field(default_factory=list)
    variations: list[Line] = field(default_factory=list)


@dataclass(slots=True)
class Line:
    entries: list[Entry] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    """Before the first move."""
    start: int = 0
    end: int = 0
    ply: int | None = None
    """For a side line in untagged text: the ply that its first number states."""
    quoted: bool = False
    """Its text is in a comment already, as part of a sentence."""


class Ending(NamedTuple):
    """How the text says that the game ended."""

    result: str | None
    """None if it says only that somebody resigned."""
    start: int
    end: int


@dataclass(slots=True)
class Draft:
    source: Source
    style: Style
    start: int = 0
    end: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    tag_spans: dict[str, tuple[int, int]] = field(default_factory=dict)
    main: Line = field(default_factory=Line)
    ending: Ending | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    refused: bool = False
    """It is past a limit, and was not read to its end."""
    in_prose: bool = False
    """It was found in a book or article, where it may turn out to be no game."""
    unsure: list[tuple[Token, str]] = field(default_factory=list)
    """Moves that the layout leaves in doubt, and why. One that is in no entry may follow the last."""
    rivals: Callable[[], Iterator[tuple[float, Draft]]] | None = None
    """Other ways to pick the main line from the prose, and how much worse each fits the layout."""

    def report(
        self, severity: Severity, code: str, message: str, start: int, end: int, ply: int | None = None
    ) -> None:
        self.diagnostics.append(self.source.report(severity, code, message, start, end, ply))

    def refuse(self, message: str, start: int, end: int) -> None:
        self.report("error", "limit", message, start, end)
        self.refused = True

    @property
    def moves(self) -> list[str]:
        return [entry.token.text for entry in self.main.entries]

    def notation(self) -> str:
        """The family of notation that most moves are in: "san" stands for all algebraic forms."""
        moves = self.moves
        if self.style.iccf and 2 * sum(move[0].isdigit() for move in moves) > len(moves):
            return "iccf"
        if self.style.descriptive:
            squares = sum(bool(re.search("[a-h][1-8]", move)) and "Kt" not in move for move in moves)
            if 2 * squares < sum(move[0].isalpha() and move[0] != "O" for move in moves):
                return "descriptive"
        return "san"
