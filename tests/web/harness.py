"""The app as its own process on 127.0.0.1, and the pictures that the tests give it."""

import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from scan.paper import cell_boxes, pages_of, saved, write

import movetext
from movetext.writing.sheet_form import Form

FORM = Form("a5", 40)
# Either rook may go to d1 and no later move tells which, so ply 19 is a doubt however well it is read.
(_GAME,) = movetext.parse("d4 d5 Nf3 Nf6 e3 e6 Bd3 Bd6 O-O O-O b3 b6 Bb2 Bb7 Nbd2 Nbd7 Qe2 Qe7 Rad1 c5 c4 h6")
COLLE = tuple(move.replace("Rad1", "Rd1") for move in _GAME.san())
DOUBTED_PLY = 19
_SUB_PATH = "/our%20club/chess/"
_WINDOWS = sys.platform == "win32"  # which cannot send Ctrl-C to one process
# A browser that asks again for each of some ninety files takes twice as long to load the app.
_CACHED = """import movetext.web.guard, runpy
movetext.web.guard._HEADERS |= {"Cache-Control": "max-age=3600", "Vary": "Movetext-Language"}
runpy.run_module("movetext")"""


@contextmanager
def serving(*arguments, cached=False):
    """Yields the link that `movetext serve` prints. It must stop cleanly, having met no fault."""
    program = ["-c", _CACHED] if cached else ["-m", "movetext"]
    command = [sys.executable, *program, "serve", "--no-open", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield line.split()[-1]
        finally:
            process.send_signal(signal.SIGTERM if _WINDOWS else signal.SIGINT)
            messages = process.communicate(timeout=30)[1]
        assert "Traceback" not in messages, messages
        assert process.returncode == 0 or _WINDOWS


class Host(ThreadingHTTPServer):
    """`python -m http.server`, with the site under a sub-path. It can be taken down, and given another version."""

    request_queue_size = 128

    def __init__(self, folder, cached):
        self.folder, self.cached, self.asked, self.is_down = folder, cached, [], False
        super().__init__(("127.0.0.1", 0), _Files)
        self.link = f"http://127.0.0.1:{self.server_port}{_SUB_PATH}"

    def verify_request(self, request, address):
        return not self.is_down

    def handle_error(self, request, address):
        """A page that is closed hangs up."""


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(self.server.folder)
        self.server.asked.append(name := path.removeprefix(_SUB_PATH))
        return super().translate_path(name) if path.startswith(_SUB_PATH) else ""

    def end_headers(self):
        # Left to itself, the browser would guess from the files' age how long to keep them.
        self.send_header("Cache-Control", "max-age=3600" if self.server.cached else "no-store")
        super().end_headers()

    def log_message(self, *arguments):
        pass


def build_site(folder, *arguments):
    command = [sys.executable, Path(__file__).parents[2] / "tools" / "site", folder, *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr


@contextmanager
def hosting(folder, cached=False):
    with Host(folder, cached) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        yield host
        host.shutdown()


@cache
def scoresheet(texts, degrees=0):
    (page,) = pages_of(movetext.sheet(paper=FORM.paper, moves=FORM.moves))
    return saved(write(page, texts, cell_boxes(FORM)).rotate(degrees, expand=True))
