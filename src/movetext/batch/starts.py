"""Tells when a format has no place for a game's starting position."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from movetext.batch.chunks import Chunk
from movetext.batch.results import Report
from movetext.game import Game
from movetext.notation.dialect import WRITERS
from movetext.record.diagnostics import Diagnostic, Place
from movetext.rules import STARTING_FEN, archive
from movetext.rules.archive import Criteria, TagEdits, Target

START_DROPPED = "start-dropped"


def start_dropped(game: Game, to: str) -> tuple[Diagnostic, ...]:
    if to not in WRITERS or (fen := game.start().fen()) == STARTING_FEN:
        return ()
    message = f"{to} holds only moves, so the output does not say that this game starts from {fen}"
    return (
        Diagnostic("warning", START_DROPPED, message, Place(game.input, game.line), hint="--to pgn keeps it"),
    )


def clean_starts_dropped(
    chunk: Chunk, to: str, criteria: Criteria, edits: TagEdits | None
) -> Iterator[Report]:
    """The same, for the games of a chunk that the kernel takes."""
    if to not in WRITERS or not (tags := [tag.start() for tag in re.finditer(rb'FEN "', chunk.data)]):
        return
    spans = list(
        archive.spans_in(archive.scan(chunk.data, Target.MOVES, criteria=criteria, edits=edits).spans)
    )
    starts = [span.start for span in spans]
    for index in sorted({bisect_right(starts, at) - 1 for at in tags} - {-1}):
        start, end, line, _ = spans[index]
        game = Game._clean(bytes(chunk.data[start:end]), b"", chunk.input, chunk.first_line + line)
        if found := start_dropped(game, to):
            yield Report(index, None, found, kept=True)
