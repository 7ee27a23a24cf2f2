"""Follows a line from its first run: the chain of later runs that layout and the rules both favour."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from movetext.reading.book.labels import Rank
from movetext.reading.book.manuscript import Manuscript
from movetext.reading.prose.chain import Link
from movetext.reading.prose.runs import Run
from movetext.resolving.book.starts import Start, position_of
from movetext.resolving.book.walking import Boards, Speller, any_step, differences, squares_on, step
from movetext.rules import Position
from movetext.rules.boards import legal_moves

# A move that is set like the line's first earns a point. These are in the same points.
_ASIDE = -0.3
_IN_SENTENCE, _CUED = 0.8, 0.5
_FAULT_IN_TABLE, _FAULT_IN_PROSE = 0.8, 4.0
_AS_BLACK = 0.6
_MISNUMBERED = 1.2
_GAP = 0.7
_PAST_THE_END = 4.0
_PAST_A_HEADING = 3.0
_PAST_A_TABLE = 1.5
_PAST_AN_ITEM_IN_TABLE, _PAST_AN_ITEM_IN_PROSE = 0.0005, 0.005
_CLOSE_RIVAL = 0.75
_FARTHEST_BEHIND = 20.0
_FAULTS_AT_ONCE = 2
_PLIES_OF_A_GAME = 20  # after so many, layout alone carries a table on, and the decoder sees to its faults
_FARTHEST_ASTRAY = 14  # squares
_WIDEST_GAP = 4
_FARTHEST_IN_TABLE, _FARTHEST_IN_PROSE = 4000, 700  # items between two runs of a line
_FARTHEST_FROM_NO_NUMBER = 40
_MOST_WAYS_IN = 8
_LONGEST_BRIDGE = 12  # runs


class Knot(NamedTuple):
    """The best way found to a run's end."""

    link: Link
    previous: Knot | None
    trail: tuple[Boards, ...]
    """The boards after each of its moves."""
    faults: int

    def chain(self) -> list[Knot]:
        knots = [self]
        while previous := knots[-1].previous:
            knots.append(previous)
        return knots[::-1]


class _Way(NamedTuple):
    knot: Knot
    cost: float
    missing: int


_Knots = dict[int, list[tuple[Knot, int]]]
"""By the ply that is due after them, each with the number of tables that stand before it."""


@dataclass(eq=False)
class Thread:
    start: Start
    last: Knot
    is_set_apart: bool
    """It is set as a table or in bold, so its misprints are no reason to leave it."""
    rival: Run | None = None
    """A run that goes on from somewhere in it as well as its own does."""
    credit: float = 0.0
    """What it earns by leading to a mate, or to a diagram nearby."""

    @cached_property
    def links(self) -> list[Link]:
        return self.last.link.chain()

    @property
    def plies(self) -> int:
        return sum(len(link.run.slots) for link in self.links)

    @property
    def score(self) -> float:
        return self.last.link.score - self.start.handicap + self.credit

    @property
    def mates(self) -> bool:
        return all(Position._of(board).is_checkmate() for board in self.trail[-1])

    def span(self, book: Manuscript) -> tuple[int, int]:
        """In a table of several columns, the last move is not the last in the text."""
        items, last = book.page.items, self.links[-1].run
        return book.span(self.links[0].run)[0], max(items[slot.move].token.end for slot in last.slots)

    @cached_property
    def trail(self) -> list[Boards]:
        return [boards for knot in self.last.chain() for boards in knot.trail]

    @cached_property
    def placements(self) -> set[str]:
        trails = (boards for boards in self.trail if len(boards) < 9)
        return {squares_on(board) for boards in (*trails, [self.start.position._board]) for board in boards}


class Threader:
    def __init__(self, book: Manuscript, speller: Speller, start: Start, first: Run) -> None:
        self.book, self.page, self.speller, self.start, self.first = book, book.page, speller, start, first
        page = book.page
        self.is_bold = book.page.is_bold(first)
        self.indented = page.items[first.start].indent > 0
        self.in_table = page.is_table(first) and (page.rows(first) > 1 or self.indented)
        self.is_set_apart = self.is_bold or self.in_table
        self.farthest = _FARTHEST_IN_TABLE if self.is_set_apart else _FARTHEST_IN_PROSE
        self.first_ply = start.position._ply()

    def _is_like_first(self, run: Run) -> bool:
        page = self.page
        if self.is_bold:  # the weight of type is not always seen in a scan
            return page.is_bold(run) or (self.in_table and page.is_table(run) and page.rows(run) > 2)
        if not page.starts_line(run) or (self.indented and not page.items[run.start].indent):
            return False
        if page.rows(run) > 1:
            return page.is_table(run) or not page.has_commas(run)
        return page.ends_line(run) and (
            page.has_commas(self.first) or not page.has_commas(run) or self.indented
        )

    def _worth(self, run: Run) -> tuple[float, float]:
        """What a run's moves earn, and what each fault in it costs."""
        page, moves = self.page, len(run.slots)
        if self.is_set_apart:
            return (
                (moves, _FAULT_IN_TABLE)
                if run is self.first or self._is_like_first(run)
                else (_ASIDE, _FAULT_IN_PROSE)
            )
        if self.page.is_bold(run) or (page.is_table(run) and page.items[run.start].indent):
            return 1.3 * moves, _FAULT_IN_PROSE / 2
        each = 1 if page.starts_line(run) else _CUED if page.is_cued(run) else _IN_SENTENCE
        return each * moves, _FAULT_IN_PROSE

    def _tie(self, knot: Knot | None, run: Run, ply: int, cost: float, missing: int = 0) -> Knot | None:
        """Play a run after a knot. None if it has more faults than its moves are worth."""
        worth, fault = self._worth(run) if run.first_ply or len(run.slots) > 2 else (0.0, _FAULT_IN_PROSE)
        fault = fault if cost < _PAST_A_TABLE + _GAP else _FAULT_IN_PROSE
        earlier, played = (knot.faults, knot.link.next_ply - self.first_ply) if knot else (0, 0)
        boards: Boards = knot.trail[-1] if knot else (self.start.position._board,)
        for _ in range(missing):
            boards = any_step(boards)
        if knot and earlier + missing and self.is_set_apart:
            boards = (*self._shown(knot.link.run, run, ply, boards[0]), *boards)
        trail: list[Boards] = []
        faults = 0
        for move in self.book.moves(run):
            if not (after := step(boards, self.speller.read(move))):
                faults += 1
                # In a sentence, only moves on both sides of a fault show that it is a misprint.
                if fault == _FAULT_IN_PROSE and knot and not 0 < len(trail) < len(run.slots) - 2:
                    return None
                done = played + len(trail)
                under_way = fault == _FAULT_IN_TABLE and done >= _PLIES_OF_A_GAME
                if not under_way and (
                    fault * faults > worth + 1 or earlier + faults > _FAULTS_AT_ONCE + done / 2
                ):
                    return None
            trail.append(boards := after or any_step(boards))
        score = (knot.link.score if knot else 0) + worth - fault * faults - cost
        return Knot(
            Link(run, ply, score, knot.link if knot else None), knot, tuple(trail), earlier + faults + missing
        )

    def _shown(self, before: Run, run: Run, ply: int, astray: bytes) -> Iterator[bytes]:
        """A diagram between two runs sets a line right that a fault has led astray."""
        for figure in self.book.figures_in(self.book.span(before)[1], self.book.span(run)[0]):
            position = position_of(figure.board.squares, ply)
            if position and len(differences(figure.board.squares, squares_on(astray))) <= _FARTHEST_ASTRAY:
                yield position._board

    def _cost(self, knot: Knot, run: Run, tables: int) -> float | None:
        """What it costs to go from a knot to a run; None if the line cannot."""
        page, before = self.page, knot.link.run
        distance = run.start - before.end
        farthest = self.farthest if before.first_ply or knot.previous else _FARTHEST_FROM_NO_NUMBER
        if not 0 <= distance <= farthest:
            return None
        if len(knot.trail[-1]) == 1 and not legal_moves(knot.trail[-1][0]):
            return None
        ending = page.ending_after(before)
        if ending and ending.player and self.is_set_apart and self._is_like_first(run):
            ending = None  # "This move loses the game" is a note
        if ending and not page.starts_line(run):
            return None
        headings = self.book.headings_in(self.book.span(before)[1], self.book.span(run)[0])
        each = _PAST_AN_ITEM_IN_TABLE if self.is_set_apart or page.is_table(run) else _PAST_AN_ITEM_IN_PROSE
        return (
            _PAST_THE_END * bool(ending)
            + _PAST_A_HEADING * bool(headings)
            + _PAST_A_TABLE * tables
            + each * distance
        )

    def _bridges(self, knot: Knot, run: Run, missing: int) -> Iterator[Knot]:
        """The moves that the numbers call for may stand between, with no number."""
        between = self.page.runs_in(knot.link.run.end, run.start)
        for loose in between if len(between) <= _LONGEST_BRIDGE else ():
            if loose.first_ply is None and len(loose.slots) <= missing:
                left = missing - len(loose.slots)
                if bridge := self._tie(knot, loose, knot.link.next_ply, 0.2):
                    yield from self._bridges(bridge, run, left) if left else [bridge]

    def _ways_in(self, knots: _Knots, run: Run, ply: int, tables: int) -> Iterator[_Way]:
        page = self.page
        alike = self.is_set_apart and self._is_like_first(run)
        for missing in range(-2 * (alike and page.is_table(run)), _WIDEST_GAP + 1):
            for knot, tables_then in knots.get(ply - missing, [])[-_MOST_WAYS_IN:]:
                if (cost := self._cost(knot, run, tables - tables_then)) is None:
                    continue
                adjacent = run.start - knot.link.run.end < 12 and not page.words(knot.link.run.end, run.start)
                if cost >= _PAST_A_HEADING and (
                    missing or ply - (run.first_ply or 0) - self.start.shift not in (0, 1)
                ):
                    continue
                if missing <= 0:  # after a wrong number the moves are played on, and gain nothing
                    yield _Way(knot, cost + (3 * (not adjacent) + 0.5 - missing if missing else 0), 0)
                else:
                    if missing <= 2 and (alike or not self.is_set_apart):
                        yield from (_Way(bridge, cost, 0) for bridge in self._bridges(knot, run, missing))
                    if alike or (adjacent and (self.is_set_apart or missing == 1)):
                        young = not adjacent and ply - self.first_ply < _PLIES_OF_A_GAME / 2
                        yield _Way(knot, cost + _GAP + (not alike) + young * _GAP, missing)

    def _best_way(self, ways: Iterator[_Way], run: Run, ply: int, extra: float, floor: float) -> Knot | None:
        """A way is played only if, without a fault, it would beat the floor and the ways before it."""
        best, worth = None, self._worth(run)[0]
        for knot, cost, missing in sorted(ways, key=lambda way: way.cost - way.knot.link.score):
            if knot.link.score + worth - cost - extra <= (best.link.score if best else floor):
                break
            tied = self._tie(knot, run, ply, cost + extra, missing)
            best = tied if tied and (not best or tied.link.score > best.link.score) else best
        return best

    def _is_wall(self, run: Run, previous: Run, due: int) -> bool:
        """Whether the line must end before this run."""
        headings = self.book.headings_in(self.book.span(previous)[1], self.book.span(run)[0])
        # A table may run on past the name of a diagram, or of a part of the game.
        passable = (Rank.SECTION, Rank.EXAMPLE) if self.is_set_apart else (Rank.SECTION,)
        if any(heading.rank not in passable for heading in headings):
            return True
        if run.first_ply == due - 1 == 1 and self.book.moves(run)[0] == self.book.moves(self.first)[0]:
            return True  # the first was only a mention of this one
        if run.first_ply is None or run.first_ply > (2 if due > 3 else 1) or self.page.is_cued(run):
            return False
        if self.is_set_apart:
            return self._is_like_first(run) and (len(run.slots) > 1 or self.is_bold)
        return self.page.is_table(run) and self.page.rows(run) > 1

    def follow(self, later: Sequence[Run]) -> Thread | None:
        if not (root := self._tie(None, self.first, self.first_ply, 0)):
            return None
        knots: _Knots = defaultdict(list, {root.link.next_ply: [(root, 0)]})
        ends, best, previous, tables = [root], root, self.first, 0
        for run in later:
            if run.start - best.link.run.end > self.farthest or self._is_wall(
                run, previous, best.link.next_ply
            ):
                break
            previous = run
            if run.first_ply is None:
                continue
            stated = run.first_ply + self.start.shift
            # A lone move under White's number may be Black's.
            plies = [(stated, 0.0)] + [(stated + 1, _AS_BLACK)] * (run.first_ply % 2 and len(run.slots) == 1)
            if self.is_set_apart and len(run.slots) <= 2 and self._is_like_first(run):
                plies += [(stated - 2, _MISNUMBERED), (stated + 2, _MISNUMBERED)]
            floor = best.link.score - _FARTHEST_BEHIND
            ways = (
                self._best_way(self._ways_in(knots, run, ply, tables), run, ply, extra, floor)
                for ply, extra in plies
            )
            fresh = [knot for knot in ways if knot]
            tables += self.is_set_apart and self._is_like_first(run)
            for knot in fresh:
                knots[knot.link.next_ply].append((knot, tables))
                best = max(best, knot, key=lambda one: one.link.score)
            ends += fresh
        return Thread(self.start, best, self.is_set_apart, self._rival(best, ends))

    def _rival(self, best: Knot, ends: list[Knot]) -> Run | None:
        own = {knot.link.run for knot in best.chain()}
        for end in ends:
            if end.link.score > best.link.score - _CLOSE_RIVAL and end.faults <= best.faults:
                others = [knot.link for knot in end.chain() if knot.link.run not in own]
                if others and others[0].first_ply < best.link.next_ply and end.trail[-1] != best.trail[-1]:
                    return others[0].run
        return None
