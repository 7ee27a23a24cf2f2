"""A book, from its file to a study and a worksheet, in Chromium."""

import re

import pypdfium2
from book.makers import column, epub, pdf
from diagram import drawing
from playwright.sync_api import expect

from web.reviewer import TWO_DOUBTS, card, heading, press, wait
from web.user import click, download, downloaded_games, reload, square, tag, transfer

BACK_RANK = "6k1/5ppp/8/8/8/8/r4PPP/3R2K1"
NO_BLACK_KING = "8/8/8/3q4/8/8/PP6/K7"


def items(page):
    return page.get_by_role("list", name="On this page").get_by_role("button")


def test_a_printed_book_is_checked_against_its_pages_and_exported(page):
    game = re.sub(r" (6|10)\.", r"\n\1.", TWO_DOUBTS.replace("Rd8", "Rad8"))
    book = pdf(
        column(40, 60, f"Game 1\n\n{game} 1/2-1/2"),
        [
            (40, 60, drawing.board(BACK_RANK)),
            *column(40, 230, "Diagram 1. White to move.\n\n1. Rd8# ends it."),
        ],
        [(40, 60, drawing.board(NO_BLACK_KING)), (40, 230, "Diagram 2")],
    )
    transfer(page, "drop", "primer.pdf", book)
    expect(heading(page)).to_have_text("2 doubts to check")
    expect(page.get_by_role("img", name="Page 1")).to_be_visible()
    expect(items(page)).to_have_text([re.compile("Game 1.*1 doubt", re.S)])
    press(page, "PageDown")
    expect(page.get_by_role("img", name="Page 2").locator("rect").first).to_be_visible()
    expect(page.get_by_role("group", name="Moves")).to_contain_text("Rd8#")

    click(page, "Check the doubts")
    expect(page.get_by_role("img", name="The diagram in the book")).to_be_visible()
    click(page, "black king")
    page.mouse.click(*square(page, "h8", within="dialog"))
    click(page, "It is like this")
    click(page, "Check the doubts")
    expect(card(page)).to_contain_text("Move 10, White")
    expect(card(page).get_by_role("img")).to_be_visible()
    card(page).get_by_role("button", name="Rfd1").click()
    wait(page)
    reload(page)
    expect(heading(page)).to_have_text("No doubt is left")
    first, line, diagram = games = downloaded_games(page)
    assert (first.san()[18], line.san()) == ("Rfd1", ["Rd8#"])
    assert diagram.start().fen() == "7k/8/8/3q4/8/8/PP6/K7 w - - 0 1"
    assert {game.status for game in games} == {"ok"}
    click(page, "Worksheet…")
    sheets = pypdfium2.PdfDocument(download(page, "Download"))
    assert "Rd8#" in sheets[len(sheets) - 1].get_textpage().get_text_bounded()


def test_a_book_with_no_pages_is_checked_against_its_text(page):
    transfer(page, "drop", "primer.epub", epub(f"<h2>Game 1</h2><p>{TWO_DOUBTS} 1/2-1/2</p>"))
    expect(page.get_by_role("region", name="The print")).to_contain_text("10. Rd1 Rd8")
    click(page, "Check 2 doubts")
    for written in ("Rd1", "Rd8"):
        expect(page.locator(".record-pane .current")).to_have_text(written)
        press(page, "Enter")
    expect(card(page)).to_contain_text("All checked")
    assert [game.status for game in downloaded_games(page)] == ["ok"]


def test_a_move_in_a_remark_is_offered_and_the_heading_follows_the_names(page):
    text = "<p>1. P-K4 P-K4 2. Kt-KB3 Kt-QB3 3. B-Kt5 P-QR3</p><p>White then played B-R4 and won.</p>"
    transfer(page, "drop", "primer.epub", epub(f"<h2>Game 1</h2><p>White: Ashby. Black: Birch.</p>{text}"))
    title = page.locator(".game-heading h2")
    expect(title).to_have_text("Game 1: Ashby - Birch")
    tag(page, "White").fill("Cole")
    tag(page, "Black").fill("Dunn")
    expect(title).to_have_text("Game 1: Cole - Dunn")
    click(page, "Check 1 doubt")
    card(page).get_by_role("button", name="Ba4").click()
    expect(heading(page)).to_have_text("No doubt is left")
    (game,) = downloaded_games(page)
    assert (game.san()[-1], game.tags["ChapterName"]) == ("Ba4", "Game 1: Cole - Dunn")
