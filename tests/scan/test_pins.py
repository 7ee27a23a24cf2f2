"""Pins as people count, for typed games too."""

import pytest

from movetext.cli import main

LATE = '[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 40"]\n\n40... ??? 41. Ra7+ *'


@pytest.mark.parametrize(
    ("text", "pin", "last"),
    [
        ("1. e4 ??? 2. d4", "1...h6", "e2e4 h7h6 d2d4"),
        ("1. e4 e5 2. d4", "2.end", "e2e4 e7e5"),
        (LATE, "40...Kf7", "e8f7 a1a7"),
        (LATE, "1=Kd7", "e8d7 a1a7"),
    ],
)
def test_repair_counts_moves_from_the_games_start(tmp_path, capsys, text, pin, last):
    (tmp_path / "game").write_text(text)
    assert main(["repair", str(tmp_path / "game"), "--pin", pin, "--to", "uci"]) == 0
    assert capsys.readouterr().out.strip() == last


@pytest.mark.parametrize(
    ("pins", "cause"),
    [(["40.Ra2"], "starts at 40..."), (["40...Kf7", "1=Kd7"], "two moves"), (["2:41.Ra2"], "names a board")],
)
def test_a_pin_that_fits_no_move_is_refused(tmp_path, capsys, pins, cause):
    (tmp_path / "game").write_text(LATE)
    assert main(["repair", str(tmp_path / "game"), *(f"--pin={pin}" for pin in pins)]) == 2
    assert cause in capsys.readouterr().err
