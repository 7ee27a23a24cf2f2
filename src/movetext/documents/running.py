"""A document's running text, as one block."""

from __future__ import annotations

from collections.abc import Iterable

from movetext.documents.blocks import Block, Role, Row, Spot, Text


def running_text(blocks: Iterable[Block]) -> Text:
    """Paragraphs with blank lines between them, and a table's rows as lines. `lines` has the pages."""
    pieces: list[str] = []
    bold: list[tuple[int, int]] = []
    pages: list[tuple[int, Spot]] = []
    length, after_a_row = 0, False
    for block in blocks:
        if isinstance(block, Row):
            text = "   ".join(block.cells)
        elif isinstance(block, Text) and block.role not in (Role.TITLE, Role.ASIDE):
            text = block.text
        else:
            continue
        gap = "" if not pieces else "\n" if after_a_row and isinstance(block, Row) else "\n\n"
        start, after_a_row = length + len(gap), isinstance(block, Row)
        spots = ((0, block.spot), *(block.lines if isinstance(block, Text) else ()))
        for at, spot in spots:
            if spot.page and (not pages or pages[-1][1].page != spot.page):
                pages.append((start + at, Spot(page=spot.page)))
        bold += (
            [(start + first, start + last) for first, last in block.bold] if isinstance(block, Text) else ()
        )
        pieces += [gap, text]
        length = start + len(text)
    return Text("".join(pieces) + "\n", bold=tuple(bold), lines=tuple(pages))
