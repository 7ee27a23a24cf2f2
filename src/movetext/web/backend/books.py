"""A book as its games, lines and diagrams, each with its place in the print."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from movetext.errors import MovetextError, NothingFoundError, UsageError
from movetext.finding.account import Missed
from movetext.game import Game
from movetext.messages import say, say_count
from movetext.record.diagnostics import Place
from movetext.record.printed_diagram import PrintedDiagram
from movetext.resolving.book.item import Item
from movetext.resolving.book.proof import ABOUT_THE_START
from movetext.web.backend.endings import result_doubts
from movetext.web.backend.intake import is_picture
from movetext.web.backend.operations import Setting, applied, game_of, with_start
from movetext.web.backend.review import open_plies, standing
from movetext.web.backend.sources import Collection, Json, Keys, Leaf, Operation, Progress, Source
from movetext.web.backend.uploads import Upload
from movetext.web.backend.viewer import problem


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


def _picture_name(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:16]


def picture(book: Collection, name: str) -> bytes:
    for game in book.games.values():
        for diagram in game.diagrams:
            if isinstance(diagram.original, bytes) and _picture_name(diagram.original) == name:
                return diagram.original
    raise NothingFoundError(say("that diagram is no longer in the book"))


def _diagram(diagram: PrintedDiagram) -> Json:
    shown = diagram.original
    return diagram.to_dict() | (
        {"picture": _picture_name(shown)} if isinstance(shown, bytes) else {"text": shown}
    )


def _start(game: Game) -> str:
    return game.start().fen() if game.uci() else game.tags.get("FEN") or game.start().fen()


def row(game: Game) -> Json:
    """`asks` names what is in doubt apart from the moves."""
    places, waiting = _places(game), open_plies(game)
    starts = [one for one in game.diagnostics if one.code in ABOUT_THE_START and one.severity != "note"]
    return {
        "place": places[0].to_dict(),
        "on_pages": sorted({place.page for place in places if place.page}),
        "fen": _start(game),
        "diagrams": list(map(_diagram, game.diagrams)),
        "asks": ["start"] * (bool(starts) or game._full().marked_doubtful)
        + ["result"] * bool(result_doubts(game)),
        "doubts": [
            problem(one) | {"excerpt": one.excerpt}
            for one in game.diagnostics
            if one.ply in waiting and one.severity != "note"
        ],
    }


def _leaves(pages: list[tuple[str, str, int]], key: str, game: Game) -> list[Leaf]:
    named = sorted({(place.page, place.input) for place in _places(game) if place.page and place.box})
    return [
        Leaf((input, page), pages[page - 1][0], pages[page - 1][2], say("Page {page}", page=page))
        for page, input in named
        if pages
    ]


def collection(source: Source, uploads: list[Upload], progress: Progress) -> Collection:
    """Each record goes out with the progress as soon as it is read."""
    from movetext.api.book import book  # a quarter of the start, which in a browser is waited for

    pages = _pages(source, uploads)
    about: Json = {"pages": [{"input": name, "page": number} for _, name, number in pages], "unfit": {}}
    found, keys = Collection({}, [], {}, about, partial(_leaves, pages)), Keys()
    progress(say("Reading {name}", name=uploads[0].name), **about)
    study = book(
        [(name, data) for name, data in uploads],
        from_lang=source.reading.lang,
        on_progress=lambda done, total: progress(
            say("Looking at the print: {done} of {total}", done=done, total=total)
        ),
    )
    for read in study:
        shown = read.diagrams[0].fen if read.diagrams and not read.uci() else read.start().fen()
        key = keys.of([shown, read.source])
        game = found.games[key] = game_of(Item.of(read._full(), read.evidence))
        progress(
            say_count(len(found.games), "Found {count} game or diagram", "Found {count} games and diagrams"),
            row=row(game) | standing(game) | {"id": key},
        )
    account = about["account"] = study.account.to_dict()
    found.missed.extend(study.account.missed)
    follows = ["", *found.games]
    for at, gap in study.account.gaps.items():
        account["missed"][at] |= {"words": gap.words, "follows": follows[gap.records_before]}
    return found


def corrected(book: Collection, operation: Operation, name: str) -> Collection:
    """One that does not fit changes nothing, and is listed under `unfit`."""
    first = next(iter(book.games.values()), None)
    title = first.tags.get("StudyName", "") if first else os.path.splitext(name)[0]
    try:
        games = applied(
            book.games, operation, Setting(name, title, first.notation["lang"] if first else "en")
        )
    except MovetextError as error:
        return replace(book, about=book.about | {"unfit": book.about["unfit"] | {operation.id: str(error)}})
    return replace(book, games=games)


def still_missed(book: Collection, operations: Sequence[Operation]) -> list[Missed]:
    """Each added item answers one place, by the key that static/views/book/state.js gives it."""
    answered = Counter(one.missed for one in operations if one.id not in book.about["unfit"])
    if not answered:
        return book.missed
    left = []
    for missed, shown in zip(book.missed, book.about["account"]["missed"], strict=True):
        fields = [shown.get(name) for name in ("kind", "page", "line", "box", "words")]
        key = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
        answered[key] -= 1
        left += [missed] * (answered[key] < 0)
    return left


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
    """Saved work of releases 0.1 and 0.2 has a lone diagram's correction as its FEN tag."""
    if game.uci() or not game.diagrams:
        raise UsageError(say("only a book's diagram with no moves can be given another position"))
    return with_start(game, fen)
