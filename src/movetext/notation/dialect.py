"""The table of notations, and the choice of one with its language for a game."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from movetext.errors import UsageError
from movetext.notation import algebraic, iccf
from movetext.notation.languages import LANGUAGES
from movetext.notation.written import Readings
from movetext.rules import Position

Writer = Callable[[Position, Sequence[int], str], Iterable[str]]
DESCRIPTIVE_LANGUAGES = ("en", "es")


def _write_descriptive(start: Position, codes: Sequence[int], lang: str) -> Iterable[str]:
    from movetext.notation import descriptive

    if lang not in DESCRIPTIVE_LANGUAGES:
        raise UsageError("descriptive notation is written in English (en) or Spanish (es) only")
    return descriptive.write(start, codes, lang)


WRITERS: dict[str, Writer] = {
    "san": algebraic.write_san,
    "lan": algebraic.write_long,
    "figurine": algebraic.write_figurine,
    "descriptive": _write_descriptive,
    "iccf": iccf.write,
    "uci": algebraic.write_uci,
}


class Dialect(NamedTuple):
    """One way to read every move of a game."""

    format: str = "san"
    lang: str = "en"
    pawn_letters: bool = False
    lower_case: bool = False

    @property
    def name(self) -> str:
        return LANGUAGES[self.lang].name

    @property
    def needs_context(self) -> bool:
        """Whether a move may be left open until later moves settle it."""
        return self.format == "descriptive" or self.lower_case

    def read(self, text: str) -> Readings:
        if self.format == "iccf":
            return iccf.read(text)
        if self.format == "descriptive":
            from movetext.notation import descriptive

            return descriptive.read(text, self.lang)
        return algebraic.read(text, self.lang, self.pawn_letters, self.lower_case)

    def write(self, position: Position, code: int) -> str:
        return next(iter(WRITERS[self.format](position, [code], self.lang)))


def dialects_for(format: str, moves: Sequence[str], lang: str | None) -> list[Dialect]:
    """The dialects that make sense of the most moves, in order of preference, whatever is legal.

    English comes first and alone if it knows every letter. Of languages that read all these moves
    alike, only the first is listed.
    """
    if format == "iccf":
        return [Dialect(format)]
    if format == "descriptive":
        candidates = [Dialect(format, code) for code in DESCRIPTIVE_LANGUAGES if lang in (None, code)]
        candidates = candidates or [Dialect(format)]
    else:
        small = any(re.match("[nrqkslt]..|bx?[bd-h][1-8](?![a-h])", move) for move in moves)
        lower_case = small and not any(move[0].isupper() and move[0] != "O" for move in moves)
        codes = [lang] if lang else LANGUAGES
        candidates = [Dialect(format, code, bool(lang), lower_case) for code in codes]
        if not lang:
            candidates.append(Dialect(format, "en", True, lower_case))
    strange = " ".join(move for move in moves if not candidates[0].read(move))
    if not strange:
        return candidates[:1]
    meanings: dict[tuple[Readings, ...], Dialect] = {}
    for dialect in candidates:
        # Letters that are missing rule a language out sooner than reading every move would.
        if (
            format == "descriptive"
            or dialect is candidates[0]
            or algebraic.knows_any(dialect.lang, strange)
            or dialect.pawn_letters
        ):
            meanings.setdefault(tuple(map(dialect.read, moves)), dialect)
    known = {dialect: sum(map(bool, readings)) for readings, dialect in meanings.items()}
    most = max(known.values())
    return [dialect for dialect, count in known.items() if count == most]
