"""Work that is replaced can be had back, and a failed request changes nothing, in Chromium."""

import re

from diagram import drawing
from playwright.sync_api import expect

from web.harness import COLLE, scoresheet
from web.reviewer import TWO_DOUBTS, heading, press, repair
from web.user import (
    box,
    choose_files,
    click,
    fen,
    held_back,
    names,
    paste,
    pick_game,
    reload,
    reopen,
    server_down,
    stored,
    tag,
    transfer,
    visit,
)

KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
LIST = b"White,Black\nPlayer A,Player B\n"


def test_new_positions_join_those_that_are_open_and_closed_ones_are_kept(page):
    visit(page, "Board")
    fen(page).fill(KINGS)
    transfer(page, "drop", "book.png", drawing.encoded(drawing.board(drawing.ENDGAME)))
    expect(page.get_by_role("region", name="Diagram")).to_be_visible()
    page.get_by_label("Move number").fill("40")
    page.get_by_label("Move number").blur()
    paste(page, KINGS.replace("4K3", "K7"))
    expect(page.get_by_label("Open positions").locator("option")).to_have_count(3)
    click(page, "Previous position")
    click(page, "Close")
    expect(page.get_by_role("region", name="Diagram")).to_have_count(0)
    click(page, "Previous position")
    expect(fen(page)).to_have_value(KINGS)
    reload(page)
    reopen(page, "book.png")
    expect(fen(page)).to_have_value(f"{drawing.ENDGAME} w - - 0 40")
    expect(page.locator(".diagram-picture image")).to_have_attribute("href", re.compile("^blob:"))
    reopen(page, "2 positions")
    expect(fen(page)).to_have_value(KINGS)


def test_turning_a_diagram_round_keeps_its_other_fields(page):
    transfer(page, "drop", "book.png", drawing.encoded(drawing.board(drawing.ENDGAME)))
    expect(page.get_by_role("region", name="Diagram")).to_be_visible()
    fen(page).fill(f"{drawing.ENDGAME} b Kq - 4 31")
    click(page, "Read with Black at the bottom")
    expect(fen(page)).to_have_value(f"{drawing.ENDGAME[::-1]} b Kq - 4 31")
    click(page, "Undo (Ctrl-Z)")
    expect(fen(page)).to_have_value(f"{drawing.ENDGAME} b Kq - 4 31")
    click(page, "Redo (Ctrl-Y)")
    expect(fen(page)).to_have_value(f"{drawing.ENDGAME[::-1]} b Kq - 4 31")


def test_text_that_a_fetch_replaces_is_kept_until_it_is_deleted(page):
    box(page).fill("1. b3 e5")
    tag(page, "White").fill("Player A")
    visit(page, "Fetch")
    page.get_by_label("Site").select_option("chesscom")
    page.get_by_label("User name").fill("Ann")
    click(page, "Fetch games")
    expect(page.locator(".toast.warning")).to_be_visible()
    reload(page)
    reopen(page, "1. b3 e5")
    assert names(page) == ["Player A"]
    click(page, "Clear")
    for name in ("Earlier work", "Delete all"):
        click(page, name)
    page.get_by_role("dialog", name="Delete for good?").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("There is none yet.")).to_be_visible()
    assert "b3" not in stored(page)


def test_a_paste_over_one_game_of_a_long_file_asks_what_it_replaces(page):
    game = '[Event "Club"]\n[White "Player {}"]\n\n1. e4 {{{}}} e5 *\n\n'
    transfer(page, "drop", "club.pgn", "".join(game.format(name, "long " * 4500) for name in "ABC").encode())
    pick_game(page, 2)
    expect(page.get_by_text("Game 2 of 3")).to_be_visible()
    for answer, expected in (("Replace this game", "AXC"), ("Replace the whole text", "X")):
        box(page).press("Control+a")
        paste(page, game.format("X", "long " * 4500))
        click(page, answer)
        assert names(page) == [f"Player {name}" for name in expected]
    reopen(page, "club.pgn")
    assert names(page) == ["Player A", "Player X", "Player C"]


def test_with_the_server_down_undo_and_decisions_change_nothing(page):
    repair(page, TWO_DOUBTS)
    press(page, "2")
    reload(page)
    expect(heading(page)).to_have_text("1 doubt to check")
    before = stored(page)
    with server_down(page):
        for key in ("u", "e"):
            press(page, key)
            expect(page.get_by_role("alert")).to_contain_text("does not answer")
            expect(heading(page)).to_have_text("1 doubt to check")
            assert stored(page) == before
    press(page, "u")
    expect(heading(page)).to_have_text("2 doubts to check")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_with_the_server_down_a_game_is_selected_and_its_moves_follow(page):
    box(page).fill("1. e4 e5 *\n\n1. d4 d5 *")
    pick_game(page, 1)
    with server_down(page):
        pick_game(page, 2)
        expect(page.locator(".verdict")).to_contain_text("does not answer")
        expect(page.locator(".game-card")).to_have_count(0)
    expect(page.get_by_role("group", name="Moves")).to_contain_text("d4")
    tag(page, "White").fill("Player B")
    assert names(page) == ["?", "Player B"]


def test_with_the_server_down_edits_go_to_the_game_that_is_shown(page):
    box(page).fill("1. e4 e5 *\n\n1. d4 d5 *")
    pick_game(page, 1)
    with server_down(page):
        tag(page, "White").fill("Player A")
        box(page).press("Control+End")
        page.keyboard.type(" x")
        expect(page.locator(".verdict")).to_contain_text("Not checked")
    assert names(page) == ["Player A", "?"]


def test_with_the_server_down_a_position_is_not_called_legal(page):
    visit(page, "Board")
    expect(page.get_by_role("status")).to_contain_text("A legal position")
    with server_down(page):
        page.get_by_role("button", name="e1, white king").press("Delete")
        expect(page.get_by_role("status")).to_contain_text("Not checked")
    expect(page.get_by_role("status")).to_contain_text("White has no king")


def test_a_pairing_list_waits_for_the_photos_and_on_sheets_is_printed(page):
    transfer(page, "drop", "round.csv", LIST)
    expect(page.get_by_text("A pairing list of 1 board")).to_be_visible()
    reload(page)
    choose_files(page, [("sheet.jpg", scoresheet(COLLE))], "Choose pictures")
    expect(page.get_by_role("list", name="Pairings")).to_contain_text("Player A – Player B")
    visit(page, "Sheets")
    transfer(page, "drop", "round.txt", b"1. Player A - Player B\n2. Player C - Player D\n")
    expect(page.get_by_text("round.txt: 2 games")).to_be_visible()


def test_a_late_answer_in_one_tab_does_not_overwrite_work_in_another(page):
    with held_back(page, "games"):
        box(page).fill("1. e4")
        stored(page)
        with page.context.new_page() as other:
            other.goto(page.url)
            box(other).fill("1. d4 d5")
            assert names(other) == ["?"]
            newest = stored(other)
    expect(page.locator(".verdict")).to_contain_text("All moves are legal")
    assert stored(page) == newest
