"""Side lines in a book's notes become variations, wherever their numbers and the rules agree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from movetext.notation.glyphs import FOR_THE_MOVER
from movetext.reading.prose.page import Page
from movetext.reading.prose.runs import Run
from movetext.reading.tokens import Kind, nag_of
from movetext.record.text import as_comment
from movetext.record.tree import Node
from movetext.resolving.book.walking import Speller, certain_moves
from movetext.rules import boards

_PLIES_BEFORE_A_MISPRINT = 4
_PLIES_WITH_NO_NUMBER = 3
_REMEMBERED = 12  # side lines
_DEEPEST_BRACKET = 6


class Aside(NamedTuple):
    """A run in a note."""

    page: Page
    run: Run

    @property
    def start(self) -> int:
        return self.page.items[self.run.start].token.start

    @property
    def text(self) -> str:
        return as_comment(self.page.source.text[self.start : self.page.items[self.run.end - 1].token.end])


def asides_on(page: Page, start: int, end: int, depth: int = 0) -> Iterator[Aside]:
    """The runs among some items, and those in their brackets."""
    yield from (Aside(page, run) for run in page.runs_in(start, end))
    for item in page.items[start:end] if depth < _DEEPEST_BRACKET else ():
        if item.kind is Kind.OPEN and any(
            map(str.isdigit, page.source.plain[item.token.start : item.token.end])
        ):
            inner = Page(page.source, page.style, item.token.start + 1, item.token.end - 1)
            yield from asides_on(inner, 0, len(inner.items), depth + 1)


class Grafter:
    """Takes a record's side lines in the order of the book."""

    def __init__(self, root: Node, speller: Speller, shift: int) -> None:
        self.main = [root, *root.mainline()]
        self.speller, self.offset = speller, root.position()._ply() - shift
        self.recent: list[Node] = []
        """Where the last side lines of this note end, the last one first."""
        self.loose: list[tuple[Node, Aside, list[int]]] = []
        """A move with no number waits for the next run to show where it belongs."""
        self.now: Node | None = None
        self.told: list[Aside] = []
        """The runs that are in the tree to their last move."""

    def _codes(self, board: bytes, aside: Aside) -> list[int]:
        """The moves of a run, as far as they are certain; none if it does not fit here."""
        tokens = (aside.page.items[slot.move].token for slot in aside.run.slots)
        codes, played = certain_moves(board, (self.speller.read(token.text) for token in tokens))
        return codes if played >= min(len(aside.run.slots), _PLIES_BEFORE_A_MISPRINT) else []

    def _grow(self, node: Node, aside: Aside, codes: list[int]) -> Node:
        items = aside.page.items
        self.told += [aside] * (len(codes) == len(aside.run.slots))
        for code, slot in zip(codes, aside.run.slots, strict=False):
            if node is self.main[-1]:  # what may follow the last move must not pass for the game
                if not node.parent:
                    break
                twins = [twin for twin in node.parent.variations[1:] if twin._code == node._code]
                node = twins[0] if twins else node.parent._add(node._code)
            known = next((child for child in node.variations if child._code == code), None)
            node = known or node._add(code)
            signs = [item.token for item in items[slot.move + 1 : slot.move + 2] if item.kind is Kind.GLYPH]
            black = (node.ply + self.main[0].position()._ply()) % 2
            if not known:
                node.nags = [nag + black * (nag in FOR_THE_MOVER) for nag in map(nag_of, signs)]
        return node

    def _branch_points(self, now: Node, ply: int) -> Iterator[Node]:
        for node in (*self.recent, now):
            while node.parent and node.ply + self.offset > ply:
                node = node.parent
            if node.ply + self.offset == ply:
                yield node

    def _after_loose(self, aside: Aside) -> bool:
        for node, before, codes in self.loose:
            if node.ply + self.offset + len(codes) == aside.run.first_ply:
                board = node._board
                for code in codes:
                    board = boards.after(board, code)
                if found := self._codes(board, aside):
                    self.recent.insert(0, self._grow(self._grow(node, before, codes), aside, found))
                    return True
        return False

    def add(self, aside: Aside, now: Node) -> bool:
        """`now` is the main line's last move before the note. Says whether the run found a place."""
        if now is not self.now:
            self.now, self.recent, self.loose = now, [], []
        del self.recent[_REMEMBERED:]
        stated = aside.run.first_ply
        if stated is None:
            nodes = dict.fromkeys(filter(None, (*self.recent[:1], now.parent, now)))
            fits = [(node, aside, self._codes(node._board, aside)) for node in nodes]
            self.loose = [fit for fit in fits if len(fit[2]) == len(aside.run.slots)]
            if len(self.loose) == 1 and len(aside.run.slots) >= _PLIES_WITH_NO_NUMBER:
                self.recent.insert(0, self._grow(*self.loose.pop()))
            return True
        if self._after_loose(aside):
            self.loose = []
            return True
        self.loose = []
        # A lone move under White's number may be Black's.
        for ply in (stated, stated + 1) if stated % 2 and len(aside.run.slots) == 1 else (stated,):
            fits = [(node, aside, self._codes(node._board, aside)) for node in self._branch_points(now, ply)]
            if fits and (best := max(fits, key=lambda fit: len(fit[2])))[2]:
                self.recent.insert(0, self._grow(*best))
                return True
        return False
