"""Every view and dialog in the pseudo-language on a phone: no English is left, and longer words fit."""

import pytest
from book.makers import column, epub, pdf
from diagram import drawing
from fetch.sites import STUDY, TOKEN
from PIL import Image
from scan.paper import saved

from web.harness import COLLE, scoresheet
from web.pseudo import PHONE, Tourist, english_in, worded
from web.reviewer import TWO_DOUBTS
from web.user import answer_with, server_down, transfer

# No input has an English word, so that none is excused for being the user's.
OWN_WORDS = {
    *("Ann", "Bo", "Cy", "Di", "Ivo", "Uta", "Pokal", "Partie", "Diagramm", "Weiss", "zieht", "gut"),
    *("foto", "wand", "buch", "liste", "jpg", "png", "pdf", "epub", "pgn", "csv", "txt"),
}
GAME = '[Event "Pokal"]\n[Date "2025.03.01"]\n[White "Ann"]\n[Black "Bo"]\n\n1. e4 e5 {gut} 2. Nf3! (2. f4) Nc6 1-0\n\n'
LIST = b"Event,Round,Board,White,Black\nPokal,3,1,Ann,Bo\nPokal,3,2,Ivo,Uta\n"
TWO_ROUNDS = LIST + b"Pokal,4,1,Bo,Ivo\nPokal,4,2,Uta,Ann\n"
NO_BLACK_KING = "8/8/8/3q4/8/8/PP6/K7"


@pytest.fixture
def user(open_page):
    return Tourist(open_page(reduced_motion="reduce", **PHONE), OWN_WORDS)


def report(user):
    return "\n".join(sorted(user.found))


def write(user, text, verdict):
    user.page.locator("main textarea").fill(text)
    user.see(verdict)


def test_english_is_found_outside_the_brackets_and_inside():
    texts = ["⟦Clòóšèé⟧", "Try", "⟦Ìţ ìíš", "Ann", "by⟧", "by", "⟦Nf3: illegal⟧", "Bo – Ann, PGN"]
    assert list(english_in(texts, OWN_WORDS)) == ["Try", "by", "⟦Nf3: illegal⟧"]


def test_text_that_is_cut_off_or_off_the_screen_is_found(user):
    user.page.locator("main").evaluate(
        """(main) => [["⟦cùţ⟧", "width: 9px; overflow: hidden"], ["⟦òff⟧", "margin-left: 350px"]].forEach(
            ([text, style]) => {
                const line = main.appendChild(document.createElement("p"));
                [line.textContent, line.style.cssText] = [text, `${style}; white-space: nowrap`];
            })"""
    )
    user.see()
    assert "does not fit: ⟦cùţ⟧" in report(user) and "does not fit: ⟦òff⟧" in report(user)


def test_read_and_its_dialogs(user):
    user.peek("Notation")
    user.peek("Earlier work")
    write(user, "gut", ".verdict .muted")
    write(user, "1. e4 e5 2. Bb5 Nc6 3. Nf3 d6 4. O-O Nd4", ".problems .error")
    write(user, "1. e4 e5 2. Sf3 Sc6 3. Lb5 a6 5. La4 1-0", ".verdict .chip:is(.ok, .doubtful)")
    write(user, "4k3/8/8/8/8/8/8/4K3 w - - 0 1", ".verdict button")
    write(user, f"{GAME}{GAME}{TWO_DOUBTS} *", ".game-list")
    user.open("Export…", "dialog .preview")
    user.field("Lines").select_option("merge")
    user.see("dialog")
    user.field("Lines").select_option("")
    for form in ("san", "pdf", "worksheet"):
        user.field("Format").select_option(form)
        user.see("dialog")
    user.open("Send to Lichess…", "dialog form")
    user.field("Link or ID").fill(f"https://lichess.org/study/{STUDY}")
    user.own_words = OWN_WORDS | {"No", "such", "token"}  # the site's own reason
    for token, outcome in (("gut", "dialog .error-text"), (TOKEN, "dialog .chip.ok")):
        user.field("Token").fill(token)
        user.page.keyboard.press("Enter")
        user.see(outcome)
    user.close()
    user.own_words = OWN_WORDS
    user.click("Clear")
    user.open("Earlier work", "dialog .earlier")
    user.peek("Delete all", "dialog + dialog")
    user.close()
    transfer(user.page, "drop", "liste.txt", b"")
    user.see(".toast.error")
    with server_down(user.page):
        write(user, "1. d4", ".verdict .error-text")
    assert not user.found, report(user)


def test_a_repair(user):
    write(user, f"{TWO_DOUBTS} *\n\n1. f3 e5 2. g4 Qh4# 1-0", ".problems .error")
    user.open("Let the later moves decide…", ".choice")
    user.field("Another move").fill("Ke4")
    user.page.keyboard.press("Enter")
    user.see(".other-move .error-text")
    user.peek("Opponent’s copy")
    user.peek("Typed record")
    for _ in range(2):
        user.page.locator(".choice").first.click()
        user.see()
    user.open("Go to game", ".questions")
    assert not user.found, report(user)


def test_a_round_with_a_pairing_list(user):
    user.visit("review")
    user.peek("Pairing list")
    transfer(user.page, "drop", "liste.csv", TWO_ROUNDS)
    user.see("dialog", "Which round?")
    user.click("Round")
    user.see(".chip.ok")
    transfer(user.page, "drop", "foto.jpg", scoresheet(COLLE))
    user.see(".round")
    transfer(user.page, "drop", "wand.jpg", saved(Image.new("L", (400, 500), 255)))
    user.see("dialog", "Add these pages?")
    user.open("Add to it", ".problems button")
    user.peek("Mark the grid…", ".corners")
    user.peek("Scoresheet")
    user.page.get_by_role("button", name="foto.jpg").click()
    user.see(".sheet-picture")
    user.close()
    user.open("Check the doubts", ".choice")
    user.page.locator(".pairings .game-rows button").first.click()
    user.see(".pairings [aria-current=true]")
    transfer(user.page, "drop", "liste.csv", LIST.replace(b",3,", b",4,"))
    user.see("dialog", "Another pairing list")
    assert not user.found, report(user)


def test_a_book(user):
    user.visit("book")
    transfer(user.page, "drop", "buch.epub", epub("<p>gut</p>"))
    user.see("h1", "No game or diagram was found")
    game = TWO_DOUBTS.replace(" 6.", "\n6.")
    pages = (
        column(40, 60, f"Partie 1\n\n{game} 1/2-1/2\n\nPartie 3\n\n1. f3 e5 2. g4 Qh4# 0-1"),
        [(40, 60, drawing.board(NO_BLACK_KING)), (40, 230, "Diagramm 1")],
        column(40, 60, "Diagramm 2"),
    )
    transfer(user.page, "drop", "buch.pdf", pdf(*pages))
    user.see(".game-card")
    user.page.get_by_role("button", name="buch.pdf").click()
    user.see("dialog")
    user.close()
    for dialog in ("Add moves…", "Change the start…", "Add it…"):
        user.peek(dialog)
    user.open("Check the doubts", ".choice")
    for _ in range(2):
        user.page.locator(".choice").first.click()
        user.see()
    user.page.locator(".closing .primary").click()
    user.see("dialog .problems")
    user.open("Keep it", ".game-card")
    user.open("Drop it", ".toast")
    assert not user.found, report(user)


def test_the_board(user):
    user.visit("board")
    user.see(".fen-fields")
    for fen, verdict in (
        ("4k2P/8/8/8/8/8/8/4K3 x KQ e6 a 0", ".problems li + li"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 3 50", ".chip.ok"),
        ("4k3/88/8/8/8/8/4K3 w - - 0 1", ".problems button"),
    ):
        user.page.locator("input.fen").fill(fen)
        user.see(verdict)
    transfer(user.page, "drop", "foto.png", drawing.encoded(drawing.board(NO_BLACK_KING)))
    user.see(".diagram .problems")
    user.open("Download…")
    user.page.get_by_role("button", name="PGN").click()
    user.see(".toast.warning")
    assert not user.found, report(user)


def test_fetch_practice_and_sheets(user):
    page = user.page
    user.visit("fetch")
    user.own_words = OWN_WORDS | {"casual", "blitz", "game"}  # the site's tags
    user.own_words |= {"https", "lichess", "org", "account", "oauth", "token"}  # and addresses
    for name, outcome in (("Uta", ".error-text"), ("Ann", ".game-list")):
        user.field("User name").fill(name)
        user.open("Fetch games", outcome)

    user.own_words = OWN_WORDS
    fen = "4k3/8/8/8/8/8/N3N3/4K3 w - - 0 1"
    question = {"fen": fen, "uci": "a2c1", "after": fen, "last": None}
    answer_with(page, "drill/question", question)
    user.visit("practice")
    for answer in ("Nc1", "Nc3", "Naxc1", "gut"):
        page.locator(".answer").fill(answer)
        page.keyboard.press("Enter")
        user.see(".feedback.error")
    user.open("Show the answer", ".feedback.note")

    user.visit("sheets")
    transfer(page, "drop", "liste.csv", TWO_ROUNDS)
    user.see(".pill")
    page.get_by_role("textbox", name=worded("Round")).fill("9")
    user.see(".error-text")
    assert not user.found, report(user)
