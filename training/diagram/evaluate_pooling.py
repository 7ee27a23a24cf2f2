"""Measures how much the diagrams of one book help each other, in the piece sets that training leaves out."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from movetext.documents.blocks import NOWHERE, Board
from movetext.vision.diagram.pooling import board_of, pooled, taught
from movetext.vision.diagram.reader import read_boards
from movetext.vision.diagram.squares import PIECES

from .boards import Scene
from .glyphs import TRAINABLE_TERMS, load_sheet, read_index, resized
from .lettering import Letters
from .sides import positions

_CELL = 48
_ONE_CONFIRMED_IN = 4


def judge(boards: list[Board], truths: list[str]) -> list[tuple[bool, bool, bool]]:
    """For each board that no moves confirm: whether it is right, wrong with no doubt, and doubted."""
    return [
        (board.squares == true, board.squares != true and not board.guesses, bool(board.guesses))
        for at, (board, true) in enumerate(zip(boards, truths, strict=True))
        if at % _ONE_CONFIRMED_IN
    ]


def stages(boards: list[Board], truths: list[str]) -> dict[str, list[tuple[bool, bool, bool]]]:
    together = pooled(boards)
    learnt = taught(together, dict(list(enumerate(truths))[::_ONE_CONFIRMED_IN]))
    return {
        "alone": judge(boards, truths),
        "pooled": judge(together, truths),
        "taught": judge(learnt, truths),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pieces", type=Path, required=True)
    parser.add_argument("--games", type=Path, required=True, help="a .pgn.zst file to take positions from")
    parser.add_argument("--text-fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--boards", type=int, default=12, help="for each set")
    options = parser.parse_args()
    letters, games = Letters(options.text_fonts), positions(options.games, options.boards)[2::3]
    totals: dict[str, list[tuple[bool, bool, bool]]] = {}
    unseen = [row for row in read_index(options.pieces) if row["terms"] not in TRAINABLE_TERMS]
    for style, row in enumerate(unseen):
        glyphs, boards, truths = resized(load_sheet(options.pieces / row["file"]), _CELL), [], []
        for labels in games:
            # One seed gives all boards of a set the same squares and frame.
            scene = Scene(
                np.random.default_rng(style),
                letters,
                row["style"] == "print",
                10 * _CELL,
                _CELL,
                _CELL,
                _CELL,
            )
            grey = (scene.draw(labels.reshape(8, 8), glyphs) * 255).clip(0, 255).astype(np.uint8)
            for seen in read_boards(grey)[:1]:
                boards.append(board_of(replace(seen, black_at_bottom=0.0), NOWHERE))
                truths.append("".join(PIECES[label] or "." for label in labels))
        for stage, results in stages(boards, truths).items():
            totals.setdefault(stage, []).extend(results)
    for stage, results in totals.items():
        print(f"{stage}, {len(results)} boards; right, silent, doubted:", *np.mean(results, 0).round(3))


if __name__ == "__main__":
    main()
