"""A stand-in for Lichess and Chess.com on 127.0.0.1."""

import json
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

MATE = "1. f3 { [%clk 0:03:00] } 1... e5 { [%clk 0:03:00] } 2. g4 Qh4# 0-1"


class Seen(NamedTuple):
    path: str
    query: dict
    headers: dict


class Reply(NamedTuple):
    status: int = 200
    body: bytes = b""
    headers: tuple = ()
    cut_at: int | None = None
    """Hang up after this many bytes."""


def seconds(day, hour=12, month=3):
    return int(datetime(2025, month, day, hour, tzinfo=UTC).timestamp())


def lichess_game(day, black="Bo", variant="Standard", moves=MATE):
    tags = {"Event": "casual blitz game", "Site": f"https://lichess.org/{black}{day}", "White": "Ann"}
    tags |= {"Black": black, "Result": "0-1", "UTCDate": f"2025.03.{day:02}", "UTCTime": "12:00:00"}
    header = "".join(f'[{name} "{value}"]\n' for name, value in (tags | {"Variant": variant}).items())
    return seconds(day) * 1000 + 345, f"{header}\n{moves}\n\n\n"


def chesscom_game(day, month=3, black="Bo", rules="chess"):
    header = f'[Event "Live Chess"]\n[Date "2025.{month:02}.{day:02}"]\n[White "Ann"]\n[Black "{black}"]\n'
    pgn = header + '[Result "0-1"]\n\n1. f3 {[%clk 0:02:59.1]} 1... e5 2. g4 Qh4# 0-1\n'
    return {"end_time": seconds(day, month=month), "rules": rules} | (
        {} if rules == "bughouse" else {"pgn": pgn}
    )


class Sites:
    """Knows the player "ann". Each entry of `faults` turns the next good reply into another."""

    def __init__(self):
        self.url, self.seen, self.faults = "", [], []
        self.lichess = [lichess_game(20, "Cy"), lichess_game(10), lichess_game(1, "Di")]
        self.months = {
            "2025/01": [chesscom_game(5, 1, "Di")],
            "2025/02": [],
            "2025/03": [chesscom_game(1), chesscom_game(2, rules="bughouse"), chesscom_game(9, black="Cy")],
        }

    def _good_reply(self, path, query):
        if path.lower() == "/api/games/user/ann":
            since, until = int(query.get("since", 0)), int(query.get("until", 1 << 60))
            games = [pgn for time, pgn in self.lichess if since <= time <= until]
            return Reply(body="".join(games[: int(query.get("max", len(games)))]).encode())
        month = path.removeprefix("/pub/player/ann/games/")
        if month == "archives":
            # A host that cannot exist: a client must take only the month from these.
            addresses = [f"https://chess.invalid/pub/player/ann/games/{month}" for month in self.months]
            return Reply(body=json.dumps({"archives": addresses}).encode())
        if self.months.get(month) is not None:
            return Reply(body=json.dumps({"games": self.months[month]}).encode())
        return Reply(404, b"<html>Not found</html>")

    def reply(self, seen):
        self.seen.append(seen)
        good = self._good_reply(seen.path, seen.query)
        return self.faults.pop(0)(good) if self.faults else good


@contextmanager
def running_sites():
    sites = Sites()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            reply = sites.reply(Seen(url.path, dict(parse_qsl(url.query)), dict(self.headers)))
            self.send_response(reply.status)
            for header in (*reply.headers, ("Content-Length", len(reply.body))):
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply.body[: reply.cut_at])

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        sites.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield sites
        server.shutdown()
