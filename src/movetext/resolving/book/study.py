"""A whole book to records."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from movetext.reading.book.labels import Rank
from movetext.reading.book.manuscript import Manuscript
from movetext.record.record import Record
from movetext.resolving.book.account import Missed, missed_in
from movetext.resolving.book.lesson import Lesson, Outcome, fold
from movetext.resolving.book.line import Resolved
from movetext.resolving.book.lone import lone_records
from movetext.resolving.book.passages import Passage, passages_of
from movetext.resolving.book.plan import Planner
from movetext.resolving.book.starts import position_of
from movetext.resolving.book.walking import Speller


class Study:
    def __init__(self, book: Manuscript, lang: str | None) -> None:
        self.book = book
        positions = (position_of(figure.board.squares, ply) for figure in book.figures for ply in (1, 2))
        self.speller = Speller(book, lang, [position._board for position in positions if position])
        self.threads = Planner(book, self.speller).plan()
        self.passages = [one for one in passages_of(book, self.threads) if one.thread or one.figures]
        self._placed = {link.run for thread in self.threads for link in thread.links}

    def resolve(self, passage: Passage) -> Outcome:
        """Any thread may call this."""
        if passage.thread:
            return Lesson(self.book, self.speller, passage).resolve()
        return Outcome(list(lone_records(self.book, passage.figures, passage.start, passage.end)), [], [])

    def records(self, outcomes: Iterable[Outcome]) -> Iterator[Resolved]:
        """`outcomes` are those of the passages, in order."""
        waiting: list[Resolved] = []
        for outcome in outcomes:
            self._placed.update(outcome.variations)
            if not outcome.records:
                continue
            (record, evidence), *others = outcome.records
            if waiting and self._repeats(waiting[0], record, evidence):
                waiting += others
                continue
            yield from waiting
            waiting = outcome.records
        yield from waiting

    def _repeats(self, first: Resolved, record: Record, evidence: object) -> bool:
        """Some books print a game whole, then go through it again. If so, fold this into the first."""
        game, again = (getattr(one, "document", None) for one in (first[1], evidence))
        if (
            not (isinstance(game, Lesson) and isinstance(again, Lesson))
            or game.line.origin != again.line.origin
        ):
            return False
        titles = [
            one
            for one in self.book.headings_in(game.line.last, again.line.first)
            if one.rank is not Rank.SECTION
        ]
        whole, part = first[0].packed(), record.packed()
        named = "White" in first[0].tags and record.tags.get("White") in (None, first[0].tags["White"])
        if titles or not (whole.startswith(part) if named else whole == part):
            return False
        game.repeats.append(again)
        fold(first[0], record)
        return True

    def missed(self) -> list[Missed]:
        """Call it after the last record."""
        return missed_in(self.book, self.threads, self._placed)
