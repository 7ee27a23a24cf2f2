"""One passage of a book to a record: its line, notes, variations and diagrams."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from movetext.reading.book.manuscript import Manuscript
from movetext.reading.book.outline import Figure
from movetext.reading.prose.runs import Run
from movetext.record.diagnostics import Diagnostic
from movetext.record.record import Record
from movetext.record.text import as_comment
from movetext.resolving.book.crosscheck import Crosscheck
from movetext.resolving.book.line import Pins, PrintedLine, Resolved, nodes_of
from movetext.resolving.book.lone import lone_record, lone_records
from movetext.resolving.book.matching import Match, Matcher, square_names
from movetext.resolving.book.notes import Notes, add_notes
from movetext.resolving.book.passages import Passage, opening_of
from movetext.resolving.book.starts import fen_of
from movetext.resolving.book.titles import tags_for
from movetext.resolving.book.uncertainty import add_doubts
from movetext.resolving.book.walking import Speller, differences, squares_on

_LABELS_OF_TWO_NAMES = 22  # characters, as in "White: ... Black: ..."

Matches = dict[Figure, Match | None]


class Outcome(NamedTuple):
    records: list[Resolved]
    confirmed: list[tuple[Figure, str]]
    """The diagrams that moves lead to, and the squares that they give."""
    variations: list[Run]


def fold(record: Record, repeated: Record) -> None:
    """Add the notes and diagrams of a record that goes through the first moves of another again."""
    for node, twin in zip(nodes_of(record), nodes_of(repeated), strict=False):
        node.comments += twin.comments
        node.nags = node.nags or twin.nags
        for variation in twin.variations[1:] if node.variations else ():
            variation.parent = node
            node.variations.append(variation)
    mismatches = [found for found in repeated.diagnostics if found.code == "diagram-mismatch"]
    record.diagrams = [*(record.diagrams or ()), *(repeated.diagrams or ())]
    record.diagnostics += mismatches
    record.doubts += [doubt for doubt in repeated.doubts if any(one.ply == doubt.ply for one in mismatches)]


class Lesson:
    """Stands as the document of a record's evidence, so that pins can be added later."""

    def __init__(self, book: Manuscript, speller: Speller, passage: Passage) -> None:
        assert passage.thread
        self.book, self.passage = book, passage
        self.line = PrintedLine(book, speller, passage.thread, passage.end)
        self.repeats: list[Lesson] = []
        """Later passages that go through the same moves again."""

    def _annotated(self, record: Record) -> tuple[Notes, Matches]:
        passage, notes = self.passage, add_notes(self.line, record, self.passage.start)
        matcher = Matcher(record.root)
        return notes, {
            figure: matcher.match(
                figure,
                self.line.ply_at(figure.start) if passage.start <= figure.start < passage.end else None,
            )
            for figure in passage.figures
        }

    def _steered(self, check: Crosscheck) -> tuple[Resolved, Notes, Matches]:
        """Decode the line, and again wherever a diagram shows a better way."""
        resolved = self.line.decode(check.pins)
        notes, matches = self._annotated(resolved[0])
        for figure in self.passage.figures:
            if match := matches[figure]:
                disagrees = bool(match.misprints) and not match.in_variation
            else:
                disagrees = resolved[0].status != "ok" and self.line.first < figure.start < self.line.last
            if disagrees and (better := check.steer(resolved[0], figure)):
                resolved, (notes, matches) = better, self._annotated(better[0])
        return resolved, notes, matches

    def _introduce(self, record: Record) -> None:
        book, passage, line, figure = self.book, self.passage, self.line, self.line.start.figure
        tags = tags_for(book, passage.floor, passage.start, line.first, figure)
        if resumed := passage.resumes:
            earlier = tags_for(book, resumed.floor, resumed.start, resumed.first_move(book), None)
            tags = earlier | tags | {"ChapterName": f"{earlier.get('ChapterName', '')} (continued)".strip()}
        players = [tags[side].lower() for side in ("White", "Black") if side in tags]

        def names_only(remark: str) -> bool:
            short = len(remark) < sum(map(len, players)) + _LABELS_OF_TWO_NAMES
            return bool(players) and short and all(name in remark.lower() for name in players)

        remarks = [figure.caption if figure else "", *book.remarks(passage.start, line.first)]
        record.root.comments[:0] = [remark for remark in remarks if remark and not names_only(remark)]
        record.tags |= tags
        record.place, record.source = (
            book.source.place(line.first, line.first + 1),
            book.excerpt(line.first, line.told),
        )

    def _add_diagram(self, record: Record, match: Match, check: Crosscheck) -> None:
        figure, node = match.figure, match.node
        doubts = [check.report_disagreement(record, match)] if match.misprints else []
        if corrected := differences(match.squares, figure.board.squares):
            message = f"{figure.name} is hard to read on {square_names(corrected)}; the moves settle it"
            record.diagnostics.append(
                Diagnostic("note", "diagram-corrected", message, self.book.place_of(figure))
            )
        fen = fen_of(match.squares, node.position()._ply()) if doubts else node.position().fen()
        label = figure.label * figure.has_own_label
        diagram = replace(
            self.book.printed(figure, fen, node.ply, doubts), label=label, in_variation=match.in_variation
        )
        record.diagrams = [*(record.diagrams or ()), diagram]
        mark = as_comment(f"[#] {'. '.join(filter(None, (label, figure.caption)))}")
        node.comments[:0] = [mark] * (mark not in node.comments)

    def _close(self, record: Record, reach: int, matches: Matches) -> list[Resolved]:
        """Add the closing remarks. They end where a diagram that shows something else is introduced."""
        book, end = self.book, self.passage.end
        lone = [figure for figure, match in matches.items() if not match]
        later = [figure for figure in lone if figure.start > reach]
        limit = opening_of(book, later[0].start, later[0], reach) if later else end
        last = max(
            [reach, *(figure.start for figure, match in matches.items() if match and figure.start < limit)]
        )
        record.root.end().comments += book.remarks(self.line.told, min(limit, book.end_of_remarks(last)))
        within = [
            (lone_record(book, one, one.start, one.start, one.end), None) for one in lone if one not in later
        ]
        return [*within, *lone_records(book, later, reach, end)]

    def resolve(self, pins: Pins | None = None) -> Outcome:
        line, check = self.line, Crosscheck(self.line, self.passage.figures, pins or {})
        (record, evidence), notes, matches = self._steered(check)
        if record.error and not record.root.variations and not pins:  # it was no line after all
            figures = sorted(
                [*filter(None, [line.start.figure]), *self.passage.figures], key=lambda one: one.start
            )
            return Outcome(
                list(lone_records(self.book, figures, self.passage.start, self.passage.end)), [], []
            )
        found = [match for match in matches.values() if match]
        confirmed = [match.node.ply for match in found if not match.in_variation and not match.misprints]
        check.drop_settled_doubts(record, confirmed)
        check.report_changes(record)
        doubts = add_doubts(line, record, max(confirmed, default=-1), check.pins)
        figure = line.start.figure
        record.diagrams = [self.book.printed(figure, line.origin.fen(), 0, doubts)] if figure else []
        for match in found:
            self._add_diagram(record, match, check)
        self._introduce(record)
        others = self._close(record, notes.reach, matches)
        for again in self.repeats:
            fold(record, again.with_pins({}))
        record.doubts.sort(key=lambda doubt: doubt.ply)
        truths = [(match.figure, squares_on(match.node._board)) for match in found]
        return Outcome(
            [(record, evidence and replace(evidence, document=self)), *others], truths, notes.variations
        )

    def with_pins(self, pins: Pins) -> Record:
        return self.resolve(pins).records[0][0]
