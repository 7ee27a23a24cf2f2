"""Each language's piece letters and chess words, from languages.tsv."""

from __future__ import annotations

import os
from typing import NamedTuple

from movetext.errors import UsageError
from movetext.rules import BISHOP, KING, KNIGHT, QUEEN, ROOK

PIECES = (KING, QUEEN, ROOK, BISHOP, KNIGHT)


class Language(NamedTuple):
    code: str
    name: str
    letters: tuple[str, ...]
    """The usual letters for king, queen, rook, bishop and knight."""
    spellings: tuple[tuple[str, ...], ...]
    """For the same pieces, every letter in use."""
    pawn: tuple[str, ...]
    files: str
    confirmed: bool
    """Two independent sources give these letters."""
    check: tuple[str, ...]
    mate: tuple[str, ...]
    resigns: tuple[str, ...]
    draw: tuple[str, ...]
    white: tuple[str, ...]
    black: tuple[str, ...]


def _from_row(row: str) -> Language:
    columns = row.rstrip("\n").split("\t")
    lists = [tuple(filter(None, column.split(","))) for column in columns]
    spellings = tuple(lists[2:7])
    letters = tuple(spelling[0] for spelling in spellings)
    return Language(
        columns[0], columns[1], letters, spellings, lists[7], columns[8], columns[9] == "yes", *lists[10:]
    )


with open(os.path.join(os.path.dirname(__file__), "languages.tsv"), encoding="utf-8") as _table:
    # Of two languages that read a game alike, the earlier one is named.
    LANGUAGES = {row.code: row for row in map(_from_row, _table.readlines()[1:])}


def language(name: str) -> Language:
    """The language with this code ("de", "pt-BR") or English name."""
    code = name.lower().replace("_", "-").split("-")[0]
    code = {"nb": "no", "nn": "no"}.get(code, code)
    for row in LANGUAGES.values():
        if code in (row.code, row.name.lower().split()[0]):
            return row
    raise UsageError(f"no language is called {name!r}; the codes are {' '.join(sorted(LANGUAGES))}")
