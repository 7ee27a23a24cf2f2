"""Runs: stretches of moves with no word between them, and with numbers that follow on."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple

from movetext.notation.languages import words
from movetext.reading.prose.layout import NEW_PARAGRAPH, SAME_LINE, Item
from movetext.reading.tokens import Kind, looks_like_move, number_of
from movetext.rules.written import DASHES

BREAKING = (Kind.WORD, Kind.RESULT, Kind.DIAGRAM)
_LOOK_AHEAD = 40
_SPOKEN = re.compile(r"[^\W\d]{4,}\b")
_WORDLIKE = ("de", "ed", "ab", "ba", "fe", "--")


class Slot(NamedTuple):
    """The indexes of a move's item and of its number's."""

    move: int
    number: int | None


@dataclass(slots=True, eq=False)
class Run:
    first_ply: int | None
    """As its first number states; None if it has no number."""
    slots: list[Slot] = field(default_factory=list)
    unsure: list[tuple[int, str]] = field(default_factory=list)
    """The indexes of moves that may not belong to it, and why."""

    @property
    def start(self) -> int:
        return self.slots[0].move if self.slots[0].number is None else self.slots[0].number

    @property
    def end(self) -> int:
        return self.slots[-1].move + 1

    @property
    def next_ply(self) -> int:
        return (self.first_ply or 0) + len(self.slots)

    def cut(self, before: Sequence[int]) -> Iterator[Run]:
        """Its parts, if it is cut before these slots. A run with no number stays whole."""
        if self.first_ply is None or not before:
            yield self
            return
        for start, end in pairwise([0, *before, len(self.slots)]):
            part = self.slots[start:end]
            unsure = [pair for pair in self.unsure if part[0].move <= pair[0] <= part[-1].move]
            yield Run(None if start and part[0].number is None else self.first_ply + start, part, unsure)


class _RunFinder:
    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.runs: list[Run] = []
        self.run: Run | None = None
        self.number: int | None = None  # the index of a number that waits for its move
        self.black = False

    def find(self) -> list[Run]:
        for at, item in enumerate(self.items):
            if item.gap and self._leaves_run(at):
                self.run = None
            if item.gap == NEW_PARAGRAPH:
                self.number = self.number if self._dotted(self.number) else None
            if self._is_move(at):
                self._add_move(at)
            elif item.kind is Kind.NUMBER:
                again = self.number is not None and self.items[self.number].token.text == item.token.text
                self.run = None if self._ends_with_its_sentence(at) else self.run
                self.number, self.black = at, self.black and again
            elif item.kind in BREAKING:
                self.run, self.number = None, None
            elif item.kind is Kind.DOTS or item.token.text in DASHES:
                self.black = True
        return [
            run for run in self.runs if any(self.items[slot.move].kind is not Kind.WORD for slot in run.slots)
        ]

    def _leaves_run(self, at: int) -> bool:
        """Whether a new line is no part of the run before it, whatever it holds."""
        item, run = self.items[at], self.run
        if not run or item.kind is not Kind.MOVE or self.number is not None:
            return item.gap == NEW_PARAGRAPH
        line = list(takewhile(lambda one: one.gap == SAME_LINE, self.items[at + 1 : at + 5]))
        kinds = [one.kind for one in line if one.kind not in (Kind.GLYPH, Kind.MARK)]
        in_sentence = kinds[:1] == [Kind.WORD] and line[0].token.text.islower() and len(line) > 1
        if run.first_ply is None:
            return item.gap == NEW_PARAGRAPH
        if run.next_ply % 2:  # a White move with no number, in a game that numbers them
            numbered = len(run.slots) > 1 and run.slots[-2].number is not None
            return item.gap == NEW_PARAGRAPH or (numbered and (in_sentence or kinds[:3] == [Kind.MOVE] * 3))
        said = takewhile(lambda kind: kind is not Kind.NUMBER, kinds)
        return in_sentence or (item.gap == NEW_PARAGRAPH and not {Kind.MOVE, Kind.WORD}.isdisjoint(said))

    def _ends_with_its_sentence(self, at: int) -> bool:
        """Whether the run before a number began in a sentence that is now over."""
        run, sign = self.run, self.items[at - 1].token.text
        if (
            not run
            or not run.start
            or self.items[run.start].gap
            or self.items[run.start - 1].kind is not Kind.WORD
        ):
            return False
        lead = self.items[max(0, run.start - 2)].token.text.lower()
        asked = len(run.slots) < 4 and (self.items[at].gap > SAME_LINE or lead in words("why"))
        return sign == "." or (sign in ("?", "!") and asked)

    def _is_dash(self, at: int) -> bool:
        """Two hyphens are a null move only where the game goes on: they also stand for no move yet."""
        ahead = self._ahead(at, Kind.MOVE, Kind.WORD, Kind.RESULT)
        if ahead is None or ahead.kind is Kind.WORD:
            return True
        alone = self.items[at].gap and self.items[at + 1].gap  # as above a mail's signature
        return bool(alone) if self.number is None else not self.run

    def _dotted(self, number: int | None) -> bool:
        return number is not None and not self.items[number].token.text.isdigit()

    def _ahead(self, at: int, *kinds: Kind) -> Item | None:
        paragraph = takewhile(lambda item: item.gap < NEW_PARAGRAPH, self.items[at + 1 : at + _LOOK_AHEAD])
        return next((item for item in paragraph if item.kind in kinds), None)

    def _is_move(self, at: int) -> bool:
        item, run = self.items[at], self.run
        following = self.items[at + 1] if at + 1 < len(self.items) else None
        if item.kind is Kind.MOVE:
            if item.token.text == "--" and self._is_dash(at):
                return False
            if self.number is not None:
                return True
            # "de" and "castles" are words too; a third move after a comma starts a sentence.
            wordlike = item.token.text in _WORDLIKE or _SPOKEN.match(item.token.text)
            third = run and run.first_ply and run.next_ply % 2 and self.items[at - 1].kind is Kind.PUNCTUATION
            in_sentence = following and following.kind is Kind.WORD and following.gap == SAME_LINE
            return not ((item.token.text in _WORDLIKE and not run) or ((wordlike or third) and in_sentence))
        black_is_due = bool(
            run and run.first_ply and run.next_ply % 2 == 0 and self.number is None and not item.gap
        )
        if item.kind is Kind.GARBLED:
            return bool(run) or self.number is not None
        if item.kind is Kind.NUMBER:
            # In a record whose numbers have dots, "64" is a misread "b4".
            numbers = [slot.number for slot in run.slots[-2:]] if run else []
            bare = (
                item.token.text.isdigit()
                and len(item.token.text) in (2, 3)
                and not (following and following.kind is Kind.DOTS)
            )
            due = (
                run
                and number_of(item.token) == (run.next_ply + 1) // 2
                and following
                and following.kind is Kind.MOVE
            )
            return bare and (
                self._dotted(self.number) or (black_is_due and any(map(self._dotted, numbers)) and not due)
            )
        if item.kind is Kind.GLYPH:
            return self._dotted(self.number) and item.token.text in ("?", "??")
        if item.kind is Kind.WORD and (
            self._dotted(self.number) or (self.number is not None and run) or black_is_due
        ):
            ends_line = following is None or following.gap > SAME_LINE
            return looks_like_move(item.token.text) and (ends_line or not item.token.text.isalpha())
        return False

    def _follows_on(self, at: int, run: Run, stated: int) -> bool:
        if run.first_ply is None:
            run.first_ply = 1 if stated == len(run.slots) + 1 and stated > 2 else None
            return run.first_ply is not None
        if stated == run.next_ply or self.black:
            return stated == run.next_ply
        after = self._ahead(at, Kind.MOVE, Kind.NUMBER, Kind.WORD)
        alone = after is None or after.kind is not Kind.MOVE
        same_line = self.number is not None and self.items[self.number].gap == SAME_LINE
        if stated + 1 == run.next_ply and alone and same_line:  # old books number Black's move too
            return True
        # One wrong number, if the next is right again.
        number = self._ahead(at, Kind.NUMBER, Kind.WORD)
        if number is None or number.kind is not Kind.NUMBER or alone == bool(run.next_ply % 2):
            return False
        return number_of(number.token) == (run.next_ply + 1) // 2 + 1

    def _add_move(self, at: int) -> None:
        stated = (
            None if self.number is None else 2 * number_of(self.items[self.number].token) - 1 + self.black
        )
        if not self.run or (stated is not None and not self._follows_on(at, self.run, stated)):
            self.run = Run(stated)
            self.runs.append(self.run)
        self.run.slots.append(Slot(at, self.number))
        self.number = None


def find_runs(items: list[Item]) -> list[Run]:
    return _RunFinder(items).find()
