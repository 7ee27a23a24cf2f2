"""What the rest of a board says about one square."""

import numpy as np
import pytest
from diagram.drawing import MIDDLEGAME, board
from PIL import Image

from movetext.record.printed_diagram import squares_of
from movetext.vision.diagram import networks
from movetext.vision.diagram.likeness import compare_bare, compare_pieces
from movetext.vision.diagram.plausibility import weigh
from movetext.vision.diagram.squares import FOREIGN, PIECES

LABELS = np.array([PIECES.index(man.strip(".")) for man in squares_of(MIDDLEGAME)])
A8, A6, D3, A1 = 0, 16, 43, 56
PIXELS = np.array(board().convert("L").resize((320, 320), Image.LANCZOS))[24:-24, 24:-24]


def looks(square, chances):
    """Every other square is read rightly."""
    all_chances = np.eye(FOREIGN + 1)[LABELS] + 1e-5
    all_chances[square] = 1e-5
    for label, chance in chances.items():
        all_chances[square, label if label == FOREIGN else PIECES.index(label)] = chance
    return np.log(all_chances)


def test_a_bishop_that_is_unlike_the_pawns_is_no_pawn_but_stays_a_doubt():
    features = networks.run("squares", PIXELS)[1].reshape(64, -1)
    shapes = features / np.linalg.norm(features, axis=1, keepdims=True)
    compared = compare_pieces(looks(D3, {"P": 0.8, "B": 0.2}), shapes, PIXELS)
    assert (compared.argmax(1) == LABELS).all() and np.exp(compared[D3].max()) < 0.9


def test_a_square_like_the_bare_ones_is_bare_and_one_with_a_piece_is_not():
    assert np.exp(compare_bare(looks(A6, {"": 0.3, FOREIGN: 0.7}), PIXELS)[A6, 0]) > 0.9
    assert np.exp(compare_bare(looks(A1, {"": 0.3, "R": 0.7}), PIXELS)[A1, 0]) == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize("order", [1, -1])
def test_where_a_piece_stands_settles_only_a_close_call(order):
    def read(white):
        return PIECES[weigh(looks(A8, {"R": white, "r": 1 - white})[::order])[0][::order][A8]]

    assert (read(0.97), read(0.999)) == ("r", "R")
