import datetime
import os

import duckdb
import pyarrow
import pyarrow.parquet
import pytest
from games import run, tagged

import movetext

RICH = tagged(
    "1. e4 { [%eval 0.29] [%clk 0:01:00] } e5 (1... c5 { [%clk 0:00:01] }) 2. Nf3 { [%clk 0:00:58.5] [%eval #-3] }",
    "1-0",
    Date="2020.02.29",
    White='A \\"B\\"',
    WhiteElo=2100,
    BlackElo="?",
    Opening="Réti",
)
GAMES = RICH + tagged("1. e5", Date="1999.??.??") + RICH.replace("Nf3", "Sf3") + tagged("1. d4")


def test_rows_are_typed_and_the_same_from_both_readers():
    table = pyarrow.Table.from_batches(movetext.arrow_batches(GAMES.encode()))
    table.validate(full=True)
    rich, bad, german, plain = table.to_pylist()
    assert rich == german
    assert rich == {
        "event": "Test",
        "site": None,
        "date": datetime.date(2020, 2, 29),
        "year": 2020,
        "round": None,
        "white": 'A "B"',
        "black": None,
        "result": "1-0",
        "white_elo": 2100,
        "black_elo": None,
        "eco": None,
        "time_control": None,
        "fen": None,
        "tags": [("BlackElo", "?"), ("Opening", "Réti")],
        "plies": 3,
        "moves": "e2e4 e7e5 g1f3",
        "clocks_ms": [60_000, None, 58_500],
        "evals_cp": [29, None, None],
        "mates": [None, None, -3],
        "status": "ok",
    }
    assert (bad["status"], bad["date"], bad["year"], bad["tags"]) == (
        "error",
        None,
        1999,
        [("Date", "1999.??.??")],
    )
    assert (plain["moves"], plain["clocks_ms"]) == ("d2d4", None)


def test_duckdb_opens_the_file(tmp_path):
    path = tmp_path / "games.parquet"
    run("convert", "-o", path, stdin=GAMES)
    query = "select sum(plies), max(white_elo), max(clocks_ms[3]), max(tags['Opening']) from read_parquet(?)"
    assert duckdb.execute(query, [str(path)]).fetchone() == (7, 2100, 58_500, "Réti")
    assert pyarrow.parquet.read_schema(path).metadata[b"movetext.schema"] == b"1"


@pytest.mark.skipif(
    os.name == "nt" and "WINEPREFIX" in os.environ, reason="Polars does not load under Wine 8"
)
def test_polars_opens_the_file(tmp_path):
    import polars

    movetext.convert(GAMES.encode(), path := tmp_path / "games.parquet", to="parquet")
    assert polars.read_parquet(path)["status"].to_list() == ["ok", "error", "ok", "ok"]


def rows(text):
    return pyarrow.Table.from_batches(movetext.arrow_batches(text.encode())).to_pylist()


def test_clocks_keep_their_milliseconds():
    (row,) = rows(tagged("1. e4 { [%clk 1:02:03.456] } e5 { [%clk 0:00:00.0079] }"))
    assert row["clocks_ms"] == [3_723_456, 7]


@pytest.mark.parametrize("score", ["0-0", "½-0", "1/2-0", "0-½", "0-1/2"])
def test_a_split_score_is_no_win_or_draw(score):
    text = f'[Result "{score}"]\n\n1. e4 e5 *\n'
    (row,) = rows(text)
    assert (row["result"], row["tags"]) == ("*", [("Result", score.replace("½", "1/2"))])
    for result, count in (("*", 1), (["1-0", "0-1", "1/2-1/2"], 0)):
        assert len(list(movetext.read(text.encode(), select=movetext.Selection(result=result)))) == count
