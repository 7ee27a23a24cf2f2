"""Diagrams as evidence about the moves that lead to them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from movetext.reading.book.outline import Figure
from movetext.record.diagnostics import Alternative, Diagnostic, Doubt, Place
from movetext.record.record import Record
from movetext.record.tree import Node, move_label
from movetext.resolving.book.matching import Match, square_names
from movetext.resolving.book.steering import way_to
from movetext.resolving.book.walking import squares_on, step
from movetext.rules import boards
from movetext.rules.move import move_of
from movetext.rules.written import Readings, fitting

Pins = dict[int, str]
_PLIES_PAST_A_DIAGRAM = 6
_LONGEST_WAY = 80
_SETTLED = 0.97


class Crosscheck:
    """`printed` has the written moves by ply, counted from the record's start."""

    def __init__(self, printed: Mapping[int, Readings], texts: Mapping[int, tuple[str, Place]]) -> None:
        self.printed, self.texts = printed, texts
        self.suggested: dict[Figure, tuple[int, int]] = {}
        """For a diagram that disagrees: the one ply, and the other move at it, that would lead there."""
        self.changed: dict[int, Figure] = {}

    def _fits(self, node: Node) -> bool:
        readings = self.printed.get(node.ply)
        return bool(readings and node.parent and node._code in fitting(node.parent._board, readings))

    def steer(
        self,
        record: Record,
        figure: Figure,
        ply: int,
        others: Sequence[Figure],
        decode: Callable[[Pins], Record | None],
    ) -> tuple[Record, Pins] | None:
        """A better record that reaches a diagram which this one misses, and the pins that give it."""
        nodes = [record.root, *record.root.mainline()]
        shown = {other.board.squares for other in others}
        anchors = [
            node for node in nodes[: max(1, ply - 1)] if not node.ply or squares_on(node._board) in shown
        ]
        anchor = max(
            anchors[-1], nodes[min(len(nodes) - 1, max(0, ply - _LONGEST_WAY))], key=lambda node: node.ply
        )
        last = min(ply + _PLIES_PAST_A_DIAGRAM, max(ply, *self.printed))
        codes = way_to(figure.board.squares, anchor._board, anchor.ply + 1, last, self.printed)
        old = {node.ply: node._code for node in nodes}
        new = dict(enumerate(codes, anchor.ply + 1))
        different = [at for at, code in new.items() if old.get(at) != code]
        pins = {at: move_of(code).uci() for at, code in new.items() if at >= min(different, default=0)}
        steered = decode(pins) if different else None
        if not steered or (steered.error and not record.error):
            return None
        path = list(steered.root.mainline())
        doubted = {doubt.ply for doubt in record.doubts}
        overruled = [
            node.ply
            for node in path
            if node.ply in different
            and not self._fits(node)
            and node.ply < len(nodes)
            and self._fits(nodes[node.ply])
            and node.ply not in doubted
        ]

        def merit(line: Sequence[Node]) -> int:
            return len(shown & {squares_on(node._board) for node in line}) - sum(
                not self._fits(node) for node in line if node.ply
            )

        # A misprint may as well be in the diagram: it takes more evidence to overrule a legal move.
        if merit(path) + len(path) < merit(nodes) + len(nodes) - 1 + bool(overruled):
            if len(different) == 1:
                self.suggested[figure] = different[0], new[different[0]]
            return None
        self.changed |= dict.fromkeys(pins, figure)
        return steered, pins

    def _doubt(
        self,
        record: Record,
        node: Node,
        probability: float,
        code: str,
        message: str,
        place: Place | None,
        others: tuple[Alternative, ...] = (),
    ) -> None:
        written, at = self.texts.get(node.ply, ("", place or Place()))
        if all(doubt.ply != node.ply for doubt in record.doubts):
            record.doubts.append(Doubt(node.ply, written, node.uci(), node.san(), probability, others, 0, at))
        record.diagnostics.append(Diagnostic("warning", code, message, place or at, node.ply))

    def report_changes(self, record: Record, pinned: Mapping[int, str]) -> None:
        first_ply = record.root.position()._ply()
        for node in record.root.mainline():
            if node.ply in self.changed and node.ply not in pinned and not self._fits(node):
                written = self.texts[node.ply][0] if node.ply in self.texts else "a missing move"
                move = f"{move_label(node.ply + first_ply - 1)} {written}"
                message = f"{move} is read as {node.san()}, which leads to {self.changed[node.ply].name}"
                self._doubt(
                    record, node, _SETTLED if node.ply in self.texts else 0.7, "repaired-move", message, None
                )

    def report_disagreement(
        self, record: Record, match: Match, place: Place, pinned: Mapping[int, str]
    ) -> str:
        nodes = [record.root, *record.root.mainline()]
        message = f"{match.figure.name} disagrees with the moves on {square_names(match.misprints)}"
        ply, code = self.suggested.get(match.figure, (max(1, match.node.ply), 0))
        if match.in_variation or ply >= len(nodes) or ply in pinned:
            record.diagnostics.append(Diagnostic("note", "diagram-mismatch", message, place))
        elif code:
            other = Alternative(move_of(code).uci(), boards.san(nodes[ply - 1]._board, code), 0.4)
            message += f"; {other.san} for {nodes[ply].san()} would lead to it"
            self._doubt(record, nodes[ply], 0.6, "diagram-mismatch", message, place, (other,))
        else:
            self._doubt(record, nodes[ply], 0.9, "diagram-mismatch", message, place)
        return message

    def drop_settled_doubts(self, record: Record, confirmed: Sequence[Node]) -> None:
        """A move that can be read in several ways is certain if only one of them leads to a diagram."""
        nodes = [record.root, *record.root.mainline()]

        def leads_there(ply: int, uci: str, goal: Node) -> bool:
            other = Node(nodes[ply - 1].position()).add_variation(uci)
            if self._fits(nodes[ply]) and other._code not in fitting(
                nodes[ply - 1]._board, self.printed[ply]
            ):
                return False
            current: tuple[bytes, ...] = (other._board,)
            for node in nodes[ply + 1 : goal.ply + 1]:
                if not self._fits(node):
                    return True
                current = step(current, self.printed[node.ply])
            return squares_on(goal._board) in map(squares_on, current)

        for index, doubt in reversed(list(enumerate(record.doubts))):
            goal = min(
                (node for node in confirmed if node.ply >= doubt.ply), key=lambda node: node.ply, default=None
            )
            if not goal or not doubt.chosen:
                continue
            left = tuple(
                other for other in doubt.alternatives if other.uci and leads_there(doubt.ply, other.uci, goal)
            )
            if not left and self._fits(nodes[doubt.ply]):
                del record.doubts[index]
                record.diagnostics[:] = [
                    one for one in record.diagnostics if one.ply != doubt.ply or one.severity == "error"
                ]
            elif not left:
                record.doubts[index] = replace(
                    doubt, probability=max(doubt.probability, _SETTLED), alternatives=()
                )
