"""Decides which runs of a book start a game or a line, and from which position."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from movetext.reading.book.cues import borrowed_from
from movetext.reading.book.labels import Rank
from movetext.reading.book.manuscript import Manuscript
from movetext.reading.book.marks import paragraphs
from movetext.reading.book.outline import Figure
from movetext.reading.prose.runs import Run
from movetext.record.text import tidy
from movetext.resolving.book.starts import FIRST_SQUARES, Start, StartFinder
from movetext.resolving.book.threads import Thread, Threader
from movetext.resolving.book.walking import Boards, Speller, differences, reach, squares_on, step
from movetext.rules import Position

_PLIES_OF_AN_OPENING = 4
_PLIES_OF_A_QUOTED_OPENING = 8
_PLIES_OF_A_SECOND_LINE = 4
_PLIES_TO_BE_SURE = 10
_PREAMBLE = 700  # characters
_MOST_STARTS = 8
_MOST_RUNS = 600  # of one line, with its notes
_LENDERS = 6
_PLIES_WITH_NO_NUMBER = 3
_USED = 1.0  # the handicap of a diagram that a line starts from already
_FAULT = 1.5  # beside what it costs in the line: another start that needs none is far likelier
_CLOSE_START = 0.25
_FOR_A_DIAGRAM = 2.0


class Planner:
    def __init__(self, book: Manuscript, speller: Speller) -> None:
        self.book, self.speller = book, speller
        self.finder = StartFinder(book, speller.dialects[0].lang)
        self.threads: list[Thread] = []
        self.taken: set[Run] = set()
        self.used: set[Figure] = set()
        self.games: dict[str, Thread] = {}
        self.current: Thread | None = None
        """Of the threads so far, the one that reaches farthest into the book."""

    def _end_of(self, thread: Thread | None) -> int:
        return thread.span(self.book)[1] if thread else 0

    def _preamble(self, offset: int) -> str:
        """The words above a run, as far back as the heading of its game."""
        floor = self._end_of(self.current)
        titles = [one.start for one in self.book.headings_in(floor, offset) if one.rank is not Rank.SECTION]
        spans = paragraphs(self.book.whole.plain, max([floor, offset - 20 * _PREAMBLE, *titles]), offset)
        return "\n\n".join(tidy(self.book.whole.plain[start:end]) for start, end in spans)[-_PREAMBLE:]

    def _borrowing(self, lender: Thread, ply: int, handicap: float, doubt: str = "") -> Iterator[Start]:
        items, start = self.book.page.items, lender.start
        tokens = [
            *start.borrowed,
            *(items[slot.move].token for link in lender.links for slot in link.run.slots),
        ]
        origin = start.origin or start.position
        tokens = tokens[: max(0, ply - origin._ply())]
        boards: Boards = (origin._board,)
        for token in tokens:
            boards = step(boards, self.speller.read(token.text))
        if tokens and boards and not start.figure and Position._of(boards[0])._ply() == ply:
            yield Start(Position._of(boards[0]), handicap, None, 0, tuple(tokens), origin, doubt)

    def _branches_off(self, thread: Thread, run: Run) -> bool:
        at = (run.first_ply or 0) + thread.start.shift - thread.start.position._ply()
        moves = [self.speller.read(move) for move in self.book.moves(run)]
        return 0 < at <= len(thread.trail) and reach(thread.trail[at - 1][0], moves) == len(moves)

    def _starts(self, run: Run) -> Iterator[Start]:
        book, ply, offset = self.book, run.first_ply, self.book.span(run)[0]
        current, end = self.current, self._end_of(self.current)
        inside, headed = offset < end, bool(book.headings_in(end, offset))
        if (inside and (ply or 9) > 2) or (
            current and not headed and len(run.slots) > 2 and self._branches_off(current, run)
        ):
            return
        for start in self.finder.from_figures(offset, ply):
            assert start.figure
            # Moves from a position of the line before are a side line of it.
            shown = current and not headed and _is_on(current, start.figure)
            if not shown or (not inside and ply == 1):
                yield start
        if inside or ply is None:
            return
        set_apart = book.page.stands_apart(run) or book.page.is_bold(run)
        if ply <= 3 and set_apart:
            odds = list(self.finder.at_odds(self._preamble(offset), ply))
            following = book.page.runs_in(run.end, run.end + 6)
            if odds and ply == len(run.slots) == 1 and following and following[0].first_ply == 3:
                return  # pawn and two moves; the game starts with the next run
            yield from odds if ply < 3 or book.page.runs_in(run.start - 6, run.start) else ()
        if ply == 1:
            yield Start(Position(), 0.2)
        elif set_apart and current:
            number = borrowed_from(self._preamble(offset))
            if lender := self.games.get(number):
                yield from self._borrowing(lender, ply, -0.5)
            elif book.page.is_table(run):
                for order, lender in enumerate(reversed(self.threads[-_LENDERS:])):
                    place = book.source.place(*book.span(lender.links[0].run))
                    doubt = f"the moves before this one are taken from the line at {place}"
                    yield from self._borrowing(lender, ply, 1.5 + 0.1 * order, doubt)

    def _has_too_many_faults(self, thread: Thread) -> bool:
        start, plies, faults = thread.start, thread.plies, thread.last.faults
        unlikely = (
            start.shift
            or (start.borrowed and start.doubt)
            or (start.handicap > 0.5 and not thread.is_set_apart)
        )
        if unlikely or not (thread.is_set_apart and plies > 2 * _PLIES_TO_BE_SURE):
            return faults > (0 if unlikely else plies / 8)
        moves = (self.speller.read(move) for link in thread.links for move in self.book.moves(link.run))
        opens_well = reach(start.position._board, islice(moves, _PLIES_TO_BE_SURE)) == _PLIES_TO_BE_SURE
        return faults > plies / 3 and not opens_well

    def _fewest_plies(self, thread: Thread) -> float:
        """How many moves it takes to show that they are not legal by chance, nor a mere mention."""
        page, start, first = self.book.page, thread.start, thread.links[0].run
        set_apart = thread.is_set_apart or page.stands_apart(first)
        if not start.figure:
            if not page.is_prose and first is page.runs[0]:
                return 1
            closed = set_apart or page.result_after(thread.links[-1].run)
            return _PLIES_OF_AN_OPENING if closed else _PLIES_OF_A_QUOTED_OPENING
        if start.figure in self.used:
            return _PLIES_OF_A_SECOND_LINE + start.handicap
        is_key = start.figure is self.finder.solved_at(self.book.span(first)[0])
        fewest = 0.5 if (set_apart or is_key) and not page.is_cued(first) else 1.5
        if first.first_ply not in (1, 2):
            fewest += 0.5 if thread.is_set_apart else 1.5
        fewest += start.handicap + 2 * thread.last.faults - thread.credit
        is_mention = first.first_ply is None and not (set_apart or thread.mates)
        return max(fewest, _PLIES_WITH_NO_NUMBER) if is_mention else fewest

    def _is_believable(self, thread: Thread) -> bool:
        return thread.plies >= self._fewest_plies(thread) and not self._has_too_many_faults(thread)

    def _threads(self, run: Run, later: Sequence[Run], starts: list[Start]) -> list[Thread]:
        """The believable ones, the best first."""

        def merit(thread: Thread) -> float:
            return thread.score - _USED * (thread.start.figure in self.used) - _FAULT * thread.last.faults

        threads = (
            Threader(self.book, self.speller, start, run).follow(later) for start in starts[:_MOST_STARTS]
        )
        believable = filter(self._is_believable, map(self._credited, filter(None, threads)))
        return sorted(believable, key=merit, reverse=True)

    def _best(self, run: Run, later: Sequence[Run]) -> Thread | None:
        moves = [self.speller.read(move) for move in self.book.moves(run)]
        reaches = [(reach(start.position._board, moves), start) for start in self._starts(run)]
        reaches.sort(key=lambda pair: pair[1].handicap - pair[0])
        needed = min(len(moves), _PLIES_OF_AN_OPENING)
        ranked = self._threads(run, later, [start for count, start in reaches if count >= needed])
        is_solid = len(moves) > 5 or (run.first_ply == 1 and self.book.page.is_table(run))
        if is_solid and not ranked:  # it may open with a misprint, from one of the likeliest starts
            likeliest = [start for count, start in reaches if count < needed and start.handicap < 0.5]
            ranked = self._threads(run, later, likeliest)
        for best, other in pairwise(ranked[:2]):
            one, another = best.start.figure, other.start.figure
            close = other.score > best.score - _CLOSE_START and other.last.faults <= best.last.faults
            if close and one and another and one.board.squares != another.board.squares:
                best.start = best.start._replace(doubt=f"these moves fit {another.name} too")
        return ranked[0] if ranked else None

    def _credited(self, thread: Thread) -> Thread:
        figure, figures = thread.start.figure, self.finder.figures
        first, last = thread.span(self.book)
        span = min(first, figure.start if figure else first), last
        start, end = (bisect_left(figures, at, key=lambda one: one.start) for at in span)
        others = {one.board.squares for one in figures[start : end + 1]}
        others.discard(squares_on(thread.start.position._board))
        thread.credit = _FOR_A_DIAGRAM * bool(
            (figure and thread.mates) or (others and others & thread.placements)
        )
        return thread

    def _later(self, at: int, stop: int | None = None) -> list[Run]:
        return [run for run in self.book.page.runs[at + 1 : stop or at + _MOST_RUNS] if run not in self.taken]

    def _is_weak_start(self, thread: Thread) -> bool:
        """Whether its first run has no number, or is a mention that stands above the diagram."""
        first, second = (link.run for link in thread.links[:2])
        between = self.book.figures_in(self.book.span(first)[1], self.book.span(second)[0])
        unnamed = thread.start.figure in between and thread.start.handicap > _CLOSE_START
        return first.first_ply is None or (unnamed and len(first.slots) == 1)

    def _thread_at(self, at: int) -> Thread | None:
        """A mention of a first move must not take the rest of the line from the run that really starts it."""
        runs = self.book.page.runs
        thread = self._best(runs[at], self._later(at))
        if not thread or len(thread.links) == 1 or thread.is_set_apart:
            return thread
        own = {link.run for link in thread.links}
        for index in range(at + 1, runs.index(thread.links[-1].run, at) + 1):
            restarts = runs[index] not in own and runs[index].first_ply in (1, 2, runs[at].first_ply or 1)
            if restarts or (runs[index] is thread.links[1].run and self._is_weak_start(thread)):
                other = self._best(runs[index], self._later(index))
                shares = other and own & {link.run for link in other.links}
                if other and shares and (other.score >= thread.score - 0.5 or not restarts):
                    return self._best(runs[at], self._later(at, index))
        return thread

    def _doubt_start(self, thread: Thread) -> None:
        """A few moves under a diagram may be legal from the first position only by chance."""
        book, offset = self.book, thread.span(self.book)[0]
        paragraph_before = book.paragraphs[max(0, book.paragraph_at(offset) - 1)][0]
        above = book.figures_in(max(self._end_of(self.current), paragraph_before), offset)
        alone = [one for one in above if one.board.squares not in thread.placements]
        if alone and not (thread.start.figure or thread.start.borrowed) and thread.plies < _PLIES_TO_BE_SURE:
            doubt = "the moves are read from the first position, but a diagram stands above them"
            thread.start = thread.start._replace(doubt=doubt)

    def plan(self) -> list[Thread]:
        for at, run in enumerate(self.book.page.runs):
            if run in self.taken or not (thread := self._thread_at(at)):
                continue
            self._doubt_start(thread)
            titles = self.book.headings_in(self._end_of(self.current), self.book.span(run)[0])
            self.games |= {one.number: thread for one in titles[-3:] if one.rank is Rank.GAME and one.number}
            self.threads.append(thread)
            self.taken.update(link.run for link in thread.links)
            self.used.update(filter(None, [thread.start.figure]))
            self.current = max(filter(None, (self.current, thread)), key=self._end_of)
        return self.threads


def _is_on(thread: Thread, figure: Figure) -> bool:
    """Whether a diagram shows a position of a line, but for a misprint."""
    squares = figure.board.squares
    if squares in thread.placements or figure is thread.start.figure:
        return True
    crowded = squares.count(".") < 50 and squares != FIRST_SQUARES
    return crowded and any(len(differences(squares, other)) == 1 for other in thread.placements)
