"""Blank scoresheets to print."""

from __future__ import annotations

import os
from collections.abc import Mapping

from movetext.api.pairings import read_pairings
from movetext.errors import UsageError, require
from movetext.notation.languages import language
from movetext.record.tags import checked_tags
from movetext.writing.sheet_form import MOVES, PAPERS, Form

__all__ = ["MOVES", "PAPERS", "read_pairings", "sheet"]

_MOST_PAGES = 5000


def sheet(
    *,
    paper: str = "a4",
    moves: int = 60,
    lang: str = "en",
    tags: Mapping[str, str] | None = None,
    pairings: str | os.PathLike[str] | bytes | None = None,
    copies: int | None = None,
) -> bytes:
    """A PDF of blank scoresheets, with `tags` printed and in a QR code that `scan` reads.

    `pairings` is a PGN or CSV file, or its bytes; its values win over `tags`. `copies` is the number of
    sheets for each game: by default two with `pairings`, and else one.
    """
    require("print", "reportlab")
    from movetext.writing.sheet import draw_sheets

    if paper.lower() not in PAPERS:
        raise UsageError(f"the paper is one of {', '.join(PAPERS)}, not {paper!r}")
    if moves not in MOVES:
        raise UsageError(f"a sheet has {MOVES[0]} to {MOVES[-1]} moves, not {moves}")
    chosen = language(lang)
    common = {name: value for name, value in checked_tags(tags).items() if value}
    games = [common] if pairings is None else [common | pairing for pairing in read_pairings(pairings)]
    if copies is None:
        copies = 1 if pairings is None else 2
    if not 1 <= copies * len(games) <= _MOST_PAGES:
        raise UsageError(f"a PDF has 1 to {_MOST_PAGES} sheets, not {copies * len(games)}")
    pages = (game for game in games for _ in range(copies))
    return draw_sheets(Form(paper.lower(), int(moves)), chosen.code, chosen.letters, pages)
