"""Rebuild the decoder's move prior from PGN files. Needs a C compiler.

usage: python training/prior/train.py GAMES.pgn... [--epochs N] [--output FILE]
"""

import argparse
import os
import random
import subprocess
import tempfile
import zlib
from pathlib import Path

import movetext

HERE = Path(__file__).resolve().parent
KERNEL = HERE.parents[1] / "kernel"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--output", type=Path, default=HERE.parents[1] / "src/movetext/decoding/prior.bin")
    options = parser.parse_args()
    lines = [
        " ".join(game.uci()) + "\n"
        for path in options.games
        for game in movetext.read(path, errors="keep")
        if game.status == "ok" and "FEN" not in game.tags
    ]
    random.Random(0).shuffle(lines)
    with tempfile.TemporaryDirectory() as name:
        games, program, weights = (Path(name) / part for part in ("games.txt", "fit", "prior"))
        games.write_text("".join(lines))
        sources = [HERE / "fit.c", *KERNEL.glob("rules/*.c"), KERNEL / "decoder/prior.c"]
        subprocess.run(
            [os.environ.get("CC", "cc"), "-O3", f"-I{KERNEL}", *sources, "-lm", "-o", program], check=True
        )
        subprocess.run([program, games, weights, str(options.epochs)], check=True)
        options.output.write_bytes(zlib.compress(weights.read_bytes(), 9))


if __name__ == "__main__":
    main()
