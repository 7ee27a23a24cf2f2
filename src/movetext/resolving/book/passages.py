"""Shares a book's text and diagrams out among its lines."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from movetext.reading.book.labels import Rank, labels_in
from movetext.reading.book.manuscript import Manuscript
from movetext.reading.book.outline import Figure
from movetext.resolving.book.threads import Thread

_PARAGRAPHS_OF_AN_INTRODUCTION = 3
_NEIGHBOURS = 2


@dataclass(eq=False)
class Passage:
    """A stretch of the book, with one line or none."""

    start: int
    end: int
    thread: Thread | None = None
    figures: list[Figure] = field(default_factory=list)
    """The diagrams that it must account for, but for the one that its line starts from."""
    floor: int = 0
    """Where the moves of the line before it end."""
    resumes: Passage | None = None
    """The game that it takes up again from a diagram, after moves that the book leaves out."""

    def first_move(self, book: Manuscript) -> int:
        return self.thread.span(book)[0] if self.thread else self.start


def _anchor(book: Manuscript, offset: int, figure: Figure | None, floor: int) -> int:
    """A line starts at its diagram, if that stands just above it. A solution is far from its problem."""
    if not figure or not floor <= figure.start < offset:
        return offset
    elsewhere = any(
        one.rank in (Rank.SOLUTION, Rank.CHAPTER) for one in book.headings_in(figure.start, offset)
    )
    return offset if elsewhere or len(book.figures_in(figure.start, offset)) > 2 else figure.start


def opening_of(book: Manuscript, offset: int, figure: Figure | None, floor: int) -> int:
    """Where the words start that introduce the moves, or the lone diagram, at an offset."""
    anchor, text = _anchor(book, offset, figure, floor), book.source.plain
    at = book.paragraph_at(anchor)
    for heading in book.headings_in(floor, offset + 1)[-1:]:
        reach = _PARAGRAPHS_OF_AN_INTRODUCTION * (1 if heading.rank is Rank.CHAPTER else 2)
        if at - book.paragraph_at(heading.start) <= reach:
            return min(anchor, heading.start)
    near = book.paragraphs[max(0, at + 1 - _PARAGRAPHS_OF_AN_INTRODUCTION) : at + 1]
    spans = [(start, end) for start, end in near if floor <= start <= anchor]
    numbers = {label.number for label in figure.labels} if figure else set()
    for start, end in spans:
        if any(label.number in numbers for label in labels_in(text, start, end)):
            return start
    if spans and spans[-1][1] > anchor and text[spans[-1][0] : anchor].strip():
        return spans[-1][0]
    # The one paragraph between two lines closes the first, unless it breaks off to announce the second.
    before = [start for start, end in spans if end <= anchor]
    return before[-1] if before and (len(before) > 1 or not floor or book.leads_on(before[-1])) else anchor


def _stretches(book: Manuscript, start: int, end: int) -> Iterator[Passage]:
    cuts = [start, *(heading.start for heading in book.headings_in(start + 1, end)), end]
    yield from (Passage(first, last, floor=first) for first, last in pairwise(cuts) if first < last)


def _resumes(book: Manuscript, earlier: Passage, thread: Thread) -> bool:
    assert earlier.thread
    last, first = earlier.thread.links[-1], thread.links[0]
    goes_on = thread.is_set_apart and earlier.thread.is_set_apart and first.first_ply >= last.next_ply
    between = book.span(last.run)[1], book.span(first.run)[0]
    ended = book.page.ending_after(last.run) or book.headings_in(*between)
    return bool(goes_on and thread.start.figure and not ended and len(book.figures_in(*between)) == 1)


def passages_of(book: Manuscript, threads: list[Thread]) -> list[Passage]:
    passages: list[Passage] = []
    outer: Passage | None = None
    reach = 0

    def close(end: int) -> None:
        cut = next((heading.start for heading in book.headings_in(reach, end)), end) if outer else 0
        if outer:
            outer.end = max(cut, reach)
        passages.extend(_stretches(book, max(cut, reach), end))

    for thread in threads:
        first, last = thread.span(book)
        if first < reach:  # a line of its own, told in a note to another
            passages.append(Passage(first, last, thread, floor=first))
        else:
            start = opening_of(book, first, thread.start.figure, reach)
            close(start)
            resumed = outer if outer and _resumes(book, outer, thread) else None
            passages.append(
                outer := Passage(
                    start, last, thread, floor=reach, resumes=resumed and (resumed.resumes or resumed)
                )
            )
        reach = max(reach, last)
    close(len(book.source.text) + 1)
    _share_figures(book, passages)
    return passages


def _share_figures(book: Manuscript, passages: list[Passage]) -> None:
    """A diagram goes to the line that reaches it, even if the printer put it past the next heading."""
    lines = [passage for passage in passages if passage.thread]
    starts = {passage.thread.start.figure for passage in lines if passage.thread}
    for figure in book.figures_in(0, len(book.source.text) + 1):
        if figure in starts:
            continue
        holder = next(passage for passage in passages if passage.start <= figure.start < passage.end)
        at = bisect_left(lines, figure.start, key=lambda passage: passage.start)
        near = [holder, *lines[max(0, at - _NEIGHBOURS) : at][::-1], *lines[at : at + 1]]
        reaching = (one for one in near if one.thread and figure.board.squares in one.thread.placements)
        next(reaching, holder).figures.append(figure)
