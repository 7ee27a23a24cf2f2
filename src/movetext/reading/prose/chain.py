"""Picks a game's main line from the runs that follow its first: the chain whose numbers follow on best.

Side lines reuse move numbers, so layout decides between runs that could fill the same place.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from movetext.reading.prose.page import Page
from movetext.reading.prose.runs import Run

# A run that is set like the game's first earns one point a move. These are in the same points.
_BRIDGE = -0.3
_IN_SENTENCE = 0.8
_AS_BLACK = 1.2
_GAP = 0.7
_OVERLAP = 3.0
_PAST_THE_END = 3.0
_PAST_A_HEADING = 8.0
_WIDEST_GAP = 4
_PLIES_OF_A_SUPPOSITION = 8
_PLIES_OF_A_SUBJECT = 2  # as in "2. f4 is also possible"
_MOST_RUNS_BETWEEN = 80
_MOST_FOR_A_PLY = 60
_MOST_RIVALS = 6
_RUNS_FOR_RIVALS = 10_000


class Link(NamedTuple):
    run: Run
    first_ply: int
    score: float
    previous: Link | None

    @property
    def next_ply(self) -> int:
        return self.first_ply + len(self.run.slots)

    def chain(self) -> list[Link]:
        links = [self]
        while previous := links[-1].previous:
            links.append(previous)
        return links[::-1]


def _first_for_each_ply(runs: list[Run]) -> Iterator[Run]:
    """Keeps the search short. A run that is passed over, and could go on with the game, is a doubt later."""
    seen: Counter[int | None] = Counter()
    for run in runs:
        seen[run.first_ply] += 1
        if seen[run.first_ply] <= _MOST_FOR_A_PLY:
            yield run


class Chainer:
    def __init__(self, page: Page, first: Run, later: list[Run]) -> None:
        later = list(_first_for_each_ply(later))
        self.page, self.first, self.later = page, first, later
        self.indented = page.items[first.start].indent > 0
        self.in_table = page.is_table(first) and (page.rows(first) > 1 or self.indented)
        self.by_weight = page.is_bold(first) and any(map(page.is_bold, later))
        self.worth = {run: self._worth(run) for run in later}
        self.endings = {run: (page.result_after(run), page.ending_after(run)) for run in (first, *later)}

    def _worth(self, run: Run) -> float:
        page, moves = self.page, len(run.slots)
        if self.by_weight:
            return moves if page.is_bold(run) else _BRIDGE
        if page.is_cued(run) and not (page.is_table(run) and page.rows(run) > 1):
            return _BRIDGE
        if not page.is_prose and moves < _PLIES_OF_A_SUPPOSITION and page.is_supposed(run):
            return _BRIDGE
        if not self.in_table and moves <= _PLIES_OF_A_SUBJECT and page.is_spoken_of(run):
            return _IN_SENTENCE / 2
        if not self.in_table or not (page.is_prose or self.indented):
            return moves if page.starts_line(run) else _IN_SENTENCE * (1 if self.in_table else moves)
        if not page.starts_line(run) or (self.indented and not page.items[run.start].indent):
            return _BRIDGE
        if page.has_commas(run) and not page.has_commas(self.first) and page.rows(run) < 2:
            return _BRIDGE
        return moves if page.ends_line(run) or page.rows(run) > 1 else _BRIDGE

    def _cost(self, link: Link, run: Run, first_ply: int) -> float | None:
        """What it costs for a run to come next; None if it cannot."""
        page, jump = self.page, first_ply - link.next_ply
        result, ending = self.endings[link.run]
        if (result and result.start < page.items[run.start].token.start) or (
            ending and not page.starts_line(run)
        ):
            return None
        if page.items[link.run.end - 1].token.text.endswith("#") and page.words(link.run.end, run.start):
            return None
        heading = page.has_heading(link.run.end, run.start)
        cost = _PAST_THE_END * bool(ending) + _PAST_A_HEADING * heading
        if jump == 0:
            return cost
        adjacent = run.start - link.run.end < 12 and not page.words(link.run.end, run.start)
        if ending or heading or self.worth[run] < 0:
            return None
        if 0 < jump <= _WIDEST_GAP or (jump > 0 and (adjacent or not page.is_prose)):
            return (
                _GAP / 2
                if adjacent
                else _GAP + 0.01 * min(jump, 9) + 2 * (page.is_prose and not page.starts_line(run))
            )
        if jump < 0 and (adjacent or (self.in_table and jump >= -2 and page.is_table(run))):
            # Its moves up to the old place are no gain, or going back would always pay.
            return _OVERLAP * (not adjacent) + 0.5 - jump
        return None

    def best(self, without: Run | None = None) -> Link:
        links = [Link(self.first, self.first.first_ply or 1, len(self.first.slots), None)]
        for run in self.later:
            if run is without:
                continue
            stated = run.first_ply or 0
            # A lone move under White's number may be Black's.
            plies = (
                [(stated, 0.0), (stated + 1, _AS_BLACK)]
                if stated % 2 and len(run.slots) == 1
                else [(stated, 0.0)]
            )
            fresh = []
            for ply, extra in plies:
                options = [
                    Link(run, ply, link.score + self.worth[run] - cost - extra, link)
                    for link in links[-_MOST_RUNS_BETWEEN:]
                    if (cost := self._cost(link, run, ply)) is not None
                ]
                fresh += sorted(options, key=lambda link: link.score)[-1:]
            links += fresh
        return max(links, key=lambda link: link.score)

    def rivals(self, best: Link) -> Iterator[tuple[float, Link]]:
        """The next best chains, each without one run that another could replace."""
        chain = best.chain()
        chosen = {link.run for link in chain}
        spare = {run.first_ply for run in self.later if run not in chosen and self.worth[run] > 0}
        contested = [link.run for link in chain[1:] if link.first_ply in spare]
        affordable = min(4 * _MOST_RIVALS, 1 + _RUNS_FOR_RIVALS // (1 + len(self.later)))
        others = sorted(map(self.best, contested[:affordable]), key=lambda link: -link.score)
        for other in others[:_MOST_RIVALS]:
            yield best.score - other.score, other
