"""The grid is found on forms that the model has never seen."""

import numpy as np
import pytest
from PIL import Image, ImageOps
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


def test_moves_written_beside_a_full_grid_are_a_doubt():
    form, boxes = foreign_form("nmm", "boxes", 1, 10)
    x, _, width, height = boxes[0]
    margin = [(x + width * (2.5 + at % 2), boxes[at][1], width, height) for at in range(8)]
    page = write(ImageOps.expand(form, (0, 0, 300, 0), 255), OPERA, boxes + margin)

    game = movetext.scan(saved(page))

    assert game.san() == OPERA[:20]
    assert [doubt.ply for doubt in game.doubts] == [21]
    assert game.doubts[0].place.box[0] > boxes[1][0] + width / 2
