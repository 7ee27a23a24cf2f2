"""Tells what a file is: text, scoresheets or diagrams."""

from __future__ import annotations

import base64
import io
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from copy import copy
from functools import partial
from typing import Any, NamedTuple

from movetext.api.diagram import diagram
from movetext.api.pairings import every_round
from movetext.api.reading import parse, read
from movetext.api.sheets import read_sheets
from movetext.errors import InputError, MovetextError, NothingFoundError, UsageError
from movetext.files.kinds import PAGED, Kind, kind_of
from movetext.messages import say
from movetext.vision.scoresheet.sheet import Sheet, page_name
from movetext.vision.subjects import PAGES_TO_TELL, PLIES_OF_A_GAME, is_book, is_plainly_a_sheet
from movetext.web.backend.cache import Cache
from movetext.web.backend.pages import page_picture
from movetext.web.backend.sources import Outline, Progress
from movetext.web.backend.texts import text_of
from movetext.web.backend.uploads import Upload, Uploads

KINDS = ("text", "sheets", "diagrams")
MOST_DIAGRAMS = 200

_TEXT_TO_TELL = 2000


class ReadPages(NamedTuple):
    sheets: list[Sheet]
    problems: list[MovetextError]


class PagesRead:
    """By a file's id, and the grids that the user has outlined in it."""

    def __init__(self) -> None:
        self._cache = Cache[ReadPages](400, lambda pages: len(pages.sheets) + 1)

    def made(self, id: str, outlines: tuple[Outline, ...], read: Callable[[], ReadPages]) -> ReadPages:
        return self._cache.made((id, outlines), read)


def is_picture(upload: Upload) -> bool:
    """Or a PDF: whatever has pages that can be shown."""
    return kind_of(upload.data) in PAGED


def _corners(upload: Upload, outlines: tuple[Outline, ...]) -> dict[str, list[tuple[float, float]]]:
    found = {}
    for _, page, corners in outlines:
        picture = page_picture(upload, page, 0)
        found[page_name(upload.name, page)] = [(x * picture.width, y * picture.height) for x, y in corners]
    return found


def _bare(problem: MovetextError) -> MovetextError:
    """A copy without the traceback and the cause, which would keep the whole file in memory."""
    bare = copy(problem).with_traceback(None)  # tblib, which Dask loads, makes copies keep both
    bare.__cause__ = bare.__context__ = None
    return bare


def _pairings_in(upload: Upload) -> list[dict[str, str]]:
    with suppress(InputError):
        return every_round([upload])
    return []


def _holds_chess(text: str) -> bool:
    games = read(io.StringIO(text), errors="keep")
    return any(
        game.uci() or "FEN" in game.tags or any(found.ply for found in game.diagnostics) for game in games
    )


def _as_text(upload: Upload) -> dict[str, Any]:
    """Text with no moves and no position gets `pairings`, which is empty if it is no list by itself."""
    try:
        text = text_of(upload)
    except InputError:
        if pairings := _pairings_in(upload):
            return {"kind": "pairings", "pairings": pairings}
        raise
    if _holds_chess(text[:_TEXT_TO_TELL]) or _holds_chess(text):
        return {"kind": "text", "text": text}
    return {"kind": "text", "text": text, "pairings": _pairings_in(upload)}


class _NoSheetsError(Exception):
    """Stops the search for scoresheets in what is plainly a book."""


class Intake:
    def __init__(self, uploads: Uploads, pages: PagesRead | None = None) -> None:
        self._uploads, self._pages = uploads, pages or PagesRead()
        self._diagrams = Cache[dict[str, Any]](1)  # a photo is checked, and then read
        # Recognition uses every core, and each picture can take much memory.
        self._one_at_a_time = threading.Lock()

    def sheets(
        self, id: str, progress: Progress, patient: bool = True, outlines: tuple[Outline, ...] = ()
    ) -> ReadPages:
        problems, done = list[MovetextError](), 0

        def on_page(name: str) -> None:
            nonlocal done
            done += 1
            if not patient and done == len(problems) == PAGES_TO_TELL:
                raise _NoSheetsError
            progress(say("Read page {page} of {name}", page=done, name=name))

        def on_problem(problem: MovetextError) -> None:
            problems.append(_bare(problem))

        def read_all() -> ReadPages:
            upload = self._uploads[id]
            progress(say("Reading {name}", name=upload.name))
            with self._one_at_a_time:
                source, corners = (upload.name, upload.data), _corners(upload, outlines) or None
                return ReadPages(
                    read_sheets(
                        source, corners=corners, on_problem=on_problem, on_page=partial(on_page, upload.name)
                    ),
                    problems,
                )

        return self._pages.made(id, outlines, read_all)

    def _as_diagrams(self, id: str, progress: Progress) -> dict[str, Any]:
        return self._diagrams.made(id, lambda: self._diagrams_in(self._uploads[id], progress))

    def _diagrams_in(self, upload: Upload, progress: Progress) -> dict[str, Any]:
        found: list[dict[str, Any]] = []
        with self._one_at_a_time:
            for one in diagram(
                (upload.name, upload.data),
                on_progress=lambda done, total: progress(
                    say("Looking for diagrams: page {page} of {total}", page=done, total=total)
                ),
            ):
                if len(found) == MOST_DIAGRAMS:
                    note = say(
                        "The app shows the first {most} diagrams; movetext diagram reads them all.",
                        most=MOST_DIAGRAMS,
                    )
                    return {"kind": "diagrams", "diagrams": found, "note": note}
                picture = "data:image/png;base64," + base64.b64encode(one.picture).decode()
                found.append(one.to_dict() | {"picture": picture})
        return {"kind": "diagrams", "diagrams": found}

    def _as_picture(self, id: str, progress: Progress) -> dict[str, Any]:
        upload, pages = self._uploads[id], ReadPages([], [])
        with suppress(_NoSheetsError):
            pages = self.sheets(id, progress, patient=False)
        if not any(map(is_plainly_a_sheet, pages.sheets)):
            with suppress(NothingFoundError):
                return self._as_diagrams(id, progress)
        if pages.sheets:
            return {"kind": "sheets"}
        faults = (_bare(problem) for problem in pages.problems if isinstance(problem, InputError))
        raise next(faults, None) or NothingFoundError(
            say(
                "{name}: no scoresheet with moves and no diagram was found. Photograph it from "
                "above, in even light, so that it is sharp and fills most of the picture",
                name=upload.name,
            )
        )

    def _is_book(self, upload: Upload, progress: Progress) -> bool:
        with self._one_at_a_time if is_picture(upload) else nullcontext():
            return is_book(
                *upload,
                lambda page: progress(say("Looking at page {page} of {name}", page=page, name=upload.name)),
            )

    def recognise(self, id: str, kind: str | None, progress: Progress) -> dict[str, Any]:
        """What a file holds. `kind` overrules the guess."""
        if kind not in (None, *KINDS):
            raise UsageError(f"a file is read as one of {', '.join(KINDS)}, not {kind!r}")
        with self._uploads.on_trial(id) as (upload,):
            if kind is None and self._is_book(upload, progress):
                return {"kind": "book"}
            return self._recognise(id, upload, kind, progress)

    def _recognise(self, id: str, upload: Upload, kind: str | None, progress: Progress) -> dict[str, Any]:
        if kind == "sheets" and not is_picture(upload) and (pairings := _pairings_in(upload)):
            return {"kind": "pairings", "pairings": pairings}
        if kind == "sheets":
            sheets, problems = self.sheets(id, progress)
            if not sheets:
                raise _bare(problems[0])
            return {"kind": "sheets"}
        if kind == "diagrams":
            return self._as_diagrams(id, progress)
        if kind == "text" or not is_picture(upload):
            return _as_text(upload)
        if kind_of(upload.data) is Kind.PDF:
            with suppress(InputError):
                text = text_of(upload)
                if any(len(game.uci()) >= PLIES_OF_A_GAME for game in parse(text, errors="keep")):
                    return {"kind": "text", "text": text}
        return self._as_picture(id, progress)
