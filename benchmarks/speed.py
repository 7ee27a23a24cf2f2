"""Time movetext beside pgn-extract and python-chess on any PGN file, in one run.

usage: python benchmarks/speed.py GAMES.pgn [--only JOB...] [--player NAME]

movetext runs on ten copies of the file, so that its start-up does not count for much; the peers
are linear in their input, and run on one. Needs Linux or macOS, and pgn-extract.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

COPIES = 10
OURS = [sys.executable, "-m", "movetext"]
READ_WITH_MOVETEXT = (
    "import sys, movetext; print(sum(len(game.uci()) for game in movetext.read(sys.argv[1])))"
)
READ_WITH_PYTHON_CHESS = """import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as file:
    games = iter(lambda: chess.pgn.read_game(file), None)
    print(sum(len([move.uci() for move in game.mainline_moves()]) for game in games))"""
JOBS = ("check", "pgn", "uci", "filter", "unique", "parquet", "cores", "scaling", "library", "start-up")


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def measure(command: list[str | Path], output: Path, runs: int = 3) -> Cost:
    costs = []
    for _ in range(runs):
        with output.open("wb") as file:
            started = time.perf_counter()
            child = subprocess.Popen(command, stdout=file, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"failed: {command}")
        costs.append(
            Cost(
                time.perf_counter() - started,
                usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10),
            )
        )
    return min(costs)


def copied(games: Path, target: Path) -> Path:
    """Each copy has other names for White, so that copies are no duplicates of each other."""
    with target.open("wb") as file:
        for copy in range(COPIES):
            with games.open("rb") as source:
                file.writelines(line.replace(b'[White "', b'[White "%d' % copy) for line in source)
            file.write(b"\n")
    return target


def results(once: Path, folder: Path, jobs: list[str], player: str) -> Iterator[str]:
    many, out = copied(once, folder / "many.pgn"), folder / "out"
    peer = [shutil.which("pgn-extract") or "/usr/games/pgn-extract", "-s", "--quiet"]

    def ours(*arguments: str, file: Path = many, cores: int = 1) -> Cost:
        return measure([*OURS, *arguments, "--jobs", str(cores), file], out)

    check = ours("check")
    for job, arguments, flags in (
        ("check", None, ["-r"]),
        ("pgn", ["convert"], []),
        ("uci", ["convert", "--to", "uci"], ["-Wuci", "--notags", "--noresults", "-C", "-N", "-V"]),
        ("filter", ["convert", "--black", player], [f"-Tb{player}"]),
        ("unique", ["convert", "--unique"], ["-D"]),
    ):
        if job in jobs:
            seconds = (ours(*arguments) if arguments else check).seconds / COPIES
            theirs = measure([*peer, *flags, once], out, runs=1).seconds
            rate = once.stat().st_size / seconds / 1e6
            yield f"{job:10}{theirs / seconds:6.1f} x pgn-extract ({rate:.0f} MB/s; it took {theirs:.2f} s)"
    if "parquet" in jobs:
        cost = ours("convert", "--to", "parquet")
        yield f"parquet   {cost.seconds / check.seconds:6.1f} x the time of check ({cost.mebibytes:.0f} MiB)"
    if "cores" in jobs:
        yield f"cores     {check.seconds / ours('check', cores=2).seconds:6.1f} x as fast with two"
    if "scaling" in jobs:
        for name, arguments in (("check", ["check"]), ("unique", ["convert", "--unique", "--count"])):
            small, large = ours(*arguments, file=once), ours(*arguments)
            times, memory = (
                large.seconds / small.seconds,
                f"{small.mebibytes:.1f} to {large.mebibytes:.1f} MiB",
            )
            yield f"scaling   {times:6.1f} x the time for {COPIES} x the input, {memory} ({name})"
    if "library" in jobs:
        seconds = measure([sys.executable, "-c", READ_WITH_MOVETEXT, once], out).seconds
        theirs = measure([sys.executable, "-c", READ_WITH_PYTHON_CHESS, once], out, runs=1).seconds
        yield f"library   {theirs / seconds:6.1f} x python-chess"
    if "start-up" in jobs:
        (game := folder / "game.txt").write_text("1. e4 e5 2. Sf3 Sc6 3. Lb5 a6\n")
        seconds, empty = (
            measure(command, out, 10).seconds
            for command in ([*OURS, "convert", game], [sys.executable, "-c", ""])
        )
        yield f"start-up  {seconds / empty:6.1f} x an empty Python ({1000 * seconds:.0f} ms)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--only", nargs="+", choices=JOBS, default=JOBS, metavar="JOB", help=", ".join(JOBS))
    parser.add_argument(
        "--player", default="Karpov", help="the start of a Black player's name, for the filter"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for line in results(options.games, Path(folder), options.only, options.player):
            print(line, flush=True)


if __name__ == "__main__":
    main()
