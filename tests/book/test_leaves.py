"""Pages as people scan and photograph them: turned, two at a time, bent and in perspective."""

import pickle

import cv2
import numpy as np
import pytest
from book.makers import after
from diagram import drawing
from PIL import Image, ImageDraw, ImageFont

import movetext
from movetext.documents.fragments import Fragment, PrintedPage
from movetext.documents.margins import strip_margins
from movetext.vision.leaves.finding import find_leaves
from movetext.vision.scanned_page import bring_to_one_scale, pages_on

PROSE = "The player who keeps his pieces together will seldom have cause to regret it in the ending, for "
WIDTH, HEIGHT, LEFT, RIGHT = 620, 860, 60, 560
ROWS = range(90, 800, 32)


def printed(lines, size=(WIDTH, HEIGHT), height=20):
    paper = Image.new("L", size, 255)
    for place, text in lines:
        ImageDraw.Draw(paper).text(place, text, 0, ImageFont.truetype("DejaVuSerif.ttf", height), anchor="lm")
    return np.array(paper)


def prose_page(rows=ROWS):
    page = printed([((LEFT, y), " ".join((PROSE * 2).split()[y % 13 :])) for y in rows])
    page[:, RIGHT:] = 255
    return page


PAGE = prose_page()


def flat_marks(picture, marks):
    """Where points of a picture come to lie on its one flat page."""
    (leaf,) = find_leaves(picture, [])
    assert np.allclose(leaf.in_picture(leaf.flat(marks)), marks)
    return leaf.flat(marks)


@pytest.mark.parametrize("degrees", [0, 13, 90, 180, 250])
def test_a_turned_page_is_set_upright(degrees):
    turn = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), degrees, 1)
    turn[:, 2] += 240, 120
    picture = cv2.warpAffine(PAGE, turn, (1100, 1100), borderValue=60)
    start, end = flat_marks(picture, np.array([(LEFT, 400, 1), (RIGHT, 400, 1)]) @ turn.T)
    assert np.allclose(end - start, (RIGHT - LEFT, 0), atol=3)


def test_a_bent_page_in_perspective_gets_level_rows_and_a_straight_margin():
    def drop(x):
        return 24 * (1 - x / WIDTH) ** 2

    y, x = np.indices(PAGE.shape, np.float32)
    corners = np.float32([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)])
    view = cv2.getPerspectiveTransform(corners, np.float32([(90, 60), (690, 20), (770, 930), (20, 890)]))
    bent = cv2.remap(PAGE, x, y - drop(x), cv2.INTER_LINEAR, borderValue=255)
    marks = np.array([[(x, y + drop(x)) for y in ROWS[::10] for x in (LEFT, 300, RIGHT)]])
    picture = cv2.warpPerspective(bent, view, (800, 960), borderValue=60)
    flat = flat_marks(picture, cv2.perspectiveTransform(marks, view)[0]).reshape(3, 3, 2)
    assert np.ptp(flat[..., 1], axis=1).max() < 6 and np.ptp(flat[:, 0, 0]) < 10


@pytest.mark.parametrize("quarters", [0, 1, 2])
def test_an_open_book_is_two_pages_in_order(quarters):
    picture = np.ascontiguousarray(np.rot90(np.hstack([PAGE, prose_page(ROWS[:6])]), quarters))
    first, second = ((leaf.pixels(picture) < 128).sum() for leaf in find_leaves(picture, []))
    assert first == pytest.approx((PAGE < 128).sum(), rel=0.1) and first / 5 < second < first / 3


def test_the_columns_of_a_table_are_not_two_pages():
    rows = [((x, y), text) for y in ROWS[:9] for x, text in ((130, "12. Kt-KB3"), (400, "Kt-QB3"))]
    assert len(find_leaves(printed(rows, (620, 400)), [])) == 1


def test_the_cut_edge_of_the_facing_page_is_left_out():
    picture = np.hstack([PAGE[:, 450:], PAGE])
    (leaf,) = find_leaves(picture, [])
    assert (leaf.pixels(picture) < 128).sum() == pytest.approx((PAGE < 128).sum(), rel=0.08)


@pytest.mark.parametrize("shade", [0, 255])
@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (300, 200)])
def test_a_picture_with_no_print_holds_nothing(shade, shape):
    assert list(movetext.book(drawing.encoded(Image.fromarray(np.full(shape, shade, np.uint8))))) == []


def test_a_game_runs_across_an_open_book_that_is_upside_down():
    moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6"
    remark = "This is the usual answer to that threat."
    left = printed([((50, 60), "1. e4 e5 2. Nf3 Nc6"), ((50, 100), remark), ((50, 140), remark)], (560, 640))
    right = printed([((50, 60), "3. Bb5 a6 4. Ba4 Nf6"), ((50, 100), remark)], (560, 640))
    right[140:620, 40:520] = drawing.board(after(moves).board_fen(), hatched=True).convert("L")
    (game,) = movetext.book(drawing.encoded(Image.fromarray(np.hstack([left, right])).rotate(180)))
    assert (game.san(), [one.ply for one in game.diagrams]) == (moves.split(), [8])
    assert np.allclose(game.diagrams[0].place.box, (88, 68, 384, 384), atol=4)
    x, y, width, height = game.place.box  # of "1."
    assert 1000 < x < 1065 < x + width and y < 580 < y + height


def test_page_numbers_count_both_pages_of_a_picture():
    def page(at):
        body, number = Fragment(50, 50, 500, 70, "Some words", 20), Fragment(50, 72, 70, 92, str(40 + at), 20)
        return PrintedPage(1 + at // 2, [body, number], at % 2)

    pages = [page(at) for at in range(4)]
    strip_margins(pages, 20)
    assert [one.text for page in pages for one in page.fragments] == ["Some words"] * 4


def test_a_page_that_cannot_be_read_is_named():
    russian = printed([((LEFT, y), "Белые жертвуют фигуру и выигрывают") for y in ROWS[:4]], (WIDTH, 260))
    study = movetext.book(drawing.encoded(Image.fromarray(russian)))
    assert list(study) == []
    assert [(one.place.page, "Latin" in one.reason) for one in study.account.missed] == [(1, True)]


def test_a_page_from_nearer_has_no_larger_type_and_keeps_its_places():
    far = printed([((20, 30 + 32 * row), "A quiet move") for row in range(5)], (200, 190))
    (page,), (near,) = (pages_on(cv2.resize(far, None, fx=zoom, fy=zoom), 1) for zoom in (1, 1.6))
    near = pickle.loads(pickle.dumps(near))  # as it comes from a cluster
    spot = near.fragments[0].spot(1)
    bring_to_one_scale([page, page, near])
    assert near.fragments[0].size == pytest.approx(page.fragments[0].size)
    assert near.fragments[0].spot(1) == spot
