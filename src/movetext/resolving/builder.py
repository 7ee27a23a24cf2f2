"""Builds a record's tree from a draft and the moves that were settled for its main line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from movetext.notation import algebraic
from movetext.notation.dialect import Dialect
from movetext.notation.glyphs import FOR_THE_MOVER
from movetext.reading.draft import Draft, Entry, Line
from movetext.reading.settings import Settings
from movetext.reading.tokens import number_of
from movetext.record.diagnostics import Doubt, Severity
from movetext.record.record import MAX_COMMENT, STATUS_TAG, UNREAD_REMARK, Record, result_on_board
from movetext.record.text import as_comment, clipped, tidy
from movetext.record.tree import Node, move_label
from movetext.resolving.lines import fault, play
from movetext.rules import Position

_MOST_FAULTS = 20


class Builder:
    def __init__(self, draft: Draft, tags: dict[str, str], start: Position, dialect: Dialect) -> None:
        self.draft, self.dialect = draft, dialect
        source = draft.source
        format = algebraic.style_of(draft.moves) if dialect.format == "san" else dialect.format
        text = source.text[draft.start : draft.end]
        self.record = Record(
            tags, Node(start), source.input, source.line(draft.start), format, dialect.lang, source=text
        )
        self.first_ply = start._ply()
        self.side_lines: list[tuple[Line, Node]] = []

    def report(
        self, severity: Severity, code: str, message: str, start: int, end: int, ply: int | None = None
    ) -> None:
        self.record.diagnostics.append(self.draft.source.report(severity, code, message, start, end, ply))

    def add_moves(self, node: Node, moves: Sequence[tuple[int, Entry | None]]) -> Node:
        """Add moves after a node, each with the annotations of its entry, and return the last."""
        for code, entry in moves:
            node = node._add(code)
            if entry:
                black = (node.ply + self.first_ply) % 2
                node.nags = [nag if nag >= 0 else black * (-nag in FOR_THE_MOVER) - nag for nag in entry.nags]
                node.comments, node.starting_comments = list(entry.comments), list(entry.starting_comments)
                self.side_lines += [(line, node) for line in entry.variations]
        return node

    def check_marks(self, node: Node, entry: Entry) -> None:
        """Warn of a capture or check that is written but not on the board: the move may be another."""
        token, san = entry.token, node.san()
        for written in self.dialect.read(token.text)[:1]:
            for stated, found, what in (
                (written.capture, "x" in san, "captures nothing"),
                (written.check, san[-1] in "+#", "gives no check"),
            ):
                if stated and not found:
                    message = f"{move_label(node.ply + self.first_ply - 1)} {clipped(token.text)} {what}"
                    self.report("warning", "false-mark", message, token.start, token.end, node.ply)

    def check_numbers(self, nodes: Sequence[Node], entries: Sequence[Entry]) -> None:
        """A number that jumps, and stays out of step, shows that moves are missing or doubled."""
        numbered = [
            (node, entry, entry.number) for node, entry in zip(nodes, entries, strict=False) if entry.number
        ]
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
            self.report(
                "warning" if lasting else "note", "move-number", message, number.start, number.end, node.ply
            )
            if lasting and not any(doubt.ply == node.ply for doubt in self.record.doubts):
                place = self.draft.source.place(entry.token.start, entry.token.end)
                self.record.doubts.append(
                    Doubt(node.ply, entry.token.text, node.uci(), node.san(), 0.5, place=place)
                )
            expected = offset if lasting else expected

    def add_layout_doubts(self, nodes: Sequence[Node]) -> None:
        read = {entry.token.start: node for node, entry in zip(nodes, self.draft.main.entries, strict=False)}
        for token, reason in self.draft.unsure if len(nodes) == len(self.draft.main.entries) else ():
            node, place = read.get(token.start), self.draft.source.place(token.start, token.end)
            ply, uci, san = (node.ply, node.uci(), node.san()) if node else (len(nodes) + 1, "", "")
            self.record.doubts.append(Doubt(ply, token.text, uci, san, 0.5, place=place))
            self.report(
                "warning", "uncertain-layout", f"{clipped(token.text)} {reason}", token.start, token.end, ply
            )

    def keep_unread(self, node: Node, line: Line, at: int) -> None:
        entry = line.entries[at]
        end = (
            self.draft.ending.start
            if self.draft.ending and line is self.draft.main
            else line.end - (line is not self.draft.main)
        )
        text = self.draft.source.text[
            (entry.number or entry.token).start : max(end, line.entries[-1].token.end)
        ]
        node.comments += entry.starting_comments
        text = as_comment(text)
        step = MAX_COMMENT // 5  # characters, of up to four bytes each
        node.comments += [tidy(UNREAD_REMARK + text[at : at + step]) for at in range(0, len(text), step)]

    def add_side_lines(self) -> None:
        for line, holder in self.side_lines:  # the list grows, as variations hold variations
            parent = self._branch_point(line, holder)
            position = (parent or holder).position()
            played = play(self.draft, line.entries, position, self.dialect)
            whole = len(played.codes) == len(line.entries)
            if not self.draft.style.tagged and not (parent and whole and not played.doubts):
                self._keep_as_comment(line, holder)
                continue
            assert parent
            last, count = parent, len(parent.variations)
            if played.codes:
                last = self.add_moves(parent, list(zip(played.codes, line.entries, strict=False)))
                parent.variations[count].starting_comments[:0] = line.comments
            if played.doubts:
                self.report(
                    "warning",
                    "uncertain-variation",
                    "this variation can be read in several ways",
                    line.start,
                    line.start + 1,
                )
            if not whole:
                self._report_bad_variation(line, len(played.codes), position, last)
                holder.comments += line.comments * (not played.codes)
                self.keep_unread(last if played.codes else holder, line, len(played.codes))

    def _branch_point(self, line: Line, holder: Node) -> Node | None:
        """The node after which a side line starts: the one its number names, or that before its move."""
        if line.ply is None:
            return holder.parent
        node: Node | None = holder
        while node and node.ply + self.first_ply > line.ply:
            node = node.parent
        # A line that goes on after the last move must not pass for the main line.
        return node if node and node.variations and node.ply + self.first_ply == line.ply else None

    def _keep_as_comment(self, line: Line, holder: Node) -> None:
        if not line.quoted:
            holder.comments.append(as_comment(self.draft.source.text[line.start : line.end]))
            self.report(
                "note",
                "kept-as-comment",
                "these brackets do not replay, so they are kept as a comment",
                line.start,
                line.start + 1,
            )

    def _report_bad_variation(self, line: Line, at: int, start: Position, last: Node) -> None:
        if sum(found.severity == "error" for found in self.record.diagnostics) < _MOST_FAULTS:
            found = fault(self.draft, line.entries, at, start, last.position(), self.dialect)
            self.record.diagnostics.append(
                replace(found, message=f"in a variation, {found.message}", ply=last.ply + 1)
            )

    def settle_result(self) -> None:
        record, ending = self.record, self.draft.ending
        last = record.root.end()
        complete = not any(comment.startswith(UNREAD_REMARK) for comment in last.comments)
        on_board = result_on_board(last.position()) if complete else None
        tagged = record.result if record.tags.get("Result", "?") not in ("?", "") else None
        span = (ending.start, ending.end) if ending else self.draft.tag_spans.get("Result", (0, 0))
        written = ending.result if ending else None
        if ending and not written and tagged in (None, "*"):
            white_to_move = (self.first_ply + (last.ply if complete else len(self.draft.main.entries))) % 2
            written = "0-1" if white_to_move else "1-0"
            self.report(
                "note", "result-inferred", f"the side to move is taken to have resigned: {written}", *span
            )
        if tagged and written and written != tagged:
            kept = written if tagged == "*" or written == on_board else tagged
            if "*" not in (tagged, written):
                self.report(
                    "warning",
                    "result-mismatch",
                    f"the moves end with {written}, but the tag says {tagged}; {kept} is kept",
                    *span,
                )
            if kept != tagged:
                record.tags["Result"] = kept
        elif not tagged:
            record.tags["Result"] = written or on_board or "*"
        if on_board and record.result not in (on_board, "*"):
            fact = {"1-0": "Black is checkmated", "0-1": "White is checkmated"}.get(
                on_board, "the game ends in stalemate"
            )
            self.report(
                "warning", "result-contradicts-board", f"the result is {record.result}, but {fact}", *span
            )

    def finish(self, settings: Settings) -> Record:
        record, draft = self.record, self.draft
        self.add_side_lines()
        self.settle_result()
        record.diagnostics += draft.diagnostics
        if settings.standard and not draft.refused:
            from movetext.reading.standard import departures

            record.diagnostics += departures(draft, self.dialect.lang)
        record.diagnostics.sort(
            key=lambda found: (found.place.input != record.input, found.line or 0, found.column or 0)
        )
        marked = record.tags.pop(STATUS_TAG, None)
        record.marked_doubtful = marked == "doubtful"
        if marked == "error" and not record.error:
            message = "an earlier run could not read this game to its end; mend it, then remove this tag"
            self.report("error", "marked-error", message, *draft.tag_spans[STATUS_TAG])
        record.doubts.sort(key=lambda doubt: doubt.ply)
        return record
