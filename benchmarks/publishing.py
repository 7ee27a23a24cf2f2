"""What naming openings and setting pages cost, in processor time on one core.

usage: python benchmarks/publishing.py GAMES.pgn
"""

import io
import sys
import time

import movetext

SAMPLE = 4_000_000


def seconds(data, **options):
    start = time.process_time()
    movetext.convert(data, io.BytesIO(), jobs=1, **options)
    return time.process_time() - start


with open(sys.argv[1], "rb") as file:
    games = file.read(SAMPLE).rpartition(b"[Event ")[0]
for to in ("pgn", "uci", "parquet"):
    pairs = [(seconds(games, to=to), seconds(games, to=to, openings=True)) for _ in range(9)]
    without, named = map(min, zip(*pairs, strict=True))
    print(f"--to {to} --openings: {without / named:.0%} of the speed without")
for to in ("pdf", "html"):
    print(f"--to {to}, 200 games: {seconds(games, to=to, select=movetext.Selection(first=200)):.1f} s")
