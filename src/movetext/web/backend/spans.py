"""Where each game stands in the browser's text, so that an edit can follow its game as the text changes."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from movetext.game import Game

_REACH = 20_000
"""How far from its first line a game's source is looked for."""


def _units(text: str) -> int:
    """A browser counts in UTF-16."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def whereabouts(text: str, games: Iterable[Game]) -> Iterator[dict[str, Any]]:
    """Each game's `span`. One that markup breaks up has none, and gets a `mark` made of its content."""
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    at = units = 0
    seen = Counter[int]()
    for game in games:
        source, near = game.source, line_starts[min(game.line, len(line_starts)) - 1]
        start = text.find(source, max(at, near), max(at, near) + len(source) + _REACH)
        if start < 0:
            start = text.find(source, max(at, near - _REACH), near + len(source))
        if source and start >= 0:
            first = units + _units(text[at:start])
            at, units = start + len(source), first + _units(source)
            yield {"span": (first, units)}
        else:
            digest = zlib.crc32(ascii([game.uci(), game.tags.get("White"), game.tags.get("Black")]).encode())
            seen[digest] += 1
            yield {"mark": f"{digest:x}-{seen[digest]}"}
