"""A text's items and runs, and what the layout says about each run."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from movetext.reading.draft import Ending
from movetext.reading.endings import ending_in_words
from movetext.reading.prose.layout import NEW_PARAGRAPH, Item, lay_out
from movetext.reading.prose.runs import Run, find_runs
from movetext.reading.source import Source
from movetext.reading.tokens import Kind, Style, result_of

_WORDS_OF_A_BOOK = 150
_WORDS_OF_A_REMARK = 4
_WORDS_BEFORE_A_RESULT = 12
_HEADINGS = ("game", "variation", "notes", "problem", "partie", "partida", "partita", "партия")
_SIDE_LINE_CUES = frozenset(
    {
        "if",
        "or",
        "instead",
        "not",
        "better",
        "was",
        "is",
        "threatening",
        "threatens",
        "because",
        "of",
        "e.g.",
        "by",
    }
    | {
        "wenn",
        "falls",
        "oder",
        "statt",
        "besser",
        "droht",
        "wegen",
        "si",
        "ou",
        "se",
        "o",
        "als",
        "если",
        "или",
    }
)


class Page:
    def __init__(self, source: Source, style: Style, start: int, end: int) -> None:
        self.source, self.style, self.start, self.end = source, style, start, end
        self.items = lay_out(source.plain, style, start, end)
        self.runs = find_runs(self.items)

    @cached_property
    def word_count(self) -> int:
        return self.words(0, len(self.items))

    @property
    def is_prose(self) -> bool:
        return self.word_count > _WORDS_OF_A_BOOK

    def words(self, start: int, end: int) -> int:
        return sum(item.kind is Kind.WORD for item in self.items[start:end])

    @cached_property
    def _headings(self) -> list[int]:
        return [
            at
            for at, item in enumerate(self.items)
            if item.gap == NEW_PARAGRAPH and item.token.text.strip("_*#.:").lower() in _HEADINGS
        ]

    def has_heading(self, start: int, end: int) -> bool:
        """Whether a paragraph among these items opens another game, or the notes to one."""
        return bisect_left(self._headings, start) < bisect_left(self._headings, end)

    def runs_in(self, start: int, end: int) -> list[Run]:
        """The runs that start among these items."""
        first, last = (bisect_left(self.runs, at, key=lambda run: run.start) for at in (start, end))
        return self.runs[first:last]

    def after(self, run: Run) -> Iterator[Item]:
        return iter(self.items[run.end : run.end + 80])

    def starts_line(self, run: Run) -> bool:
        before = self.items[max(0, run.start - 1)]
        return bool(self.items[run.start].gap or (before.gap and before.kind is Kind.PUNCTUATION))

    def ends_line(self, run: Run) -> bool:
        words = 0
        for item in self.after(run):
            if item.gap:
                break
            words += item.kind is Kind.WORD
        return words <= _WORDS_OF_A_REMARK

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

    def has_commas(self, run: Run) -> bool:
        return any(item.token.text in ",;" for item in self.items[run.start : run.end + 1])

    def is_cued(self, run: Run) -> bool:
        """Whether the word before it announces a side line."""
        before = self.items[run.start - 1].token.text.lower() if run.start else ""
        return before in _SIDE_LINE_CUES and self.items[run.start].gap < NEW_PARAGRAPH

    def result_after(self, run: Run) -> Ending | None:
        words = 0
        for item in self.after(run):
            words += item.kind is Kind.WORD
            token = item.token
            if item.kind is Kind.OPEN and (
                inner := lay_out(self.source.plain, self.style, token.start + 1, token.end - 1)
            ):
                token = (
                    inner[0].token._replace(start=token.start, end=token.end) if len(inner) == 1 else token
                )
            if token.kind is Kind.RESULT:
                return Ending(result_of(token), token.start, token.end)
            if (
                item.kind is Kind.MOVE
                or words > _WORDS_BEFORE_A_RESULT
                or (words and item.gap == NEW_PARAGRAPH)
            ):
                break
        return None

    def ending_after(self, run: Run) -> Ending | None:
        """The result, or the words that end the game, right after a run."""
        if result := self.result_after(run):
            return result
        for item in islice(self.after(run), 12):
            if item.kind is Kind.DIAGRAM or (item.kind is Kind.MOVE and not item.token.text.isalpha()):
                break
            if item.kind is Kind.WORD:
                return ending_in_words(self.source.plain, item.token.start, self.end)
        return None
