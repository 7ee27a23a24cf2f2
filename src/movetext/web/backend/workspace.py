"""The games of a source, with the user's edits.

The browser holds all the work: its files, pins and tags. Everything here is a bounded cache of what
follows from them, so a restart loses only time.
"""

from __future__ import annotations

import threading
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from movetext.errors import IN_BROWSER, NothingFoundError, UsageError
from movetext.finding.account import Missed
from movetext.game import Game
from movetext.messages import listed, say
from movetext.record.diagnostics import Place
from movetext.record.tags import checked_tags
from movetext.web.backend import books, texts
from movetext.web.backend.cache import Cache
from movetext.web.backend.decisions import Decoded, Pins, decide, decoded
from movetext.web.backend.display import Display
from movetext.web.backend.endings import with_result_given, without_rest
from movetext.web.backend.intake import Intake, PagesRead
from movetext.web.backend.pages import PagePicture, page_picture
from movetext.web.backend.review import open_plies, review_view, standing
from movetext.web.backend.rounds import Rounds
from movetext.web.backend.sources import Collection, Json, Progress, Source, silent
from movetext.web.backend.uploads import Uploads
from movetext.web.backend.viewer import game_view, problem, shown_tags

SOURCE_KINDS = ("text", "repair", "sheets", "one-sheet", "book")
_ROOM_FOR_PICTURES = (8 if IN_BROWSER else 128) << 20


class Edit(NamedTuple):
    pins: Pins
    tags: Mapping[str, str]
    """An empty value takes the tag away."""
    keeps_rest: bool = False
    """Whether the writing after an end that the user has set stays, as a comment."""


Edits = Mapping[str, Edit]
NO_EDIT = Edit({}, {})


def _with_tags(game: Game, changes: Mapping[str, str]) -> Game:
    changes = {name: changes[name] for name in changes if name != "FEN"}
    if not changes:
        return game
    given = checked_tags({name: value for name, value in changes.items() if value})
    kept = {name: value for name, value in game.tags.items() if changes.get(name, value)}
    return Game._of(replace(game._full(), tags=kept | given), game.evidence)


def _of_a_book(source: Source, game: Game) -> Json:
    return books.row(game) if source.kind == "book" else {}


class Workspace:
    def __init__(self, uploads: Uploads | None = None, pages: PagesRead | None = None) -> None:
        self.uploads = uploads or Uploads()
        self.intake = Intake(self.uploads, pages)
        self._rounds = Rounds(self.intake)
        # Each keystroke makes another text, which must not push out what took minutes to read.
        self._texts = Cache[Collection](texts.MOST_GAMES, lambda found: max(len(found.games), 5000))
        self._scans, self._books = Cache[Collection](10), Cache[Collection](3)
        self._corrections = Cache[Collection](30)
        self._reading_a_book = threading.Lock()
        self._decoded = Cache[Decoded](500)
        self._pictures = Cache[PagePicture](_ROOM_FOR_PICTURES, lambda picture: len(picture.jpeg))

    def picture(self, file: str, page: int, rotation: int) -> PagePicture:
        key = file, page, rotation
        return self._pictures.made(key, lambda: page_picture(self.uploads[file], page, rotation))

    def page(self, file: str, page: int, rotation: int) -> Json:
        picture = self.picture(file, page, rotation)
        return {"url": f"api/pages/{file}/{page}/{rotation}", "size": (picture.width, picture.height)}

    def _collection(self, source: Source, progress: Progress = silent) -> Collection:
        if source.kind not in SOURCE_KINDS or not source.files:
            raise UsageError(f"a source has files, and one of the kinds {listed(SOURCE_KINDS, 'or')}")
        self.uploads.check(source.files)  # the pictures are needed again, even if the games are at hand
        if source.kind in ("text", "repair"):
            return self._texts.made(source, lambda: texts.collection(source, self.uploads.all(source.files)))
        if source.kind != "book":
            return self._scans.made(source, lambda: self._rounds.collection(source, progress))
        return self._corrected(source, progress)

    def _book(self, source: Source, progress: Progress) -> Collection:
        source = source._replace(operations=())
        if found := self._books.get(source):
            return found
        with self._reading_a_book:
            uploads = self.uploads.all(source.files)
            return self._books.made(source, lambda: books.collection(source, uploads, progress))

    def _corrected(self, source: Source, progress: Progress) -> Collection:
        """Goes on from the longest part of the list that is at hand."""
        book, operations = self._book(source, progress), source.operations

        def step(count: int) -> Source:
            return source._replace(operations=operations[:count])

        known = ((count, self._corrections.get(step(count))) for count in range(len(operations), 0, -1))
        done, book = next(((count, found) for count, found in known if found), (0, book))
        for count, operation in enumerate(operations[done:], done + 1):
            name = self.uploads[source.files[0]].name
            book = self._corrections.put(step(count), books.corrected(book, operation, name))
        return book

    def diagram(self, source: Source, name: str) -> Json:
        """The picture of a diagram in a book that has no pages."""
        picture = books.picture(self._collection(source), name)
        return self.page(self.uploads.add(say("a diagram"), picture), 1, 0)

    def _original(self, source: Source, key: str) -> Game:
        if (game := self._collection(source).games.get(key)) is None:
            raise NothingFoundError(say("that game is no longer in the input"))
        return game

    def _pinned(self, game: Game, pins: Pins) -> Decoded:
        """By the game itself, which a change to other sheets of its round leaves as it is."""
        if not pins:
            return Decoded(game, pins)
        return self._decoded.made((game, frozenset(pins.items())), lambda: decoded(game, pins))

    def _edited(self, game: Game, edit: Edit) -> Game:
        if fen := edit.tags.get("FEN"):
            game = books.with_position(game, fen)
        game = self._pinned(game, edit.pins).game
        if not edit.keeps_rest:
            game = without_rest(game, edit.pins)
        if edit.tags.get("Result"):
            game = with_result_given(game)
        return _with_tags(game, edit.tags)

    def _fitting(self, game: Game, pins: Pins) -> Pins:
        """Pins made for other pages or another language hold up to the first that no longer fits."""

        def fails(count: int) -> bool:
            try:
                self._pinned(game, dict(sorted(pins.items())[:count]))
            except UsageError:
                return True
            return False

        if not pins or not fails(len(pins)):
            return pins
        return dict(sorted(pins.items())[: bisect_left(range(len(pins)), True, key=fails) - 1])

    def overview(self, source: Source, edits: Edits, progress: Progress) -> Json:
        collection, rows = self._collection(source, progress), []
        for key, original in collection.games.items():
            edit = edits.get(key, NO_EDIT)
            pins = self._fitting(original, edit.pins)
            game = self._edited(original, edit._replace(pins=pins))
            row = {
                "key": key,
                "line": original.line,
                "tags": shown_tags(game),
                "status": game.status,
                "pages": len(collection.leaves(key, game)),
                "open": len(open_plies(game)),
                "stale": pins != edit.pins,
            }
            if source.kind != "text":
                row |= standing(game) | {"pins": pins, "sheets": []}
            elif game.status == "doubtful":
                row["status_with_result"] = with_result_given(game).status
            rows.append(row | collection.rows.get(key, {}) | _of_a_book(source, game))
        return collection.about | {"games": rows, "notes": [problem(note) for note in collection.notes[:50]]}

    def view(self, source: Source, key: str, edit: Edit, display: Display) -> Json:
        return game_view(self._edited(self._original(source, key), edit), display)

    def decide(self, source: Source, key: str, pins: Pins, ply: int, move: str | None) -> Pins:
        game = self._original(source, key)
        after = decide(self._pinned(game, pins), ply, move)
        return self._decoded.put((game, frozenset(after.pins.items())), after).pins

    def review(self, source: Source, key: str, pins: Pins, display: Display) -> Json:
        pinned = self._pinned(self._original(source, key), pins)
        leaves = self._collection(source).leaves(key, pinned.game)
        pictures = [self.picture(leaf.file, leaf.page, leaf.rotation) for leaf in leaves]
        unpaged = source.kind == "book" and not leaves
        in_source = books.places_in_source(pinned.game) if unpaged else {}

        def locate(copy: int, cell: int, place: Place) -> Json | None:
            if unpaged:
                return in_source.get(cell, {})
            if place.box is None:
                return place.to_dict() if place.column else None
            for at, leaf in enumerate(leaves):
                if (leaf.copy, leaf.holds) == (copy, (place.input, place.page)):
                    return {"page": at, "box": pictures[at].upright(place.box)}
            return None

        pages = [
            self.page(leaf.file, leaf.page, leaf.rotation)
            | {"copy": leaf.copy, "name": leaf.name, "header": leaf.header and picture.upright(leaf.header)}
            for leaf, picture in zip(leaves, pictures, strict=True)
        ]
        return review_view(pinned, display, locate) | {
            "pages": pages,
            "excerpt": pinned.game.source if unpaged else None,
            "row": _of_a_book(source, pinned.game),
        }

    def missed(self, source: Source) -> list[Missed]:
        return books.still_missed(self._collection(source), source.operations)

    def games(self, source: Source, edits: Edits, key: str | None) -> Iterator[Game]:
        """All the games as edited, or just one."""
        chosen = {key: self._original(source, key)} if key else self._collection(source).games
        return (self._edited(game, edits.get(key, NO_EDIT)) for key, game in chosen.items())
