"""A stand-in for Lichess and Chess.com on 127.0.0.1."""

import io
import json
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import chess.pgn

MATE = "1. f3 { [%clk 0:03:00] } 1... e5 { [%clk 0:03:00] } 2. g4 Qh4# 0-1"
GAME, STUDY, ROUND, TOKEN = "aB3dE5gH", "Study123", "Round123", "lip_test"
# What Lichess lets a page of another site send.
_ALLOWED_HEADERS = "Origin, Authorization, If-Modified-Since, Cache-Control, Content-Type"


class Seen(NamedTuple):
    path: str
    query: dict
    headers: dict
    body: str | None = None
    """That of a POST."""


class Reply(NamedTuple):
    status: int = 200
    body: bytes = b""
    headers: tuple = ()
    cut_at: int | None = None
    """Hang up after this many bytes."""


def as_json(data, status=200):
    return Reply(status, json.dumps(data).encode())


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
    """Knows the player "ann", and the IDs above.

    Each entry of `faults` turns the next good reply into another.
    """

    def __init__(self):
        self.url, self.seen, self.faults = "", [], []
        self.lichess = [lichess_game(20, "Cy"), lichess_game(10), lichess_game(1, "Di")]
        self.chapters, self.round, self.allows_pages = [], [], True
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
        documents = {
            f"/game/export/{GAME}": [self.lichess[0][1]],
            f"/api/study/{STUDY}.pgn": self.chapters,
            f"/api/study/{STUDY}/Chapter1.pgn": self.chapters[:1],
            f"/api/broadcast/round/{ROUND}.pgn": self.round,
        }
        if path in documents:
            return Reply(body="\n".join(documents[path]).encode())
        month = path.removeprefix("/pub/player/ann/games/")
        if month == "archives":
            # A host that cannot exist: a client must take only the month from these.
            addresses = [f"https://chess.invalid/pub/player/ann/games/{month}" for month in self.months]
            return Reply(body=json.dumps({"archives": addresses}).encode())
        if self.months.get(month) is not None:
            return Reply(body=json.dumps({"games": self.months[month]}).encode())
        return Reply(404, b"<html>Not found</html>")

    def _take(self, seen):
        """Refuses any game of the player "Refused"."""
        if seen.headers.get("Authorization") != f"Bearer {TOKEN}":
            return as_json({"error": "No such token"}, 401)
        if seen.path == f"/api/study/{STUDY}/import-pgn":
            pgn = dict(parse_qsl(seen.body))["pgn"]
            if "Refused" in pgn or len(self.chapters) == 64:
                return as_json({"error": "Invalid PGN"}, 400)
            self.chapters.append(pgn)
            return as_json({"chapters": [{"id": f"Chapter{len(self.chapters)}", "name": "?"}]})
        if seen.path != f"/api/broadcast/round/{ROUND}/push":
            return Reply(404, b"<html>Not found</html>")
        games = list(iter(partial(chess.pgn.read_game, io.StringIO(seen.body)), None))
        if len(games) > 100 or not seen.headers["Content-Type"].startswith("text/plain"):
            return as_json({"error": "Too many games"}, 400)
        self.round += [f"{game}\n" for game in games if "Refused" not in str(game)]
        verdicts = [{"error": "Unknown player"} if "Refused" in str(game) else {"moves": 1} for game in games]
        return as_json(
            {
                "games": [
                    {"tags": dict(game.headers), **verdict}
                    for game, verdict in zip(games, verdicts, strict=True)
                ]
            }
        )

    def reply(self, seen):
        self.seen.append(seen)
        good = self._good_reply(seen.path, seen.query) if seen.body is None else self._take(seen)
        return self.faults.pop(0)(good) if self.faults else good


@contextmanager
def running_sites():
    sites = Sites()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.do_GET(self.rfile.read(int(self.headers["Content-Length"])).decode())

        def do_OPTIONS(self):
            self.send_response(204)
            self.send_header("Access-Control-Allow-Methods", "OPTIONS, GET, POST, PUT, DELETE")
            self.send_header("Access-Control-Allow-Headers", _ALLOWED_HEADERS)
            self.end_headers()

        def end_headers(self):
            if sites.allows_pages:
                self.send_header("Access-Control-Allow-Origin", "*")
            super().end_headers()

        def do_GET(self, body=None):
            url = urlsplit(self.path)
            reply = sites.reply(Seen(url.path, dict(parse_qsl(url.query)), dict(self.headers), body))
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
