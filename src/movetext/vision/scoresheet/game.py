"""The sheets of one game as evidence for the decoder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from movetext.decoding.evidence import SYMBOLS, Cell, Copy, Evidence
from movetext.vision.scoresheet.cells.adaptation import adapted
from movetext.vision.scoresheet.cells.language import likeliest_language
from movetext.vision.scoresheet.cells.scores import WEIGHTS, Weights, copy_of, is_full, written_part
from movetext.vision.scoresheet.fields.remarks import written_result
from movetext.vision.scoresheet.sheet import Sheet, SheetCell


def cells_of(pages: Sequence[Sheet]) -> list[SheetCell]:
    """One player's cells, with the row after the last: the user may know of a move that stands there."""
    cells = [cell for page in pages for cell in written_part(page)]
    return [*cells, *pages[-1].cells[len(written_part(pages[-1])) :][:2]]


def _copy(pages: Sequence[Sheet], lang: str | None, weights: Weights) -> Copy:
    cells = cells_of(pages)
    lang = lang or likeliest_language(cells)
    copy = copy_of(adapted(cells, lang, weights), lang, weights)
    if pages[-1].beyond and is_full(pages[-1]):
        # No move fits this cell, and it is plainly not empty, so the end of the game becomes a doubt there.
        blank = np.eye(1, 1 + len(SYMBOLS), dtype=np.float32).tobytes()
        unread = Cell("…", pages[-1].beyond, frames=blank, floor=-60, after_end=-4)
        return replace(copy, cells=(*copy.cells, unread))
    return copy


def evidence_of(
    copies: Sequence[Sequence[Sheet]],
    languages: Sequence[str | None],
    tags: Mapping[str, str],
    weights: Weights = WEIGHTS,
) -> Evidence:
    """`copies` holds each player's pages; a language of None is detected. `tags` win over those found."""
    found = {name: value for pages in reversed(copies) for page in pages for name, value in page.tags.items()}
    results = {written_result(pages[-1].cells) for pages in copies} - {None}
    if len(results) == 1:
        found["Result"] = str(results.pop())
    return Evidence(
        tuple(_copy(pages, lang, weights) for pages, lang in zip(copies, languages, strict=False)),
        tags=found | dict(tags),
        input=copies[0][0].input,
        sure=weights.sure,
        prior_weight=weights.prior_weight,
    )
