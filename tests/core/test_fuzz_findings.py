"""Inputs that a fuzzer found. CI runs them under ASan too."""

import movetext


def test_a_torn_tag_at_the_very_end():
    games = list(movetext.read(b'[A "b"]\n[broken]\n[W"', errors="keep"))
    assert [game.status for game in games] == ["error"]
    assert games[0].tags["A"] == "b"


def test_a_delete_code_is_no_glyph():
    assert "1. e4 { \ufffd } 1... e5" in converted("1. e4 \x7f e5 2. d4")
