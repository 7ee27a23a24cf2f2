"""A book as its games, lines and diagrams, each with its place in the print."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from movetext.api.book import book
from movetext.api.fen import fen as inspected
from movetext.errors import UsageError
from movetext.game import Game
from movetext.record.diagnostics import Place
from movetext.record.record import start_tags
from movetext.record.tags import one_line
from movetext.record.tree import Node
from movetext.rules import Position
from movetext.web.backend.intake import is_picture
from movetext.web.backend.review import standing
from movetext.web.backend.sources import Collection, Json, Keys, Leaf, Progress, Source
from movetext.web.backend.uploads import Upload

_ABOUT_A_LONE_DIAGRAM = ("uncertain-diagram", "turn-assumed")


def _pages(source: Source, uploads: list[Upload]) -> list[tuple[str, str, int]]:
    """Each page's file, its name and its number in it. A book with no pictures of its pages has none."""
    if not all(map(is_picture, uploads)):
        return []
    from movetext.documents.images import count_pages

    return [
        (file, name, number + 1)
        for file, (name, data) in zip(source.files, uploads, strict=True)
        for number in range(count_pages(data, name=name))
    ]


def _places(game: Game) -> list[Place]:
    cells = [cell.place for copy in (game.evidence.copies if game.evidence else ()) for cell in copy.cells]
    return [game.place or Place(), *cells, *(diagram.place for diagram in game.diagrams)]


def _row(game: Game) -> Json:
    places = _places(game)
    return {
        "sheets": [],
        "place": places[0].to_dict(),
        "on_pages": sorted({place.page for place in places if place.page}),
        "fen": game.diagrams[0].fen if game.diagrams and not game.uci() else game.start().fen(),
        "diagrams": [diagram.to_dict() for diagram in game.diagrams],
    }


def _leaves(pages: list[tuple[str, str, int]], key: str, game: Game) -> list[Leaf]:
    named = sorted({(place.page, place.input) for place in _places(game) if place.page and place.box})
    return [
        Leaf((input, page), pages[page - 1][0], pages[page - 1][2], f"Page {page}")
        for page, input in named
        if pages
    ]


def collection(source: Source, uploads: list[Upload], progress: Progress) -> Collection:
    """Each record goes out with the progress as soon as it is read."""
    pages = _pages(source, uploads)
    about: Json = {"pages": [{"input": name, "page": number} for _, name, number in pages]}
    found, keys = Collection({}, [], {}, about, partial(_leaves, pages)), Keys()
    progress(f"Reading {uploads[0].name}", **about)
    study = book(
        [(name, data) for name, data in uploads],
        from_lang=source.reading.lang,
        on_progress=lambda done, total: progress(f"Looking at the print: {done} of {total}"),
    )
    for game in study:
        row = _row(game)
        key = keys.of([row["fen"], game.source])
        found.games[key], found.rows[key] = game, row
        progress(f"Found {len(found.games)} games and diagrams", row=row | standing(game) | {"id": key})
    about["account"] = study.account.to_dict()
    return found


def places_in_source(game: Game) -> dict[int, Json]:
    """Where the game's own stretch of the book's text has each cell, for a book with no pages to show."""
    found, text, at = {}, game.source, 0
    for index, cell in enumerate(game.evidence.copies[0].cells if game.evidence else ()):
        pattern = r"(?<![^\W\d])" + r"\s*".join(map(re.escape, cell.written.split()))
        if cell.written and (match := re.compile(pattern).search(text, at)):
            start, at = match.span()
            line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
            found[index] = {"line": line, "column": column, "length": at - start}
    return found


def with_position(game: Game, fen: str) -> Game:
    """A diagram with no moves, as the user has corrected or confirmed it. A book may print any position."""
    if game.uci() or not game.diagrams:
        raise UsageError("only a book's diagram with no moves can be given another position")
    record, position = game._full(), inspected(fen).position
    root = Node(position or Position())
    root.comments += record.root.comments
    tags = {name: value for name, value in record.tags.items() if name not in ("FEN", "SetUp")}
    return Game._of(
        replace(
            record,
            root=root,
            tags=tags | (start_tags(position) if position else {"SetUp": "1", "FEN": one_line(fen)}),
            diagrams=[replace(game.diagrams[0], fen=fen, doubts=())],
            diagnostics=[found for found in record.diagnostics if found.code not in _ABOUT_A_LONE_DIAGRAM],
            marked_doubtful=position is None,
        )
    )
