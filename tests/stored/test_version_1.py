"""Files that movetext 0.1 wrote. The browser's saved work and the job file have their samples elsewhere."""

import io
from pathlib import Path

import pyarrow.parquet
from games import converted

import movetext
from movetext.writing.sheet_code import decode_tags

HERE = Path(__file__).parent


def test_parquet_has_the_same_columns_and_values():
    movetext.convert(HERE / "game.pgn", written := io.BytesIO(), to="parquet")
    assert pyarrow.parquet.read_table(written).equals(pyarrow.parquet.read_table(HERE / "game.parquet"), True)


def test_our_tags_are_honoured_and_kept():
    stored = (HERE / "marked.pgn").read_text()
    assert [game.status for game in movetext.parse(stored, errors="keep")] == ["doubtful", "error"]
    assert converted(stored) == stored


def test_a_printed_code_gives_its_tags():
    assert decode_tags("movetext\nWhite=Player Ž\nRound=3") == {"White": "Player Ž", "Round": "3"}
