"""A short pass in WebKitGTK, which has Safari's engine."""

import base64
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
from web.test_site_results import OUTCOME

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
        (tmp_path / name).write_bytes(content := samples()[name][0])
        native[name] = page.evaluate(OUTCOME, [name, base64.b64encode(content).decode()])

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
                online = {"before": "", "moves": "Bb5", "outcomes": native}
                assert server.news.get(timeout=240) == ("/online", online)
                path, offline = server.news.get(timeout=240)
                assert path == "/offline", offline
                assert (offline["before"], offline["outcomes"]) == ("1. e4 e5 2. Sf3 Sc6 3. Lb5", native)
            finally:
                os.killpg(webkit.pid, signal.SIGTERM)
                server.shutdown()
