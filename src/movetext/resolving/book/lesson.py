"""One passage of a book to a record: its line, notes, variations and diagrams."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from movetext.decoding.evidence import Evidence
from movetext.errors import UsageError
from movetext.notation.dialect import Dialect
from movetext.reading.book.manuscript import Manuscript
from movetext.reading.book.outline import Figure
from movetext.reading.draft import Draft, Entry
from movetext.reading.prose.assembly import Assembler
from movetext.reading.prose.page import Page
from movetext.reading.prose.rereading import IN_A_SENTENCE
from movetext.reading.prose.runs import Run
from movetext.reading.settings import Settings
from movetext.reading.tokens import Kind, Token
from movetext.record.diagnostics import Diagnostic, Doubt
from movetext.record.record import Record
from movetext.record.text import as_comment
from movetext.record.tree import Node
from movetext.resolving.book.crosscheck import Crosscheck, Pins
from movetext.resolving.book.lone import SURE, lone_record, printed, reading_doubts
from movetext.resolving.book.matching import Match, Matcher, square_names
from movetext.resolving.book.passages import Passage, opening_of
from movetext.resolving.book.starts import fen_of, other_readings, position_of
from movetext.resolving.book.titles import tags_for
from movetext.resolving.book.variations import Aside, Grafter, asides_on
from movetext.resolving.book.walking import Speller, certain_moves, differences, reach, squares_on
from movetext.resolving.mend import mend
from movetext.rules import STARTING_FEN
from movetext.rules.move import move_of

_CLOSING_PARAGRAPHS = 3
_PLIES_CARRIED_ON = 4


Resolved = tuple[Record, Evidence | None]


class Outcome(NamedTuple):
    records: list[Resolved]
    confirmed: list[tuple[Figure, str]]
    """The diagrams that moves lead to, and the squares that they give."""
    variations: list[Run]


def lone_records(
    book: Manuscript, figures: list[Figure], floor: int, end: int
) -> list[tuple[Record, Evidence | None]]:
    starts: list[int] = []
    for before, figure in zip([None, *figures], figures, strict=False):
        starts.append(opening_of(book, figure.start, figure, max(floor, before.end if before else 0)))
    ends = [
        min(last, book.end_of_remarks(figure.end, _CLOSING_PARAGRAPHS))
        for figure, last in zip(figures, [*starts[1:], end], strict=False)
    ]
    return [
        (lone_record(book, figure, min(start, floor if figure is figures[0] else start), start, last), None)
        for figure, start, last in zip(figures, starts, ends, strict=True)
    ]


def _fold(record: Record, repeated: Record) -> None:
    """Add the notes and diagrams of a record that goes through the first moves of another again."""
    pairs = zip(
        [record.root, *record.root.mainline()], [repeated.root, *repeated.root.mainline()], strict=False
    )
    for node, twin in pairs:
        node.comments += twin.comments
        node.nags = node.nags or twin.nags
        for variation in twin.variations[1:] if node.variations else ():
            variation.parent = node
            node.variations.append(variation)
    record.diagrams = [*(record.diagrams or ()), *(repeated.diagrams or ())]
    record.diagnostics += [found for found in repeated.diagnostics if found.code == "diagram-mismatch"]
    record.doubts += [
        doubt
        for doubt in repeated.doubts
        if any(one.ply == doubt.ply and one.code == "diagram-mismatch" for one in repeated.diagnostics)
    ]


class Lesson:
    """Stands as the document of a record's evidence, so that pins can be added later."""

    def __init__(self, book: Manuscript, speller: Speller, passage: Passage) -> None:
        assert passage.thread
        self.book, self.speller, self.passage, self.thread = book, speller, passage, passage.thread
        self.start, links = self.thread.start, self.thread.links
        self.origin = self.start.origin or self.start.position
        self.first, self.last = book.span(links[0].run)[0], book.span(links[-1].run)[1]
        self.tokens: dict[int, Token] = dict(enumerate(self.start.borrowed, 1))
        """The written moves by ply, as their numbers have it."""
        for link in links:
            for ply, slot in enumerate(link.run.slots, link.first_ply - self.origin._ply() + 1):
                self.tokens[ply] = book.page.items[slot.move].token
        self.repeats: list[Lesson] = []
        """Later passages that go through the same moves again."""

    def _draft(self) -> Draft:
        book, start, figure = self.book, self.start, self.start.figure
        draft = Assembler(book.page, self.thread.links).assemble(book.item_at(self.passage.end))
        draft.in_prose = False  # where it starts is settled
        if figure and draft.ending and draft.ending.doubt:
            draft.ending = None  # "and wins" judges an example; it need not be a result
        if not self.thread.is_set_apart:  # all of it is in sentences, and its rivals have been weighed
            draft.unsure[:] = [
                pair for pair in draft.unsure if pair[1] != IN_A_SENTENCE and pair[0].kind is not Kind.WORD
            ]
        draft.main.entries[:0] = map(Entry, start.borrowed)
        for entry in draft.main.entries if start.shift else ():
            entry.number = None
        draft.tags |= tags_for(book, self.passage.floor, self.passage.start, self.first, figure)
        if resumed := self.passage.resumes:
            earlier = tags_for(book, resumed.floor, resumed.start, resumed.first_move(book), None)
            draft.tags = {
                **earlier,
                **draft.tags,
                "ChapterName": f"{earlier.get('ChapterName', '')} (continued)".strip(),
            }
        if self.origin.fen() != STARTING_FEN:
            draft.tags["FEN"] = self.origin.fen()
        players = [draft.tags[side].lower() for side in ("White", "Black") if side in draft.tags]
        remarks = book.remarks(self.passage.start, self.first)
        names_only = [
            one
            for one in remarks
            if players
            and all(name in one.lower() for name in players)
            and len(one) < sum(map(len, players)) + 22
        ]
        draft.main.comments[:0] = filter(
            None, [figure.caption if figure else "", *(one for one in remarks if one not in names_only)]
        )
        return draft

    def _carried_on(self, pins: Mapping[int, str]) -> dict[int, str]:
        """If the print reads on to its end from the pins, they replace moves, and push none aside."""
        last = max([*pins, *self.tokens])
        moves = [
            Dialect().read(pins[ply])
            if ply in pins
            else self.speller.read(self.tokens[ply].text)
            if ply in self.tokens
            else ()
            for ply in range(1, min(last, 2 * len(self.tokens)) + 1)
        ]
        codes, played = certain_moves(self.origin._board, moves)
        following = list(enumerate(codes, 1))[max(pins) :][:_PLIES_CARRIED_ON] if played == last else []
        return {ply: move_of(code).uci() for ply, code in following} | dict(pins)

    def _decode(self, pins: Mapping[int, str]) -> tuple[Record, Evidence | None]:
        draft = self._draft()
        lang = self.speller.lang_for(draft.notation())
        record, evidence = mend(draft, None, Settings(lang=lang), self._carried_on(pins) if pins else None)
        assert isinstance(record, Record)
        self.told = max(draft.end, self.last)
        return record, evidence

    def _ply_at(self, offset: int) -> int:
        return max((ply for ply, token in self.tokens.items() if token.start < offset), default=0)

    def _asides(self) -> list[tuple[int, Aside]]:
        """The runs in the notes, each with the offset that it is about."""
        book, own = self.book, {link.run for link in self.thread.links}
        found = [
            (aside.start, aside)
            for aside in asides_on(
                book.page, book.item_at(self.passage.start), book.item_at(self.passage.end)
            )
            if aside.run not in own
        ]
        for note in book.footnotes_in(self.passage.start, self.passage.end):
            page = Page(book.whole, book.style, note.start, note.end)
            found += [(note.cited, aside) for aside in asides_on(page, 0, len(page.items))]
        return sorted(found, key=lambda pair: (pair[0], pair[1].start))

    def _nodes_by_offset(self, record: Record) -> tuple[list[int], list[Node]]:
        read = zip(record.root.mainline(), record.places, strict=False)
        pairs = [
            (at, node) for node, places in read if (at := self.book.source.offset_of(places[0])) is not None
        ]
        pairs = pairs or [
            (self.tokens[node.ply].start, node) for node in record.root.mainline() if node.ply in self.tokens
        ]
        return [offset for offset, _ in pairs], [record.root, *(node for _, node in pairs)]

    def _graft(self, record: Record) -> None:
        """Add the variations and footnotes."""
        offsets, nodes = self._nodes_by_offset(record)
        grafter = Grafter(record.root, self.speller, self.start.shift)
        for note in self.book.footnotes_in(self.passage.start, self.passage.end):
            nodes[bisect_right(offsets, note.cited)].comments.append(
                as_comment(self.book.whole.text[note.start : note.end])
            )
        placed = [
            (offset, aside, grafter.add(aside, nodes[bisect_right(offsets, offset)]))
            for offset, aside in self._asides()
        ]
        self.reach = max(
            [self.last, *(offset for offset, aside, fits in placed if fits and aside.run.first_ply)]
        )
        self.variations = [aside.run for _, aside, fits in placed if fits]

    def _matches(self, record: Record) -> dict[Figure, Match | None]:
        matcher, passage = Matcher(record.root), self.passage
        return {
            figure: matcher.match(
                figure, self._ply_at(figure.start) if passage.start <= figure.start < passage.end else None
            )
            for figure in passage.figures
        }

    def _start_doubts(self) -> list[str]:
        """What the moves leave open about the diagram that they start from."""
        figure, doubts = self.start.figure, [self.start.doubt] * bool(self.start.doubt)
        if not figure:
            return doubts
        board, chosen = figure.board, squares_on(self.origin._board)
        moves = [self.speller.read(token.text) for token in self.tokens.values()]
        played = reach(self.origin._board, moves)

        def is_open(squares: str) -> bool:
            other = position_of(squares, self.origin._ply())
            return other is not None and squares != chosen and reach(other._board, moves) >= played

        still = [squares for squares, chance in other_readings(board) if is_open(squares)]
        unsure = [
            at
            for squares in still
            if squares != board.squares[::-1]
            for at in differences(squares, board.squares)
        ]
        unsure += [guess.square for guess in board.guesses if guess.piece == "?"]
        doubts += reading_doubts(
            figure, unsure, board.squares[::-1] in still and board.upside_down > 1 - SURE
        )
        if chosen == board.squares[::-1] != board.squares and played < 4:
            doubts.append(f"{figure.name} is turned round, as the moves need")
        return doubts

    def _doubt_at(self, record: Record, ply: int, code: str, message: str, probability: float = 0.5) -> None:
        nodes = [record.root, *record.root.mainline()]
        if ply < len(nodes) and ply in self.tokens:
            token = self.tokens[ply]
            record.diagnostics.append(
                self.book.source.report("warning", code, message, token.start, token.end, ply)
            )
            if all(doubt.ply != ply for doubt in record.doubts):
                place = record.diagnostics[-1].place
                record.doubts.append(
                    Doubt(ply, token.text, nodes[ply].uci(), nodes[ply].san(), probability, place=place)
                )

    def _add_doubts(self, record: Record, confirmed: int, pins: Mapping[int, str]) -> None:
        """`confirmed` is the last ply that a diagram bears out."""
        rival = self.thread.rival
        if rival and rival.first_ply:
            ply = rival.first_ply + self.start.shift - self.origin._ply() + 1
            if ply > confirmed and ply not in pins:
                message = "the text gives two continuations here, and does not show which is the main one"
                self._doubt_at(record, ply, "uncertain-main-line", message)
        unsure = self.book.unsure
        for ply, token in self.tokens.items():
            if (
                ply > confirmed
                and ply not in pins
                and bisect_left(unsure, token.start) < bisect_left(unsure, token.end)
            ):
                self._doubt_at(
                    record, ply, "uncertain-move", f"{token.text} is hard to read in the scan", 0.8
                )

    def _steered(self, pins: Mapping[int, str], check: Crosscheck) -> tuple[Record, Evidence | None]:
        record, evidence = self._decode(pins)
        held: Pins = dict(pins)

        def decode(more: Pins) -> Record | None:
            try:
                attempts.append(self._decode({**held, **more, **pins}))
            except UsageError:
                return None
            return attempts[-1][0]

        attempts: list[tuple[Record, Evidence | None]] = []
        self._graft(record)
        matches = self._matches(record)
        for figure in self.passage.figures:
            match, ply = matches[figure], self._ply_at(figure.start)
            troubled = record.status != "ok" and self.first < figure.start < self.last
            disagrees = bool(match.misprints) and not match.in_variation if match else troubled
            if disagrees and (better := check.steer(record, figure, ply, self.passage.figures, decode)):
                (record, evidence), held = attempts[-1], held | better[1]
                self._graft(record)
                matches = self._matches(record)
        return record, evidence

    def resolve(self, pins: Mapping[int, str] | None = None) -> Outcome:
        book, pins, figure = self.book, pins or {}, self.start.figure
        texts = {
            ply: (" ".join(token.text.split()), book.source.place(token.start, token.end))
            for ply, token in self.tokens.items()
        }
        check = Crosscheck({ply: self.speller.read(token.text) for ply, token in self.tokens.items()}, texts)
        record, evidence = self._steered(pins, check)
        matches = self._matches(record)
        found = [match for match in matches.values() if match]
        confirmed = [match.node for match in found if not match.in_variation and not match.misprints]
        check.drop_settled_doubts(record, confirmed)
        check.report_changes(record, pins)
        self._add_doubts(record, max((node.ply for node in confirmed), default=0), pins)
        own_ply = len(self.start.borrowed) + 1
        borne_out = not figure and any(node.ply >= own_ply - 1 for node in confirmed)
        start_doubts = [] if own_ply in pins or borne_out else self._start_doubts()
        for doubt in start_doubts:
            self._doubt_at(record, own_ply, "uncertain-start", doubt)
        record.diagrams = [printed(book, figure, self.origin.fen(), 0, False, start_doubts)] if figure else []
        for match in found:
            self._add_diagram(record, match, check, pins)
        lone = [one for one, match in matches.items() if not match]
        closing = [one for one in lone if one.start > self.reach]
        end = opening_of(book, closing[0].start, closing[0], self.reach) if closing else self.passage.end
        last = max([self.reach, *(match.figure.start for match in found if match.figure.start < end)])
        record.root.end().comments += book.remarks(
            self.told, min(end, book.end_of_remarks(last, _CLOSING_PARAGRAPHS))
        )
        record.doubts.sort(key=lambda doubt: doubt.ply)
        record.place, record.source = (
            book.source.place(self.first, self.first + 1),
            book.excerpt(self.first, self.told),
        )
        for again in self.repeats:
            _fold(record, again.resolve().records[0][0])
        records = [(record, evidence and replace(evidence, document=self))]
        for one in lone[: len(lone) - len(closing)]:
            records += lone_records(book, [one], one.start, one.end)
        records += lone_records(book, closing, self.reach, self.passage.end)
        truths = [(match.figure, squares_on(match.node._board)) for match in found]
        return Outcome(records, truths, self.variations)

    def with_pins(self, pins: Mapping[int, str]) -> Record:
        return self.resolve(pins).records[0][0]

    def fold_in(self, record: Record, again: Lesson, repeated: Record) -> None:
        self.repeats.append(again)
        _fold(record, repeated)

    def _add_diagram(self, record: Record, match: Match, check: Crosscheck, pins: Mapping[int, str]) -> None:
        figure, node = match.figure, match.node
        place = self.book.source.place(figure.start, figure.start + 1)
        doubts = [check.report_disagreement(record, match, place, pins)] if match.misprints else []
        if corrected := differences(match.squares, figure.board.squares):
            message = f"{figure.name} is hard to read on {square_names(corrected)}; the moves settle it"
            record.diagnostics.append(Diagnostic("note", "diagram-corrected", message, place))
        fen = fen_of(match.squares, node.position()._ply()) if doubts else node.position().fen()
        assert record.diagrams is not None
        record.diagrams.append(printed(self.book, figure, fen, node.ply, match.in_variation, doubts))
        mark = as_comment(f"[#] {figure.label}{'. ' * bool(figure.label and figure.caption)}{figure.caption}")
        node.comments[:0] = [mark] * (mark not in node.comments)
