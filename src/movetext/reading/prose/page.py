"""A text's items and runs, and what the layout says about each run."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, takewhile

from movetext.notation.languages import words
from movetext.reading.draft import Ending
from movetext.reading.prose.endings import Reach, find_ending
from movetext.reading.prose.layout import NEW_PARAGRAPH, SAME_LINE, Item, lay_out
from movetext.reading.prose.runs import Run, find_runs
from movetext.reading.prose.sentences import has_any, starts_small, words_after, words_before
from movetext.reading.source import Source
from movetext.reading.tokens import Kind, Style

_WORDS_OF_A_BOOK = 150
_WORDS_OF_A_REMARK = 4
_ITEMS_OF_CLOSING_REMARKS = 400


class Page:
    def __init__(self, source: Source, style: Style, start: int, end: int) -> None:
        self.source, self.style, self.start, self.end = source, style, start, end
        self.items = lay_out(source.plain, style, start, end)
        self.runs = [part for run in find_runs(self.items) for part in self._by_weight(run)]
        self._words_before = [0, *accumulate(item.kind is Kind.WORD for item in self.items)]
        self._endings: dict[Run, Ending | None] = {}

    def _by_weight(self, run: Run) -> Iterator[Run]:
        """A run, cut where a numbered move is set in another weight than the move before it."""
        if not (self.source.block and self.source.block.bold):
            return iter([run])
        weights = [self.source.is_bold(self.items[slot.move].token.end - 1) for slot in run.slots]
        numbered = (at for at, slot in enumerate(run.slots) if at and slot.number is not None)
        return run.cut([at for at in numbered if weights[at] != weights[at - 1]])

    @cached_property
    def word_count(self) -> int:
        return self.words(0, len(self.items))

    @property
    def is_prose(self) -> bool:
        return self.word_count > _WORDS_OF_A_BOOK

    def words(self, start: int, end: int) -> int:
        return self._words_before[max(start, end)] - self._words_before[start]

    def _is_title(self, at: int) -> bool:
        """Whether a line starts like "Game 12" or "Variation A", and is no sentence."""
        if not self.items[at].gap or self.items[at].token.text.strip("_*#.:").lower() not in words(
            "headings"
        ):
            return False
        following = self.items[at + 1 : at + 2]
        return not any(item.gap == SAME_LINE and starts_small(item) for item in following)

    @cached_property
    def _titles(self) -> list[int]:
        return [at for at, item in enumerate(self.items) if item.gap and self._is_title(at)]

    @cached_property
    def _headings(self) -> list[int]:
        return [at for at in self._titles if self.items[at].gap == NEW_PARAGRAPH]

    def has_title(self, start: int, end: int) -> bool:
        return bisect_left(self._titles, start) < bisect_left(self._titles, end)

    def has_heading(self, start: int, end: int) -> bool:
        """Whether a paragraph among these items opens another game, or the notes to one."""
        return bisect_left(self._headings, start) < bisect_left(self._headings, end)

    def runs_in(self, start: int, end: int) -> list[Run]:
        """The runs that start among these items."""
        first, last = (bisect_left(self.runs, at, key=lambda run: run.start) for at in (start, end))
        return self.runs[first:last]

    def runs_within(self, item: Item) -> list[tuple[Run, list[Item]]]:
        """The runs in a pair of brackets, each with the items that it counts in."""
        if item.kind is not Kind.OPEN:
            return []
        inner = lay_out(self.source.plain, self.style, item.token.start + 1, item.token.end - 1)
        return [(run, inner) for run in find_runs(inner)]

    def after(self, run: Run) -> Iterator[Item]:
        return iter(self.items[run.end : run.end + 80])

    def starts_line(self, run: Run) -> bool:
        before = self.items[max(0, run.start - 1)]
        return bool(
            self.items[run.start].gap or (before.gap and before.kind in (Kind.PUNCTUATION, Kind.RESULT))
        )

    def ends_line(self, run: Run) -> bool:
        rest = takewhile(lambda item: not item.gap, self.after(run))
        return sum(item.kind is Kind.WORD for item in rest) <= _WORDS_OF_A_REMARK

    def rows(self, run: Run) -> int:
        """How many of its numbers start a line."""
        return sum(slot.number is not None and self.items[slot.number].gap > 0 for slot in run.slots)

    def is_table(self, run: Run) -> bool:
        """Whether it has one move, or one pair, a line."""
        rows = self.rows(run)
        return self.starts_line(run) and 2 * rows >= len(run.slots) and (rows > 1 or self.ends_line(run))

    def stands_apart(self, run: Run) -> bool:
        """Whether it is set off from the prose, rather than part of a sentence."""
        first = self.items[run.start]
        return self.starts_line(run) and (
            self.is_table(run) or self.ends_line(run) or first.gap == NEW_PARAGRAPH
        )

    def is_spoken_of(self, run: Run) -> bool:
        """Whether a sentence goes on after it, as in "1. e4 e5 is the Open Game"."""
        return bool(words_after(self.items, run.end - 1))

    def is_supposed(self, run: Run) -> bool:
        """Whether its sentence only supposes it: "if", "did not play", "would win"."""
        lead = words_before(self.items, run.start, wraps=False, past_moves=True)
        return has_any((*lead, *words_after(self.items, run.end - 1)[:2]), "hedges")

    def is_bold(self, run: Run) -> bool:
        return self.source.is_bold(self.items[run.slots[0].move].token.end - 1)

    def has_commas(self, run: Run) -> bool:
        return any(item.token.text in ",;" for item in self.items[run.start : run.end + 1])

    def is_cued(self, run: Run) -> bool:
        """Whether the word before it announces a side line."""
        before = self.items[run.start - 1].token.text.lower() if run.start else ""
        return before in words("cues") and self.items[run.start].gap < NEW_PARAGRAPH

    def ending_before(self, run: Run, limit: int) -> Ending | None:
        """What the text after a run, up to an item, says about the game's end. It may be unsure."""
        items = self.items[run.end : min(limit, run.end + _ITEMS_OF_CLOSING_REMARKS)]
        ending = find_ending(self.source, items, Reach.PARAGRAPH if self.is_prose else Reach.TEXT)
        # A book's notes speak of winning and losing all the time.
        return None if ending and self.is_prose and ending.in_words and ending.result == "*" else ending

    def ending_after(self, run: Run) -> Ending | None:
        """The score, or the words that end the game, right after a run."""
        if run not in self._endings:
            ending = find_ending(self.source, list(self.after(run)), Reach.NEXT_MOVE)
            sure = ending and ending.stands_alone and (not ending.doubt or ending.verb == "resigns")
            self._endings[run] = ending if sure else None
        return self._endings[run]

    def result_after(self, run: Run) -> Ending | None:
        ending = self.ending_after(run)
        return None if ending is None or ending.in_words else ending
