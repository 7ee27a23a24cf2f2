"""The choices that a user has about pages."""

from __future__ import annotations

from typing import NamedTuple

from movetext.errors import UsageError

PAGE_FORMATS = ("pdf", "html")
PAPERS = ("a4", "letter")
PER_PAGE = (6, 12)


class PageStyle(NamedTuple):
    """How `pdf` and `html` are set."""

    worksheet: bool = False
    """Numbered positions with the solutions at the back, rather than a bulletin of games."""
    per_page: int = 6
    """Positions on a worksheet's page: 6 or 12."""
    paper: str = "a4"
    """Or "letter"."""
    figurines: bool = False
    title: str | None = None
    """By default, the event that all games share."""


def checked_style(style: PageStyle | None, to: str) -> PageStyle:
    style = style or PageStyle()
    style = style._replace(paper=style.paper.lower())
    if to not in PAGE_FORMATS and style != PageStyle():
        raise UsageError(f"a worksheet, paper, figurines and a title are for pdf and html, not for {to}")
    if style.paper not in PAPERS:
        raise UsageError(f"the paper is a4 or letter, not {style.paper!r}")
    if style.per_page not in PER_PAGE:
        raise UsageError(f"a worksheet has 6 or 12 positions a page, not {style.per_page!r}")
    return style
