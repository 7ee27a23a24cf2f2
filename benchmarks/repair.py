"""Measure `repair`, the time of a correction, and how well its probabilities are calibrated.

usage: python benchmarks/repair.py CASES.jsonl...

Each line of a file is {"copies": [TEXT] or [TEXT, TEXT], "uci": [the true moves]}.
"""

import json
import sys
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher
from itertools import chain
from pathlib import Path
from statistics import mean, median
from typing import Any

import movetext

BANDS = (0, 0.5, 0.8, 0.95, 0.99, 1)


def repaired(case: dict[str, Any]) -> movetext.Game:
    first, *others = (text.encode() for text in case["copies"])
    return next(movetext.repair(first, opponent=others[0] if others else None, jobs=1))


def next_pin(game: movetext.Game, true: list[str]) -> tuple[int, str] | None:
    """What a user would settle first: the first wrong move, or else the first doubt."""
    pairs = list(zip(game.uci(), true, strict=False))
    wrong = (ply for ply, (read, played) in enumerate(pairs, 1) if read != played)
    ply = next(chain(wrong, (doubt.ply for doubt in game.doubts if doubt.ply <= len(pairs))), None)
    return (ply, true[ply - 1]) if ply else None


@contextmanager
def timed(times: list[float]) -> Iterator[None]:
    started = time.perf_counter()
    yield
    times.append(time.perf_counter() - started)


def main() -> None:
    bands: list[list[tuple[float, bool]]] = [[] for _ in BANDS[1:]]
    for path in map(Path, sys.argv[1:]):
        cases = [json.loads(line) for line in path.read_text().splitlines()]
        games: list[movetext.Game] = []
        seconds: dict[str, list[float]] = defaultdict(list)
        for case in cases:
            with timed(seconds["repair"]):
                games.append(game := repaired(case))
            if pin := next_pin(game, case["uci"]):
                with timed(
                    seconds["confirm a move" if pin[1] == game.uci()[pin[0] - 1] else "correct a move"]
                ):
                    movetext.decode(game.evidence, dict([pin]))
        for case, game in zip(cases, games, strict=True):
            blocks = SequenceMatcher(None, game.uci(), case["uci"], autojunk=False).get_matching_blocks()
            right = {block.a + step + 1 for block in blocks for step in range(block.size)}
            for doubt in game.doubts:
                if doubt.chosen:
                    bands[bisect(BANDS[1:-1], doubt.probability)].append(
                        (doubt.probability, doubt.ply in right)
                    )
        exact = mean(game.uci() == case["uci"] for case, game in zip(cases, games, strict=True))
        doubted = sum(len(game.doubts) for game in games) / sum(len(case["uci"]) for case in cases)
        print(
            f"{path.name}: {len(cases)} games, {exact:.0%} exact, {doubted:.1%} of moves doubted", flush=True
        )
        for job, times in seconds.items():
            print(f"  to {job}: median {median(times):.2f} s, at most {max(times):.2f} s, of {len(times)}")
    for low, high, band in zip(BANDS, BANDS[1:], bands, strict=False):
        if band:
            stated, found = map(mean, zip(*band, strict=True))
            print(f"stated {low:.0%} to {high:.0%}: {len(band)} doubts, mean {stated:.1%}, right {found:.1%}")


if __name__ == "__main__":
    main()
