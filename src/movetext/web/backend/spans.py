"""Where each game stands in the browser's text, so that an edit can follow its game as the text changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate

from movetext.game import Game
from movetext.web.backend.sources import Json, Keys

_REACH = 20_000
"""How far from its first line a game's source is looked for."""


def _units(text: str) -> int:
    """A browser counts in UTF-16."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _span(text: str, source: str, floor: int, lines: tuple[int, int]) -> tuple[int, int] | None:
    first, last = max(floor, lines[0]), lines[1]
    for start, end in ((first, first + _REACH), (max(floor, first - _REACH), first)):
        if (at := text.find(source, start, end + len(source))) >= 0:
            return at, at + len(source)
    # The reader has blanked out signs, such as a mail's quotation marks.
    fits = last - first < 2 * len(source) and _letters(text[first:last]) == _letters(source)
    return (first, last) if fits else None


def whereabouts(text: str, games: Iterable[Game]) -> Iterator[Json]:
    """Each game's `span`. One that markup breaks up has none, and gets a `mark` made of its content."""
    starts, marks = [0, *accumulate(len(line) + 1 for line in text.split("\n"))], Keys()
    at = units = 0
    for game in games:
        source = game.source
        first, last = (
            starts[min(line, len(starts) - 1)] for line in (game.line - 1, game.line + source.count("\n"))
        )
        if span := source and _span(text, source, at, (first, last - 1)):
            start = units + _units(text[at : span[0]])
            at, units = span[1], start + _units(text[span[0] : span[1]])
            yield {"span": (start, units)}
        else:
            yield {"mark": marks.of([game.uci(), game.tags.get("White"), game.tags.get("Black")])}
