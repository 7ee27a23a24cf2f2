"""Puts a passage's footnotes and side lines at their moves."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from movetext.reading.prose.page import Page
from movetext.reading.prose.runs import Run
from movetext.record.record import Record
from movetext.record.tree import Node
from movetext.resolving.book.line import PrintedLine, nodes_of
from movetext.resolving.book.variations import Aside, Grafter, asides_on


class Notes(NamedTuple):
    variations: list[Run]
    reach: int
    """Where the last of them stands, or else the line's last move."""


def _asides(line: PrintedLine, start: int) -> list[tuple[int, Aside]]:
    """The runs in the notes, each with the offset that it is about."""
    book, own = line.book, {link.run for link in line.thread.links}
    in_text = asides_on(book.page, book.item_at(start), book.item_at(line.end))
    found = [(aside.start, aside) for aside in in_text if aside.run not in own]
    for note in book.footnotes_in(start, line.end):
        page = Page(book.whole, book.style, note.start, note.end)
        found += [(note.cited, aside) for aside in asides_on(page, 0, len(page.items))]
    return sorted(found, key=lambda pair: (pair[0], pair[1].start))


def _printed_at(line: PrintedLine, record: Record) -> list[tuple[int, Node]]:
    """The moves with their offsets. After a repair, only the decoder knows which is printed where."""
    moves = nodes_of(record)[1:]
    offsets = (line.book.source.offset_of(places[0]) for places in record.places)
    decoded = [(offset, node) for offset, node in zip(offsets, moves, strict=False) if offset is not None]
    return decoded or [(line.tokens[node.ply].start, node) for node in moves if node.ply in line.tokens]


def _says_only(comment: str, moves: str) -> bool:
    return moves in comment and not any(map(str.isalnum, comment.replace(moves, "", 1)))


def add_notes(line: PrintedLine, record: Record, start: int) -> Notes:
    """`start` is where the line's passage starts."""
    moves = [(-1, record.root), *_printed_at(line, record)]

    def node_at(offset: int) -> Node:
        return moves[bisect_right(moves, offset, key=lambda pair: pair[0]) - 1][1]

    for note in line.book.footnotes_in(start, line.end):
        node_at(note.cited).comments.append(line.book.wording(note))
    grafter = Grafter(record.root, line.speller, line.start.shift)
    placed = [
        (offset, aside.run) for offset, aside in _asides(line, start) if grafter.add(aside, node_at(offset))
    ]
    for aside in grafter.told:  # a comment that is nothing but a variation would only repeat it
        node = node_at(aside.start)
        node.comments = [one for one in node.comments if not _says_only(one, aside.text)]
    reach = max([line.last, *(offset for offset, run in placed if run.first_ply)])
    return Notes([run for _, run in placed], reach)
