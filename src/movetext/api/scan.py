"""Handwritten scoresheets to games."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from movetext.api.decode import decode
from movetext.batch.workers import ordered_map
from movetext.errors import InputError, MovetextError, UsageError, require
from movetext.files.pictures import Source, named_contents
from movetext.game import Game
from movetext.notation.languages import language
from movetext.record.diagnostics import Diagnostic, Place
from movetext.record.tags import OF_THE_START, checked_tags, one_line
from movetext.vision.scoresheet.sheet import Sheet
from movetext.writing.sheet_code import decode_tags

if TYPE_CHECKING:
    from movetext.documents.images import Page

__all__ = ["Sheet", "read_sheets", "scan", "scan_each"]

Pages = Source | Sheet | Iterable[Source | Sheet]
OnProblem = Callable[[MovetextError], None]

_MOST_PAGES_OF_A_GAME = 8


def read_sheets(
    inputs: Pages,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_problem: OnProblem | None = None,
    on_page: Callable[[], None] | None = None,
) -> list[Sheet]:
    """Read each page once. `scan` and `scan_each` take the results in place of pictures.

    An input is a path, a folder, "-", bytes, a binary file or `(name, bytes)`. An unusable file (InputError)
    or a page with no moves (NothingFoundError) goes to `on_problem`, and is raised if there is none.
    """
    _require_vision()
    sheets = []
    for outcome in ordered_map(_read, _pages(inputs), jobs=jobs, scheduler=scheduler):
        if isinstance(outcome, Sheet):
            sheets.append(outcome)
        elif on_problem:
            on_problem(outcome)
        else:
            raise outcome
        if on_page:
            on_page()
    return sheets


def scan(
    pages: Pages,
    *,
    opponent: Pages | None = None,
    from_lang: str | None = None,
    tags: Mapping[str, str] | None = None,
    pins: Mapping[int, str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Game:
    """The game on one player's pages, given in order. `opponent` adds the other player's.

    `from_lang` names the piece letters on `pages`; those of the opponent are always detected.
    """
    lang, given = _checked_language(from_lang), checked_tags(tags)
    from movetext.vision.scoresheet.game import evidence_of
    from movetext.vision.scoresheet.pairing import are_different_games

    skipped: list[MovetextError] = []
    copies = [_one_copy(pages, lang, skipped, jobs, scheduler)]
    if opponent:
        copies.append(_one_copy(opponent, None, skipped, jobs, scheduler))
        if are_different_games(*copies):
            raise UsageError(f"{copies[0][0]} and {copies[1][0]} do not record the same game")
    game = decode(evidence_of(copies, (lang, None), given), pins)
    game.diagnostics.extend(Diagnostic("note", "page-skipped", str(problem), Place()) for problem in skipped)
    return game


def scan_each(
    inputs: Pages,
    *,
    from_lang: str | None = None,
    tags: Mapping[str, str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_problem: OnProblem | None = None,
    on_page: Callable[[], None] | None = None,
) -> list[Game]:
    """The games on a pile of sheets in any order. The tag MovetextPages names each game's pages."""
    lang, given = _checked_language(from_lang), checked_tags(tags)
    from movetext.vision.scoresheet.game import evidence_of
    from movetext.vision.scoresheet.pairing import sort_into_games

    def game_of(copies: list[list[Sheet]]) -> Game:
        names = "; ".join(" + ".join(map(str, pages)) for pages in copies)
        return decode(evidence_of(copies, (lang, lang), {**given, "MovetextPages": names}))

    sheets = read_sheets(inputs, jobs=jobs, scheduler=scheduler, on_problem=on_problem, on_page=on_page)
    return list(ordered_map(game_of, sort_into_games(sheets, lang), jobs=jobs))


def _require_vision() -> None:
    require("vision", "cv2", "onnxruntime", "PIL", "pillow_heif", "pypdfium2")


def _checked_language(lang: str | None) -> str | None:
    _require_vision()
    from movetext.vision.scoresheet.cells.meanings import piece_shapes

    if lang is None:
        return None
    found = language(lang)
    if found.code not in piece_shapes():
        raise UsageError(
            f"handwritten {found.name} cannot be read; these can: {' '.join(sorted(piece_shapes()))}"
        )
    return found.code


def _pages(inputs: Pages) -> Iterator[Page | Sheet | MovetextError]:
    """Problems travel with the pages, so that they are reported in order whatever the workers do."""
    from movetext.documents.images import load_pages

    named = isinstance(inputs, tuple) and list(map(type, inputs)) == [str, bytes]
    single = (
        named
        or isinstance(inputs, str | bytes)
        or hasattr(inputs, "read")
        or not isinstance(inputs, Iterable)
    )
    for source in cast("Iterable[Source | Sheet]", [inputs] if single else inputs):
        for item in [source] if isinstance(source, Sheet) else named_contents(source):
            if not isinstance(item, tuple):
                yield item
                continue
            try:
                yield from load_pages(item[1], name=item[0])
            except InputError as error:
                yield error


def _read(page: Page | Sheet | MovetextError) -> Sheet | MovetextError:
    from movetext.vision.scoresheet.reader import read_sheet

    if isinstance(page, Sheet | MovetextError):
        return page
    try:
        sheet = read_sheet(page)
    except MovetextError as error:
        return error.with_traceback(None)  # which would keep the page's pixels
    tags = ((name, one_line(value)) for name, value in decode_tags(sheet.code).items())
    return replace(sheet, tags={name: value for name, value in tags if name not in {*OF_THE_START, "Result"}})


def _one_copy(
    pages: Pages, lang: str | None, skipped: list[MovetextError], jobs: int | None, scheduler: str | None
) -> list[Sheet]:
    """One player's sheets. A page with no moves is skipped, unless the game may go on there."""
    from movetext.vision.scoresheet.cells.scores import is_full
    from movetext.vision.scoresheet.pairing import opens_a_game

    sheets: list[Sheet] = []
    problems: list[MovetextError] = []
    for outcome in ordered_map(_read, _pages(pages), jobs=jobs, scheduler=scheduler):
        if not isinstance(outcome, Sheet):
            if isinstance(outcome, InputError) or (sheets and is_full(sheets[-1])):
                raise outcome
            problems.append(outcome)
        elif sheets and (len(sheets) == _MOST_PAGES_OF_A_GAME or opens_a_game(outcome, lang)):
            raise UsageError(
                f"{outcome} does not continue {sheets[-1]}. Give one player's pages in order; "
                "use --with for the opponent's sheet, and --each for several games"
            )
        else:
            sheets.append(outcome)
    if not sheets:
        raise problems[0] if problems else UsageError("no page was given")
    skipped += problems
    return sheets
