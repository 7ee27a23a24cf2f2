"""The grid is found on forms that the model has never seen."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from scan.paper import CENTURY, OPERA, foreign_form, photograph, saved, write

import movetext


def holds(box, point):
    return box[0] <= point[0] <= box[0] + box[2] and box[1] <= point[1] <= box[1] + box[3]


@pytest.mark.parametrize(
    ("columns", "rules", "blocks", "rows", "degrees"),
    [
        ("nmm", "dots", 2, 20, 10),
        ("mnm", "underlines", 2, 25, 95),
        ("nmtmt", "boxes", 2, 20, 200),
        ("nmm", "stripes", 3, 20, -35),
        ("mm", "boxes", 2, 20, 270),
        ("nmnm", "boxes", 2, 20, 0),
    ],
)
def test_cells_are_found_in_the_order_of_play(columns, rules, blocks, rows, degrees):
    form, boxes = foreign_form(columns, rules, blocks, rows)
    moves = CENTURY[:58]
    photo, locate = photograph(write(form, moves, boxes), rows + blocks, degrees)

    (sheet,) = movetext.read_sheets(saved(photo))

    assert sheet.rotation == -round(degrees / 90) % 4 * 90
    assert holds(sheet.header, locate(400, 120))
    cells = [cell for cell in sheet.cells if not cell.spare or len(cell.text) > 1]
    for cell, (x, y, width, height) in zip(cells[:58], boxes[:58], strict=True):
        assert holds(cell.place.box, locate(x + width / 2, y + height / 2))
    assert movetext.scan(sheet).san() == moves


def test_a_crop_of_a_few_rows_has_no_header():
    form, boxes = foreign_form("mm", "boxes", 1)
    x, y, width, height = boxes[0]
    crop = write(form, OPERA, boxes).crop((x - 4, y + 3, x + 2 * width + 4, y + 8 * height + 8))

    (sheet,) = movetext.read_sheets(saved(crop))

    assert sheet.header is None
    assert movetext.scan(sheet).san() == OPERA[:16]


def test_a_faint_carbon_copy_that_slipped_is_followed():
    form, boxes = foreign_form("nmm", "boxes")
    slipped = [(x + 25, y - 0.4 * height, width, height) for x, y, width, height in boxes]
    writing = write(Image.new("L", form.size, 255), OPERA, slipped)
    copy = np.minimum(form, np.array(ImageOps.colorize(writing, (140,) * 3, "white").convert("L")))

    assert movetext.scan(saved(Image.fromarray(copy))).san() == OPERA


def test_moves_written_beside_a_full_grid_are_read():
    form, boxes = foreign_form("nmm", "boxes", 1, 10)
    x, _, width, height = boxes[0]
    margin = [(x + width * (2.5 + at % 2), boxes[at][1], width, height) for at in range(8)]
    page = write(ImageOps.expand(form, (0, 0, 300, 0), 255), OPERA, boxes + margin)

    assert movetext.scan(saved(page)).san() == OPERA[:28]


@pytest.mark.parametrize("offset", [(1, 0), (0, 1)], ids=["beside", "below"])
def test_two_sheets_in_one_picture(offset):
    form, boxes = foreign_form("nmm", "boxes", 2, 10)
    picture = Image.new("L", (np.array(form.size) * np.add(offset, 1)).tolist(), 255)
    picture.paste(write(form.copy(), OPERA[:26], boxes))
    picture.paste(write(form, CENTURY[:24], boxes), (np.array(form.size) * offset).tolist())

    round = movetext.scan_round(("two.jpg", saved(picture)))

    assert [game.san() for game in round.games] == [OPERA[:26], CENTURY[:24]]
    assert [game.tags["MovetextPages"] for game in round.games] == ["two.jpg, sheet 1", "two.jpg, sheet 2"]


def test_two_unlike_forms_side_by_side():
    left, boxes = foreign_form("nmm", "boxes", 2, 20)
    right, others = foreign_form("nmm", "lines", 2, 14)
    right = write(right, CENTURY[:26], others).resize((right.width * 5 // 4, right.height * 5 // 4))
    picture = Image.new("L", (left.width + right.width, left.height), 255)
    picture.paste(write(left, OPERA[:26], boxes))
    picture.paste(right, (left.width, 0))

    games = movetext.scan_each(("two.jpg", saved(picture)))

    assert [game.san() for game in games] == [OPERA[:26], CENTURY[:26]]


def test_corners_choose_a_grid_by_hand():
    form, boxes = foreign_form("nmm", "boxes", 2, 10)
    photo, locate = photograph(write(form, [*CENTURY[:20], *OPERA[:20]], boxes), 3, 170)
    (left, top, _, _), (x, y, width, height) = boxes[20], boxes[39]
    corners = [
        locate(*point)
        for point in ((left, top), (x + width, top), (x + width, y + height), (left, y + height))
    ]

    assert movetext.scan(saved(photo), corners=corners).san() == OPERA[:20]
    with pytest.raises(movetext.UsageError, match="clockwise"):
        movetext.scan(saved(photo), corners=corners[::-1])


def test_a_header_row_that_is_ruled_like_the_others_holds_no_moves():
    form, boxes = foreign_form("mm", "boxes", 1, 12)
    assert movetext.scan(saved(write(form, ["B20", "Rd 3", *OPERA[:16]], boxes))).san() == OPERA[:16]


def test_a_form_with_a_box_for_each_character():
    form, boxes = foreign_form("nmm", "boxes", 1, 10)
    draw, combs = ImageDraw.Draw(form), []
    for move, (x, y, width, height) in zip([*OPERA[:14], *[""] * 6], boxes, strict=True):
        for at in range(5):
            draw.line((x + at * width / 5, y, x + at * width / 5, y + height), 90, 2)
            combs.append((move[at : at + 1], (x + at * width / 5 + 3, y, width / 5, height)))
    assert movetext.scan(saved(write(form, *zip(*combs, strict=True)))).san() == OPERA[:14]
