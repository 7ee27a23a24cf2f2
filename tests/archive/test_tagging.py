import csv
import io
import json
import random
from functools import cache
from importlib.resources import files

import chess
import pyarrow.parquet
import pytest
from games import converted, one, run, seeds, tagged
from hypothesis import given

import movetext
from movetext import Selection

NAJDORF = "1. Nf3 c5 2. e4 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Qd2"
NAMED = {"ECO": "B90", "Opening": "Sicilian Defense: Najdorf Variation"}


def key(board):
    return board.board_fen(), board.turn, board.castling_rights


@cache
def rows():
    text = files("movetext.record").joinpath("openings.tsv").read_text("utf-8")
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def board_after(moves):
    board = chess.Board()
    for word in moves.split():
        if not word.endswith("."):
            board.push_san(word)
    return board


@cache
def oracle():
    return {key(board_after(row["pgn"])): (row["eco"], row["name"]) for row in reversed(rows())}


def tags_by_each_path(moves, tags, /, **options):
    """Clean PGN takes the kernel's path, and with a language named, the general reader's."""
    text = tagged(moves, **tags)
    pgn = converted(text, **options)
    assert pgn == converted(text, from_format="san", fen=chess.STARTING_FEN, **options)
    found = {name: value for name, value in one(pgn).tags.items() if "?" not in value}
    assert json.loads(converted(text, to="json", **options))["tags"] == found
    return found


@given(seeds)
def test_the_name_is_that_of_the_last_known_position(seed):
    chance = random.Random(seed)
    board = board_after(chance.choice(rows())["pgn"])
    while len(board.move_stack) < 38 and any(board.legal_moves):
        board.push(chance.choice(list(board.legal_moves)))
    game = one(tagged(chess.Board().variation_san(board.move_stack)))
    while key(board) not in oracle():
        board.pop()
    assert game.opening() == oracle()[key(board)]


def test_openings_count_transpositions_and_keep_existing_tags():
    assert tags_by_each_path(NAJDORF, {"ECO": "?"}, openings=True).items() >= NAMED.items()
    old = {"ECO": "B50", "Variation": "old"}
    assert tags_by_each_path(NAJDORF, old, openings=True).items() >= (NAMED | old).items()
    assert tags_by_each_path(NAJDORF, old, openings="replace") == NAMED | {"Event": "Test", "Result": "*"}
    assert one("8/8/8/4k3/8/8/4P3/4K3 w - - 0 1").opening() is None


def test_filters_and_parquet_see_the_opening():
    text = tagged(NAJDORF) + tagged("1. d4 d5") + NAJDORF.replace("N", "S").replace("Q", "D")
    options = {"openings": True, "select": Selection(tags={"ECO": ["B9*"]})}
    movetext.convert(text.encode(), table := io.BytesIO(), to="parquet", **options)
    assert pyarrow.parquet.read_table(table)["eco"].to_pylist() == ["B90", "B90"]


def test_tags_are_dropped_and_set_after_the_filters():
    tags = {"White": "Player A", "MovetextPages": "a.jpg", "MovetextX": "b", "Annotator": "c"}
    options = {
        "tags": {"Event": 'The "Open"', "Board": "3"},
        "drop_tags": ["Movetext*", "White", "R*"],
        "select": Selection(white=["Player"], tags={"Event": ["Test"]}),
    }
    expected = {"Event": 'The "Open"', "Board": "3", "Annotator": "c", "Result": "*"}
    assert tags_by_each_path("1. e4", tags, **options) == expected


def test_a_well_known_tag_may_be_named_in_any_case():
    assert tags_by_each_path("1. e4", {"White": "A"}, tags={"white": "B"})["White"] == "B"


def test_a_result_that_is_set_against_the_board_gets_a_warning():
    done = run("convert", "--tag", "Result=1-0", stdin=tagged("1. f3 e5 2. g4 Qh4#", "0-1"))
    assert "the result is 1-0, but White is checkmated" in done.stderr


def test_the_command_sets_a_result_and_keeps_the_mark_of_a_bad_game():
    done = run("convert", "--tag", "Result=1-0", "--drop-tag", "*", "--openings", stdin=tagged("1. e4"))
    assert done.stdout.endswith('[Result "1-0"]\n\n1. e4 1-0\n\n')
    assert "MovetextStatus" in converted(tagged("1. e5"), drop_tags="Movetext*")


@pytest.mark.parametrize("options", [{"drop_tags": "FEN"}, {"drop_tags": "a b"}, {"tags": {"FEN": "x"}}])
def test_tags_that_cannot_change(options):
    with pytest.raises(movetext.UsageError):
        converted("1. e4", **options)
