"""What a user does in the browser."""

from pathlib import Path

from playwright.sync_api import expect

import movetext


def box(page):
    return page.get_by_label("Moves, a game or a FEN")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def visit(page, view):
    link = page.get_by_role("navigation").get_by_role("link", name=view)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def choose_files(page, files, button="Choose files"):
    with page.expect_file_chooser() as chooser:
        click(page, button)
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files])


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


def square(page, name):
    """The middle of a square, in the window's coordinates."""
    place = page.locator(f'.chessboard rect[data-square="{name}"]')
    place.scroll_into_view_if_needed()
    outline = place.bounding_box()
    return outline["x"] + outline["width"] / 2, outline["y"] + outline["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
