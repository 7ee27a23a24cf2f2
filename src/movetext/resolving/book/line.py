"""A line as the book prints it, and its way through the decoder."""

from __future__ import annotations

from collections.abc import Mapping

from movetext.decoding.evidence import Evidence
from movetext.notation.dialect import Dialect
from movetext.reading.book.manuscript import Manuscript
from movetext.reading.draft import Draft, Entry
from movetext.reading.prose.assembly import Assembler
from movetext.reading.prose.rereading import IN_A_SENTENCE
from movetext.reading.settings import Settings
from movetext.reading.tokens import Kind, Token
from movetext.record.diagnostics import Alternative, Diagnostic, Doubt, Place
from movetext.record.record import Record
from movetext.record.text import tidy
from movetext.record.tree import Node
from movetext.resolving.book.threads import Thread
from movetext.resolving.book.walking import Speller, certain_moves
from movetext.resolving.mend import mend
from movetext.rules import STARTING_FEN
from movetext.rules.move import move_of
from movetext.rules.written import Readings, fitting

Pins = Mapping[int, str]
Resolved = tuple[Record, Evidence | None]

_PLIES_CARRIED_ON = 4


def nodes_of(record: Record) -> list[Node]:
    """The main line, by ply."""
    return [record.root, *record.root.mainline()]


class PrintedLine:
    def __init__(self, book: Manuscript, speller: Speller, thread: Thread, end: int) -> None:
        """`end` is where its passage ends."""
        self.book, self.speller, self.thread, self.start, self.end = book, speller, thread, thread.start, end
        self.origin = self.start.origin or self.start.position
        self.first, self.last = thread.span(book)
        self.tokens: dict[int, Token] = dict(enumerate(self.start.borrowed, 1))
        """The written moves by ply, as their numbers have it."""
        for link in thread.links:
            for ply, slot in enumerate(link.run.slots, link.first_ply - self.origin._ply() + 1):
                self.tokens[ply] = book.page.items[slot.move].token
        self.readings = {ply: speller.read(token.text) for ply, token in self.tokens.items()}
        self.told = self.last
        """Where the text ends that `decode` keeps as comments."""

    def ply_at(self, offset: int) -> int:
        """The last ply that is printed before an offset."""
        return max((ply for ply, token in self.tokens.items() if token.start < offset), default=0)

    def fits(self, node: Node) -> bool:
        """Whether a move is the printed one."""
        readings = self.readings.get(node.ply)
        return bool(readings and node.parent and node._code in fitting(node.parent._board, readings))

    def _draft(self) -> Draft:
        draft = Assembler(self.book.page, self.thread.links).assemble(self.book.item_at(self.end))
        draft.in_prose = False  # where it starts is settled
        if (self.start.figure or not self.thread.is_set_apart) and draft.ending and draft.ending.doubt:
            draft.ending = None  # "and wins" judges an example; it need not be a result
        if not self.thread.is_set_apart:  # all of it is in sentences, and its rivals have been weighed
            draft.unsure[:] = [
                (token, why)
                for token, why in draft.unsure
                if why != IN_A_SENTENCE and token.kind is not Kind.WORD
            ]
        draft.main.entries[:0] = map(Entry, self.start.borrowed)
        for entry in draft.main.entries if self.start.shift else ():
            entry.number = None
        if self.origin.fen() != STARTING_FEN:
            draft.tags["FEN"] = self.origin.fen()
        return draft

    def _carried_on(self, pins: Pins) -> Pins:
        """If the print reads on to its end from the pins, they replace moves, and push none aside."""
        moves: dict[int, Readings] = self.readings | {ply: Dialect().read(move) for ply, move in pins.items()}
        codes, played = certain_moves(
            self.origin._board, (moves.get(ply, ()) for ply in range(1, len(moves) + 1))
        )
        following = list(enumerate(codes, 1))[max(pins) :][:_PLIES_CARRIED_ON] if played == max(moves) else []
        return {ply: move_of(code).uci() for ply, code in following} | dict(pins)

    def decode(self, pins: Pins) -> Resolved:
        draft = self._draft()
        settings = Settings(lang=self.speller.lang_for(draft.notation()))
        record, evidence = mend(draft, None, settings, self._carried_on(pins) if pins else None)
        assert isinstance(record, Record)
        # Brackets get a second chance as variations, with the other side lines.
        record.diagnostics[:] = [found for found in record.diagnostics if found.code != "kept-as-comment"]
        self.told = max(draft.end, self.last)
        return record, evidence

    def doubt(
        self,
        record: Record,
        node: Node,
        code: str,
        message: str,
        probability: float = 0.5,
        about: Place | None = None,
        others: tuple[Alternative, ...] = (),
    ) -> None:
        """Doubt a move. The warning points at it, unless it is about a diagram."""
        source, token = self.book.source, self.tokens.get(node.ply)
        place = (
            source.place(token.start, token.end)
            if token
            else about or source.place(self.first, self.first + 1)
        )
        record.diagnostics.append(
            source.illustrate(Diagnostic("warning", code, message, about or place, node.ply))
        )
        if all(doubt.ply != node.ply for doubt in record.doubts):
            written = tidy(token.text) if token else ""
            record.doubts.append(
                Doubt(node.ply, written, node.uci(), node.san(), probability, others, 0, place)
            )
