"""The static site beside `movetext serve`, in Chromium on Linux: bytes, time and memory.

usage: python benchmarks/in_browser.py SITE SCORESHEET...

SITE is a folder from tools/site. Each scoresheet is enlarged to 12 megapixels, as a phone would take it.
Memory is the peak of the page's process, with its workers.
"""

from __future__ import annotations

import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from needs import chromium
from web.harness import hosting, serving

_PIXELS = 12_000_000
_ROUND = 20
_HELPERS = """
    window.shown = (selector) => new Promise((done) => {
        const look = () => document.querySelector(selector) && done(document.querySelector(selector));
        new MutationObserver(look).observe(document, { childList: true, subtree: true });
        look();
    });
    window.load = (module) => import(new URL(module, document.querySelector("script").src));"""


class Chromium:
    """Driven without Playwright, which has the page keep a copy of all that it downloads."""

    def __init__(self, process: subprocess.Popen[bytes], link: str) -> None:
        self._process, self._count, self._unread, self._session = process, 0, b"", None
        target = self.ask("Target.createTarget", url="about:blank", width=375, height=740)
        self._session = self.ask("Target.attachToTarget", flatten=True, **target)["sessionId"]
        self.ask("Page.navigate", url=link)
        self.run(f"{_HELPERS} shown('textarea').then(() => {{}})")

    def ask(self, method: str, **params: object) -> Any:
        assert self._process.stdin and self._process.stdout
        self._count += 1
        message = {"id": self._count, "method": method, "params": params}
        if self._session and not method.startswith("SystemInfo"):
            message["sessionId"] = self._session
        os.write(self._process.stdin.fileno(), json.dumps(message).encode() + b"\0")
        while True:
            while b"\0" not in self._unread:
                self._unread += os.read(self._process.stdout.fileno(), 1 << 16) or sys.exit(
                    "Chromium has ended"
                )
            text, self._unread = self._unread.split(b"\0", 1)
            if (answer := json.loads(text)).get("id") == self._count:
                return answer["result"]

    def run(self, script: str) -> Any:
        answer = self.ask("Runtime.evaluate", expression=script, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"]

    def usage(self) -> tuple[float, int]:
        """Processor seconds, and the peak in MB."""
        processes = self.ask("SystemInfo.getProcessInfo")["processInfo"]
        own = max((one for one in processes if one["type"] == "renderer"), key=lambda one: one["cpuTime"])
        peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{own['id']}/status").read_text())[0]
        return own["cpuTime"], round(int(peak) * 1024 / 1e6)

    def seconds_for(self, photos: list[Path]) -> float:
        chooser = self.run(
            "window.chooser = Object.assign(document.createElement('input'), {type: 'file', multiple: true})"
        )
        self.ask("DOM.setFileInputFiles", objectId=chooser["objectId"], files=list(map(str, photos)))
        started = time.perf_counter()
        self.run(
            "load('parts/intake.js').then(({ take }) => take([...chooser.files]))"
            ".then(() => shown('.review-bar'))"
        )
        seconds = time.perf_counter() - started
        self.run("load('views/review/input.js').then(({ closeReview }) => closeReview())")
        return seconds


@contextmanager
def _opened(link: str) -> Iterator[Chromium]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = ["--headless", "--disable-gpu", "--remote-debugging-pipe", f"--user-data-dir={profile}"]
        flags += ["--disable-background-networking", *["--no-sandbox"] * (os.geteuid() == 0)]
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", chromium(), *flags]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            yield Chromium(process, link)


def _photo(path: str, number: int, folder: str) -> Path:
    picture = Image.open(path).convert("RGB")
    scale = (_PIXELS / picture.width / picture.height) ** 0.5
    size = [round(side * scale) + number for side in picture.size]
    picture.resize(size, Image.Resampling.BICUBIC).save(saved := Path(folder, f"{number}.jpg"), quality=92)
    return saved


def first_game(site: Path, link: str, asked: list[str]) -> None:
    found = []
    for _ in range(5):
        with _opened(link) as browser:
            browser.run("document.querySelector('textarea').focus()")
            browser.ask("Input.insertText", text="1. e4 e5 2. Sf3 Sc6 3. Lb5")
            browser.run("shown('.game-card')")
            found.append(browser.usage())
            browser.run("navigator.serviceWorker.ready")
    files = [file for name in set(asked) if (file := site / name).is_file()]
    size = sum(len(gzip.compress(file.read_bytes())) for file in files)
    seconds, peak = map(statistics.median, zip(*found, strict=True))
    print(f"text: {size / 1e6:.1f} MB compressed; the first game: {seconds:.1f} processor seconds, {peak} MB")


def first_photos(link: str, photos: list[Path]) -> None:
    """Each in a new browser, so with the start and all downloads."""
    found = []
    for photo in photos:
        with _opened(link) as browser:
            found.append((browser.seconds_for([photo]), browser.usage()[1]))
    seconds, peaks = zip(*found, strict=True)
    print(f"a first photo: {statistics.mean(seconds):.1f} s, {min(peaks)} to {max(peaks)} MB")


def later_photos(link: str, native_link: str, photos: list[Path]) -> None:
    """By turns, as a shared machine's speed drifts. The first only warms up."""
    with _opened(link) as site, _opened(native_link) as native:
        times = [(site.seconds_for([photo]), native.seconds_for([photo])) for photo in photos]
    here, there = map(statistics.mean, zip(*times[1:], strict=True))
    print(f"a later photo: {here:.1f} s, under serve {there:.1f} s, {here / there:.2f} times")


def main(scratch: str, folder: str, *paths: str) -> None:
    photos = [_photo(path, number, scratch) for number, path in enumerate(islice(cycle(paths), _ROUND))]
    with hosting(Path(folder), cached=True) as host, serving("--port", 0) as native_link:
        first_game(Path(folder), host.link, host.asked)
        first_photos(host.link, photos[: len(paths)])
        later_photos(host.link, native_link, photos[: len(paths) + 1])
        for count in (len(paths), _ROUND):
            with _opened(host.link) as browser:
                browser.seconds_for(photos[:count])
                print(f"a round of {count}: {browser.usage()[1]} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(temporary, *sys.argv[1:])
