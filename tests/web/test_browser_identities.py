"""Edits stay with their games, and controls stay under the user's hands, in Chromium."""

import re

from playwright.sync_api import expect

from web.harness import COLLE, scoresheet
from web.reviewer import TWO_DOUBTS, accept_until, card, heading, press, repair, second_choice, wait
from web.user import (
    box,
    choose_files,
    click,
    downloaded_games,
    fen,
    held_back,
    names,
    paste,
    pick_game,
    select_in_box,
    tag,
    visit,
)

# They start alike, so the text alone does not tell which of them an edit took away.
GAMES = ["1. e4 e5 2. Nf3 Nc6 1-0\n\n", "1. e4 e5 2. Bc4 Nf6 0-1\n\n", "1. e4 e5 2. f4 d5 1-0\n\n"]


def test_names_stay_with_their_games_as_others_are_deleted_moved_and_typed(page):
    box(page).fill("".join(GAMES))
    for number, name in enumerate("ABC", 1):
        pick_game(page, number)
        tag(page, "White").fill(name)
    select_in_box(page, GAMES[0])
    page.keyboard.press("Delete")
    assert names(page) == ["B", "C"]
    select_in_box(page, GAMES[1])
    page.keyboard.press("Control+x")
    page.keyboard.press("Control+End")
    page.keyboard.press("Control+v")
    assert names(page) == ["C", "B"]
    select_in_box(page, GAMES[2], at_start=True)
    page.keyboard.type(GAMES[0])
    assert names(page) == ["?", "C", "B"]


def test_a_tag_that_is_retyped_in_the_text_overrules_the_form(page):
    box(page).fill('[White "Player A"]\n\n1. e4 e5 *')
    tag(page, "White").fill("Player B")
    select_in_box(page, "Player A")
    page.keyboard.type("Player C")
    expect(tag(page, "White")).to_have_value("Player C")


def test_a_tag_outlasts_a_correction_of_the_text_its_deletion_and_a_repair(page):
    box(page).fill(f'[Event "Clbu"]\n\n{TWO_DOUBTS} *')
    tag(page, "Black").fill("Player B")
    select_in_box(page, "bu")
    page.keyboard.type("ub")
    expect(page.locator(".game-heading")).to_contain_text("Club")
    expect(tag(page, "Black")).to_have_value("Player B")
    box(page).fill(f'[Event "Club night"]\n\n{TWO_DOUBTS} *')
    expect(page.locator(".game-heading")).to_contain_text("Club night")
    expect(tag(page, "Black")).to_have_value("Player B")
    page.keyboard.press("Control+a")
    page.keyboard.press("Delete")
    expect(page.locator(".game-card")).to_have_count(0)
    page.keyboard.press("Control+z")
    expect(tag(page, "Black")).to_have_value("Player B")
    click(page, "Let the later moves decide…")
    expect(heading(page)).to_have_text("2 doubts to check")
    assert names(page, "Black") == ["Player B"]


def test_another_game_does_not_inherit_the_tags_but_is_offered_them(page):
    box(page).fill(GAMES[0])
    tag(page, "White").fill("Player A")
    box(page).press("Control+a")
    paste(page, GAMES[2])
    assert names(page) == ["?"]
    expect(tag(page, "White")).to_have_value("")
    click(page, "Player A – ?")
    assert names(page) == ["Player A"]


def test_a_better_photo_takes_over_the_names_and_decisions(page):
    choose_files(page, [("first.jpg", scoresheet(COLLE))])
    accept_until(page, "Move 10, White")
    chosen = second_choice(page)
    press(page, "2")
    tag(page, "White").fill("Player A")
    choose_files(page, [("better.jpg", scoresheet(COLLE, 90))], "Add pages")
    expect(page.get_by_role("group", name="Pages").get_by_role("button")).to_have_count(2)
    page.locator(".summary button").click()
    click(page, "Remove first.jpg")
    expect(page.get_by_role("img", name="The top of first.jpg")).to_have_count(0)
    (game,) = downloaded_games(page)
    assert (game.tags["White"], game.san()[18], game.tags["MovetextPages"]) == (
        "Player A",
        chosen,
        "better.jpg",
    )


def test_a_name_is_typed_while_a_decision_is_decoded(page):
    repair(page, TWO_DOUBTS)
    with held_back(page, "review"):
        page.keyboard.press("e")
        tag(page, "White").press_sequentially("Capa")
    expect(heading(page)).to_have_text("No doubt is left")
    page.keyboard.type("blanca, J")
    assert names(page) == ["Capablanca, J"]


def test_a_double_click_settles_one_doubt(page):
    repair(page, TWO_DOUBTS)
    card(page).get_by_role("button", name="Accept").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(card(page)).to_contain_text("Move 10, Black")
        wait(page)
    expect(heading(page)).to_have_text("1 doubt to check")


def test_the_counters_take_what_is_typed_and_the_next_click_counts(page):
    visit(page, "Board")
    page.get_by_label("Halfmoves").fill("3")
    page.keyboard.press("Tab")
    expect(page.locator(".fen-fields")).to_contain_text("3 half-moves")
    page.keyboard.type("25")
    page.get_by_label("White O-O", exact=True).click()
    expect(fen(page)).to_have_value(re.compile(" w Qkq - 3 25$"))


def test_keys_belong_to_the_view_after_a_click(page):
    box(page).fill("1. d4 d5 *\n\n1. e4 e5 (1... c5) *\n\n1. c4 c5 *")
    pick_game(page, 2)
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".explanation")).to_contain_text("1... c5")
    expect(page.locator(".game-list li button").nth(1)).to_have_attribute("aria-current", "true")
    repair(page, TWO_DOUBTS)
    click(page, "Flip the board (F)")
    press(page, "Enter")
    expect(heading(page)).to_have_text("1 doubt to check")
