"""Counts where each kind of piece stands in games, to settle close calls between two readings of a square."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import numpy as np

from .sides import positions

_SKIPPED = 120  # games; the evaluations take their positions from these


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a .pgn.zst file")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    boards = np.reshape(positions(options.games, 700)[3 * _SKIPPED :], (-1, 8, 8))
    counts = [(boards == kind).sum(0) + (boards == kind + 6).sum(0)[::-1] for kind in range(1, 7)]
    options.out.write_text(json.dumps(np.reshape(counts, (6, 64)).tolist()) + "\n")


if __name__ == "__main__":
    main()
