"""The review of scans and repairs, in Chromium."""

from urllib.parse import urlsplit

from playwright.sync_api import expect
from scan.paper import OPERA

from web.harness import COLLE, DOUBTED_PLY, scoresheet, serving
from web.reviewer import TWO_DOUBTS, accept_until, card, heading, press, repair, second_choice, wait
from web.user import answered, choose_files, click, download, downloaded_games, drag, server_down, square

ROOK_MOVES = {"Rad1", "Rfd1"}


def test_a_scoresheet_with_one_doubt_corrected_becomes_pgn(page):
    choose_files(page, [("sheet.jpg", scoresheet(COLLE))])
    accept_until(page, "Move 10, White")
    expect(card(page).get_by_role("img", name="handwriting")).to_be_visible()
    assert b"MovetextStatus" in download(page)
    other = second_choice(page)
    assert other in ROOK_MOVES
    card(page).focus()
    press(page, "2")
    accept_until(page, "All checked")
    page.reload()
    expect(heading(page)).to_have_text("No doubt is left")
    (game,) = downloaded_games(page)
    assert game.san() == [*COLLE[: DOUBTED_PLY - 1], other, *COLLE[DOUBTED_PLY:]]
    assert game.status == "ok"


def test_a_round_is_one_queue_with_players_from_a_list_and_one_pgn(open_page):
    page = open_page(viewport={"width": 375, "height": 740}, has_touch=True, is_mobile=True)
    choose_files(page, [("image.jpg", scoresheet(tuple(OPERA))), ("image.jpg", scoresheet(COLLE, 90))])
    games = page.get_by_role("group", name="Games").get_by_role("button")
    expect(games).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    games.first.tap()
    expect(games.first).to_have_attribute("aria-pressed", "true")
    press(page, "n")
    accept_until(page, "All checked")
    expect(games.last).to_have_attribute("aria-pressed", "true")
    click(page, "Name the players of 2 games")
    click(page, "Pick from a pairings list")
    page.get_by_role("dialog").get_by_role("textbox").fill("1. Player A - Player B\n2. Player C - Player D")
    click(page, "Use these")
    expect(page.get_by_role("img", name="The top of image (2).jpg")).to_be_visible()
    pairings = page.get_by_role("list", name="Pairings")
    pairings.get_by_role("button", name="Player C").tap()
    expect(page.get_by_role("img", name="The top of image.jpg")).to_be_visible()
    pairings.get_by_role("button", name="Player A").tap()
    wait(page)
    first, second = downloaded_games(page)
    assert (first.tags["White"], first.san()) == ("Player A", OPERA)
    assert (second.tags["Black"], second.tags["Board"], len(second.uci())) == ("Player D", "2", len(COLLE))


def test_added_pages_join_the_review_unless_they_are_in_it(page):
    choose_files(page, [("one.jpg", scoresheet(COLLE))])
    accept_until(page, "Move 10, White")
    click(page, "The game ended before this move")
    expect(heading(page)).to_have_text("No doubt is left")
    other = (*COLLE[: DOUBTED_PLY - 1], "Rfd1", *COLLE[DOUBTED_PLY:])
    files = [
        ("again.jpg", scoresheet(COLLE)),
        ("two.jpg", scoresheet(other)),
        ("round.csv", b"White,Black\nAnn,Bo\n"),
    ]
    choose_files(page, files, "Add pages")
    expect(page.get_by_text("again.jpg is the same picture as one.jpg")).to_be_visible()
    expect(page.get_by_text("no longer ends where you ended it")).to_be_visible()
    expect(page.get_by_role("group", name="Pages").get_by_role("button")).to_have_count(2)
    expect(page.get_by_role("list", name="Pairings")).to_contain_text("Ann – Bo")
    assert [tuple(game.san()) for game in downloaded_games(page)] == [other]


def test_a_repair_takes_moves_from_the_board_and_the_keyboard(page):
    repair(page, TWO_DOUBTS)
    expect(page.locator(".record-pane .current")).to_have_text("Rd1")
    drag(page, square(page, "f1"), square(page, "d1"))
    expect(card(page)).to_contain_text("Move 10, Black")
    press(page, "t")
    page.keyboard.type("Rd8\n")
    expect(card(page).get_by_role("alert")).to_contain_text("ambiguous")
    card(page).get_by_label("Another move").fill("Rad8")
    press(page, "Enter")
    expect(heading(page)).to_have_text("No doubt is left")
    assert downloaded_games(page)[0].san()[18:] == ["Rfd1", "Rad8", "c4", "c5"]

    card(page).focus()
    press(page, "u")
    expect(heading(page)).to_have_text("1 doubt to check")
    press(page, "e")
    expect(heading(page)).to_have_text("No doubt is left")
    assert downloaded_games(page)[0].san()[18:] == ["Rfd1"]


def test_a_promotion_on_the_board_asks_for_the_piece(page):
    repair(page, "1. h4 g5 2. hxg5 a6 3. g6 a5 4. gxh7 a4 5. hxg8 a3")
    page.locator(".record-pane").get_by_text("hxg8").click()
    for name in ("h7, white pawn", "g8, black knight"):
        page.get_by_role("button", name=name).press("Enter")
    click(page, "rook")
    expect(page.locator(".move.decided")).to_contain_text("hxg8=R")
    assert downloaded_games(page)[0].san()[8] == "hxg8=R"


def test_the_opponents_copy_settles_doubts(page):
    repair(page, TWO_DOUBTS)
    click(page, "Opponent’s copy")
    page.get_by_role("dialog").get_by_role("textbox").fill(TWO_DOUBTS.replace("Rd1 Rd8", "Rfd1 Rad8"))
    click(page, "Use it")
    expect(heading(page)).to_have_text("No doubt is left")
    assert downloaded_games(page)[0].san()[18:20] == ["Rfd1", "Rad8"]


def test_work_outlasts_a_restart_of_the_server(open_page):
    with serving("--port", 0) as link:
        page = open_page(link)
        repair(page, TWO_DOUBTS)
        chosen = second_choice(page)
        press(page, "2")
    click(page, "Download PGN")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    with serving("--port", urlsplit(link).port):
        press(page, "e")
        expect(heading(page)).to_have_text("No doubt is left")
        assert downloaded_games(page)[0].san()[18] == chosen


def test_the_second_choice_is_decoded_before_it_is_taken(page):
    with answered(page, "review", '"decision"', count=2):
        repair(page, TWO_DOUBTS)
    with server_down(page):
        press(page, "2")
        expect(heading(page)).to_have_text("1 doubt to check")
