import io

import pytest
from games import codes, one, tagged

import movetext
from movetext import Diagnostic
from movetext.cli.terminal import show_diagnostic


@pytest.mark.parametrize(
    ("moves", "cause", "fits"),
    [
        ("1. d4 e6 2. c4 Bb4+ 3. Nc3 Nf6 4. Ne4", "the knight on c3 is pinned by the bishop on b4", "e4"),
        ("1. Nf3 d5 2. d3 e5 3. Nd2", "the knights on b1 and f3 both reach d2", "Nbd2"),
        ("1. Bc4", "the bishop on f1 is blocked by the pawn on e2", "c4"),
        ("1. e4 a6 2. e5 d5 3. a3 a5 4. exd6", "only right after the pawn's double step", None),
        ("1. e4 e5 2. Nf3 Nc6 3. O-O", "the bishop on f1 is in the way", None),
        ("1. e4 b6 2. g3 Ba6 3. Bg2 h6 4. Nf3 h5 5. O-O", "cross f1, which the bishop on a6 attacks", None),
        ("1. e4 e5 2. Ke2 a6 3. Ke1 a5 4. O-O", "may no longer castle kingside", None),
        ("1. e4 f6 2. Qh5+ a6", "the king is in check from the queen on h5", None),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "the game is over: White is checkmated", None),
        ("1. e4 e5 2. Nd2", "White's own pawn stands on d2", "Ne2"),
        ("1. e2-e4 e7-e5 2. Nb1-f3", "the knight on b1 cannot reach f3", "Nf3"),
        ("1. e4 Nf3", "the knights on b8 and g8 cannot reach f3", "Nf6"),
        ("1. a4 b5 2. axb5 a6 3. b6 a5 4. b7 a4 5. bxa8", "must promote", "bxa8=Q"),
        ("1. e4 e5 2. Nf9 Nc6 3. Bb5", "2. Nf9 is not a move", "Nf3"),
        ("1. e4 e5 2. Nf3 oops 3. Bb5", "2... oops is not a move", None),
        ("1. e4 e5 2. Nf3 Nc6 3. B65", "3. B65 is not a move", "Bb5"),
        ("1 P to K4   P to K4\n2 Kt to KB3   Kt to QX3", "is not a move", None),
    ],
)
def test_the_cause_is_given_in_chess_words(moves, cause, fits):
    (error,) = (found for found in one(moves).diagnostics if found.severity == "error")
    assert cause in error.message
    assert fits is None or fits in error.candidates


def test_the_place_and_a_hint_at_the_language():
    with pytest.raises(ValueError) as caught:
        movetext.parse("Title\n\n1. c4 Sf6 2. Sc3", from_lang="en")
    error = caught.value.diagnostic
    assert (error.line, error.column, error.place.length, error.ply) == (3, 7, 3, 2)
    assert error.hint == "this looks German; try --from-lang de"


def test_a_game_in_letters_that_english_shares_gets_a_hint():
    assert "--from-lang" in one("1. e4 e5 2. Re2 Re7").diagnostics[0].hint


def test_marks_that_the_board_denies_are_warnings():
    game = one(tagged("1. e4 e5 2. Nxf3 Bc5+"))
    assert [found.message for found in game.diagnostics] == [
        "2. Nxf3 captures nothing",
        "2... Bc5+ gives no check",
    ]


def test_numbers_that_jump_make_a_doubt_and_one_slip_does_not():
    assert one("1. e4 e5 2. Nf3 Nc6 4. Bb5 a6 5. Ba4 Nf6").status == "doubtful"
    slip = one("1. e4 e5 7. Nf3 Nc6 3. Bb5 a6")
    assert (slip.status, codes(slip), len(slip.uci())) == ("ok", ["move-number"], 6)


def test_standard_lists_what_an_importer_rejects():
    text = tagged("1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. 0-0 ± --").encode()
    assert not movetext.check(text).diagnostics
    messages = " | ".join(found.message for found in movetext.check(text, standard=True).diagnostics)
    for part in ("English letters", "the letter O", "a NAG", "no null move"):
        assert messages.count(part) == 1
    assert not movetext.check(tagged("1. e4!? e5 $1 {fine}").encode(), standard=True).diagnostics


def test_an_excerpt_from_a_page_has_no_line_number():
    shown = io.StringIO()
    show_diagnostic(Diagnostic("warning", "repaired-move", "why", excerpt="1. e4"), shown)
    assert shown.getvalue().splitlines() == ["warning: why", "  | 1. e4", "  | ^"]


def test_a_game_that_was_marked_doubtful_says_so():
    (game,) = movetext.parse('[Event "?"]\n[MovetextStatus "doubtful"]\n\n1. e4 *')
    assert (game.status, [(found.code, found.line) for found in game.diagnostics]) == (
        "doubtful",
        [("marked-doubtful", 2)],
    )


def test_a_pattern_that_matches_nothing_is_named(tmp_path):
    (found,) = movetext.check(tmp_path / "*.pgn").diagnostics
    assert found.message == "cannot be read: no file matches this pattern"


@pytest.mark.parametrize("status", ["doubtful", "error"])
def test_a_table_may_have_the_status_tag_as_a_column(status):
    game = one(f"White,MovetextStatus,Moves\nTal,{status},1. e4 e5 2. Nf3 Nc6\n")
    assert (game.status, codes(game)) == (status, [f"marked-{status}"])
