"""Addresses that open a game or a position on the analysis boards of Lichess and Chess.com."""

from __future__ import annotations

from urllib.parse import quote

from movetext.game import Game
from movetext.record.record import start_tags
from movetext.rules import Position

_LONGEST_PGN = 5000  # encoded; Lichess cuts off the rest without a word


def position_links(position: Position) -> dict[str, str]:
    variant = "chess960" if position.chess960 else "standard"
    return {
        "lichess": f"https://lichess.org/analysis/{variant}/{position.fen().replace(' ', '_')}",
        "chesscom": f"https://www.chess.com/analysis?fen={quote(position.fen(), safe='')}",
    }


def game_links(game: Game) -> dict[str, str] | None:
    """The main line alone, or None if even that is too long for an address."""
    tags = "".join(f'[{name} "{value}"]\n' for name, value in start_tags(game.start()).items())
    # Lichess reads both _ and + as a space.
    bare = "_".join(quote(san.rstrip("+#")) for san in game.san())
    pgn = quote(tags + "\n" * bool(tags) + game.format("san"), safe="")
    if len(pgn) > _LONGEST_PGN:
        return None
    return {
        "lichess": f"https://lichess.org/analysis/pgn/{quote(tags, safe='')}{bare}",
        "chesscom": f"https://www.chess.com/analysis?pgn={pgn}",
    }
