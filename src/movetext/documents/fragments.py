"""What stands on a printed page, whether a PDF or a recogniser says so, before it is put in order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from movetext.documents.blocks import Picture, Spot


@dataclass(slots=True, eq=False)
class Fragment:
    """A picture, or a stretch of one line with no wide gap in it. Offsets are those of `text`."""

    left: float
    top: float
    right: float
    bottom: float
    text: str = ""
    size: float = 0
    """Of its type, in the units of its box."""
    bold: list[tuple[int, int]] = field(default_factory=list)
    raised: list[tuple[int, str]] = field(default_factory=list)
    """Marks that are set above the line, as footnotes' are. They are not in `text`."""
    unsure: list[int] = field(default_factory=list)
    picture: Picture | None = None

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def is_bold(self) -> bool:
        return sum(end - start for start, end in self.bold) > 0.8 * len(self.text)

    def spot(self, page: int) -> Spot:
        box = (round(self.left), round(self.top), round(self.width), round(self.bottom - self.top))
        return Spot(None, page, box)


class PrintedPage(NamedTuple):
    number: int
    fragments: list[Fragment]


def joined(parts: Sequence[Fragment], between: str) -> Fragment:
    """Fragments of one line, from left to right, as one."""
    main = max(parts, key=lambda part: len(part.text))
    left = next((part.left for part in parts if part.text), main.left)
    whole = Fragment(left, main.top, max(part.right for part in parts), main.bottom, "", main.size)
    for part in parts:
        whole.text += between * bool(whole.text and part.text)
        at = len(whole.text)
        whole.text += part.text
        whole.bold += [(at + start, at + end) for start, end in part.bold]
        whole.raised += [(at + offset, mark) for offset, mark in part.raised]
        whole.unsure += [at + offset for offset in part.unsure]
    return whole


def rows_of(fragments: Sequence[Fragment]) -> list[list[Fragment]]:
    """Fragments that stand side by side, from the top down. A picture is a row of its own."""
    rows: list[list[Fragment]] = []
    for fragment in sorted(fragments, key=lambda one: one.top if one.picture else one.middle):
        last = rows[-1][-1] if rows else None
        level = last and fragment.middle - last.middle < 0.55 * max(fragment.size, last.size)
        if last and level and not (fragment.picture or last.picture):
            rows[-1].append(fragment)
        else:
            rows.append([fragment])
    return [sorted(row, key=lambda one: one.left) for row in rows]
