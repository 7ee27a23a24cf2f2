"""What a book holds, and what of it was missed."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from movetext.reading.book.labels import Rank
from movetext.reading.book.manuscript import Manuscript
from movetext.reading.prose.runs import Run
from movetext.record.diagnostics import Place
from movetext.record.record import Record
from movetext.record.text import tidy
from movetext.record.tree import move_label
from movetext.resolving.book.threads import Thread

_WIDEST_GAP = 5  # numbers; after a wider one, the numbering is another
_PLIES_WORTH_A_WORD = 6
_NEAR = 4  # items


class Missed(NamedTuple):
    kind: str
    """ "game", "diagram", "picture" or "moves"."""
    label: str
    reason: str
    place: Place

    def __str__(self) -> str:
        return f"{self.label} {self.reason}".strip()

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "label": self.label, "reason": self.reason, **self.place.to_dict()}


@dataclass(slots=True)
class Account:
    games: int = 0
    """From the first position, or at odds."""
    lines: int = 0
    """From a diagram."""
    positions: int = 0
    """Diagrams with no moves."""
    diagrams: int = 0
    missed: list[Missed] = field(default_factory=list)
    _seen: set[tuple[Place, str]] = field(default_factory=set, repr=False, compare=False)

    def count(self, record: Record) -> None:
        diagrams = record.diagrams or []
        self._seen.update((one.place, one.fen.split()[0]) for one in diagrams)  # two lines may start from one
        self.diagrams = len(self._seen)
        if not record.root.variations:
            self.positions += 1
        elif "FEN" in record.tags and diagrams and not diagrams[0].ply:
            self.lines += 1
        else:
            self.games += 1

    def to_dict(self) -> dict[str, Any]:
        counts = {name: getattr(self, name) for name in ("games", "lines", "positions", "diagrams")}
        return counts | {"missed": [one.to_dict() for one in self.missed]}


def _gaps(numbered: Sequence[tuple[str, int]]) -> Iterator[tuple[int, int]]:
    """The numbers that a row of them skips, each with the offset of the one before."""
    row = [(int(number), offset) for number, offset in numbered if number.isdigit()]
    seen = {number for number, _ in row}
    for (one, offset), (other, _) in itertools.pairwise(row):
        if other - one <= _WIDEST_GAP:
            yield from ((number, offset) for number in range(one + 1, other) if number not in seen)


def _missed_games(book: Manuscript, threads: Sequence[Thread]) -> Iterator[tuple[int, str, str]]:
    titles = [heading for heading in book.headings if heading.rank in (Rank.GAME, Rank.CHAPTER)]
    starts = [book.span(thread.links[0].run)[0] for thread in threads]
    ends = [*(title.start for title in titles[1:]), len(book.source.text)]
    games = [
        (title, end)
        for title, end in zip(titles, ends, strict=False)
        if title.rank is Rank.GAME and title.number
    ]
    found = {title.number for title, end in games if any(title.start < start < end for start in starts)}
    # A table of contents names a game before the book prints it.
    for title in {title.number: title for title, _ in games if title.number not in found}.values():
        yield title.start, title.text, "has no moves that could be read"
    for number, offset in _gaps([(title.number, title.start) for title, _ in games]):
        yield offset, f"Game {number}", "was not found; it should follow this one"


def _missed_diagrams(book: Manuscript) -> Iterator[tuple[int, str, str]]:
    labels = [label for figure in book.figures for label in figure.labels if label.rank is Rank.DIAGRAM]
    found = {label.number for label in labels}
    orphans = [label for label in book.orphans if label.number not in found]
    yield from ((label.start, label.text, "has no board that could be read") for label in orphans)
    row = sorted([*labels, *orphans], key=lambda label: label.start)
    for number, offset in _gaps([(label.number, label.start) for label in row]):
        yield offset, f"Diagram {number}", "was not found; it should follow this one"
    known = [book.item_at(one.start) for one in book.figures] + [book.item_at(one.start) for one in orphans]
    for offset in book.pictures:
        if all(abs(book.item_at(offset) - at) > _NEAR for at in known):
            yield offset, "A picture", "is mentioned, but is not in the text"


def _unused_solutions(book: Manuscript, placed: set[Run]) -> Iterator[Run]:
    """The first moves of each solution of which nothing found a place. Move 1 may be illegible."""
    for _, group in itertools.groupby(book.page.runs, lambda run: book.paragraph_at(book.span(run)[0])):
        first, *others = group
        starts = first.first_ply in (1, 2, 3, 4) and book.is_among_solutions(book.span(first)[0])
        if starts and placed.isdisjoint([first, *others]) and not book.page.is_cued(first):
            yield first


def missed_in(book: Manuscript, threads: Sequence[Thread], placed: set[Run]) -> list[Missed]:
    """`placed` are the runs that are in some record, as moves."""
    found = [("game", *one) for one in _missed_games(book, threads)]
    found += [("diagram", *one) for one in _missed_diagrams(book)]
    for run in book.page.runs:
        if (
            run.first_ply
            and run not in placed
            and len(run.slots) >= _PLIES_WORTH_A_WORD
            and book.page.is_table(run)
            and sum(move[0].isalpha() or move[0] > "♓" for move in book.moves(run)) > len(run.slots) / 2
        ):
            first = f"{move_label(run.first_ply)} {tidy(book.moves(run)[0])}"
            label = f"{len(run.slots)} plies from {first}"
            found.append(("moves", book.span(run)[0], label, "fit no position nearby"))
    for run in _unused_solutions(book, placed):
        label = f"The solution {move_label(run.first_ply or 1)} {tidy(book.moves(run)[0])}"
        found.append(("moves", book.span(run)[0], label, "fits no diagram"))
    found.sort(key=lambda one: one[1])
    return [Missed(kind, label, reason, book.source.place(at, at + 1)) for kind, at, label, reason in found]
