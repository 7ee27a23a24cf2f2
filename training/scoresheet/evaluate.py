"""Score the shipped model and the decoder's weights on the training games that are held out."""

from __future__ import annotations

import argparse
import pickle
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from movetext.decoding.decoder import decode
from movetext.decoding.doubts import assess
from movetext.documents.images import load_pages
from movetext.vision.scoresheet.cells.scores import WEIGHTS, Weights
from movetext.vision.scoresheet.game import evidence_of
from movetext.vision.scoresheet.reader import sheets_on
from movetext.vision.scoresheet.sheet import Sheet

from .cells import Record, held_out, records

Copies = list[list[Sheet]]


def read_games(data: Path, saved: Path) -> list[tuple[Record, Copies]]:
    def read(game: Record) -> tuple[Record, Copies]:
        return game, [
            [sheets_on(next(load_pages(data / page)))[0] for page in copy] for copy in game["copies"]
        ]

    if not saved.exists():
        with ThreadPoolExecutor(2) as pool:
            games = [game for game in records(data) if held_out(game) and len(game["uci"]) >= 10]
            saved.write_bytes(pickle.dumps(list(pool.map(read, games))))
    return pickle.loads(saved.read_bytes())


def judge(game: Record, copies: Copies, weights: Weights, width: int | None) -> dict[str, tuple[float, int]]:
    """Each figure as a part and a whole."""
    evidence = evidence_of(copies, (None, None), {}, weights=weights)
    decoding, truth = decode(evidence, width=width), game["uci"]
    moves = [move.uci() for move in decoding.moves][: None if game["complete"] else len(truth)]
    doubts = {doubt.ply for doubt in assess(evidence, decoding).doubts if doubt.ply <= len(truth) + 1}
    slip = next(
        (at for at, (a, b) in enumerate(zip([*moves, ""], [*truth, ""], strict=False), 1) if a != b), 0
    )
    matched = sum(
        block.size for block in SequenceMatcher(None, moves, truth, autojunk=False).get_matching_blocks()
    )
    return {
        "right": (not slip, 1),
        "moves": (matched, max(len(moves), len(truth))),
        "doubted": (len(doubts), len(truth)),
        "silent": (bool(slip) and not doubts & {slip - 1, slip, slip + 1}, 1),
    }


def report(games: list[tuple[Record, Copies]], weights: Weights, width: int | None) -> None:
    cases = [(game["source"], game, [copy]) for game, copies in games for copy in copies]
    cases += [("two copies", game, copies[:2]) for game, copies in games if len(copies) > 1]
    totals: dict[str, dict[str, list[tuple[float, int]]]] = defaultdict(lambda: defaultdict(list))
    with ThreadPoolExecutor(2) as pool:
        for case, figures in zip(
            cases, pool.map(lambda case: judge(*case[1:], weights, width), cases), strict=True
        ):
            for name, figure in figures.items():
                totals[case[0]][name].append(figure)
    for group, parts in totals.items():
        shares = (
            f"{name} {sum(p for p, _ in each) / sum(w for _, w in each):.3f}" for name, each in parts.items()
        )
        print(f"{group}, {len(parts['right'])} cases:", *shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("saved", type=Path, help="keeps the read pages; delete it when the model changes")
    parser.add_argument("changes", nargs="*", metavar="WEIGHT=VALUE", help="each is tried on its own")
    parser.add_argument("--width", type=int, help="a fixed beam, for speed")
    options = parser.parse_args()
    games = read_games(options.data, options.saved)
    report(games, WEIGHTS, options.width)
    for change in options.changes:
        name, _, value = change.partition("=")
        print(change)
        report(games, replace(WEIGHTS, **{name: float(value)}), options.width)


if __name__ == "__main__":
    main()
