import pytest
from games import OPERA, codes, one, random_board, sans, seeds
from hypothesis import given, settings

from movetext import Game, Position
from movetext.notation.languages import LANGUAGES


def game_of(board):
    game = Game(Position.from_python_chess(board.root()))
    node = game.root
    for move in board.move_stack:
        node = node.add_variation(move.uci())
    return game


@pytest.mark.parametrize("lang", LANGUAGES)
@given(seeds)
@settings(max_examples=3)
def test_write_then_read_in_every_language(lang, seed):
    game = game_of(random_board(seed, 200))
    for to in ("san", "lan"):
        again = one(game.format(to, lang), from_lang=lang)
        assert (again.uci(), again.status) == (game.uci(), "ok")


@pytest.mark.parametrize(
    ("to", "lang"),
    [(to, "en") for to in ("san", "lan", "figurine", "iccf", "uci", "descriptive")]
    + [("descriptive", "es"), ("san", "de")],
)
@given(seeds)
@settings(max_examples=12)
def test_write_then_detect_every_notation(to, lang, seed):
    game = game_of(random_board(seed, 200, chess960=seed % 4 == 1))
    again = one(game.format(to, lang), fen=game.start().fen())
    assert (again.uci(), again.status, again.notation) == (game.uci(), "ok", {"format": to, "lang": lang})


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 d5 2. ed5: Dd5: 3. Sc3 De5+",
        "1.e4 d5 2.ed D:d5 3.Sc3 De5ch",
        "1 e4, d5 / 2 e - d5, D - d5 / 3 Cc3, De5 j.",
        "1) e4 d5 2) exd5 Dxd5 3) Cc3 De5+",
        "1. e4 – d5; 2. exd5 – Dxd5; 3. Cc3 – De5+;",
        "1. e4-d5 2. exd5-Qxd5 3. Nc3-Qe5+",
        "1. e2 - e4 d7 - d5 2. e4 x d5 Qd8 x d5 3. Nb1 - c3 Qd5 - e5+",
        "1. е4 d5 2. е:d5 Ф:d5 3. Kс3 Фе5+",
        "1. ε4 δ5 2. ε:δ5 Β:δ5 3. Ιγ3 Βε5+",
        "1.e4 d5 2.exd5 £xd5 3.¤c3µ £e5+",
        "1. e4 d52\n. exd5 Qxd53\n. Nc3 Qe5+",
        "e4\nd5\nexd5\nQxd5\nNc3\nQe5+",
        "e4 d5 exd5 qxd5 nc3 qe5+",
        "1. E4 D5 2. EXD5 QXD5 3. NC3 QE5+",
        "1. e4 d5 2. exd5 Q xd5 3. N c3 Q e5+",
        "1: e4 1:30 d5 1:29 2: exd5 Qxd5 3: Nc3 Qe5+",
        "1- e4 d5 2- exd5 Qxd5 3- Nc3 Qe5+",
        '["e4", "d5", "exd5", "Qxd5", "Nc3", "Qe5+"]',
        "position startpos moves e2e4 d7d5 e4d5 d8d5 b1c3 d5e5",
        "1. Pe4 Pd5 2. Pexd5 Qxd5 3. Ktc3 Qe5+",
        "1.\xa0e4\td5 2.\u200bexd5 Qxd5 3. Nc3 Qe5+",
        "1. 5254 4745 2. 5445 4845 3. 2133 4555",
        "1. P - K 4  P - Q 4 2. P x P  Q x P 3. Kt - Q B 3  Q - K 4 ch",
        "1 P to K4 P to Q4\n2 P takes P Q takes P\n3 Kt to QB3 Q to K4 ch",
        "1. P. to K's 4th.  1. P. to Q's 4th.\n2. P. takes P.  2. Q. takes P.\n3. Q. Kt. to B's 3d.  3. Q. to K's 4th. (ch.)",
        "1. Pawn to King's fourth, Pawn to Queen's fourth 2. Pawn takes Pawn, Queen takes Pawn 3. Knight to Queen's Bishop's third, Queen to King's fourth",
        "1. P4R P4D 2. PxP DxP 3. C3AD D4R+",
    ],
)
def test_spellings_of_one_opening(text):
    assert sans(text) == "e4 d5 exd5 Qxd5 Nc3 Qe5+"


@pytest.mark.parametrize(
    "move",
    [
        "d8=Q",
        "d8Q",
        "d8D",
        "d8(Q)",
        "d8/Q",
        "d8q",
        "d7d8q",
        "d7-d8=♕",
        "P-Q8(Q)",
        "P-Q8=Q",
        "P8D=D",
        "P. Queens",
        "47481",
    ],
)
def test_promotions(move):
    assert sans(f"1. {move}", fen="8/3P4/8/8/8/8/k7/4K3 w - - 0 1") == "d8=Q"


@pytest.mark.parametrize(
    "move",
    ["O-O", "0-0", "0–0", "o-o", "OO", "0 0", "Ke1-g1", "e1g1", "e1h1", "Castles KR", "Castles (K's side.)"],
)
def test_castling(move):
    assert sans(f"1. {move}", fen="4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1") == "O-O"


@pytest.mark.parametrize("move", ["exd6 e.p.", "exd6ep", "ed", "ed6:", "exd6 e. p.", "PxP e.p."])
def test_en_passant(move):
    assert sans(f"1. {move}", fen="4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1") == "exd6"


def test_glyphs_become_nags():
    game = one("1. e4!? = e5 += 2. Nf3 ⩲ Nc6 ↑ 3. Bb5+- a6 −+ 4. Ba4 ∞ (=)")
    assert [node.nags for node in game.mainline()] == [[5, 10], [14], [14], [37], [18], [19], [13]]
    assert game.end().comment == "draw offered"


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("aufgegeben", "1-0"),
        ("Weiß gibt auf.", "0-1"),
        ("½-½", "1/2-1/2"),
        ("remis", "1/2-1/2"),
        ("1 : 0", "1-0"),
        ("0–1", "0-1"),
        ("ed il nero abbandona.", "1-0"),
        ("and Black could have resigned", "*"),
    ],
)
def test_endings(ending, result):
    game = one(f"1. e4 e5 2. Sf3 {ending}")
    assert (game.san(), game.tags["Result"], game.status) == (["e4", "e5", "Nf3"], result, "ok")


def test_the_whole_game_settles_the_language():
    assert sans("1. e4 e5 2. Cf3 Re7") == "e4 e5 Nf3 Ke7"
    assert sans("1. Af3 Af6 2. Kg1") == "Nf3 Nf6 Rg1"
    assert sans("1. e4 e5 2. Pf3") == "e4 e5 Nf3"


@pytest.mark.parametrize(
    "moves", ["1. e4 e5 2. Kf3", "1. e4 e5 2. Re2", "1. e4 e5 2. Nf3 Sc6", "1. Nf3 Nf6 2. Tg1"]
)
def test_a_typo_in_english_is_no_foreign_move(moves):
    assert one(moves).status == "error"


def test_one_foreign_letter_among_english_ones_is_a_doubt():
    assert one("1. e4 e5 2. Bc4 Bc5 3. Dh5").status == "doubtful"


def test_two_languages_that_differ_make_a_doubt():
    game = one("1. e4 e5 2. Se2")
    assert (game.status, codes(game)) == ("doubtful", ["uncertain-language"])
    assert {game.doubts[0].san, game.doubts[0].alternatives[0].san} == {"Ne2", "Be2"}
    assert sans("1. e4 e5 2. Se2", from_lang="cs") == "e4 e5 Be2"


def test_later_moves_settle_a_descriptive_move():
    opening = "1. P-K4 P-Q4 2. P-QB4 P-QR3 3. PxP"
    open_game = one(opening)
    assert open_game.status == "doubtful"
    assert {open_game.doubts[0].san, open_game.doubts[0].alternatives[0].san} == {"exd5", "cxd5"}
    assert sans(opening + " P-QR4 4. P-K5").split()[4] == "cxd5"


def test_descriptive_output_is_the_shortest_form():
    assert (
        one(OPERA)
        .format("descriptive")
        .startswith("1. P-K4 P-K4 2. N-KB3 P-Q3 3. P-Q4 B-N5 4. PxP BxN 5. QxB PxP 6. B-QB4")
    )
    assert one("1. e4 e5 2. Nf3 Nc6 3. Bb5").format("descriptive", "es") == "1. P4R P4R 2. C3AR C3AD 3. A5C"


def test_columns_that_touch_are_two_moves():
    assert sans(
        "1 P to K4 P to Q4\n2 P takes P Q takes P\n3 Kt to QB3 Q to Q2\n4 Kt to K4 Q takes Q P ch"
    ).endswith("Qxd2+")
    assert sans("1 P to K4 Kt to QB3\n2 B to Kt5 P to QR3\n3 B takes Kt QP takes B").endswith("Bxc6 dxc6")
