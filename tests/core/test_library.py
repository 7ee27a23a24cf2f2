import ast
import io
from pathlib import Path

import chess
import pytest
from games import annotated_game, one, tagged

import movetext
from movetext import Evaluation, Game, GameError, Position, UsageError


def test_errors_are_raised_kept_or_skipped():
    text = tagged("1. e4") + tagged("1. e5") + tagged("1. d4")
    games = movetext.read(io.StringIO(text))
    assert next(games).san() == ["e4"]
    with pytest.raises(GameError, match=r"9:4: error: 1\. e5 is illegal"):
        next(games)
    assert [game.status for game in movetext.parse(text, errors="keep")] == ["ok", "error", "ok"]
    assert len(movetext.parse(text, errors="skip")) == 2


def test_the_tree():
    game = one(tagged("1. e4 { [%clk 1:02:03.5] [%eval -0.29] } e5 { [%eval #-3] } (1... c5 $1) 2. Nf3"))
    first, second, third = game.mainline()
    assert (first.clock(), first.eval(), second.eval()) == (
        3723.5,
        Evaluation(-29, None),
        Evaluation(None, -3),
    )
    assert [(node.san(), node.nags) for node in first.variations] == [("e5", []), ("c5", [1])]
    assert third.parent is second and third.position().piece_at("f3") == "N"


def test_edits_show_in_the_output():
    game = one(tagged("1. e4"))
    game.tags["White"] = 'A "B"\n[C]'
    assert one(game.pgn()).tags["White"] == 'A "B" [C]'
    game.end().add_variation("c5").comments.append("sharp")
    assert game.uci() == ["e2e4", "c7c5"] and game.pgn().endswith("1. e4 c5 { sharp } *\n")


def test_python_chess_adapters():
    theirs = annotated_game(5)
    ours = Game.from_python_chess(theirs)
    assert list(ours.to_python_chess().mainline_moves()) == list(theirs.mainline_moves())
    assert ours.end().position().to_python_chess() == theirs.end().board()
    assert Position.from_python_chess(chess.Board()) == Position()


@pytest.mark.parametrize("options", [{"from_lang": "xx"}, {"from_format": "smith"}, {"encoding": "nope"}])
def test_bad_arguments(options):
    with pytest.raises(UsageError, match=next(iter(options.values()))):
        list(movetext.read(b"1. e4", **options))


def test_the_stub_lists_exactly_the_public_names():
    stub = ast.parse(Path(movetext.__file__).with_suffix(".pyi").read_text())
    names = [alias.name for line in stub.body if isinstance(line, ast.ImportFrom) for alias in line.names]
    assert sorted(names) == movetext.__all__
