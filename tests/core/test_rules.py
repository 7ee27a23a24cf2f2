import chess
import pytest
from games import random_board, seeds
from hypothesis import given, strategies

import movetext
from movetext import FenError, IllegalMoveError, Move, Position


@pytest.mark.parametrize(
    ("fen", "depth", "nodes"),
    [
        (chess.STARTING_FEN, 4, 197_281),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
    ],
)
def test_perft(fen, depth, nodes):
    assert Position(fen).perft(depth) == nodes


@given(seeds, strategies.booleans())
def test_random_games_agree_with_python_chess(seed, chess960):
    played = random_board(seed, chess960=chess960)
    board = played.root()
    position = Position(board.shredder_fen(), chess960)
    for move in played.move_stack:
        assert {move.uci() for move in position.legal_moves()} == {move.uci() for move in board.legal_moves}
        assert position.san(Move.from_uci(move.uci())) == board.san(move)
        position = position.play(board.san(move))
        board.push(move)
        assert position.fen() == board.fen()
    assert (position.is_checkmate(), position.is_stalemate()) == (board.is_checkmate(), board.is_stalemate())


def test_a_rook_that_shields_the_king_cannot_castle_in_chess960():
    fen = "4k3/8/8/8/8/8/8/rR1K4 w B - 0 1"
    assert "d1b1" not in map(str, Position(fen).legal_moves())
    assert "d1b1" in map(str, Position(fen.replace("rR", "1R")).legal_moves())


def test_epd_keeps_operations_and_counters():
    position, operations = Position.from_epd('4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id "a; b"; fmvn 9;')
    assert position.fen() == "4k3/8/8/8/8/8/8/4K2R w K - 0 9"
    assert operations == {"bm": "O-O", "id": "a; b", "fmvn": "9"}


def test_all_defects_are_listed_at_once():
    with pytest.raises(FenError) as caught:
        Position("P7/8/8/8/8/8/8/4K3 w Kq e6 x 0")
    assert [defect.code for defect in caught.value.defects] == [
        *("king-count", "pawn-on-end-rank", "stale-castling", "stale-castling"),
        *("stale-en-passant", "bad-counter", "bad-counter"),
    ]


def test_an_unreachable_position_is_playable_but_not_valid():
    report = movetext.fen("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1")
    assert report.position and not report.valid
    assert report.defects[0].message == "White has 9 pawns"


@given(seeds, strategies.data())
def test_the_kernel_and_the_list_of_defects_agree(seed, data):
    fen = random_board(seed, seed % 40, seed % 2).fen(shredder=seed % 3 == 0, en_passant="fen")
    for _ in range(20):
        at = data.draw(strategies.integers(0, len(fen) - 1))
        damaged = (
            fen[:at] + data.draw(strategies.text("KQkqPprRAHah-/ 013689wbe", max_size=2)) + fen[at + 1 :]
        )
        report = movetext.fen(damaged)
        if not report.position:
            with pytest.raises(FenError, match=r"bad FEN: \S"):
                Position(damaged)


def test_fields_are_explained():
    meanings = [field.meaning for field in movetext.fen("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 30").fields]
    assert "White has 1 king, 1 rook and 1 pawn" in meanings[0]
    assert meanings[2] == "White may still castle kingside. Black may still castle queenside."
    assert meanings[3] == "A pawn has just passed over d6, and may be captured there."


def test_moves_that_name_none_or_two():
    position = Position("4k3/8/8/8/8/5N2/8/1N2K3 w - - 0 1")
    with pytest.raises(IllegalMoveError, match="could be Nbd2 or Nfd2"):
        position.play("Nd2")
    with pytest.raises(IllegalMoveError, match="not legal"):
        position.play(Move.from_uci("e1e3"))
