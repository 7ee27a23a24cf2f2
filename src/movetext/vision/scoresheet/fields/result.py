"""Look for the result wherever forms have it, until it is found beyond doubt."""

from __future__ import annotations

from collections.abc import Sequence

from movetext.vision.scoresheet.fields.choices import choice_marks
from movetext.vision.scoresheet.fields.margins import Margin
from movetext.vision.scoresheet.fields.result_field import field_marks, own_box_marks
from movetext.vision.scoresheet.sheet import ResultMark

_BEYOND_DOUBT = 0.97


def result_marks(
    closing: Sequence[ResultMark], header: Margin | None, footer: Margin | None, *, is_ours: bool
) -> list[ResultMark]:
    """`closing` are those in the grid. To read a margin takes a second or two."""
    marks = list(closing)
    if is_ours:
        return marks + (own_box_marks(footer) if footer else [])
    for margin in filter(None, (footer, header)):
        if any(mark.trust >= _BEYOND_DOUBT for mark in marks):
            break
        chosen = choice_marks(margin)
        marks += field_marks(margin) if chosen is None else chosen
    return marks
