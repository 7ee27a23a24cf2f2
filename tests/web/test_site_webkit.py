"""A short pass in WebKitGTK, which has Safari's engine."""

import json
import os
import shutil
import signal
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue
from urllib.parse import urlencode

from web.samples import samples
from web.test_site_results import comparable, outcome_in

FILES = ("old.pgn", "games.pgn.zst", "board.jpg", "ours.jpg", "book.pdf")
LOAD = """const [module] = new URL(import.meta.url).search.slice(1).split("&");
import(new URL(module, document.querySelector("script").src)).then(loaded);"""


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.is_down = True
        self.server.news.put((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        self.send_response(204)
        self.end_headers()

    def do_GET(self):
        if not (self.server.is_down and self.path.startswith("/site/")):
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *arguments):
        pass


def news_from(server, expected):
    """The text that was saved, a move of the game that was typed, and what came of the files."""
    path, news = server.news.get(timeout=400)
    assert path == expected, news
    return (
        news["before"],
        news["moves"],
        {name: comparable(name, one) for name, one in news["outcomes"].items()},
    )


def test_webkit_reads_as_the_server_does_online_and_offline(site_folder, open_page, server_link, tmp_path):
    (tmp_path / "site").symlink_to(site_folder)
    (tmp_path / "index.html").write_text(
        '<!doctype html><body><script type="module" src="webkit.js"></script>'
    )
    (tmp_path / "load.js").write_text(LOAD)
    for script in ("webkit.js", "asking.js"):
        shutil.copy(Path(__file__).with_name(script), tmp_path)
    native, page = {}, open_page(server_link)
    for name in FILES:
        (tmp_path / name).write_bytes(samples()[name][0])
        native[name] = outcome_in(page, name)

    (program,) = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    own_home = {name: str(tmp_path / "home") for name in ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")}
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        server.news, server.is_down = Queue(), False
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/?{urlencode({'file': FILES}, doseq=True)}"
        environment = os.environ | own_home | {"LANG": "C.UTF-8", "no_proxy": "127.0.0.1"}
        with subprocess.Popen(
            ["xvfb-run", "-a", program, address], env=environment, start_new_session=True
        ) as webkit:
            try:
                assert news_from(server, "/online") == ("", "Bb5", native)
                assert news_from(server, "/offline") == ("1. e4 e5 2. Sf3 Sc6 3. Lb5", "Bb4", native)
            finally:
                os.killpg(webkit.pid, signal.SIGTERM)
                server.shutdown()
