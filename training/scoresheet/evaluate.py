"""Score the shipped models and the decoder's weights, and compare stated with real probabilities."""

from __future__ import annotations

import argparse
import json
import pickle
from bisect import bisect
from collections import defaultdict
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from movetext import Sheet, decode, read_sheets
from movetext.batch.workers import ordered_map
from movetext.decoding import decoder
from movetext.vision.scoresheet.cells.scores import WEIGHTS, Weights
from movetext.vision.scoresheet.game import evidence_of

from .games import Record, held_out, records

Copies = list[list[Sheet]]
Figures = dict[str, tuple[float, int]]
"""Each as a part and a whole."""

BANDS = (0, 0.5, 0.8, 0.9, 0.96, 0.99)
FEWEST_PLIES = 10


def read_games(data: Path, games: list[Record], saved: Path) -> list[tuple[Record, Copies]]:
    def read(game: Record) -> tuple[Record, Copies]:
        return game, [read_sheets([data / page for page in copy], jobs=1) for copy in game["copies"][:2]]

    if not saved.exists():
        saved.write_bytes(pickle.dumps(list(ordered_map(read, games))))
    return pickle.loads(saved.read_bytes())


def judge(game: Record, copies: Copies, weights: Weights) -> Figures:
    evidence = evidence_of(copies, (None, None), {}, weights=weights)
    found, truth = decode(evidence), game["uci"]
    moves = found.uci()[: None if game["complete"] else len(truth)]
    doubts = {doubt.ply for doubt in found.doubts if doubt.ply <= len(truth) + 1}
    pairs = enumerate(zip([*moves, ""], [*truth, ""], strict=False), 1)
    slip = next((ply for ply, (move, true) in pairs if move != true), 0)
    blocks = SequenceMatcher(None, moves, truth, autojunk=False).get_matching_blocks()
    matched = {at for block in blocks for at in range(block.a, block.a + block.size)}
    figures: dict[str, Any] = defaultdict(lambda: (0, 0))
    for at, step in enumerate(decoder.decode(evidence).steps[: len(moves)]):
        band = BANDS[bisect(BANDS, step.probability) - 1]
        for name, value in ((f"stated {band}", step.probability), (f"real {band}", at in matched)):
            figures[name] = figures[name][0] + value, figures[name][1] + 1
    return dict(figures) | {
        "right": (not slip, 1),
        "moves": (len(matched), max(len(moves), len(truth))),
        "doubted": (len(doubts), len(truth)),
        "silent": (bool(slip) and not doubts & {slip - 1, slip, slip + 1}, 1),
    }


def report(games: list[tuple[Record, Copies]], weights: Weights) -> None:
    one = [(game, copies[:1]) for game, copies in games]
    two = [(game, copies) for game, copies in games if len(copies) > 1]
    for title, cases in (("one sheet", one), ("two sheets", two)):
        parts, wholes = defaultdict(float), defaultdict(int)
        for figures in ordered_map(lambda case: judge(*case, weights), cases):
            for name, (part, whole) in figures.items():
                parts[name] += part
                wholes[name] += whole
        shares = {name: f"{parts[name] / wholes[name]:.4f}" for name in parts}
        names = [name for name in ("right", "moves", "doubted", "silent") if name in shares]
        print(f"{title}, {len(cases)} games:", *(f"{name} {shares[name]}" for name in names))
        for band in (band for band in BANDS if f"real {band}" in shares):
            stated, real = f"stated {band}", f"real {band}"
            print(f"  from {band}: {wholes[real]} moves, stated {shares[stated]}, real {shares[real]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("saved", type=Path, help="keeps the read pages; delete it when a model changes")
    parser.add_argument("changes", nargs="*", metavar="WEIGHT=VALUE", help="each is tried on its own")
    parser.add_argument(
        "--games", action="append", help="a file like train.jsonl; by default its held-out games"
    )
    options = parser.parse_args()
    lines = [line for name in options.games or () for line in (options.data / name).read_text().splitlines()]
    chosen = list(map(json.loads, lines)) or list(filter(held_out, records(options.data)))
    games = read_games(
        options.data, [game for game in chosen if len(game["uci"]) >= FEWEST_PLIES], options.saved
    )
    report(games, WEIGHTS)
    for change in options.changes:
        name, _, value = change.partition("=")
        print(change)
        report(games, replace(WEIGHTS, **{name: float(value)}))


if __name__ == "__main__":
    main()
