"""The sheets of one game as evidence for the decoder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from movetext.decoding.evidence import Evidence

from .language import likeliest_language
from .remarks import written_result
from .scores import WEIGHTS, Weights, copy_of, written_part
from .sheet import Sheet, SheetCell


def cells_of(pages: Sequence[Sheet]) -> list[SheetCell]:
    """One player's cells, with the row after the last: the user may know of a move that stands there."""
    cells = [cell for page in pages for cell in written_part(page)]
    return [*cells, *pages[-1].cells[len(written_part(pages[-1])) :][:2]]


def evidence_of(
    copies: Sequence[Sequence[Sheet]],
    languages: Sequence[str | None],
    tags: Mapping[str, str],
    weights: Weights = WEIGHTS,
) -> Evidence:
    """`copies` holds each player's pages; a language of None is detected. `tags` win over those of QR codes and a written result."""
    found = {name: value for pages in reversed(copies) for page in pages for name, value in page.tags.items()}
    results = {written_result(pages[-1].cells) for pages in copies} - {None}
    if len(results) == 1:
        found["Result"] = str(results.pop())
    records = [cells_of(pages) for pages in copies]
    return Evidence(
        tuple(
            copy_of(cells, lang or likeliest_language(cells), weights)
            for cells, lang in zip(records, languages, strict=False)
        ),
        tags=found | dict(tags),
        input=copies[0][0].input,
        sure=weights.sure,
        prior_weight=weights.prior_weight,
    )
