"""The games of a source, with the user's edits.

The browser holds all the work: its files, pins and tags. Everything here is a bounded cache of what
follows from them, so a restart loses only time.
"""

from __future__ import annotations

import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from movetext.api.scan import Sheet, scan, scan_each
from movetext.errors import NothingFoundError, UsageError
from movetext.game import Game
from movetext.record.diagnostics import Diagnostic, Place
from movetext.record.tags import checked_tags
from movetext.web.backend import texts
from movetext.web.backend.cache import Cache
from movetext.web.backend.decisions import Decoded, Pins, decide, decoded
from movetext.web.backend.display import Display
from movetext.web.backend.intake import Intake, Progress
from movetext.web.backend.pages import PagePicture, page_picture
from movetext.web.backend.review import open_plies, review_view, standing
from movetext.web.backend.spans import whereabouts
from movetext.web.backend.uploads import Uploads
from movetext.web.backend.viewer import game_view, problem

SOURCE_KINDS = ("text", "repair", "sheets", "one-sheet")
_LISTED_TAGS = ("White", "Black", "Result", "Event", "Date", "Round", "Board", "Site", "ECO", "Opening")


class Source(NamedTuple):
    """`one-sheet` takes the files as one player's pages, in order; `sheets` sorts them into games."""

    kind: str
    files: tuple[str, ...]
    reading: texts.Reading


class Edit(NamedTuple):
    pins: Pins
    tags: Mapping[str, str]
    """An empty value takes the tag away."""


Edits = Mapping[str, Edit]
NO_EDIT = Edit({}, {})


class _Page(NamedTuple):
    file: str
    sheet: Sheet

    @property
    def id(self) -> str:
        """Made of the file's content, so it lasts."""
        return f"{self.file}-{self.sheet.page}"


class _Collection(NamedTuple):
    games: dict[str, Game]
    """By a key that stays the same when other games or pages are added."""
    notes: list[Diagnostic]
    pages: dict[tuple[str | None, int | None], _Page]
    whereabouts: Sequence[dict[str, Any]] = ()
    """Of each game in a text."""


def _keyed_by_tags(games: list[Game]) -> dict[str, Game]:
    keyed, seen = {}, Counter[int]()
    for game in games:
        tags = sorted(pair for pair in game.tags.items() if pair[0] != "Result")
        digest = zlib.crc32(ascii(tags).encode())
        seen[digest] += 1
        keyed[f"{digest:x}-{seen[digest]}"] = game
    return keyed


def _pages_of(game: Game, collection: _Collection) -> list[list[_Page]]:
    """Each copy's pages."""
    copies = game.evidence.copies if game.evidence and collection.pages else ()
    names = (dict.fromkeys((cell.place.input, cell.place.page) for cell in copy.cells) for copy in copies)
    return [[collection.pages[name] for name in pages] for pages in names]


def _with_tags(game: Game, changes: Mapping[str, str]) -> Game:
    if not changes:
        return game
    given = checked_tags({name: value for name, value in changes.items() if value})
    kept = {name: value for name, value in game.tags.items() if changes.get(name, value)}
    return Game._of(replace(game._full(), tags=kept | given), game.evidence)


class Workspace:
    def __init__(self) -> None:
        self.uploads = Uploads()
        self.intake = Intake(self.uploads)
        self._collections = Cache[_Collection](texts.MOST_GAMES, lambda found: max(len(found.games), 5000))
        self._decoded = Cache[Decoded](500)
        self._pictures = Cache[PagePicture](128 << 20, lambda picture: len(picture.jpeg))

    def picture(self, file: str, page: int, rotation: int) -> PagePicture:
        key = file, page, rotation
        return self._pictures.made(key, lambda: page_picture(self.uploads[file], page, rotation))

    def _scan(self, source: Source, progress: Progress) -> _Collection:
        found = _Collection({}, [], {})
        for file in source.files:
            sheets, problems = self.intake.sheets(file, progress)
            found.pages.update({(sheet.input, sheet.page): _Page(file, sheet) for sheet in sheets})
            found.notes.extend(Diagnostic("warning", "page-skipped", str(fault)) for fault in problems)
        if sheets := [page.sheet for page in found.pages.values()]:
            progress("Working out the games" if len(sheets) > 1 else "Working out the game")
            lang = source.reading.lang
            pile = source.kind == "sheets"
            for game in scan_each(sheets, from_lang=lang) if pile else [scan(sheets, from_lang=lang)]:
                found.games[_pages_of(game, found)[0][0].id] = game
        return found

    def _read(self, source: Source, progress: Progress) -> _Collection:
        if source.kind in ("sheets", "one-sheet"):
            return self._scan(source, progress)
        uploads = self.uploads.all(source.files)
        if source.kind == "text":
            games, notes = texts.games_in(uploads[0], source.reading)
            spans = list(whereabouts(texts.typed(uploads[0]), games))
            return _Collection(_keyed_by_tags(games), notes, {}, spans)
        games, notes = texts.repaired(uploads, source.reading)
        return _Collection({str(number): game for number, game in enumerate(games, 1)}, notes, {})

    def _collection(self, source: Source, progress: Progress = lambda text: None) -> _Collection:
        if source.kind not in SOURCE_KINDS or not source.files:
            raise UsageError(f"a source has files, and one of the kinds {', '.join(SOURCE_KINDS)}")
        self.uploads.all(source.files)  # the pictures are needed again, even if the games are at hand
        return self._collections.made(source, lambda: self._read(source, progress))

    def _original(self, source: Source, key: str) -> Game:
        if (game := self._collection(source).games.get(key)) is None:
            raise NothingFoundError("that game is no longer in the input")
        return game

    def _pinned(self, source: Source, key: str, pins: Pins) -> Decoded:
        game = self._original(source, key)
        if not pins:
            return Decoded(game, pins)
        return self._decoded.made((source, key, frozenset(pins.items())), lambda: decoded(game, pins))

    def _edited(self, source: Source, key: str, game: Game, edit: Edit) -> Game:
        return _with_tags(self._pinned(source, key, edit.pins).game if edit.pins else game, edit.tags)

    def _fitting(self, source: Source, key: str, pins: Pins) -> Pins:
        """Pins made for other pages or another language hold up to the first that no longer fits."""

        def fails(count: int) -> bool:
            try:
                self._pinned(source, key, dict(sorted(pins.items())[:count]))
            except UsageError:
                return True
            return False

        if not pins or not fails(len(pins)):
            return pins
        return dict(sorted(pins.items())[: bisect_left(range(len(pins)), True, key=fails) - 1])

    def overview(self, source: Source, edits: Edits, progress: Progress) -> dict[str, Any]:
        collection, rows = self._collection(source, progress), []
        for (key, original), where in zip_longest(collection.games.items(), collection.whereabouts):
            edit = edits.get(key, NO_EDIT)
            pins = self._fitting(source, key, edit.pins)
            game = self._edited(source, key, original, Edit(pins, edit.tags))
            copies = _pages_of(game, collection)
            row = {
                "key": key,
                "line": original.line,
                "tags": {name: game.tags[name] for name in _LISTED_TAGS if name in game.tags},
                "status": game.status,
                "pages": sum(map(len, copies)),
                "open": len(open_plies(game)),
                "stale": pins != edit.pins,
            }
            if where is None:
                sheets = [[{"id": page.id, "name": str(page.sheet)} for page in pages] for pages in copies]
                where = {"sheets": sheets, "pins": pins} | standing(game)
            rows.append(row | where)
        return {"games": rows, "notes": [problem(note) for note in collection.notes[:50]]}

    def view(self, source: Source, key: str, edit: Edit, display: Display) -> dict[str, Any]:
        return game_view(self._edited(source, key, self._original(source, key), edit), display)

    def decide(self, source: Source, key: str, pins: Pins, ply: int, move: str | None) -> Pins:
        after = decide(self._pinned(source, key, pins), ply, move)
        return self._decoded.put((source, key, frozenset(after.pins.items())), after).pins

    def review(self, source: Source, key: str, pins: Pins, display: Display) -> dict[str, Any]:
        collection, pinned = self._collection(source), self._pinned(source, key, pins)
        shown: list[dict[str, Any]] = []
        pictures: dict[tuple[str | None, int | None], tuple[int, PagePicture]] = {}
        for copy, pages in enumerate(_pages_of(pinned.game, collection)):
            for file, sheet in pages:
                picture = self.picture(file, sheet.page, sheet.rotation)
                pictures[sheet.input, sheet.page] = len(shown), picture
                shown.append(
                    {
                        "copy": copy,
                        "name": str(sheet),
                        "url": f"/api/pages/{file}/{sheet.page}/{sheet.rotation}",
                        "size": (picture.width, picture.height),
                        "header": sheet.header and picture.upright(sheet.header),
                    }
                )

        def locate(place: Place) -> dict[str, Any] | None:
            if place.box is None:
                return place.to_dict() if place.column else None
            index, picture = pictures[place.input, place.page]
            return {"page": index, "box": picture.upright(place.box)}

        return review_view(pinned, display, locate) | {"pages": shown}

    def games(self, source: Source, edits: Edits, key: str | None) -> Iterator[Game]:
        """All the games as edited, or just one."""
        chosen = {key: self._original(source, key)} if key else self._collection(source).games
        return (self._edited(source, key, game, edits.get(key, NO_EDIT)) for key, game in chosen.items())
