"""The app says what is so, in Chromium."""

import re

from diagram import drawing
from playwright.sync_api import expect

import movetext
from web.reviewer import TWO_DOUBTS, card, heading, press, repair
from web.user import (
    answer_with,
    answered,
    box,
    choose_files,
    click,
    download,
    drag,
    fen,
    names,
    paste,
    square,
    tag,
    transfer,
    visit,
)

START = movetext.Position().fen()


def problems(page):
    return page.get_by_role("list", name="Problems")


def test_the_board_takes_pictures_and_dragged_pieces_and_downloads_its_positions(page):
    visit(page, "Board")
    click(page, "Empty")
    for piece, name in (("white king", "a1"), ("black king", "h8")):
        place = page.get_by_role("button", name=piece, exact=True).bounding_box()
        drag(page, (place["x"] + 20, place["y"] + 20), square(page, name))
    built = "7k/8/8/8/8/8/8/K7 w - - 0 1"
    expect(fen(page)).to_have_value(built)
    expect(page.get_by_role("button", name="Move pieces", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    choose_files(page, [("book.png", drawing.encoded(drawing.board(drawing.ENDGAME)))], "Choose a picture")
    both = [built, f"{drawing.ENDGAME} w - - 0 1"]
    expect(fen(page)).to_have_value(both[1])
    click(page, "Download…")
    assert download(page, "FEN, one a line").decode().splitlines() == both
    click(page, "Download…")
    assert [game.start().fen() for game in movetext.read(download(page, "PGN"))] == both


def test_a_diagrams_warnings_go_with_their_cause(page):
    transfer(page, "drop", "book.png", drawing.encoded(drawing.board("8/8/8/3q4/8/8/PP6/K7")))
    diagram = page.get_by_role("region", name="Diagram")
    expect(diagram).to_contain_text("Black has no king")
    expect(diagram).to_contain_text("White is assumed to move")
    fen(page).fill("7k/8/8/3q4/8/8/PP6/K7 b - - 0 1")
    expect(diagram).not_to_contain_text(re.compile("no king|assumed"))


def test_a_fen_with_a_lost_slash_or_a_stray_space_gets_its_cause(page):
    for slip, cause in (("8/88/8", "A slash is missing"), ("8/ 8/8/8", "A space stands")):
        visit(page, "Read")
        box(page).focus()
        paste(page, START.replace("8/8/8/8", slip))
        expect(problems(page)).to_contain_text(cause)
        click(page, "Mend it")
        expect(fen(page)).to_have_value(START)


def test_practice_tells_a_right_square_from_right_notation(page):
    questions = [
        (
            "4k3/8/8/8/8/8/N3N3/4K3 w - - 0 1",
            "a2c1",
            {"Nac1 e.p.": "takes no e.p.", "a2c1": "starts with its letter"},
        ),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", {"e1g1": "castling is O-O", "Kg1": "castling is O-O"}),
        ("4k3/8/8/8/4pP2/8/8/4K3 b - f3 0 1", "e4f3", {"f3": "by a capture", "xf3": "starts with the file"}),
    ]
    for position, uci, answers in questions:
        answer_with(page, "drill/question", {"fen": position, "uci": uci, "after": position, "last": None})
        visit(page, "Practice")
        click(page, "Mixed")
        expect(page.locator(".chessboard")).to_have_attribute("data-fen", position)
        for answer, reason in answers.items():
            page.get_by_label("Your move").fill(answer)
            with answered(page, "drill/answer"):
                page.keyboard.press("Enter")
            expect(page.locator(".feedback.error")).to_contain_text(reason)


def test_all_checked_waits_for_results_dates_and_pairings_that_can_be_true(page):
    mate = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 0-1"
    repair(page, f'[White "A"]\n[Black "B"]\n\n{TWO_DOUBTS} *\n\n[White "C"]\n[Black "B"]\n\n{mate}')
    for _ in range(2):
        press(page, "Enter")
    expect(heading(page)).to_have_text("1 game to look at")
    click(page, "Go to game 2")
    expect(problems(page)).to_have_text("The result is 0-1, but White gives mate.")
    tag(page, "Result").select_option("1-0")
    expect(card(page)).to_contain_text("All checked")
    for name, wrong, right, words in (
        ("Date", "2025.02.31", "", "no such day"),
        ("White", "A", "C", "A – B too"),
    ):
        tag(page, name).fill(wrong)
        expect(problems(page)).to_contain_text(words)
        expect(card(page)).not_to_contain_text("All checked")
        tag(page, name).fill(right)
    expect(heading(page)).to_have_text("No doubt is left")


def test_the_verdict_claims_no_more_than_was_checked_and_names_fields(page):
    box(page).fill("1. e4 e5 2. Nf3 (2. Ke3 d5) Nc6 3. Bb5")
    expect(page.locator(".verdict")).to_contain_text("The main line is legal")
    expect(page.locator(".opening")).to_have_text(re.compile("^C60 Ruy Lopez"))
    for text, field in (("34. Rxh7+ Kxh7 35. Qh5+", "Starting position"), ("1. e4 e5 2. Re2", "Language")):
        box(page).fill(text)
        expect(problems(page)).to_contain_text(field)
        expect(problems(page)).not_to_contain_text("--")


def test_search_and_download_with_many_games(page):
    game = '[Event "E"]\n[Site "{}"]\n[White "{}"]\n[ECO "{}"]\n\n1. e4 *\n\n'
    games = game.format("Łódź", "Réti", "B00") + game.format("Wien", "Tartakower", "C20")
    box(page).fill(games)
    rows, search = page.locator(".game-list li"), page.get_by_label("Search the games")
    for query, found in (
        ("reti", "Réti"),
        ("c20", "Tartakower"),
        ("lodz", "Réti"),
        ("zz", "No game matches"),
    ):
        search.fill(query)
        expect(rows).to_have_text([re.compile(found)])
    transfer(page, "drop", "other.pgn", (games * 2).encode())
    expect(rows).to_have_count(4)
    expect(page.get_by_label("What to download").locator(":checked")).to_have_text("All 4 games")
    assert len(names(page)) == 4
    page.get_by_label("What to download").select_option(label="This game only")
    assert len(names(page)) == 1
