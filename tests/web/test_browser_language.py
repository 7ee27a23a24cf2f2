"""The choice of the app's language, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

import movetext
from web.harness import COLLE, scoresheet
from web.pseudo import PHONE
from web.reviewer import TWO_DOUBTS, heading, repair
from web.user import box, click, download, held_back, transfer, visit

GERMAN = {
    "": {"plural_forms": "nplurals=2; plural=n != 1"},
    "The app’s language": ["Sprache der App"],
    "As the browser": ["Wie der Browser"],
    "{count} move": ["{count} Zug", "{count} Züge"],
}


@pytest.fixture
def bilingual(open_page):
    """The app, with a German catalogue that leaves all other words English."""

    def with_german(route):
        route.fulfill(json=route.fetch().json() | {"app_languages": ["en", "de"]})

    def opened(locale="en-GB"):
        page = open_page(locale=locale)
        page.route(re.compile("/catalogue"), with_german)
        page.route("**/words/languages.json", lambda route: route.fulfill(json=["de"]))
        page.route("**/words/de.json", lambda route: route.fulfill(json=GERMAN))
        page.reload()
        return page

    return opened


def choose(page, name):
    page.get_by_role("button", name=re.compile("The app’s language|Sprache der App")).click()
    click(page, name)


def expect_language(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)
    page.locator(".notation").wait_for()


def test_the_choice_is_saved_keeps_the_text_and_leaves_the_piece_letters(bilingual):
    page, text = bilingual(), '[Date "2025.03.01"]\n\n1. e4 e5 2. Nf3'
    box(page).fill(text)
    choose(page, "Deutsch")
    expect_language(page, "de")
    page.reload()
    expect(box(page)).to_have_value(text)
    expect(page.locator(".verdict")).to_contain_text("Englisch · 2 Züge")
    expect(page.locator(".game-heading")).to_contain_text("01.03.2025")
    expect(page.locator(".moves")).to_contain_text("Nf3")
    click(page, "Export…")
    page.get_by_label("Format").select_option("html")
    expect(page.get_by_label("Piece letters")).to_have_value("de")
    page.get_by_label("Format").select_option("san")
    expect(page.get_by_label("Piece letters")).to_have_value("en")
    page.keyboard.press("Escape")
    choose(page, "Wie der Browser")
    expect_language(page, "en")


def test_the_app_starts_in_the_browsers_language_and_a_change_keeps_the_drill(bilingual):
    page = bilingual("de-AT")
    expect_language(page, "de")
    visit(page, "Practice")
    page.get_by_label("Your move").fill("Sf")
    position = page.locator(".chessboard").get_attribute("data-fen")
    choose(page, "English")
    expect_language(page, "en")
    expect(page.get_by_label("Your move")).to_have_value("Sf")
    expect(page.locator(".chessboard")).to_have_attribute("data-fen", position)
    expect(page.locator(".notation")).to_contain_text("K D T L S")


def test_a_change_waits_for_a_decision_that_is_under_way(bilingual):
    page = bilingual()
    with held_back(page, "review", '"decision"'):
        repair(page, TWO_DOUBTS)
        first = heading(page).inner_text()
        page.keyboard.press("Enter")
        choose(page, "Deutsch")
        expect(page.get_by_role("dialog", name="Waiting for work that is under way")).to_be_visible()
    expect_language(page, "de")
    expect(page.locator(".move.decided")).to_have_count(1)
    expect(heading(page)).not_to_have_text(first)


def test_a_change_asks_first_if_the_browser_could_not_save(bilingual):
    page = bilingual()
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('full') } }")
    box(page).fill("1. e4")
    choose(page, "Deutsch")
    expect(page.get_by_role("dialog", name="Change the language?")).to_contain_text("would lose it")
    click(page, "Cancel")
    expect(box(page)).to_have_value("1. e4")
    assert page.evaluate("localStorage.language") is None


def test_long_words_leave_the_globe_on_a_small_phone(open_page):
    page = open_page(speaking="en-XA", viewport={"width": 320, "height": 640})
    for control in page.locator(".top-tools button, nav a").all():
        expect(control).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_turkish_phone_from_the_first_drop_to_the_download(open_page):
    page = open_page(locale="tr-TR", **PHONE)
    expect_language(page, "tr")
    transfer(page, "drop", "oyun.txt", b"1. Af3 d5 2. d3 e5 3. Ad2")
    expect(page.locator(".problems .error")).to_contain_text("b1 ve f3 karelerindeki iki at da")
    page.locator(".problems").get_by_text("Abd2", exact=True).click()
    (game,) = movetext.read(download(page, "PGN indir"))
    assert game.san()[-1] == "Nbd2"

    transfer(page, "drop", "foto.jpg", scoresheet(COLLE))
    expect(page.locator(".summary")).to_contain_text("Notasyon kâğıdı · İngilizce")
    expect(page.locator(".choice").first).to_contain_text(re.compile("K[af]d1"))
    click(page, "Dışa aktar…")
    expect(page.get_by_label("Taş harfleri")).to_have_value("en")  # as PGN is
