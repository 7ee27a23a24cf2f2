"""A book, from its file to a study and a worksheet, in Chromium."""

import re

import pypdfium2
from book.makers import column, drawn, epub, pdf
from diagram import drawing
from playwright.sync_api import expect
from scan.paper import saved

from web.reviewer import TWO_DOUBTS, card, heading, press, wait
from web.user import click, download, downloaded_games, names, reload, square, tag, transfer

BACK_RANK = "6k1/5ppp/8/8/8/8/4rPPP/3R2K1"
NO_BLACK_KING = "8/8/8/3q4/8/8/PP6/K7"


def items(page):
    return page.get_by_role("list", name="On this page").locator("button[aria-current]")


def test_a_printed_book_is_checked_against_its_pages_and_exported(page):
    game = re.sub(r" (6|10)\.", r"\n\1.", TWO_DOUBTS.replace("Rd8", "Rad8"))
    book = pdf(
        column(40, 60, f"Game 1\n\n{game} 1/2-1/2"),
        [
            (40, 60, drawing.board(BACK_RANK)),
            *column(40, 230, "Diagram 1. White to move.\n\n1. Rd8+ Re8 2. Rxe8#"),
        ],
        [(40, 60, drawing.board(NO_BLACK_KING)), (40, 230, "Diagram 2")],
    )
    transfer(page, "drop", "primer.pdf", book)
    expect(heading(page)).to_have_text("2 doubts to check")
    expect(page.get_by_role("img", name="Page 1")).to_be_visible()
    expect(items(page)).to_have_text([re.compile("Game 1.*1 doubt", re.S)])
    press(page, "PageDown")
    expect(page.get_by_role("img", name="Page 2").locator("rect").first).to_be_visible()
    expect(page.get_by_role("group", name="Moves")).to_contain_text("Rxe8#")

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
    assert (first.san()[18], line.san()) == ("Rfd1", ["Rd8+", "Re8", "Rxe8#"])
    assert diagram.start().fen() == "7k/8/8/3q4/8/8/PP6/K7 w - - 0 1"
    assert {game.status for game in games} == {"ok"}
    click(page, "Worksheet…")
    sheets = pypdfium2.PdfDocument(download(page, "Download"))
    assert "Rxe8#" in sheets[len(sheets) - 1].get_textpage().get_text_bounded()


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
    expect(heading(page)).to_have_text("1 doubt to check")
    click(page, "1–0")
    expect(heading(page)).to_have_text("No doubt is left")
    (game,) = downloaded_games(page)
    assert (game.san()[-1], game.tags["ChapterName"]) == ("Ba4", "Game 1: Cole - Dunn")
    assert (game.tags["Result"], game.status) == ("1-0", "ok")


def test_a_mended_square_keeps_castling_and_an_illegal_position_is_named(page):
    picture = saved(drawing.board("r3k2r/pp6/8/8/8/8/PP6/R3K2R"))
    book = epub('<img src="p.png"/><p>Diagram 1</p>', files={"O/text/p.png": picture})
    transfer(page, "drop", "primer.epub", book)
    expect(page.get_by_role("img", name="The diagram in the book")).not_to_have_js_property("naturalWidth", 0)
    click(page, "Correct the diagram")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("img", name="The diagram in the book")).to_be_visible()
    click(page, "white pawn")
    page.mouse.click(*square(page, "d8", within="dialog"))
    expect(dialog.get_by_role("list", name="Why it is not legal")).to_contain_text("d8")
    expect(dialog.get_by_role("button", name="Keep it, though it is not legal")).to_be_visible()
    for name in ("d8", "d4"):
        page.mouse.click(*square(page, name, within="dialog"))
    dialog.get_by_label("White O-O-O").uncheck()
    dialog.get_by_label("To move").select_option("b")
    click(page, "It is like this")
    expect(dialog).to_have_count(0)
    (diagram,) = downloaded_games(page)
    assert (diagram.tags["FEN"], diagram.status) == ("r3k2r/pp6/8/8/3P4/8/PP6/R3K2R b Kkq - 0 1", "ok")


def test_items_are_rearranged_and_it_outlasts_a_reload_and_can_be_undone(page):
    def lines():
        return [" ".join(game.san()) for game in downloaded_games(page)]

    def at(move, action):
        page.get_by_role("group", name="Moves").get_by_role("button", name=move).click()
        click(page, action)
        wait(page)

    text = "<h2>Game 1</h2><p>1. e4 e5 2. Nf3 Nc6 3. Bb5 (3. Bc4 Bc5) 3... a6 4. Ba4 Nf6 1-0</p>"
    lost = (
        f"<h2>Solutions</h2><p>31. d4 d5 32. c4 e6 33. Nh8 Nf6</p><h2>End</h2><pre>{drawn(BACK_RANK)}</pre>"
    )

    def bulletin():
        click(page, "Export…")
        page.get_by_label("Format").select_option("html")
        written = download(page, "Download").decode()
        page.keyboard.press("Escape")
        return written

    transfer(page, "drop", "primer.epub", epub(text + lost))
    tag(page, "White").fill("Cole")
    at("Bc4", "Make it the main line")
    at("Nf3", "Split before it")
    reload(page)
    assert lines() == ["e4 e5", "Nf3 Nc6 Bc4 Bc5", ""]
    assert names(page)[:2] == ["Cole", "Cole"]
    click(page, "Drop it")
    wait(page)
    assert lines() == ["e4 e5", ""]
    press(page, "u")
    assert "31. d4" in bulletin()
    page.get_by_text("Missed: 1").click()
    click(page, "Add it…")
    expect(page.get_by_label("Moves, with any notes")).to_have_value(re.compile("^31. d4 d5"))
    page.get_by_label("Moves, with any notes").fill("1. d5")
    click(page, "Add it")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("d5")
    page.get_by_label("Moves, with any notes").fill("1. d4 d5")
    click(page, "Add it")
    expect(page.get_by_text("Missed: 1")).to_have_count(0)
    assert lines() == ["e4 e5", "Nf3 Nc6 Bc4 Bc5", "d4 d5", ""]
    assert "31. d4" not in bulletin()
