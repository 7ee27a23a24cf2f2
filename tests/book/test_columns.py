"""The order in which pages of several columns are read, and the choice of pages and regions."""

import io
import json
import random

import cv2
import pytest
from book.makers import after, pdf
from book.newspaper import MARGIN, PITCH, Sheet, front_page
from diagram import drawing
from hypothesis import given, settings
from hypothesis import strategies as st

import movetext
from movetext import InputError, UsageError
from movetext.cli import main
from movetext.documents.columns import columns_of
from movetext.documents.containers import container_in
from movetext.documents.excerpt import Excerpt
from movetext.documents.fragments import Fragment
from movetext.documents.pdf import render_page
from movetext.documents.pdfium import Document
from movetext.vision.printed import Line
from movetext.vision.spelling import with_all_dots


def words_in(data):
    return " ".join(getattr(block, "text", "[#]") for block in container_in(data).blocks).split()


@pytest.mark.parametrize("across", [False, True], ids=["drawn down", "drawn across"])
@pytest.mark.parametrize("seed", range(15))
def test_stories_are_read_one_by_one_and_column_by_column(seed, across):
    chance = random.Random(seed)
    style = {"gutter": chance.choice([7, 12, 18]), "justified": chance.random() < 0.6}
    sheet = front_page(2 + seed % 5, seed, pictures=seed % 2, **style)
    assert words_in(sheet.pdf(across)) == sheet.words


def test_a_game_goes_on_above_another_article():
    sheet = Sheet(3, seed=1)
    for place in (0, 1):
        sheet.prose(place, sheet.table(place, sheet.prose(place, sheet.table(place, MARGIN, 4), 5), 3), 3)
    sheet.prose(2, sheet.table(2, sheet.prose(2, sheet.table(2, MARGIN, 6), 20), 5), 8)
    for place in (0, 1):
        sheet.prose(place, MARGIN + 17 * PITCH, 22)
    assert words_in(sheet.pdf()) == sheet.words
    assert [game.san() for game in movetext.read(sheet.pdf())] == [sheet.moves]


def test_a_game_goes_on_below_a_box_across_its_columns():
    sheet = Sheet(2, seed=2)
    for place in (0, 1):
        for top in (MARGIN, 300):
            sheet.table(place, sheet.prose(place, sheet.table(place, top, 3), 8), 3)
    sheet.prose(0, 220, 4, span=2)
    assert [game.san() for game in movetext.read(sheet.pdf())] == [sheet.moves]


def thing(left, top, text="", width=100):
    """A line of text, or a picture that is named by a text in brackets."""
    if text.startswith("["):
        return Fragment(left, top, left + width, top + width, picture=text)
    return Fragment(left, top, left + min(width, 5 * len(text)), top + 10, text, 10)


def order_of(things):
    shuffled = random.Random(0).sample(things, len(things))
    return [one for column in columns_of(shuffled) for row in column for one in row]


def test_staggered_puzzles_keep_their_solutions():
    things = [
        *(thing(0, 0, "[1]"), thing(0, 110, "Solution: 1. Qh5"), thing(0, 130, "[2]")),
        *(thing(150, 0, "Solution: 1. Rd8"), thing(150, 20, "[3]"), thing(150, 130, "Solution: 1. Nf7")),
    ]
    assert order_of(things) == things


@pytest.mark.parametrize("captions", [[-14], [108], [-14, 108], [-26, -14, 112]])
def test_a_grid_of_diagrams_is_read_across_with_its_captions(captions):
    things = []
    for top in (30, 190, 350):
        for left in (0, 130, 260):
            cell = [thing(left, top, "[#]"), *(thing(left + 10, top + at, "A caption") for at in captions)]
            things += sorted(cell, key=lambda one: one.top)
    assert order_of(things) == things


def test_notes_beside_their_boards_are_read_row_by_row():
    things = []
    for top in (0, 140, 280):
        things += [thing(0, top, "5. d3"), thing(0, top + 15, "[#]")]
        things += [thing(150, top + at, "and so the game goes on as before", 170) for at in (0, 12)]
    assert order_of(things) == things


def test_a_table_of_moves_is_read_across_past_its_diagram_and_its_notes():
    def row(number, top):
        return [thing(0, top, f"{number}. Nf3"), thing(80, top, "Nc6")]

    things = [one for at in range(8) for one in row(at + 1, 12 * at)] + [thing(50, 110, "[#]")]
    assert order_of(things) == things
    note = "This is the best of all the moves."
    things = [one for at in range(8) for one in (*row(at + 1, 12 * at), thing(150, 12 * at, note, 200))]
    assert order_of(things) == things


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 4).map(lambda at: 110 * at),
            st.integers(0, 30).map(lambda at: 12 * at),
            st.sampled_from(["[#]", "", "1. e4", "2. d4", "3", "e5", "and so the game goes on as before"]),
            st.sampled_from([0, 20, 100, 210]),
        ),
        max_size=60,
    )
)
def test_all_that_is_printed_is_read_once(places):
    things = [thing(*place) for place in places]
    assert sorted(map(id, order_of(things))) == sorted(map(id, things))


def test_a_foot_that_counts_the_pages_is_left_out():
    pages = [[(40, 70, f"{n}. e4 e5"), (40, 570, "Breslau"), (340, 570, f"{n + 4} of 10")] for n in (1, 2, 3)]
    assert "Breslau" not in words_in(pdf(*pages))


def test_a_skewed_scan_with_narrow_gutters():
    sheet = Sheet(3, seed=5, gutter=6, height=230)
    for place in range(3):
        sheet.prose(place, sheet.table(place, sheet.prose(place, MARGIN, 6), 3), 5)
    page = render_page(Document(sheet.pdf()), 0)
    turn = cv2.getRotationMatrix2D((600, 300), 2, 1)
    scan = cv2.warpAffine(cv2.GaussianBlur(page, (0, 0), 0.7), turn, page.shape[::-1], borderValue=255)
    assert [game.san() for game in movetext.book(cv2.imencode(".png", scan)[1].tobytes())] == [sheet.moves]


@pytest.mark.parametrize(("width", "text"), [(22, "12."), (45, "12...")])
def test_dots_that_the_recogniser_passed_over(width, text):
    line = with_all_dots(Line("12.", (0, 0, width, 14), (1, 1, 1), (5, 12, 17)))
    assert line.text == text and len(line.centres) == len(line.confidences) == len(text)


GAMES = [
    "1. e4 e5 2. Nf3 Nc6 1-0",
    "1. d4 d5 2. c4 e6 0-1",
    "1. c4 c5 2. g3 g6 1-0",
    "1. b3 b6 2. Bb2 Bb7 0-1",
]
TWO_PAGES = pdf(*([(40, 100, GAMES[at]), (240, 400, GAMES[at + 1])] for at in (0, 2)))


def converted(data, **options):
    movetext.convert(data, output := io.BytesIO(), to="uci", **options)
    return [line[:4] for line in output.getvalue().decode().splitlines()]


@pytest.mark.parametrize(
    ("options", "openings"),
    [
        ({"pages": "2"}, "c2c4 b2b3"),
        ({"region": "left"}, "e2e4 c2c4"),
        ({"region": "bottom", "pages": [1]}, "d2d4"),
        ({"region": "50%,50%,50%,50%", "pages": 2}, "b2b3"),
        ({"region": (0, 0, 600, 400)}, "e2e4 c2c4"),
        ({"region": ["right", (0, 0, 1200, 1700)]}, "d2d4 e2e4 b2b3 c2c4"),
    ],
)
def test_pages_and_regions_are_chosen_alike(options, openings):
    assert converted(TWO_PAGES, **options) == openings.split()
    assert [game.uci()[0] for game in movetext.book(TWO_PAGES, **options)] == openings.split()


def test_places_stay_those_of_the_whole_file():
    (chosen,) = movetext.book(TWO_PAGES, pages="2", region="right")
    *_, last = movetext.book(TWO_PAGES)
    assert chosen.place == last.place and chosen.tags["Page"] == "2"


@pytest.mark.parametrize(
    "region", ["middle", "1,2,3", "0,0,0,9", "-1,0,5,5", "100%,0,5,5", "nan,0,1,1", (1, 2)]
)
def test_a_region_that_cannot_be_meant(region):
    with pytest.raises(UsageError, match="region"):
        Excerpt.parse(None, region)


def test_a_choice_of_pages_passes_over_a_folders_stray_files(tmp_path):
    (tmp_path / "book.pdf").write_bytes(TWO_PAGES)
    (tmp_path / "notes.json").write_text("{}")
    assert not movetext.convert(tmp_path, None, pages="1").unusable_inputs


def test_a_choice_that_holds_nothing():
    with pytest.raises(InputError, match="page 1 is 1167 by 1667 pixels"):
        list(movetext.book(TWO_PAGES, region="2000,0,10,10"))
    for data, cause in ((TWO_PAGES, "the last is page 2"), (b"1. e4 e5", "is not a PDF")):
        said = []
        assert movetext.convert(data, None, pages="3", on_diagnostic=said.append).unusable_inputs
        assert cause in said[0].message


def test_a_job_is_not_resumed_with_other_pages(tmp_path):
    (path := tmp_path / "games.pdf").write_bytes(TWO_PAGES)
    movetext.convert(path, tmp_path / "out", pages="1", resume=True)
    with pytest.raises(UsageError):
        movetext.convert(path, tmp_path / "out", pages="2", resume=True)


@pytest.mark.parametrize("command", ["book", "diagram"])
def test_the_commands_take_a_region_of_a_page_with_diagrams(command, tmp_path, capsys):
    first, second = (after(moves).board_fen() for moves in ("e4 e5", "d4 Nf6"))
    page = [(30, 80, drawing.board(first).convert("L")), (230, 80, drawing.board(second).convert("L"))]
    (path := tmp_path / "boards.pdf").write_bytes(pdf([], [*page, (30, 400, "White to move.")]))
    assert main([command, str(path), "--pages", "2", "--region", "right", "--to", "json"]) == 0
    (record,) = map(json.loads, capsys.readouterr().out.splitlines())
    found = record.get("diagrams", [record])[0]
    assert (found["fen"].split()[0], found["page"]) == (second, 2) and found["box"][0] > 600
