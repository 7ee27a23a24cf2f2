import io

import chess.pgn
import numpy as np
import pytest

from movetext.vision.diagram.plausibility import weigh
from movetext.vision.diagram.position import complete_fen
from movetext.vision.diagram.result import Diagram, DiagramDoubt
from movetext.vision.diagram.squares import PIECES


def squares(placement):
    return [letter.strip(".") for letter in str(chess.BaseBoard(placement)).split()]


@pytest.mark.parametrize(
    ("placement", "turn", "rest", "reason"),
    [
        ("r3k2r/8/8/8/8/8/8/R3K2R", None, "w KQkq", "default"),
        ("r3k1r1/8/8/8/8/8/8/1R2K2R", "b", "b Kq", "option"),
        ("r2k3r/8/8/8/8/8/8/r3K2R", "b", "w K", "check"),
        ("4k3/3P4/8/8/8/8/8/4K3", "w", "b -", "check"),
        ("8/8/8/8/8/8/8/R6R", None, "w -", "default"),
    ],
)
@pytest.mark.parametrize("flipped", [False, True])
def test_turn_and_castling(placement, turn, rest, reason, flipped):
    shown = squares(placement)[:: -1 if flipped else 1]
    assert complete_fen(shown, flipped, turn) == (f"{placement} {rest} - 0 1", reason)


@pytest.mark.parametrize(
    ("square", "looks_like", "margin", "expected"),
    [(60, "Q", 1, "K"), (60, "Q", 9, "Q"), (58, "P", 1, "B"), (58, "P", 9, "P"), (52, "N", 1, "N")],
)
def test_rules_settle_only_close_calls(square, looks_like, margin, expected):
    labels = [PIECES.index(piece) for piece in squares("4k3/8/8/8/8/8/4P3/2B1K3")]
    looks = np.full((64, 14), -20.0)
    looks[range(64), labels] = 0
    looks[square, PIECES.index(looks_like)] = margin
    chosen, probabilities = weigh(looks)
    assert PIECES[chosen[square]] == expected
    assert probabilities[square].argmax() == chosen[square]


def test_pgn_keeps_a_file_name_as_text():
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    doubts = (DiagramDoubt("square", "h1 is unsure"),)
    text = Diagram('in/a"]\n[b.png', 3, (0, 0, 8, 8), (), fen, True, "pieces", "default", doubts, b"").pgn()
    game = chess.pgn.read_game(io.StringIO(text))
    assert text.startswith('[Event "a\\"]?[b.png, page 3"]\n')
    assert (game.board().fen(), game.headers["MovetextStatus"]) == (fen, "doubtful")
    assert "{ h1 is unsure } *" in str(game)
