"""A simple call does without click just what it would do with it."""

import pytest
from games import tagged

from movetext.cli.group import run_command
from movetext.cli.shortcut import run_simple_call


@pytest.mark.parametrize(
    "words", [["check"], ["check", "--jobs", "2"], ["convert"], ["convert", "-j", "1", "--to", "uci"]]
)
def test_a_simple_call_gives_the_same(words, tmp_path, capfd):
    (path := tmp_path / "games.pgn").write_text(tagged("1. d4") + tagged("1. e4 e5 2. Ke3"))
    status, printed = run_command([*words, str(path)]), capfd.readouterr()
    assert (run_simple_call([*words, str(path)]), capfd.readouterr()) == (status, printed)
    assert status == 1 and "Ke3 is illegal" in printed.out + printed.err


@pytest.mark.parametrize(
    "call", ["", "repair", "check --to json", "check -j 0", "convert --to", "convert --to pdf", "convert -"]
)
def test_any_other_call_is_left_to_click(call):
    assert run_simple_call(call.split()) is None
