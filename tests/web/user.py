"""What a user does in the browser."""

import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

import movetext


def box(page):
    return page.get_by_label("Moves, a game or a FEN")


def fen(page):
    return page.get_by_label("FEN", exact=True)


def tag(page, name):
    """The field of a tag, with its form unfolded."""
    page.locator(".tags").wait_for(state="attached")
    page.evaluate("document.querySelector('details:has(.tags)')?.setAttribute('open', '')")
    return page.locator(".tags").get_by_label(re.compile(f"^{name}"))


def click(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def visit(page, view):
    link = page.get_by_role("navigation").get_by_role("link", name=view)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def choose_files(page, files, button="Choose files"):
    with page.expect_file_chooser() as chooser:
        click(page, button)
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files])


def take_photo(page, data, button="Take a photo", within="body"):
    with page.expect_file_chooser() as chooser:
        click(page, button, within)
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": data})


def transfer(page, event, name, data):
    """Drop or paste a file."""
    page.evaluate(
        """([event, name, bytes]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([Uint8Array.from(bytes)], name));
            dispatchEvent(event === "drop" ? new DragEvent(event, { dataTransfer: transfer })
                                           : new ClipboardEvent(event, { clipboardData: transfer }));
        }""",
        [event, name, list(data)],
    )


def download(page, name="Download PGN"):
    with page.expect_download() as started:
        click(page, name)
    return Path(started.value.path()).read_bytes()


def downloaded_games(page):
    return list(movetext.read(download(page), errors="keep"))


def names(page, name="White"):
    return [game.tags.get(name) for game in downloaded_games(page)]


def select_in_box(page, text, at_start=False):
    start = box(page).input_value().index(text)
    span = [start, start + len(text) * (not at_start)]
    box(page).evaluate("(box, span) => (box.focus(), box.setSelectionRange(...span))", span)


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def pick_game(page, number):
    row = page.locator(".game-list li button").nth(number - 1)
    row.click()
    expect(row).to_have_attribute("aria-current", "true")


def reopen(page, title):
    click(page, "Earlier work", ".top")
    page.get_by_role("dialog").get_by_role("button", name=title).first.click()


def stored(page):
    """Every record but the files, as JSON. It waits for the writes that are under way."""
    return page.evaluate(
        """async () => {
            const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
            const database = await done(indexedDB.open("movetext"));
            const records = await done(database.transaction("records").objectStore("records").getAll());
            database.close();
            return JSON.stringify(records);
        }"""
    )


def reload(page):
    stored(page)
    page.reload()


def is_on_the_site(page):
    return bool(page.locator("meta[name=movetext-site]").count())


def _intercept(page, script, given=None):
    """`script` makes a stand-in for the back end's `request` from the real one. It lasts until a reload."""
    page.evaluate(
        f"""async (given) => {{
            const {{ backEnd }} = await import(new URL("parts/back-end.js", document.querySelector("script").src));
            backEnd.request = ({script})(backEnd.request, given);
        }}""",
        given,
    )


@contextmanager
def server_down(page):
    """The site has none to lose. There it is as if no worker could be downloaded."""
    if is_on_the_site(page):
        failing = "(real) => (window.isDown = true, (...given) => (isDown ? Promise.reject(new Error()) : real(...given)))"
        _intercept(page, failing)
        yield
        page.evaluate("window.isDown = false")
        return
    page.context.set_offline(True)
    try:
        yield
    finally:
        page.context.set_offline(False)


@contextmanager
def held_back(page, route, holding=""):
    """Requests to a route, if they hold some text, wait until the block ends."""
    _intercept(
        page,
        """(real, [route, holding]) => {
            const gate = new Promise((resolve) => (window.release = resolve));
            const isHeld = (path, { body }) => path === route && String(body).includes(holding);
            return async (...given) => (isHeld(...given) && (await gate), real(...given));
        }""",
        [route, holding],
    )
    yield
    page.evaluate("release()")


@contextmanager
def answered(page, route, holding="", count=1):
    """The block ends once so many requests to a route are over. The list then has their JSON; None for a failure."""
    _intercept(
        page,
        """(real, [route, holding, count]) => {
            const [outcomes, { promise, resolve }] = [[], Promise.withResolvers()];
            window.answered = promise;
            const note = (outcome) => outcomes.push(outcome) === count && resolve([...outcomes]);
            return (path, options) => {
                const answer = real(path, options);
                if (path === route && String(options.body).includes(holding))
                    answer.then((one) => one.clone().json()).then(note, (error) => error.name === "AbortError" || note(null));
                return answer;
            };
        }""",
        [route, holding, count],
    )
    yield (outcomes := [])
    outcomes += page.evaluate("answered")


def answer_with(page, route, answer):
    answering = "(real, [route, answer]) => async (path, options) => path === route ? Response.json(answer) : real(path, options)"
    _intercept(page, answering, [route, answer])


def square(page, name, within="body"):
    """The middle of a square, in the window's coordinates."""
    place = page.locator(f'{within} .chessboard rect[data-square="{name}"]')
    place.scroll_into_view_if_needed()
    outline = place.bounding_box()
    return outline["x"] + outline["width"] / 2, outline["y"] + outline["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
