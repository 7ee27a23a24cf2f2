"""The box, the viewer, the display notation, fetching and the drill, in Chromium."""

import gzip
import re

import pytest
from playwright.sync_api import expect

import movetext
from web.user import answered, box, choose_files, click, download, downloaded_games, transfer, visit

GERMAN = "1. e4 e5 2. Sf3 d6 3. Lc4 Lg4 4. Sc3 g6 5. Sxe5 Lxd1 6. Lxf7+ Ke7 7. Sd5# 1-0"
ENGLISH = ["e4", "e5", "Nf3", "d6", "Bc4", "Bg4", "Nc3", "g6", "Nxe5", "Bxd1", "Bxf7+", "Ke7", "Nd5#"]


def moves(page):
    return page.get_by_role("group", name="Moves")


def test_german_text_becomes_pgn_and_outlasts_a_reload(page):
    box(page).fill(GERMAN)
    expect(page.locator(".verdict")).to_contain_text("Algebraic · German · 7 moves")
    page.get_by_text("Edit the tags").click()
    page.get_by_label("White", exact=True).fill('Müller, "A"')
    expect(page.locator(".game-heading")).to_contain_text("Müller")
    page.reload()
    expect(box(page)).to_have_value(GERMAN)
    (game,) = downloaded_games(page)
    assert (game.san(), game.tags["White"], game.tags["Result"]) == (ENGLISH, 'Müller, "A"', "1-0")
    assert game.notation["lang"] == "en"

    click(page, "Export…")
    page.get_by_label("Format").select_option("lan")
    page.get_by_label("Piece letters").select_option("fr")
    expect(page.get_by_label("Preview")).to_contain_text("2. Cg1-f3")
    assert download(page, "Download").startswith(b"1. e2-e4 e7-e5 2. Cg1-f3")
    expected = "https://lichess.org/analysis/pgn/" + "_".join(move.rstrip("+#") for move in ENGLISH)
    expect(page.get_by_role("dialog").get_by_role("link", name="Lichess")).to_have_attribute("href", expected)


def test_an_illegal_move_is_marked_and_fixed_by_a_click(page):
    box(page).fill("1. e4 {😀😀} e5\n2. Nf3 {♞😀} Nc3 3. Bb5 a6")
    expect(page.locator(".backdrop mark.error")).to_have_text("Nc3")
    expect(page.get_by_role("list", name="Problems")).to_contain_text("cannot reach c3")
    click(page, "Replace with Nc6")
    expect(page.locator(".verdict")).to_contain_text("All moves are legal")
    expect(box(page)).to_have_value("1. e4 {😀😀} e5\n2. Nf3 {♞😀} Nc6 3. Bb5 a6")
    assert downloaded_games(page)[0].san() == ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6"]


def test_the_language_can_be_overruled(page):
    box(page).fill("1. e4 e5 2. Re2")
    expect(page.locator(".verdict")).to_contain_text("Has an error")
    page.get_by_text("Read it another way", exact=True).click()
    page.get_by_role("combobox", name="Language").select_option("fr")
    expect(moves(page)).to_contain_text("Ke2")


def test_the_keys_replay_variations_and_moves_are_explained(page):
    box(page).fill("1. d4 Nf6 2. c4 d6 3. Nc3 Nbd7!? {Old Indian} (3... g6 4. e4) 4. e4 *")
    expect(moves(page)).to_contain_text("Old Indian")
    box(page).blur()
    explanation = page.locator(".explanation")
    for key in ["Home", *["ArrowRight"] * 6]:
        page.keyboard.press(key)
    expect(explanation).to_contain_text("the b is needed because the knight on f6 could too")
    expect(explanation).to_contain_text("!? interesting move")
    for key in ("ArrowDown", "End"):
        page.keyboard.press(key)
    fen = "rnbqkb1r/ppp1pp1p/3p1np1/8/2PPP3/2N5/PP3PPP/R1BQKBNR b KQkq - 0 4"
    expect(page.locator(".chessboard")).to_have_attribute("data-fen", fen)
    expect(page.locator('.chessboard g[data-square="g6"]')).to_have_attribute("data-piece", "bp")


def test_the_display_follows_the_browser_until_it_is_changed_and_pgn_stays_english(open_page):
    page = open_page(locale="fr-CA", speaking="en")
    box(page).fill(GERMAN)
    expect(moves(page)).to_contain_text("2.Cf3")
    page.get_by_role("button", name="Notation").click()
    page.get_by_label("Piece letters").select_option("ru")
    expect(page.locator(".moves")).to_contain_text("Крe7")
    page.get_by_label("Style").select_option("figurine")
    expect(page.locator(".moves")).to_contain_text("♘f3")
    page.get_by_label("Style").select_option("lan")
    expect(page.locator(".moves")).to_contain_text("Кg1-f3")
    page.reload()
    expect(moves(page)).to_contain_text("Кg1-f3")
    assert b"2. Nf3 d6 3. Bc4" in download(page)


def test_tags_and_comments_that_hold_html_stay_text(page):
    markup = "<img src=x onerror=window.hacked=1><b>A</b>"
    game = f'[Event "{markup}"]\n[White "{markup}"]\n\n1. e4 {{{markup}}} *\n\n'
    box(page).fill(game * 2)
    for place in (".game-heading h2", ".comment", ".game-rows li"):
        expect(page.locator(place).first).to_contain_text(markup)
    click(page, "Export…")
    expect(page.get_by_label("Preview")).to_contain_text(markup)
    assert page.locator("main img, dialog img").count() == 0
    assert page.evaluate("window.hacked") is None
    assert next(movetext.read(download(page, "Download"))).tags["White"] == markup


def test_a_large_dropped_archive_is_listed_and_one_game_mended_in_place(page):
    games = [
        f'[Event "Club"]\r\n[White "Spieler {number} Ä"]\r\n\r\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\r\n\r\n'
        for number in range(1500)
    ]
    games[700] = games[700].replace("Nc6", "Nc3")
    transfer(page, "drop", "club.pgn.gz", gzip.compress("".join(games).encode("cp1252")))
    expect(page.locator(".game-list h2")).to_have_text("1,500 games1 with errors")
    expect(box(page)).to_have_value(games[700].replace("\r", "").strip())
    click(page, "Replace with Nc6")
    expect(page.locator(".game-list h2")).to_have_text("1,500 games")
    page.get_by_label("Search the games").fill("1499")
    page.get_by_role("button", name="Spieler 1499").click()
    expect(box(page)).to_have_value(re.compile("Spieler 1499"))
    click(page, "Export…")
    page.get_by_role("dialog").get_by_label("Games").select_option("")
    expect(page.get_by_label("Preview")).to_contain_text("Spieler 0")
    saved = list(movetext.read(download(page, "Download")))
    assert [game.tags["White"] for game in saved] == [f"Spieler {number} Ä" for number in range(1500)]
    assert {" ".join(game.san()) for game in saved} == {"e4 e5 Nf3 Nc6 Bb5 a6"}


def test_an_unusable_file_is_named_and_costs_no_text(page):
    box(page).fill(GERMAN)
    choose_files(page, [("noise.bin", bytes(range(256)) * 8)])
    expect(page.get_by_role("alert")).to_contain_text("noise.bin: is not text")
    choose_files(page, [("other.txt", b"1. d4 d5")])
    expect(box(page)).to_have_value("1. d4 d5")
    click(page, "Undo")
    expect(box(page)).to_have_value(GERMAN)


@pytest.mark.parametrize("site", ["lichess", "chesscom"])
def test_games_are_fetched_from_a_site(page, site):
    visit(page, "Fetch")
    page.get_by_label("Site").select_option(site)
    page.get_by_label("User name").fill("nobody")
    click(page, "Fetch games")
    expect(page.get_by_role("status")).to_contain_text("404")
    page.get_by_label("User name").fill("Ann")
    click(page, "Fetch games")
    expect(page.locator(".game-rows li")).to_contain_text(["Ann – Cy", "Ann – Bo", "Ann – Di"])
    assert downloaded_games(page)[0].san() == ["f3", "e5", "g4", "Qh4#"]


def test_the_drill_gives_the_reason_for_a_wrong_answer(open_page):
    page = open_page(locale="de-DE", speaking="en")
    visit(page, "Practice")
    expect(page.locator("#drill-prompt")).to_contain_text("Piece letters: German")
    with answered(page, "drill/question") as asked:
        click(page, "By file")
    question = asked[0]
    expect(page.locator(".chessboard")).to_have_attribute("data-fen", question["fen"])
    right = movetext.Position(question["fen"]).san(question["uci"]).translate(str.maketrans("NR", "ST"))
    for answer, verdict in ((right[0] + right[2:], "is ambiguous"), (right, f"Right: {right}")):
        page.get_by_label("Your move").fill(answer)
        page.keyboard.press("Enter")
        expect(page.locator(".feedback")).to_contain_text(verdict)
    expect(page.get_by_text("0 of 1 at the first try")).to_be_visible()


def test_blank_sheets_download_for_a_list_of_pairings(page):
    import pypdfium2

    visit(page, "Sheets")
    choose_files(page, [("round.csv", b"White;Black\nPlayer A;Player B\n")], "Pairing list")
    expect(page.get_by_text("round.csv: 1 game")).to_be_visible()
    pages = [
        one.get_textpage().get_text_bounded() for one in pypdfium2.PdfDocument(download(page, "Download PDF"))
    ]
    assert ["Player B" in text for text in pages] == [True, True]
