"""What a user does in the review."""

from playwright.sync_api import expect
from scan.paper import OPERA

from web.user import box, click

TWO_DOUBTS = "1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Bd3 Bd6 5. O-O O-O 6. b3 b6 7. Bb2 Bb7 8. Nbd2 Nbd7 9. Qe2 Qe7 10. Rd1 Rd8 11. c4 c5"


def heading(page):
    return page.get_by_role("heading", level=1)


def card(page):
    return page.get_by_role("region", name="The move under review")


def wait(page):
    expect(page.locator('main [aria-busy="true"]')).to_have_count(0)


def press(page, key):
    """Press a key, and wait for the decoder."""
    page.keyboard.press(key)
    wait(page)


def accept_until(page, title):
    """Accept the doubts that depend on the recogniser rather than on the game."""
    shown = card(page).get_by_role("heading")
    for _ in range(len(OPERA)):
        if shown.inner_text() == title:
            return
        card(page).get_by_role("button", name="Accept").click()
        wait(page)
    expect(shown).to_have_text(title)


def repair(page, text):
    box(page).fill(text)
    click(page, "Let the later moves decide…")
    expect(heading(page)).to_contain_text("to check")


def second_choice(page):
    return card(page).locator(".choice b").nth(1).inner_text()
