"""Score the shipped models and the decoder's weights, and compare stated with real probabilities."""

from __future__ import annotations

import argparse
import json
import pickle
from bisect import bisect
from collections import Counter
from dataclasses import fields, replace
from difflib import SequenceMatcher
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

from movetext import MovetextError, Sheet, decode, read_sheets
from movetext.resolving.scoresheet.record import likeliest_game
from movetext.vision.scoresheet.cells.language import likeliest_language
from movetext.vision.scoresheet.cells.scores import WEIGHTS, Weights
from movetext.vision.scoresheet.game import cells_of, evidence_of

from .games import Record, held_out, records

BANDS = (0, 0.5, 0.8, 0.9, 0.97, 0.99)
FEWEST_PLIES = 10


class Case(NamedTuple):
    game: Record
    copies: tuple[int, ...]

    def __str__(self) -> str:
        return self.game["id"] + (f"/{self.copies[0] + 1}" if len(self.copies) == 1 else "")


def read_copy(data: Path, saved: Path, game: Record, copy: int) -> tuple[list[Sheet], str]:
    """One copy's pages and their language, which no weight changes."""
    path = saved / f"{game['id']}-{copy}.pickle"
    if not path.exists():
        sheets = read_sheets([data / page for page in game["copies"][copy]], jobs=1)
        path.write_bytes(pickle.dumps((sheets, likeliest_language(cells_of(sheets)))))
    return pickle.loads(path.read_bytes())


def judge(data: Path, saved: Path, weights: Weights, case: Case) -> Counter[str]:
    """Counts, which are summed over the cases."""
    truth = case.game["uci"]
    try:
        copies, languages = zip(*(read_copy(data, saved, case.game, at) for at in case.copies), strict=True)
    except MovetextError as error:
        print(error)
        return Counter(plies=len(truth), moves=len(truth))
    evidence = evidence_of(copies, languages, {}, weights=weights)
    found = decode(evidence)
    moves = found.uci()[: None if case.game["complete"] else len(truth)]
    doubts = {doubt.ply for doubt in found.doubts if doubt.ply <= len(truth) + 1}
    pairs = enumerate(zip([*moves, ""], [*truth, ""], strict=False), 1)
    slip = next((ply for ply, (move, true) in pairs if move != true), 0)
    blocks = SequenceMatcher(None, moves, truth, autojunk=False).get_matching_blocks()
    matched = {at for block in blocks for at in range(block.a, block.a + block.size)}
    counts = Counter(
        right=not slip,
        silent=bool(slip) and not doubts & {slip - 1, slip, slip + 1},
        plies=len(truth),
        moves=max(len(moves), len(truth)),
        matched=len(matched),
        doubts=len(doubts),
    )
    for at, step in enumerate(likeliest_game(evidence, evidence.document, {})[1].steps[: len(moves)]):
        band = BANDS[bisect(BANDS, step.probability) - 1]
        counts.update({f"moves {band}": 1, f"stated {band}": step.probability, f"real {band}": at in matched})
    return counts


def report(title: str, cases: list[Case], results: list[Counter[str]]) -> None:
    total = sum(results, Counter())
    print(
        f"{title}: {total['right']} of {len(cases)} right, {total['silent']} silent,",
        f"moves {total['matched'] / total['moves']:.4f}, doubted {total['doubts'] / total['plies']:.4f}",
    )
    wrong = (
        f"{case}{'!' * one['silent']}" for case, one in zip(cases, results, strict=True) if not one["right"]
    )
    print("  wrong (! is silent):", *wrong)
    for band in BANDS:
        if moves := total[f"moves {band}"]:
            stated, real = (total[f"{name} {band}"] / moves for name in ("stated", "real"))
            print(f"  from {band:.0%}: {moves} moves, stated {stated:.2%}, real {real:.2%}", flush=True)


def changed_weights(text: str) -> Weights:
    changes = dict(change.partition("=")[::2] for change in text.split(","))
    if unknown := changes.keys() - {field.name for field in fields(Weights)}:
        raise argparse.ArgumentTypeError(f"scores.Weights has no {min(unknown)}")
    return replace(WEIGHTS, **{name: float(value) for name, value in changes.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("saved", type=Path, help="a folder for the read pages; empty it when a model changes")
    parser.add_argument(
        "trials", nargs="*", type=changed_weights, metavar="WEIGHT=VALUE,...", help="by default as shipped"
    )
    parser.add_argument("--games", action="append", help="a file like train.jsonl; else its held-out games")
    options = parser.parse_args()
    options.saved.mkdir(parents=True, exist_ok=True)
    lines = [line for name in options.games or () for line in (options.data / name).read_text().splitlines()]
    chosen = list(map(json.loads, lines)) or list(filter(held_out, records(options.data)))
    games = [game for game in chosen if len(game["uci"]) >= FEWEST_PLIES]
    one = [Case(game, (copy,)) for game in games for copy in range(len(game["copies"][:2]))]
    two = [Case(game, (0, 1)) for game in games if len(game["copies"]) > 1]
    with Pool() as pool:
        for weights in options.trials or [WEIGHTS]:
            print(weights)
            for title, cases in (("one sheet", one), ("two sheets", two)):
                if cases:
                    report(
                        title, cases, pool.map(partial(judge, options.data, options.saved, weights), cases, 1)
                    )


if __name__ == "__main__":
    main()
