"""The static site beside `movetext serve`, in Chromium on Linux: bytes, time and memory.

usage: python benchmarks/in_browser.py SITE SCORESHEET...

SITE is a folder from tools/site. Each scoresheet is enlarged to 12 megapixels, as a phone would take it.
Memory is the peak of the page's process, with its workers.
"""

from __future__ import annotations

import gzip
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from needs import chromium
from web.harness import hosting, serving
from web.user import box, click

_PIXELS = 12_000_000
_ROUND = 20


@contextmanager
def _opened(link: str) -> Iterator[tuple[Browser, Page]]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 375, "height": 740}, locale="de-DE")
        page.add_init_script("localStorage.language ??= 'en'")
        page.set_default_timeout(600_000)
        page.goto(link)
        yield browser, page


def _wait_for(page: Page, selector: str) -> None:
    """Playwright's own waiting looks only twice a second."""
    page.evaluate(
        """(selector) => new Promise((done) => {
            const look = () => document.querySelector(selector) && done();
            new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
            look();
        })""",
        selector,
    )


def _usage(browser: Browser) -> tuple[float, int]:
    """Processor seconds, and the peak in MB."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    own = max((one for one in processes if one["type"] == "renderer"), key=lambda one: one["cpuTime"])
    peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{own['id']}/status").read_text())[0]
    return own["cpuTime"], round(int(peak) * 1024 / 1e6)


def _photo(path: str, number: int, folder: str) -> Path:
    picture = Image.open(path).convert("RGB")
    scale = (_PIXELS / picture.width / picture.height) ** 0.5
    size = [round(side * scale) + number for side in picture.size]
    picture.resize(size, Image.Resampling.BICUBIC).save(saved := Path(folder, f"{number}.jpg"), quality=92)
    return saved


def _seconds_for(page: Page, photos: list[Path]) -> float:
    page.evaluate("location.hash = '#/review'")
    with page.expect_file_chooser() as chooser:
        click(page, "Choose pictures")
    started = time.perf_counter()
    chooser.value.set_files(photos)
    _wait_for(page, ".review-bar")
    seconds = time.perf_counter() - started
    page.evaluate("import(document.querySelector('script').src.replace('app.js', 'views/review/input.js'))"
                  ".then((review) => review.closeReview())")  # fmt: skip
    return seconds


def first_game(site: Path, link: str, asked: list[str]) -> None:
    times = []
    for _ in range(5):
        with _opened(link) as (browser, page):
            box(page).fill("1. e4 e5 2. Sf3 Sc6 3. Lb5")
            _wait_for(page, ".game-card")
            times.append(_usage(browser))
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    files = [file for name in set(asked) if (file := site / name).is_file()]
    size = sum(len(gzip.compress(file.read_bytes())) for file in files)
    seconds, peak = map(statistics.median, zip(*times, strict=True))
    print(
        f"text: {size / 1e6:.1f} MB compressed, first game after {seconds:.1f} processor seconds, {peak} MB"
    )


def first_photos(link: str, photos: list[Path]) -> None:
    """Each in a new browser, so with the start and all downloads."""
    found = []
    for photo in photos:
        with _opened(link) as (browser, page):
            found.append((_seconds_for(page, [photo]), _usage(browser)[1]))
    seconds, peaks = zip(*found, strict=True)
    print(f"a first photo: {statistics.mean(seconds):.1f} s, {min(peaks)} to {max(peaks)} MB")


def later_photos(link: str, native_link: str, photos: list[Path]) -> None:
    """By turns, as a shared machine's speed drifts. The first only warms up."""
    with _opened(link) as (browser, page):
        native = browser.new_page(viewport=page.viewport_size, locale="en-GB")
        native.goto(native_link)
        times = [(_seconds_for(page, [photo]), _seconds_for(native, [photo])) for photo in photos]
    here, there = map(statistics.mean, zip(*times[1:], strict=True))
    print(f"a later photo: {here:.1f} s, under serve {there:.1f} s, {here / there:.2f} times")


def main(scratch: str, folder: str, *paths: str) -> None:
    photos = [_photo(path, number, scratch) for number, path in enumerate(islice(cycle(paths), _ROUND))]
    with hosting(Path(folder), cached=True) as host, serving("--port", 0) as native_link:
        first_game(Path(folder), host.link, host.asked)
        first_photos(host.link, photos[: len(paths)])
        later_photos(host.link, native_link, photos[: len(paths) + 1])
        with _opened(host.link) as (browser, page):
            for count in (len(paths), _ROUND):
                _seconds_for(page, photos[:count])
                print(f"a round of {count}: {_usage(browser)[1]} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(temporary, *sys.argv[1:])
