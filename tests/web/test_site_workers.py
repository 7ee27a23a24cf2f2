"""Long work, workers that die, limits, and other sites, in Chromium."""

import io
import struct

import pytest
from diagram import drawing
from fetch.sites import STUDY, TOKEN, lichess_game
from PIL import Image
from playwright.sync_api import expect
from scan.paper import pages_of

from web.harness import COLLE, scoresheet
from web.samples import GERMAN, samples
from web.user import box, choose_files, click, names, reload, tag, transfer, visit

DIE_IN_A_MODEL = """async () => {
    const { Models } = await import("./models.js");
    Models.prototype.run = () => { throw new RangeError("no memory"); };
}"""
COUNT_MODELS = """async () => {
    const { prototype } = (await import("./models.js")).Models;
    const { open } = prototype;
    self.opened = 0;
    prototype.open = function (...given) { opened++; return open.apply(this, given); };
}"""


def started(page):
    box(page).fill(GERMAN)
    assert names(page) == ["Müller"]
    return page.workers[0]


def long_scan():
    return drawing.pdf(*pages_of(samples()["book.pdf"][0])[:1] * 150)


def test_typing_is_answered_while_a_book_is_read(page):
    started(page)
    visit(page, "Book")
    transfer(page, "drop", "long.pdf", long_scan())
    expect(page.get_by_text("Looking at the print")).to_be_visible()
    visit(page, "Read")
    box(page).fill("1. d4 d5 2. c4")
    expect(page.get_by_text("Queen's Gambit")).to_be_visible()
    visit(page, "Book")
    expect(page.get_by_text("Looking at the print")).to_be_visible()


def test_cancelled_work_stops_and_keeps_its_worker(page):
    worker = started(page)
    choose_files(page, [("pile.tiff", pile())])
    expect(page.get_by_role("dialog")).to_contain_text("Read page 1")
    click(page, "Cancel")
    transfer(page, "drop", "a.png", drawing.encoded(drawing.board()))
    expect(page.get_by_label("FEN", exact=True)).to_have_value(f"{drawing.MIDDLEGAME} w kq - 0 1")
    assert worker in page.workers


def pile():
    sheet = Image.open(io.BytesIO(scoresheet(COLLE))).convert("L")
    return drawing.encoded(sheet, "TIFF", save_all=True, append_images=[sheet] * 40, compression="jpeg")


def test_a_worker_that_the_browser_ends_is_replaced(page):
    worker = started(page)
    tag(page, "Event").fill("Pokal")
    worker.evaluate("setTimeout(close)")
    expect(page.locator(".toasts")).to_contain_text("has started again")
    assert names(page, "Event") == ["Pokal"]


def test_work_that_kills_its_worker_is_done_by_the_next(page):
    started(page).evaluate(DIE_IN_A_MODEL)
    choose_files(page, [("a.jpg", scoresheet(COLLE))])
    expect(page.locator(".review-bar")).to_be_visible()
    expect(page.locator(".toasts")).to_contain_text("has started again")


def test_a_sheet_is_not_read_again_after_a_reload(page):
    choose_files(page, [("a.jpg", scoresheet(COLLE))])
    expect(page.locator(".review-bar")).to_be_visible()
    visit(page, "Read")
    reload(page)
    worker = started(page)
    worker.evaluate(COUNT_MODELS)
    visit(page, "Review")
    expect(page.locator(".review-bar")).to_be_visible()
    assert worker.evaluate("opened") == 0


def huge_picture():
    file = bytearray(drawing.encoded(Image.new("L", (8, 8)), "BMP"))
    file[18:26] = struct.pack("<ii", 9000, 9000)
    return bytes(file)


@pytest.mark.parametrize(
    ("name", "make", "said"),
    [
        ("huge.pdf", lambda: bytes(65 << 20), "limit of 64 MB"),
        ("huge.bmp", huge_picture, "over 52 megapixels"),
        ("a.heic", lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "cannot open HEIC"),
    ],
)
def test_what_cannot_work_here_points_to_the_download(page, tmp_path, name, make, said):
    (file := tmp_path / name).write_bytes(make())
    with page.expect_file_chooser() as chooser:
        click(page, "Choose files")
    chooser.value.set_files(file)
    expect(page.get_by_role("alert")).to_contain_text(said)
    click(page, "Get the download")
    expect(page.get_by_role("dialog")).to_contain_text("takes larger files")


def fetch_from_lichess(page, most):
    visit(page, "Fetch")
    page.get_by_label("User name").fill("ann")
    page.get_by_label("At most").fill(most)
    click(page, "Fetch games")


def test_many_games_are_fetched_a_hundred_at_a_time(page, sites, monkeypatch):
    games = [lichess_game(day, f"P{number}") for day in range(28, 0, -1) for number in range(9)]
    monkeypatch.setattr(sites, "lichess", games)
    sites.seen.clear()
    fetch_from_lichess(page, "240")
    expect(page.locator(".game-list h2")).to_have_text("240 games")
    assert len(set(names(page, "Site"))) == 240
    assert len(sites.seen) == 3 and all("Origin" in one.headers for one in sites.seen)


def test_a_site_that_shuts_pages_out_is_named(page, sites, monkeypatch):
    monkeypatch.setattr(sites, "allows_pages", False)
    fetch_from_lichess(page, "5")
    expect(page.locator(".error-text")).to_contain_text("does not let a web page ask")
    visit(page, "Read")
    box(page).fill(GERMAN)
    click(page, "Export…")
    click(page, "Send to Lichess…")
    page.get_by_label("Link or ID").fill(f"https://lichess.org/study/{STUDY}")
    page.get_by_label("Token").fill(TOKEN)
    page.get_by_role("button", name="Send 1 game").click()
    expect(page.get_by_role("dialog")).to_contain_text("does not let a web page ask")
    assert not sites.chapters
