"""Measure `repair`, and how well its probabilities are calibrated.

usage: python benchmarks/repair.py CASES.jsonl...

Each line of a file is {"copies": [TEXT] or [TEXT, TEXT], "uci": [the true moves]}.
"""

import json
import sys
from bisect import bisect
from concurrent.futures import ThreadPoolExecutor
from difflib import SequenceMatcher
from pathlib import Path
from statistics import mean
from typing import Any

import movetext

BANDS = (0, 0.5, 0.8, 0.95, 0.99, 1)


def repaired(case: dict[str, Any]) -> movetext.Game:
    first, *others = (text.encode() for text in case["copies"])
    return next(movetext.repair(first, opponent=others[0] if others else None, jobs=1))


def main() -> None:
    bands: list[list[tuple[float, bool]]] = [[] for _ in BANDS[1:]]
    for path in map(Path, sys.argv[1:]):
        cases = [json.loads(line) for line in path.read_text().splitlines()]
        with ThreadPoolExecutor(2) as pool:
            games = list(pool.map(repaired, cases))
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
    for low, high, band in zip(BANDS, BANDS[1:], bands, strict=False):
        if band:
            stated, found = map(mean, zip(*band, strict=True))
            print(f"stated {low:.0%} to {high:.0%}: {len(band)} doubts, mean {stated:.1%}, right {found:.1%}")


if __name__ == "__main__":
    main()
