"""Measures the packaged models on rendered boards in the piece sets that training leaves out."""

from __future__ import annotations

import argparse
from pathlib import Path

import cv2
import numpy as np

from movetext.documents.images import Page
from movetext.vision.diagram.report import read_diagrams
from movetext.vision.diagram.squares import PIECES

from .boards import Scene
from .damage import spoil
from .glyphs import TRAINABLE_TERMS, load_sheet, read_index, resized
from .lettering import Letters
from .noise import Plane, Rng
from .sides import positions

_CELL = 48


def judge(
    rng: Rng, letters: Letters, glyphs: Plane, printed: bool, labels: np.ndarray, damaged: bool
) -> tuple[bool, bool, bool]:
    """Whether one board is read right, is wrong with no doubt, and is doubted."""
    scene = Scene(rng, letters, printed, 10 * _CELL, _CELL, _CELL, _CELL)
    picture = scene.draw(labels.reshape(8, 8), glyphs)
    grey = (
        spoil(rng, picture, letters, printed, _CELL, 15)
        if damaged
        else (picture * 255).clip(0, 255).astype(np.uint8)
    )
    found = read_diagrams(Page("board", 1, cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)), flipped=False)
    if not found:
        return False, False, False
    letters_read = "".join("." * int(c) if c.isdigit() else c for c in found[0].fen.split()[0] if c != "/")
    right = letters_read == "".join(PIECES[label] or "." for label in labels)
    doubted = bool(found[0].doubts)
    return right, not right and not doubted, doubted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pieces", type=Path, required=True)
    parser.add_argument("--games", type=Path, required=True, help="a .pgn.zst file to take positions from")
    parser.add_argument("--text-fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--boards", type=int, default=10, help="for each set")
    parser.add_argument("--damaged", action="store_true", help="add print and camera damage")
    options = parser.parse_args()
    rng, letters, totals = np.random.default_rng(0), Letters(options.text_fonts), []
    boards = positions(options.games, options.boards)[2::3]
    for row in read_index(options.pieces):
        if row["terms"] not in TRAINABLE_TERMS:
            glyphs = resized(load_sheet(options.pieces / row["file"]), _CELL)
            results = [
                judge(rng, letters, glyphs, row["style"] == "print", labels, options.damaged)
                for labels in boards
            ]
            print(row["name"], "right, silent, doubted:", *np.sum(results, 0))
            totals += results
    print(f"{len(totals)} boards; right, silent, doubted:", *np.mean(totals, 0).round(3))


if __name__ == "__main__":
    main()
