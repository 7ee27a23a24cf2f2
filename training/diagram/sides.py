"""Fits the weights that tell from the pieces which side is at the bottom: a logistic regression on games."""

from __future__ import annotations

import argparse
import json
import random
from pathlib import Path

import chess.pgn
import numpy as np
import zstandard

from movetext.vision.diagram.orientation import side_features
from movetext.vision.diagram.squares import PIECES


def labels_of(board: chess.Board) -> np.ndarray:
    return np.array([PIECES.index(symbol.strip(".")) for symbol in str(board).split()])


def positions(path: Path, games: int) -> list[np.ndarray]:
    """Three from each game. Two are late ones, since the opening is never in doubt."""
    rng, found = random.Random(0), []
    with zstandard.open(path, "rt", encoding="utf-8") as stream:
        while len(found) < 3 * games and (game := chess.pgn.read_game(stream)):
            board = game.end().board()
            for back in (rng.randrange(6), rng.randrange(20), rng.randrange(50)):
                for _ in range(min(back, len(board.move_stack))):
                    board.pop()
                found.append(labels_of(board))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a .pgn.zst file")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    features = np.array([side_features(labels) for labels in positions(options.games, 4400)])
    train, test = np.split(features, [len(features) * 9 // 10])
    weights, ridge = np.zeros(features.shape[1]), 3 * np.eye(features.shape[1])
    for _ in range(12):  # Newton's method; every position is seen from White's side
        wrong = 1 / (1 + np.exp(train @ weights))
        curvature = (train.T * wrong * (1 - wrong)) @ train + ridge
        weights += np.linalg.solve(curvature, train.T @ wrong - ridge @ weights)
    print(f"right on {np.mean(test @ weights > 0):.1%} of {len(test)} held-out positions")
    options.out.write_text(json.dumps(weights.round(3).tolist()) + "\n")


if __name__ == "__main__":
    main()
