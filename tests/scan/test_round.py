"""A pile of sheets and a pairing list, to named games and a table."""

import json
import random

import pytest
from scan.lists import trf
from scan.paper import (
    CENTURY,
    IMMORTAL,
    OPERA,
    cell_boxes,
    circle_result,
    foreign_form,
    pages_of,
    photograph,
    write,
)
from scan.written import written

import movetext
from movetext.cli import main
from movetext.writing.sheet_form import Form

LIST = [
    {"Board": "1", "White": "Morphy, Paul", "Black": "Isouard, Count"},
    {"Board": "2", "White": "Byrne, Donald", "Black": "Fischer, Robert"},
    {"Board": "3", "White": "Anderssen, Adolf", "Black": "Kieseritzky, Lionel"},
    {"Board": "4", "White": "Player A", "Black": "Player B", "Result": "1-0", "Termination": "unplayed"},
]


def test_a_shuffled_round_on_two_forms_gets_its_players_and_results_from_trf(tmp_path, capsys):
    (tmp_path / "event.trf").write_text(
        trf(
            ("Morphy, Paul", 2690, "   5 w  "),
            ("Byrne, Donald", 2490, "   6 w  "),
            ("Anderssen, Adolf", 2600, "   7 w 1"),
            ("Steinitz, Wilhelm", 2650, "   8 w  "),
            ("Isouard, Count", 0, "   1 b  "),
            ("Fischer, Robert", 2400, "   2 b  "),
            ("Kieseritzky, Lionel", 2500, "   3 b 0"),
            ("Zukertort, Johannes", 2550, "   4 b  "),
        )
    )
    form = Form("a5", 40)

    def ours(moves, white, black, result):
        (page,) = pages_of(movetext.sheet(paper=form.paper, moves=form.moves))
        names = [[6 * side for side in form.fields()[side]] for side in ("White", "Black")]
        boxes = [(x, y + 14, width, height - 14) for x, y, width, height in names]
        return write(
            write(page, moves, cell_boxes(form)), [white, black, result], [*boxes, (80, 1125, 120, 48)]
        )

    def theirs(moves, white, black, result):
        page, boxes = foreign_form("nmm", "boxes", 2, 15)
        circle_result(write(page, moves, boxes, 1), result)
        return write(page, [white, black], [(210, 96, 400, 44), (210, 140, 400, 44)])

    pile = [
        ours(OPERA[:29], "Morphy", "Isouard", "1-0"),
        theirs(OPERA[:29], "P. Morphy", "", "1-0"),
        theirs(CENTURY[:36], "D. Byrne", "Bobby Fisher", "1/2-1/2"),
        ours(IMMORTAL[:33], "Andersen", "Kieseritzki", ""),
    ]
    random.Random(1).shuffle(pile)
    for seed, page in enumerate(pile):
        photograph(page, seed, 5 * seed - 8)[0].save(tmp_path / f"{seed}.jpg", quality=85)

    assert (
        main(["scan", "--each", str(tmp_path), "--pairings", str(tmp_path / "event.trf"), "--to", "json"])
        == 0
    )

    output = capsys.readouterr()
    games = [json.loads(line) for line in output.out.splitlines()]
    assert [
        [game["tags"][tag] for tag in ("White", "Black", "WhiteElo", "Round", "Result")] for game in games
    ] == [
        ["Morphy, Paul", "Isouard, Count", "2690", "1", "1-0"],
        ["Byrne, Donald", "Fischer, Robert", "2490", "1", "1/2-1/2"],
        ["Anderssen, Adolf", "Kieseritzky, Lionel", "2600", "1", "1-0"],
    ]
    assert [game["uci"] for game in games] == [
        movetext.parse(" ".join(moves))[0].uci() for moves in (OPERA[:29], CENTURY[:36], IMMORTAL[:33])
    ]
    assert output.err.endswith("Boards with no sheet: 4\n")


@pytest.fixture(scope="module")
def pile():
    return [
        written(IMMORTAL[:16], "photos/lost.jpg", 4),
        written(OPERA, "photos/a.jpg", 1, tags=LIST[0]),
        written(CENTURY[:30], "photos/c.jpg", 3, 30, tags=LIST[1]),
        written([*OPERA[:9], "", *OPERA[10:]], "photos/b.jpg", 2),
        written(CENTURY[30:50], "photos/c2.jpg", 3, 30),
        written(OPERA, "photos/b-again.jpg", 2),
        written(CENTURY[30:50], "photos/c2-again.jpg", 3, 30),
    ]


@pytest.fixture(scope="module")
def round(pile):
    return movetext.scan_round(pile, pairings=LIST)


def table(round):
    return [(board.key, board.status, board.result, sum(map(len, board.copies))) for board in round.boards]


def test_the_table_has_every_board_and_every_sheet(round):
    assert table(round) == [
        ("1", "ok", "1-0", 3),
        ("2", "ok", "*", 3),
        ("3", "no sheet", "*", 0),
        ("4", "unplayed", "1-0", 0),
        ("A", "ok", "*", 1),
    ]
    assert [game.san() for game in round.games] == [OPERA, CENTURY[:50], IMMORTAL[:16]]
    assert round.boards[4].warnings == ("no-board",)
    assert "White" not in round.boards[4].tags


def test_sheets_are_reassigned_split_and_left_out(round):
    mended = round.corrected(
        assign={"A": "3", "b.jpg": "extra", "c2-again.jpg": ""}, results={"3": "1/2-1/2"}
    )
    assert [row[::3] for row in table(mended)] == [("1", 2), ("2", 2), ("3", 1), ("4", 0), ("extra", 1)]
    assert (mended.boards[2].tags["Black"], mended.boards[2].result) == ("Kieseritzky, Lionel", "1/2-1/2")
    assert mended.corrected(pins={"1": {31: "end"}}).games[1] is mended.games[1]
    with pytest.raises(movetext.UsageError, match="board 3 has no sheet"):
        round.corrected(pins={"3": {1: "e4"}})
    with pytest.raises(movetext.UsageError, match="no sheet or game is called x"):
        round.corrected(assign={"x": "1"})


def test_the_command_corrects_by_board_and_ends_with_the_table(pile, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("movetext.api.round.read_sheets", lambda *_, **__: pile)
    (tmp_path / "list.txt").write_text("".join("{Board}. {White} - {Black}\n".format(**row) for row in LIST))
    corrections = ["--pin", "1:16...end", "--pin", "2:25...h6", "--result", "1:1-0"]

    assert (
        main(
            [
                "scan",
                "--each",
                "photos",
                "--pairings",
                str(tmp_path / "list.txt"),
                "--to",
                "san",
                *corrections,
            ]
        )
        == 0
    )

    output = capsys.readouterr()
    assert [line.split()[-2:] for line in output.out.splitlines()[:2]] == [["16.", "Qb8+"], ["Qxb6", "h6"]]
    lines = [" ".join(line.split()) for line in output.err.splitlines()]
    assert "1 Morphy, Paul Isouard, Count 1-0 ok 0 3 3 copies merged" in lines
    assert lines[-2:] == [
        "Boards with no sheet: 3, 4",
        "Sheets with no board: photos/lost.jpg (settle it with --assign A=BOARD)",
    ]


def test_both_copies_in_one_picture_are_one_game():
    copies = [written(OPERA[:10], part=1), written(OPERA[:16], hand=1, part=2)]
    assert movetext.scan(copies).san() == OPERA[:16]
