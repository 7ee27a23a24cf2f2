"""Where a scanned game ends, what really happened there, and its result."""

import re
from dataclasses import replace

import chess
import numpy as np
import pytest
from scan.paper import CENTURY, OPERA, moves_in
from scan.written import written

import movetext
from movetext.decoding.decoder import Decoding, Step
from movetext.resolving.scoresheet.calibration import calibrated
from movetext.vision.scoresheet.cells.reading import blended, cell_of
from movetext.vision.scoresheet.sheet import ILLEGIBLE, RESIGNS

# White's bishop steps from c4 to c5, and takes the bishop on f8.
CHANGES_COLOUR = moves_in("e4 e5 Bc4 Nf6 Bc5 Nc6 Bxf8 Kxf8 Nf3 d6 O-O Kg8 c4 h6 Nc3 Kh7 b3 Re8 Bb2 Be6")


def codes(game):
    return [found.code for found in game.diagnostics]


def test_a_signature_after_the_game_needs_no_warning():
    game = movetext.scan(written([*OPERA[:20], "?", "", "", "", "", "Ab", "", "", "", "", "", "", "", "e4"]))
    assert (game.san(), game.status, game.diagnostics) == (OPERA[:20], "ok", [])


@pytest.mark.parametrize("filler", ["", "-"])
def test_the_moves_after_a_time_trouble_gap_are_counted_and_kept(filler):
    game = movetext.scan(written([*CENTURY[:40], *[filler] * 16, *CENTURY[56:70]]))
    assert game.san() == CENTURY[:40]
    assert (game.status, codes(game)) == ("doubtful", ["unread-moves"])
    assert game.diagnostics[0].message.startswith("14 moves were not read")
    assert "28. … … 29. Qd8+ Bf8 30. Nxe1" in game.end().comment
    assert movetext.parse(game.pgn())[0].end().comment.endswith("35. Kg1 Bc5+")

    settled = movetext.decode(game.evidence, {41: "end"})
    assert settled.status == "ok" and settled.end().comment.startswith("unread: 21. …")


def test_a_second_game_below_a_mate_does_not_bend_the_first():
    game = movetext.scan(written([*OPERA, "", *CENTURY[:24]]))
    assert (game.san(), game.tags["Result"], codes(game)) == (OPERA, "1-0", ["unread-moves"])


def test_a_game_that_fits_few_cells_is_not_sure_of_its_unclear_moves():
    def probabilities(fits, pins=()):
        steps = [Step(1, (at,), (fit,), 0, 1, 0, ()) for at, fit in enumerate(fits)]
        found = calibrated(Decoding(tuple(steps), steps[-1], 0, False), dict.fromkeys(pins, "e4"))
        return [step.probability for step in found.steps]

    assert probabilities([0] * 20 + [-9] + [0] * 20) == [1] * 41  # one slip
    astray = probabilities([0] * 20 + [-9, -1, -9, 0] * 5)
    assert astray[28] < 0.5 < astray[29] < 0.95 < astray[31] == astray[5]
    assert probabilities([0] * 20 + [-9, 0] * 10, range(21, 41, 2)) == [1] * 40


def test_a_last_move_that_the_pictures_edge_cuts_is_a_doubt():
    whole = written([*OPERA[:15], "?"], cells=16)
    cut = replace(whole, cells=tuple(replace(cell, cut=at > 13) for at, cell in enumerate(whole.cells)))
    assert [[doubt.ply for doubt in movetext.scan(sheet).doubts] for sheet in (whole, cut)] == [[], [16]]


@pytest.mark.parametrize("spelling", ["long", "files", "victim"])
def test_a_writers_usual_spelling_is_no_doubt(spelling):
    board, texts = chess.Board(), []
    for san in OPERA:
        move = board.parse_san(san)
        victim = str(board.piece_at(move.to_square)).upper()
        spellings = {
            "long": board.lan(move),
            "files": re.sub(r"^([a-h])x([a-h]).", r"\1\2", san),
            "victim": re.sub(r"x..", f"x{victim}", san),
        }
        texts.append(spellings[spelling])
        board.push(move)
    game = movetext.scan(written(texts))
    assert (game.san(), game.doubts) == (OPERA, [])


def test_empty_rows_within_a_game_are_no_gap():
    assert movetext.scan(written([*OPERA[:20], *[""] * 4, *OPERA[20:]])).san() == OPERA


def test_the_other_copy_bridges_a_gap():
    gapped = written([*CENTURY[:40], *[""] * 16, *CENTURY[56:70]])
    assert movetext.scan(gapped, opponent=written(CENTURY[:60], "other.jpg", 1)).san() == CENTURY[:70]


def test_a_full_sheet_with_no_result_asks_for_its_next_page():
    full = written(CENTURY[:40], cells=40)
    assert (movetext.scan(full).status, codes(movetext.scan(full))) == ("doubtful", ["next-page"])
    assert movetext.scan(written(CENTURY[:40], cells=40, says=[("0-1", 0.98)])).status == "ok"
    assert movetext.scan(full, pins={41: "end"}).status == "ok"
    assert movetext.scan([full, written(CENTURY[40:], "second.jpg")]).status == "ok"


def test_moves_outside_a_full_grid_are_counted():
    margin = movetext.Place("sheet.jpg", page=1, box=(300, 0, 100, 30))
    game = movetext.scan(written(CENTURY[:40], cells=40, beyond=margin, moves_beyond=8))
    assert [(doubt.ply, doubt.place) for doubt in game.doubts] == [(41, margin)]
    assert "about 8 moves stand outside the grid" in game.end().comment


def test_an_illegal_move_that_the_later_moves_need_was_played():
    game = movetext.scan(written(CHANGES_COLOUR))
    assert game.san() == CHANGES_COLOUR[:4]
    assert codes(game) == ["illegal-move-played", "unread-moves"]
    assert "3. Bc5 is illegal" in game.diagnostics[0].message
    assert game.end().comment.startswith("unread: 3. Bc5 Nc6 4. Bxf8")

    rest = movetext.continuation(game)
    board = chess.Board(rest.tags["FEN"])
    assert (board.piece_at(chess.C5).symbol(), board.turn, board.fullmove_number) == ("B", chess.BLACK, 3)
    assert rest.uci() == [board.push_san(move).uci() for move in CHANGES_COLOUR[5:]]


def test_one_copy_has_a_slip_where_two_have_an_illegal_move():
    texts = [
        "e4",
        "e5",
        "Nf3",
        "d6",
        "Bb5+",
        "a6",
        "Bc4",
        "Nf6",
        "Nc3",
        "Be7",
        "O-O",
        "O-O",
        "d3",
        "h6",
    ]  # the check is overlooked
    game = movetext.scan(written(texts), opponent=written(texts, "other.jpg", 1))
    assert game.san() == texts[:5]
    assert "both copies state it" in game.diagnostics[0].message
    assert movetext.continuation(game).san() == texts[7:]

    slip = [*OPERA[:14], "Nc6", *OPERA[15:]]
    assert movetext.scan(written(slip)).san() == OPERA
    assert movetext.scan(written(slip), opponent=written(slip, "carbon.jpg")).san() == OPERA
    assert movetext.continuation(movetext.scan(written(slip))) is None


@pytest.mark.parametrize(
    ("plies", "says", "listed", "result", "warned"),
    [
        (9, [], "*", "*", False),
        (9, [("1-0", 0.98)], "*", "1-0", False),
        (9, [("0-1", 0.98)], "*", "0-1", True),  # White has just moved
        (9, [("0-1", 0.98)], "0-1", "0-1", False),
        (9, [("1-0", 0.8)], "1/2-1/2", "1/2-1/2", True),
        (9, [], "1-0", "1-0", False),
        (9, [(RESIGNS, 0.92)], "*", "1-0", False),
        (9, [(ILLEGIBLE, 0)], "*", "1-0", True),
        (33, [("0-1", 0.98)], "*", "1-0", True),
    ],
)
def test_the_result_is_weighed(plies, says, listed, result, warned):
    players = {"White": "Player A", "Black": "Player B"}
    game = movetext.scan(
        written(OPERA[:plies], says=says, tags=players), pairings=[players | {"Result": listed}]
    )
    game = movetext.decode(game.evidence, {1: "e4"})
    assert (game.tags["Result"], "doubtful-result" in codes(game)) == (result, warned)
    assert ('[MovetextStatus "doubtful"]' in game.pgn()) == warned


def test_copies_that_disagree_on_the_result_are_a_doubt():
    one, other = (
        written(OPERA[:12], f"{hand}.jpg", hand, says=[(said, 0.98)])
        for hand, said in enumerate(("1-0", "0-1"))
    )
    assert codes(movetext.scan(one, opponent=other)) == ["doubtful-result"]
    assert codes(movetext.scan(one, opponent=other, tags={"Result": "0-1"})) == []


def test_a_last_move_that_one_model_takes_for_a_scrawl_is_kept():
    reader, scout = (written([*OPERA[:9], last], cells=30) for last in ("?", "dxe5"))
    frames = blended(*(np.array([cell.frames for cell in sheet.cells]) for sheet in (reader, scout)))
    cells = tuple(
        cell_of(old.place, new, old.features, False) for old, new in zip(reader.cells, frames, strict=True)
    )
    assert movetext.scan(replace(reader, cells=cells)).san() == OPERA[:10]
