"""A book, taken apart: running text with its runs of moves, diagrams, headings and footnotes."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate

from movetext.documents.blocks import Block, Board
from movetext.reading.book import marks
from movetext.reading.book.font_boards import find_font_boards
from movetext.reading.book.labels import MOVE_LIKE, Rank
from movetext.reading.book.outline import Figure, Heading, outline_of
from movetext.reading.book.source import BookSource, Galley, Span, set_galley
from movetext.reading.book.text_boards import find_drawings, read_drawings
from movetext.reading.book.word_boards import find_word_boards
from movetext.reading.prose.layout import NEW_PARAGRAPH
from movetext.reading.prose.page import Page
from movetext.reading.prose.runs import Run, Slot
from movetext.reading.tokens import style_of
from movetext.record.diagnostics import Place
from movetext.record.printed_diagram import PrintedDiagram
from movetext.record.text import as_comment

_SHORTEST_PROSE = 50
_CLOSING_PARAGRAPHS = 3


def _take_boards(galley: Galley) -> None:
    """Move the boards that are drawn or told in the text out of it."""

    def take(found: list[tuple[int, int, Board]]) -> None:
        galley.boards += [((start, end), board) for start, end, board in found]
        galley.blank((start, end) for start, end, _ in found)

    def line_spans(found: Iterable[tuple[int, int, Board]]) -> list[tuple[int, int, Board]]:
        return [(starts[first], starts[last] - 1, board) for first, last, board in found]

    starts = [0, *accumulate(len(line) + 1 for line in galley.text.split("\n"))]
    take(line_spans(find_font_boards(galley.text.split("\n"))))
    drawings = list(find_drawings(galley.text.split("\n")))
    boards = zip(drawings, read_drawings(drawings), strict=True)
    take(line_spans((drawing.start, drawing.end, board) for drawing, board in boards))
    marks.strip_marks(galley)
    take(list(find_word_boards(galley.text)))


def _torn_sentences(text: str, figures: list[Figure]) -> Iterator[tuple[int, str]]:
    """The blanks around diagrams that were printed in the middle of a sentence, as plain spaces."""
    spans = list(marks.paragraphs(text))
    for at in {bisect_left(spans, (figure.start, 0)) for figure in figures} - {0, len(spans)}:
        before, after = text[slice(*spans[at - 1])], text[slice(*spans[at])]
        is_prose = len(before.strip()) > _SHORTEST_PROSE and "\n" not in before and not after.startswith(" ")
        if is_prose and not re.search(r"(?<!\d)\.[\"”)]*$|[!?:][\"”)]*$", before) and "\n" not in after:
            yield spans[at - 1][1], " " * (spans[at][0] - spans[at - 1][1])


class Manuscript:
    def __init__(self, blocks: Iterable[Block], input: str, format: str | None, is_plain: bool) -> None:
        """`is_plain` says that the blocks' lines are those of a text file."""
        galley = set_galley(blocks)
        printed = galley.text
        marks.strip_licence(galley)
        self.pictures = marks.strip_picture_marks(galley)
        """Where the text says that a picture stood."""
        _take_boards(galley)
        marks.strip_running_heads(galley)
        marks.strip_contents(galley)
        self.footnotes = marks.take_footnotes(galley)
        marks.unwrap(galley)
        self.whole = BookSource(galley.text, input, galley, is_plain)
        """The text with its headings and footnotes."""
        galley.blank((note.start, note.end) for note in self.footnotes)
        self.headings, self.figures, self.orphans, furniture = outline_of(galley, printed)
        galley.blank(furniture)
        walls = [heading.start for heading in self.headings]
        galley.rewrite(
            (start, spaces)
            for start, spaces in _torn_sentences(galley.text, self.figures)
            if bisect_left(walls, start) == bisect_left(walls, start + len(spaces))
        )
        self.source = BookSource(galley.text, input, galley, is_plain)
        # The head that most pages have is the book's title; the others name chapters.
        usual = next((head for head, _ in Counter(galley.heads.values()).most_common(1)), "")
        self.heads = {page: head for page, head in galley.heads.items() if head != usual}
        self.title, self.unsure = galley.title or usual, galley.unsure
        self.style = style_of(self.whole.plain, False, format)._replace(diagrams=False)
        self.page = Page(self.source, self.style, 0, len(galley.text))
        self.page.runs = [part for run in self.page.runs for part in self._by_paragraph(run)]
        self.paragraphs = list(marks.paragraphs(galley.text))
        self._item_starts = list(accumulate((item.token.start for item in self.page.items), max))

    def _by_paragraph(self, run: Run) -> Iterator[Run]:
        """A note may start right after a table, with a move that could follow it."""
        items = self.page.items

        def starts_note(slot: Slot) -> bool:
            opening = items[slot.move if slot.number is None else slot.number]
            outdented = opening.indent < items[run.start].indent
            return opening.gap == NEW_PARAGRAPH and (slot.number is not None or outdented)

        return run.cut([at for at, slot in enumerate(run.slots) if at and starts_note(slot)])

    def span(self, run: Run) -> Span:
        return self.page.items[run.start].token.start, self.page.items[run.end - 1].token.end

    def moves(self, run: Run) -> list[str]:
        return [self.page.items[slot.move].token.text for slot in run.slots]

    def item_at(self, offset: int) -> int:
        """The index of the first item that starts at an offset or after it."""
        return bisect_left(self._item_starts, offset)

    def paragraph_at(self, offset: int) -> int:
        """The index of the last paragraph that starts at an offset or before it."""
        return max(0, bisect_right(self.paragraphs, offset, key=lambda span: span[0]) - 1)

    def leads_on(self, offset: int) -> bool:
        """Whether the paragraph at an offset breaks off, as one does that announces moves."""
        return self.source.plain[self.paragraphs[self.paragraph_at(offset)][1] - 1] not in ".!?)"

    def end_of_remarks(self, offset: int) -> int:
        """Where the paragraphs end that may still be about what stands at an offset."""
        at = min(len(self.paragraphs) - 1, self.paragraph_at(offset) + _CLOSING_PARAGRAPHS)
        return self.paragraphs[at][1] if self.paragraphs else offset

    def remarks(self, start: int, end: int) -> list[str]:
        """The running text between two offsets, as a comment for each paragraph."""
        spans = marks.paragraphs(self.source.plain, start, end) if start < end else ()
        texts = (as_comment(self.source.plain[first:last]) for first, last in spans)
        return [text for text in texts if any(map(str.isalpha, text))]

    def excerpt(self, start: int, end: int) -> str:
        return re.sub(r"\n\s*\n", "\n\n", re.sub(" {20,}", " ", self.source.plain[start:end]))

    def wording(self, note: marks.Footnote) -> str:
        text = as_comment(self.whole.plain[note.start : note.end])
        text = re.sub(r"^[.:)] (?![. ])", "", text)  # the stop after its mark
        mark = re.match(r"\d{1,3}[.)] (\S+ ?\S*)", text)  # its own number, unless that is a move's
        return text[mark.start(1) :] if mark and not MOVE_LIKE.search(mark[1]) else text

    def place_of(self, figure: Figure) -> Place:
        return self.source.place(figure.start, figure.start + 1)

    def printed(self, figure: Figure, fen: str, ply: int, doubts: Iterable[str]) -> PrintedDiagram:
        return PrintedDiagram(
            fen, ply, figure.label, self.place_of(figure), figure.board.drawn_in, False, tuple(doubts)
        )

    def footnotes_in(self, start: int, end: int) -> list[marks.Footnote]:
        return self.footnotes[bisect_left(self.footnotes, (start,)) : bisect_left(self.footnotes, (end,))]

    def headings_in(self, start: int, end: int) -> list[Heading]:
        first, last = (bisect_left(self.headings, at, key=lambda one: one.start) for at in (start, end))
        return self.headings[first:last]

    def is_among_solutions(self, offset: int) -> bool:
        parts = (one.rank for one in reversed(self.headings_in(0, offset)))
        return next((rank for rank in parts if rank in (Rank.CHAPTER, Rank.SOLUTION)), None) is Rank.SOLUTION

    def figures_in(self, start: int, end: int) -> list[Figure]:
        first, last = (bisect_left(self.figures, at, key=lambda one: one.start) for at in (start, end))
        return [figure for figure in self.figures[first:last] if not figure.is_empty]
