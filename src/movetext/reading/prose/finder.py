"""Decides which chains of moves in a text are games."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from movetext.reading.draft import Draft
from movetext.reading.prose.assembly import Assembler
from movetext.reading.prose.chain import Chainer, Link
from movetext.reading.prose.page import Page
from movetext.reading.prose.runs import Run
from movetext.reading.settings import Settings
from movetext.reading.source import Source
from movetext.reading.tokens import Kind, style_of
from movetext.record.diagnostics import Diagnostic
from movetext.record.text import as_comment, tidy
from movetext.rules import FenError, Position

_FEN_LINE = (
    r"^ *(?:(?:FEN|Position):? *)?((?:[1-8PNBRQKpnbrqk]{1,8}/){7}[1-8PNBRQKpnbrqk]{1,8} +[wb](?: .*)?)$"
)
_CAPITALS = r"\b1\.?\s*N?[A-H][34],?\s+N?[A-H][56]\b"
_SHORT_TEXT = 10_000  # characters; a longer text is searched only if it names a square
_PLIES_OF_A_FRAGMENT = 4
_PLIES_OF_A_QUOTED_GAME = 10


class _Found(NamedTuple):
    last: Link
    chainer: Chainer | None = None

    @property
    def first(self) -> Run:
        return self.last.chain()[0].run

    @property
    def plies(self) -> int:
        return sum(len(link.run.slots) for link in self.last.chain())


def left_out(source: Source, start: int, end: int, reason: str) -> Diagnostic:
    first, last = source.line(start), source.line(max(start, end - 1))
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    return Diagnostic(
        "note", "left-out", f"the moves in {lines} are left out: {reason}", source.place(start, start + 1)
    )


def _starts_anew(page: Page, first: Run, run: Run) -> bool:
    """Whether a run that starts at the first move ends the game before it, or is quoted within it."""
    if run.first_ply != first.first_ply or page.is_cued(run):
        return False
    if page.is_prose and page.is_table(first):
        return page.is_table(run) or (page.stands_apart(run) and len(run.slots) >= _PLIES_OF_A_QUOTED_GAME)
    return page.starts_line(run) or len(run.slots) >= _PLIES_OF_A_QUOTED_GAME or not page.starts_line(first)


def _numbered_games(page: Page, from_position: bool) -> list[_Found]:
    runs = [run for run in page.runs if run.first_ply is not None]
    first_ply = runs[0].first_ply if runs and from_position else 1
    games, minor, at = [], [], 0
    while at < len(runs):
        first, at = runs[at], at + 1
        if first.first_ply != first_ply:
            continue
        end = at
        while end < len(runs) and not _starts_anew(page, first, runs[end]):
            end += 1
        chainer = Chainer(page, first, runs[at:end])
        found = _Found(chainer.best(), chainer)
        fewest = _PLIES_OF_A_FRAGMENT if page.is_prose else 1
        set_off = page.stands_apart(first) or page.result_after(found.last.run)
        if found.plies >= (fewest if set_off else _PLIES_OF_A_QUOTED_GAME):
            games.append(found)
            at = runs.index(found.last.run, at - 1) + 1
        elif found.plies >= _PLIES_OF_A_FRAGMENT or 3 * found.plies >= page.word_count:
            minor.append(found)
    return games or sorted(minor, key=lambda found: found.plies)[-1:]


def _fragments(page: Page, start: int, end: int, fewest: int) -> Iterator[Diagnostic]:
    """Moves between games that are set like a game, but belong to none."""
    spans: list[list[Run]] = []
    for run in page.runs_in(start, end):
        if run.first_ply is not None and (page.stands_apart(run) or not page.is_prose):
            if not spans or spans[-1][-1].next_ply != run.first_ply:
                spans.append([])
            spans[-1].append(run)
    for runs in spans:
        if sum(len(run.slots) for run in runs) >= fewest:
            ply = runs[0].first_ply or 1
            move = f"{'Black' if ply % 2 == 0 else 'White'}'s move {(ply + 1) // 2}"
            reason = (
                f"they start at {move}; --fen gives the position before it"
                if ply > 1
                else "they are too few for a game"
            )
            yield left_out(
                page.source,
                page.items[runs[0].start].token.start,
                page.items[runs[-1].end - 1].token.end,
                reason,
            )


def _draft(page: Page, last: Link, limit: int, heading: str, fen: str | None) -> Draft:
    draft = Assembler(page, last.chain()).assemble(max(limit, last.run.end))
    if heading.strip():
        from movetext.reading.prose.headings import tags_from

        draft.tags |= tags_from(heading)
        draft.main.comments.insert(0, as_comment(heading))
    draft.tags |= {"FEN": fen} if fen else {}
    if page.is_prose and page.source.input:
        draft.tags["MovetextSource"] = f"{page.source.input}:{page.source.line(draft.start)}"
    return draft


def _rivals(found: _Found, build: partial[Draft]) -> Iterator[tuple[float, Draft]]:
    for handicap, last in found.chainer.rivals(found.last) if found.chainer else ():
        yield handicap, build(last)


def _preamble(page: Page, floor: int, start: int) -> tuple[str, list[str]]:
    """The heading above a game, and the PGN comments in it."""
    items = page.items[floor:start]
    if not items:
        return "", []
    if all(item.kind is not Kind.WORD for item in items):
        return "", [tidy(item.token.text[1:-1]) for item in items if item.kind is Kind.COMMENT]
    from movetext.reading.prose.headings import heading_above

    span = items[0].token.start - items[0].indent, page.items[start].token.start
    return heading_above(page.source.plain, *span) if page.is_prose else page.source.plain[
        span[0] : span[1]
    ], []


def _games_on(page: Page, fen: str | None, settings: Settings) -> Iterator[Draft | Diagnostic]:
    games = _numbered_games(page, bool(fen or settings.fen))
    numbered = sum(len(run.slots) for run in page.runs if run.first_ply is not None)
    if not games and 4 * numbered < sum(len(run.slots) for run in page.runs):
        from movetext.reading.prose.unnumbered import unnumbered_games

        try:
            start = Position(fen or settings.fen or Position().fen())
        except FenError:
            start = Position()  # the fault is reported with the game
        games = [_Found(link) for link in unnumbered_games(page, start, settings.lang)]
    floor = 0
    for index, found in enumerate(games):
        first = found.first.start
        limit = games[index + 1].first.start if index + 1 < len(games) else len(page.items)
        yield from _fragments(page, floor, first, _PLIES_OF_A_FRAGMENT)
        heading, comments = _preamble(page, floor, first)
        build = partial(_draft, page, limit=limit, heading=heading, fen=fen)
        draft = build(found.last)
        draft.main.comments[:0] = filter(None, comments)
        draft.rivals = partial(_rivals, found, build)
        yield draft
        floor = next(
            (at for at in range(found.last.run.end, limit) if page.items[at].token.start >= draft.end), limit
        )
    yield from _fragments(page, floor, len(page.items), _PLIES_OF_A_FRAGMENT if games or page.is_prose else 1)


def find_games(source: Source, start: int, settings: Settings) -> Iterator[Draft | Diagnostic]:
    """The games from an offset on, and notes on moves that are left. A FEN or EPD line starts a game."""
    if re.search(_CAPITALS, source.plain) and not re.search("[a-h][1-8]", source.plain):
        # In small letters, "bxc6" is left open between pawn and bishop until the game settles it.
        source.plain = re.sub(
            r"\b[A-Z]?[A-H1-8]?[-X:]?[A-H][1-8](?:=?[QRBN])?\b", lambda match: match[0].lower(), source.plain
        )
    plain = source.plain
    positions = (
        list(re.compile(_FEN_LINE, re.M).finditer(plain, start)) if plain.count("/", start) > 6 else []
    )
    ends = [*(match.start() for match in positions), len(plain)]
    for position, end in zip((None, *positions), ends, strict=True):
        begin, fen = start, None
        operations: dict[str, str] = {}
        if position:
            from movetext.rules.epd import split_epd

            begin, (fen, operations) = position.end(), split_epd(position[1])
        style, any_game = style_of(plain[begin:end], False, settings.format), False
        if (
            style.descriptive
            or style.iccf
            or end - begin < _SHORT_TEXT
            or re.compile(r"[^\W\dA-Z][1-8]").search(plain, begin, end)
        ):
            for found in _games_on(Page(source, style, begin, end), fen, settings):
                any_game |= isinstance(found, Draft)
                yield found
        if position and fen and not any_game:
            draft = Draft(source, style, *position.span(1), tags={"FEN": fen})
            draft.main.comments += [tidy(f"{name} {operand};") for name, operand in operations.items()]
            yield draft
