"""Tells when a format has no place for a game's starting position."""

from __future__ import annotations

from movetext.game import Game
from movetext.notation.dialect import WRITERS
from movetext.record.diagnostics import Diagnostic, Place
from movetext.rules import STARTING_FEN

START_DROPPED = "start-dropped"


def start_dropped(game: Game, to: str) -> tuple[Diagnostic, ...]:
    if to not in WRITERS or (fen := game.start().fen()) == STARTING_FEN:
        return ()
    message = f"{to} holds only moves, so the output does not say that this game starts from {fen}"
    return (
        Diagnostic("warning", START_DROPPED, message, Place(game.input, game.line), hint="--to pgn keeps it"),
    )
