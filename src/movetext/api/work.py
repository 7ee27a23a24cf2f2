"""The unit of work: one chunk of input, through the kernel and then the general reader, to a batch."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from movetext.api.batch import Batch, Report
from movetext.api.game import Game
from movetext.errors import UsageError
from movetext.formats.chunks import HEAD_OF_A_GAME, Chunk
from movetext.formats.pgn_writer import Layout
from movetext.formats.selection import Selection, for_kernel, kernel_parts
from movetext.formats.settings import Settings
from movetext.notation.dialect import WRITERS
from movetext.notation.languages import language
from movetext.record.diagnostics import Diagnostic, Place
from movetext.record.record import MAX_GAME
from movetext.rules import Position, _kernel
from movetext.rules.move import listed

if TYPE_CHECKING:
    from movetext.formats.draft import Draft

NOTHING, GAMES = "nothing", "games"
"""Targets beside the output formats: only a count, or `Game` objects."""
INPUT_FORMATS = ("pgn", *WRITERS)
_KERNEL_TARGETS = {NOTHING: 0, "pgn": 1, "uci": 2, "parquet": 4}
_TO_MOVES = 3
KEEP_BAD_GAMES = (NOTHING, GAMES, "pgn", "json", "parquet")
_SPAN = struct.Struct("4i")
EVERY_GAME = for_kernel(Selection())


class Job(NamedTuple):
    to: str = GAMES
    lang: str = "en"
    settings: Settings = Settings()
    layout: Layout = Layout()
    selection: tuple[Any, ...] = EVERY_GAME
    reject_bad: bool = False
    general_only: bool = False
    """Skip the kernel's path for clean PGN; the result is the same."""


def settings_for(format: str | None, lang: str | None, fen: str | None, standard: bool = False) -> Settings:
    if format is not None and format not in INPUT_FORMATS:
        raise UsageError(f"the input format is {listed(INPUT_FORMATS, 'or')}, not {format!r}")
    if fen is not None:
        fen = Position.from_epd(fen)[0].fen()
    return Settings(format, None if lang is None else language(lang).code, fen, standard)


def export_clean(source: bytes, layout: Layout) -> str:
    return _kernel.scan(source, _KERNEL_TARGETS["pgn"], layout, EVERY_GAME, False, False)[2][:-1].decode()


def _oversized(data: bytes, chunk: Chunk, line: int) -> Draft:
    from movetext.formats.draft import Draft
    from movetext.formats.pgn_reader import read_tags
    from movetext.formats.source import Source
    from movetext.formats.tokens import Style
    from movetext.sources.encodings import decode

    head = data[:HEAD_OF_A_GAME].rpartition(b"]")
    draft = Draft(Source(decode(head[0] + head[1])[0], chunk.input, line), Style(tagged=True))
    draft.end = read_tags(draft)
    draft.refuse("this game is longer than the limit of 16 MB", 0, 1)
    return draft


def drafts_of(
    data: bytes, chunk: Chunk, line: int, settings: Settings, last: bool
) -> list[Draft | Diagnostic]:
    """The games in one piece that the kernel left."""
    from movetext.formats.reader import drafts_in
    from movetext.formats.source import Source
    from movetext.sources.encodings import decode

    if chunk.oversized or len(data) > MAX_GAME:
        return [_oversized(data, chunk, line)]
    text, encoding = decode(data)
    found = list(drafts_in(Source(text, chunk.input, line), settings))
    drafts = [one for one in found if not isinstance(one, Diagnostic)]
    for draft in drafts if encoding != "utf-8" else ():
        place = Place(chunk.input, draft.source.line(draft.start))
        message = f"the text is not UTF-8, and is read as {encoding}"
        draft.diagnostics.append(
            Diagnostic("note", "guessed-encoding", message, place, hint="--encoding overrides this")
        )
    if chunk.cut_off and last and drafts and not drafts[-1].ending:
        end = len(text.rstrip())
        drafts[-1].report("error", "cut-off", "the input breaks off inside this game", max(0, end - 1), end)
    return found


def pieces_of(chunk: Chunk) -> Iterator[tuple[bytes, int, bool]]:
    """Each piece that the splitter finds, with its first line and whether it is the chunk's last."""
    for start, end, line, _ in _SPAN.iter_unpack(
        _kernel.scan(chunk.data, 0, Layout(), EVERY_GAME, False, True)[6]
    ):
        yield bytes(chunk.data[start:end]), chunk.first_line + line, end == len(chunk.data)


def render(game: Game, job: Job) -> bytes:
    if job.to == NOTHING:
        return b""
    return ((game.pgn(job.layout) if job.to == "pgn" else game.format(job.to, job.lang)) + "\n").encode()


def _clean_games(chunk: Chunk, moves: bytes, ends: Sequence[int], spans: bytes) -> list[Game]:
    data, make, name, first = bytes(chunk.data), Game._clean, chunk.input, chunk.first_line
    return [
        make(data[start:end], moves[begin:stop], name, first + line)
        for (start, end, line, _), begin, stop in zip(
            _SPAN.iter_unpack(spans), [0, *ends], ends, strict=False
        )
    ]


def batch_of(games: Sequence[Game], job: Job, keys: bytes = b"") -> Batch:
    if job.to == GAMES:
        return Batch(len(games), list(games), (), keys)
    if job.to == "parquet":
        from movetext.formats.parquet import to_batch

        return Batch(
            len(games), to_batch(_kernel.rows(tuple(kernel_parts(game._full()) for game in games))), (), keys
        )
    texts = [render(game, job) for game in games]
    return Batch(len(games), b"".join(texts), array("i", accumulate(map(len, texts))), keys)


class _Leftovers:
    """The games of a chunk that the general reader takes, and where they belong among the others."""

    def __init__(self, job: Job, chunk: Chunk) -> None:
        self.job, self.chunk = job, chunk
        self.games: list[Game] = []
        self.before: list[int] = []
        self.keys = array("Q")
        self.reports: list[Report] = []
        self.filtered = 0

    def read(self, start: int, end: int, line: int, before: int) -> None:
        from movetext.formats.reader import read_draft

        chunk, job = self.chunk, self.job
        data = bytes(chunk.data[start:end])
        found = drafts_of(data, chunk, chunk.first_line + line, job.settings, end == len(chunk.data))
        alone = sum(not isinstance(one, Diagnostic) for one in found) == 1
        for one in found:
            record = one if isinstance(one, Diagnostic) else read_draft(one, job.settings)
            index = before + len(self.games)
            if isinstance(record, Diagnostic):
                self.reports.append(Report(index, None, (record,)))
                continue
            tags_pass, moves_pass, key = True, True, 0
            if job.selection != EVERY_GAME:
                tags_pass, moves_pass, key = _kernel.select(kernel_parts(record), job.selection)
            bad = record.status == "error"
            if not tags_pass or not (moves_pass or bad):
                self.filtered += 1
                continue
            kept = not bad or (moves_pass and job.to in KEEP_BAD_GAMES and not job.reject_bad)
            untouched = (
                (data if alone else record.source.encode() + b"\n\n") if bad and job.reject_bad else b""
            )
            if record.diagnostics or record.status != "ok":
                self.reports.append(Report(index, record.status, tuple(record.diagnostics), kept, untouched))
            if kept:
                self.games.append(Game._of(record))
                self.before.append(before)
                self.keys.append(0 if bad else key)


def _merged(clean: Batch, leftovers: _Leftovers) -> Batch:
    job = leftovers.job
    others = batch_of(leftovers.games, job, leftovers.keys.tobytes() if job.selection[-1] else b"")
    order: list[int] = []
    for index, (done, before) in enumerate(zip([0, *leftovers.before], leftovers.before, strict=False)):
        order += [*range(done, before), clean.count + index]
    order += range(leftovers.before[-1] if leftovers.before else 0, clean.count)
    merged = Batch.gather([clean, others], order) if others.count else clean
    return replace(merged, filtered=clean.filtered + leftovers.filtered, reports=leftovers.reports)


def run(job: Job, chunk: Chunk) -> Batch:
    settings = job.settings
    native = (
        settings.lang in (None, "en") and settings.format not in ("descriptive", "iccf") and not settings.fen
    )
    leave_all = job.general_only or chunk.oversized or not native
    target = _KERNEL_TARGETS.get(job.to, _TO_MOVES)
    count, filtered, out, raw_ends, keys, spans, left, columns = _kernel.scan(
        chunk.data, target, job.layout, job.selection, settings.standard, leave_all
    )
    ends = array("i", raw_ends)
    if target == _TO_MOVES:
        clean = batch_of(_clean_games(chunk, out, ends, spans), job, keys)
    elif job.to == "parquet":
        from movetext.formats.parquet import to_batch

        clean = Batch(count, to_batch(columns), (), keys)
    else:
        clean = Batch(count, out, ends, keys)
    clean.filtered = filtered
    if not left:
        return clean
    leftovers = _Leftovers(job, chunk)
    for span in _SPAN.iter_unpack(left):
        leftovers.read(*span)
    return _merged(clean, leftovers)
