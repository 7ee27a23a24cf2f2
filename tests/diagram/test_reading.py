import io

import numpy as np
import pytest
from diagram.drawing import ENDGAME, MIDDLEGAME, SQUARE, board, encoded, font, page, pdf, photographed
from PIL import Image, ImageDraw

from movetext.api.diagram import diagram
from movetext.errors import InputError, NothingFoundError, UsageError


def read(image, **options):
    (found,) = diagram(encoded(image), **options)
    return found


def placement(found):
    return found.fen.split()[0]


@pytest.mark.parametrize("hatched", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda image: image, id="plain"),
        pytest.param(lambda image: image.crop((SQUARE, SQUARE, 9 * SQUARE, 9 * SQUARE)), id="no-margin"),
        pytest.param(lambda image: image.rotate(30, Image.BICUBIC, True, fillcolor="white"), id="tilted"),
        pytest.param(lambda image: image.rotate(90), id="on-its-side"),
        pytest.param(lambda image: image.rotate(180), id="upside-down"),
        pytest.param(lambda image: image.resize((150, 150), Image.LANCZOS), id="15px"),
        pytest.param(lambda image: image.resize((2000, 2000)), id="large"),
        pytest.param(photographed, id="photo"),
    ],
)
def test_position_is_read(hatched, change):
    assert placement(read(change(board(hatched=hatched)))) == MIDDLEGAME


def test_record_of_a_small_board_in_a_large_window():
    found = read(page({(1300, 500): board().resize((200, 200), Image.LANCZOS)}, (1920, 1080))).to_dict()
    assert found["fen"] == f"{MIDDLEGAME} w kq - 0 1"
    assert np.abs(np.subtract(found["box"], (1320, 520, 160, 160))).max() <= 2
    assert (found["page"], found["flipped"], found["status"], found["doubts"]) == (1, False, "ok", [])
    assert found["notes"] == ["White is assumed to move"]


def test_reading_order():
    boards = {(560, 10): board(ENDGAME), (20, 40): board(), (20, 600): board(ENDGAME), (560, 580): board()}
    assert [placement(found) for found in diagram(encoded(page(boards)))] == [
        MIDDLEGAME,
        ENDGAME,
        ENDGAME,
        MIDDLEGAME,
    ]


def test_pieces_tell_that_black_is_at_the_bottom():
    found = read(board(flipped=True))
    assert (placement(found), found.flipped, found.orientation_from) == (MIDDLEGAME, True, "pieces")


@pytest.mark.parametrize("flipped", [False, True])
def test_coordinates_outweigh_pieces(flipped):
    race = "6K1/5PPP/8/8/8/8/ppp5/1k6"
    found = read(board(race, flipped=flipped, coordinates=True))
    assert (placement(found), found.flipped, found.status) == (race, flipped, "ok")


def test_sparse_board_without_coordinates_doubts_its_orientation():
    study = "6K1/5PPP/8/8/8/8/ppp5/1k6"
    found = read(board(study))
    (doubt,) = found.doubts
    assert doubt.kind == "orientation"
    assert {placement(found), doubt.alternatives[0][0].split()[0]} == {study, "6k1/5ppp/8/8/8/8/PPP5/1K6"}
    told = read(board(study), flipped=False)
    assert (placement(told), told.status) == (study, "ok")


@pytest.mark.parametrize("odd", ["8/8/2n5/8/4R3/8/8/8", "4k3/8/8/8/8/8/PP4PP/1K4K1"])
def test_rules_do_not_veto_a_clear_reading(odd):
    found = read(board(odd), flipped=False)
    assert placement(found) == odd
    assert "position" in {doubt.kind for doubt in found.doubts}


@pytest.mark.parametrize(("flipped", "square"), [(False, "c3"), (True, "f6")])
def test_smudged_square_is_doubted_at_its_place(flipped, square):
    knight, bishop = board(), board(MIDDLEGAME.replace("2NB", "2bB"))
    found = read(Image.blend(knight, bishop, 0.5), flipped=flipped)
    doubt = next(doubt for doubt in found.doubts if doubt.kind == "square")
    assert (found.status, doubt.square) == ("doubtful", square)
    assert np.abs(np.subtract(doubt.box, (3 * SQUARE, 6 * SQUARE, SQUARE, SQUARE))).max() <= 2
    assert doubt.alternatives


def test_rank_cut_off_is_never_ok():
    found = read(board().crop((0, 0, 10 * SQUARE, int(8.3 * SQUARE))), flipped=False)
    assert {doubt.square for doubt in found.doubts} >= {f"{file}1" for file in "abcdefgh"}


def crossword(black_share):
    image, rng = Image.new("RGB", (560, 560), "white"), np.random.default_rng(1)
    draw = ImageDraw.Draw(image)
    for x, y in np.ndindex(8, 8):
        box = (40 + 60 * x, 40 + 60 * y, 100 + 60 * x, 100 + 60 * y)
        draw.text((box[0] + 8, box[1] + 8), str(rng.integers(99)), "black", font(22))
        draw.rectangle(box, "black" if rng.random() < black_share else None, "black", 2)
    return image


@pytest.mark.parametrize(
    "make",
    [
        lambda: crossword(0),
        lambda: crossword(0.4),
        lambda: board("", size=10),
        lambda: board("", size=6),
        lambda: Image.new("L", (1, 900)),
    ],
    ids=["table", "crossword", "10x10", "6x6", "sliver"],
)
def test_no_diagram(make):
    with pytest.raises(NothingFoundError, match="no chess diagram"):
        read(make())


def test_chosen_pages_of_a_pdf():
    book, steps = pdf(board(), board(ENDGAME), crossword(0), board()), []
    found = diagram(io.BytesIO(book), pages="2-3,4-", jobs=2, on_progress=lambda *step: steps.append(step))
    assert [(one.page, placement(one)) for one in found] == [(2, ENDGAME), (4, MIDDLEGAME)]
    assert steps == [(1, 3), (2, 3), (3, 3)]
    with pytest.raises(InputError, match="the last is page 4"):
        list(diagram(book, pages=9))


@pytest.mark.parametrize("pages", ["0", "5-2", "x", "", "1,,2", "-3", "1-0"])
def test_bad_page_ranges(pages):
    with pytest.raises(UsageError, match="pages count from 1"):
        diagram(b"", pages=pages)


def test_picture_is_the_straightened_board():
    picture = Image.open(io.BytesIO(read(photographed(board(ENDGAME))).picture))
    assert picture.size == (512, 512)
    assert placement(read(picture)) == ENDGAME


def test_draughts_is_not_chess():
    image = board("")
    for row, column in np.ndindex(8, 8):
        if (row + column) % 2 and row not in (3, 4):
            centre = ((column + 1.5) * SQUARE, (row + 1.5) * SQUARE)
            ImageDraw.Draw(image).circle(centre, 18, "black" if row < 3 else "white", "black")
    with pytest.raises(NothingFoundError):
        read(image)
