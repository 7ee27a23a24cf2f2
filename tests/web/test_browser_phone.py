"""The camera and the share sheet, in Chromium."""

import io
from functools import cache

import pytest
from diagram import drawing
from PIL import Image, ImageFilter
from playwright.sync_api import expect
from scan.paper import OPERA, saved

from web.harness import COLLE, scoresheet
from web.pseudo import PHONE
from web.user import (
    box,
    choose_files,
    click,
    download,
    downloaded_games,
    fen,
    reload,
    server_down,
    stored,
    take_photo,
    visit,
)

SHEET = tuple(OPERA)
SHARE_SHEET = """
    window.shared = [];
    navigator.canShare = ({ files }) => !files || files[0].name.endsWith(".pdf");
    navigator.share = async ({ files, text }) => {
        if (window.tooLate-- > 0) throw new DOMException("no tap", "NotAllowedError");
        shared.push(text ?? `${files[0].type} ${await files[0].slice(0, 4).text()}`);
    };"""


@pytest.fixture
def phone(open_page):
    return open_page(**PHONE)


@cache
def spoilt(how):
    picture = Image.open(io.BytesIO(scoresheet(SHEET)))
    width, height = picture.size
    if how == "cut":
        return saved(picture.crop((0, 0, width, int(0.7 * height))))
    return saved(picture.filter(ImageFilter.GaussianBlur(height / 500)))


def photos(page):
    return page.get_by_role("dialog", name="Photos").get_by_role("listitem")


def test_a_bad_photo_is_taken_again_and_the_opponents_sheet_joins_it(phone):
    take_photo(phone, spoilt("blurred"))
    expect(photos(phone)).to_contain_text(["The photo is blurred"])
    take_photo(phone, spoilt("cut"), "Take it again")
    expect(photos(phone)).to_contain_text(["may be cut off"])
    expect(photos(phone)).not_to_contain_text("blurred")
    take_photo(phone, scoresheet(SHEET), "Take it again")
    expect(photos(phone)).to_have_text(["Sharp and whole"])
    take_photo(phone, scoresheet(SHEET, 2), "Opponent’s sheet")
    expect(photos(phone)).to_have_text(["Sharp and whole"] * 2)
    click(phone, "Done")
    expect(phone.get_by_role("button", name="Second copy")).to_be_visible()
    assert [list(game.san()) for game in downloaded_games(phone)] == [OPERA]


def test_photos_outlast_a_page_that_the_phone_ends_for_its_camera(phone):
    take_photo(phone, scoresheet(COLLE))
    expect(photos(phone)).to_have_count(1)
    reload(phone)
    expect(photos(phone)).to_have_text(["Sharp and whole"])
    phone.keyboard.press("Escape")
    expect(phone.locator(".review-bar")).to_be_visible()


def test_a_photo_that_cannot_be_read_now_is_kept_until_it_is(phone):
    with server_down(phone):
        take_photo(phone, scoresheet(COLLE))
        expect(photos(phone)).to_contain_text(["does not answer"])
        click(phone, "Done")
        click(phone, "Try again…")
        phone.keyboard.press("Escape")
    assert "image.jpg" in stored(phone)
    click(phone, "Try again…")
    click(phone, "Try again", "dialog")
    expect(phone.locator(".review-bar")).to_be_visible()


def test_a_photo_is_kept_if_the_question_about_it_is_closed(phone):
    choose_files(phone, [("image.jpg", scoresheet(COLLE))])
    expect(phone.locator(".review-bar")).to_be_visible()
    visit(phone, "Read")
    take_photo(phone, scoresheet(SHEET))
    click(phone, "Done")
    expect(phone.get_by_role("dialog", name="Add these pages?")).to_be_visible()
    phone.keyboard.press("Escape")
    choose_files(phone, [("a.pgn", b"1. e4 *")])
    expect(box(phone)).to_have_value("1. e4 *")
    expect(phone.get_by_role("alert")).to_contain_text("1 file is not read yet: image (2).jpg")
    click(phone, "Earlier work", ".top")
    assert scoresheet(SHEET) in download(phone, "Export all work")
    phone.keyboard.press("Escape")
    click(phone, "Try again…")
    click(phone, "Delete")
    assert "image (2).jpg" not in stored(phone)


def test_a_diagram_needs_no_second_photo(phone):
    take_photo(phone, drawing.encoded(drawing.board(), "JPEG"))
    expect(fen(phone)).to_have_value(f"{drawing.MIDDLEGAME} w kq - 0 1")


def test_a_removed_photo_leaves_nothing(phone):
    take_photo(phone, saved(Image.new("L", (600, 800), 128)))
    expect(photos(phone)).to_contain_text(["Take it again"])
    click(phone, "Remove")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    assert "image.jpg" not in stored(phone)


def test_a_game_goes_to_the_share_sheet_as_what_the_browser_takes(phone):
    phone.add_init_script(SHARE_SHEET)
    reload(phone)
    box(phone).fill("1. e4 e5 2. Sf3")
    phone.evaluate("window.tooLate = 1")
    click(phone, "Share PGN")
    click(phone, "Share", ".toasts")
    click(phone, "Export…")
    phone.get_by_label("Format").select_option("pdf")
    click(phone, "Share", "dialog")
    expect(phone.get_by_role("dialog")).to_be_visible()
    text, file = phone.evaluate("new Promise((done) => setInterval(() => shared[1] && done(shared), 20))")
    assert text.endswith("1. e4 e5 2. Nf3 *\n\n") and file == "application/pdf %PDF"
