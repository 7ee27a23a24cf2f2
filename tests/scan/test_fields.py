"""The result, wherever a form has it; and names that are too alike to choose between."""

import pytest
from PIL import ImageDraw
from scan.paper import OPERA, PRINT, font, foreign_form, saved, write

import movetext


def small_form():
    page, boxes = foreign_form("nmm", "boxes", 2, 10)
    return write(page, OPERA[:12], boxes), boxes


def results_on(page):
    return [mark.result for mark in movetext.read_sheets(saved(page))[0].marks]


def test_large_figures_across_rows():
    page, boxes = small_form()
    x, y, width, height = boxes[24]
    assert results_on(write(page, ["0-1"], [(x, y, 2 * width, 3 * height)])) == ["0-1"]


@pytest.mark.parametrize("ticked", [None, 2])
def test_only_a_ticked_box_is_a_result(ticked):
    page, _ = small_form()
    draw = ImageDraw.Draw(page)
    for at, label in enumerate(("1-0", "1/2-1/2", "0-1")):
        x = 220 + 170 * at
        draw.rectangle((x, 700, x + 22, 722), outline=0, width=2)
        draw.text((x + 32, 720), label, 0, font(PRINT, 22), anchor="ls")
        if at == ticked:
            draw.line((x + 2, 708, x + 10, 720, x + 26, 694), 40, 3)
    draw.text((70, 720), "Result:", 0, font(PRINT, 22), anchor="ls")
    assert results_on(page) == ([] if ticked is None else ["0-1"])


@pytest.mark.parametrize("circled", [None, 1])
def test_a_printed_frame_is_no_ring(circled):
    page, _ = small_form()
    draw = ImageDraw.Draw(page)
    for at, label in enumerate(("1-0", "½-½", "0-1")):
        x = 220 + 170 * at
        draw.rectangle((x, 700, x + 110, 745), outline=0, width=2)
        draw.text((x + 55, 723), label, 0, font(PRINT, 24), anchor="mm")
        if at == circled:
            draw.ellipse((x - 14, 686, x + 124, 758), outline=40, width=3)
    assert results_on(page) == ([] if circled is None else ["1/2-1/2"])


def test_a_header_gives_the_result_and_tells_boards_apart_only_if_it_can():
    page, _ = small_form()
    ImageDraw.Draw(page).text((60, 46), "Ergebnis", 0, font(PRINT, 22), anchor="ls")
    write(page, ["1:0", "Polgar"], [(180, 10, 120, 44), (210, 96, 400, 44)])
    (sheet,) = movetext.read_sheets(saved(page))
    assert [mark.result for mark in sheet.marks] == ["1-0"]

    sisters = b"Polgar, Judit - Short, Nigel\nPolgar, Sofia - Cramling, Pia\nTal, Mikhail - Keres, Paul"
    unsure = movetext.scan(sheet, pairings=sisters)
    assert "White" not in unsure.tags
    assert "Polgar, Sofia - Cramling, Pia" in unsure.diagnostics[-1].message
    assert movetext.scan(sheet, pairings=sisters.partition(b"\n")[2]).tags["Black"] == "Cramling, Pia"
    assert "White" not in movetext.scan(sheet, pairings=b"Bolgan - Tal").tags
    assert "White" not in movetext.scan(sheet, pairings=b"Tal, Mikhail - Keres, Paul").tags


def test_a_sliver_is_no_1_and_a_lone_0_tells_who_lost():
    page, _ = small_form()
    draw = ImageDraw.Draw(page)
    draw.text((520, 62), "ultat", 0, font(PRINT, 22), anchor="ls")  # a name hides the label's start
    draw.ellipse((600, 14, 622, 40), fill=40)  # a blotted 1
    draw.ellipse((601, 52, 621, 84), outline=40, width=3)
    draw.line((611, 98, 611, 111), 40, 2)
    (mark,) = movetext.read_sheets(saved(page))[0].marks
    assert mark.result == "1-0" and mark.trust < 0.8
