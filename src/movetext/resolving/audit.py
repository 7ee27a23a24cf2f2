"""What a game must pass, once its moves are on the board, to earn `ok`."""

from __future__ import annotations

from collections.abc import Sequence

from movetext.notation.dialect import Dialect
from movetext.reading.draft import Draft, Entry
from movetext.reading.tokens import Token, number_of
from movetext.record.diagnostics import Doubt, Severity
from movetext.record.record import Record
from movetext.record.remarks import false_mark
from movetext.record.text import clipped
from movetext.record.tree import Node
from movetext.rules.written import fitting

Moves = Sequence[tuple[Node, Entry]]


class Audit:
    def __init__(self, record: Record, draft: Draft, dialect: Dialect) -> None:
        self.record, self.draft, self.dialect = record, draft, dialect
        self.first_ply = record.root.position()._ply()

    def report(self, severity: Severity, code: str, message: str, token: Token, ply: int) -> None:
        found = self.draft.source.report(severity, code, message, token.start, token.end, ply)
        self.record.diagnostics.append(found)

    def doubt(self, token: Token, node: Node | None) -> int:
        """Doubt a move, or with no node that the game ends. Returns the ply."""
        ply, uci, san = (
            (node.ply, node.uci(), node.san()) if node else (self.record.root.end().ply + 1, "", "")
        )
        if not any(doubt.ply == ply for doubt in self.record.doubts):
            place = self.draft.source.place(token.start, token.end)
            self.record.doubts.append(Doubt(ply, clipped(token.text, 60), uci, san, 0.5, place=place))
        return ply

    def check_marks(self, moves: Moves) -> None:
        """Warn of a capture or check that is written but not on the board: the move may be another."""
        for node, entry in moves:
            token, san = entry.token, node.san()
            for written in self.dialect.read(token.text)[:1]:
                for capture, false in (
                    (True, written.capture and "x" not in san),
                    (False, written.check and san[-1] not in "+#"),
                ):
                    if false:
                        self.report(
                            "warning",
                            *false_mark(token.text, node.ply + self.first_ply - 1, capture),
                            token,
                            node.ply,
                        )

    def check_numbers(self, moves: Moves) -> None:
        """A number that jumps, and stays out of step, shows that moves are missing or doubled."""
        numbered = [(node, entry, entry.number) for node, entry in moves if entry.number]
        offsets = [number_of(number) - (node.ply + self.first_ply) // 2 for node, _, number in numbered]
        expected = offsets[0] if offsets and "FEN" in self.record.tags else 0
        for index, ((node, entry, number), offset) in enumerate(zip(numbered, offsets, strict=True)):
            if offset == expected:
                continue
            due = number_of(number) - offset + expected
            lasting = offsets[index + 1 : index + 2] in ([offset], [])
            message = (
                f"move {due} is numbered {number_of(number)}" + ": moves may be missing or doubled" * lasting
            )
            self.report("warning" if lasting else "note", "move-number", message, number, node.ply)
            if lasting:
                self.doubt(entry.token, node)
                expected = offset

    def check_sides(self, moves: Moves) -> None:
        for node, entry in moves:
            if entry.for_black and (node.ply + self.first_ply) % 2 == 0:
                message = f"{clipped(entry.token.text)} is written as Black's move, but White is to move"
                self.report("warning", "move-number", message, entry.token, self.doubt(entry.token, node))
                return

    def check_layout(self, moves: Moves) -> None:
        """Raise the reader's own doubts, less those about a sequel that the board rules out."""
        nodes = {entry.token.start: node for node, entry in moves}
        last = self.record.root.end().position()
        sequels = (
            token for token in self.draft.sequels if fitting(last._board, self.dialect.read(token.text))
        )
        found = [(token, "is read as a remark, but could be the next move") for token in sequels][:1]
        for token, reason in dict.fromkeys(self.draft.unsure + found):
            node = nodes.get(token.start)
            is_start = bool(moves) and (token.start, token.end) in self.draft.tag_spans.values()
            if node or is_start or last.legal_moves() or "next move" not in reason:
                ply = self.doubt(token, moves[0][0] if is_start else node)
                self.report("warning", "uncertain-layout", f"{clipped(token.text)} {reason}", token, ply)
