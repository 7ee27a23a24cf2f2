"""Renders training samples to disk: python -m training.diagram.samples MODEL COUNT --pieces ... --out ..."""

from __future__ import annotations

import argparse
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from .boards import OTHER, Scene, random_squares
from .damage import capture, light, press, spoil
from .glyphs import Foundry
from .lettering import COORDINATES, Letters
from .noise import Rng, blur, log_uniform, pick

Sample = tuple[NDArray[np.uint8], NDArray[np.generic]]


class Sampler:
    def __init__(self, options: argparse.Namespace, seed: int) -> None:
        self.rng: Rng = np.random.default_rng(seed)
        self.foundry = Foundry(options.pieces, self.rng)
        self.letters = Letters(options.text_fonts)

    def squares(self) -> list[Sample]:
        """Four by four squares of 32 pixels with a margin of 8, and their labels."""
        rng, cell = self.rng, 48
        printed, odd = rng.random() < 0.52, rng.random()
        file, row = rng.choice([0, 0, 1, 2, 3, 4, 4], 2) + (rng.integers(-2, 3, 2) if odd < 0.07 else 0)
        squares = random_squares(rng, pick(rng, 0.5, 0.8, 0.9, 0.95))
        if 0.07 < odd < 0.075:
            squares = OTHER * (squares > 0)
        scene = Scene(
            rng, self.letters, printed, 5 * cell, cell, cell // 2 - file * cell, cell // 2 - row * cell
        )
        picture = scene.draw(squares, self.foundry.cast(rng, printed, cell))
        pixels = cv2.resize(
            small := spoil(rng, picture, self.letters, printed, cell, 14),
            (160, 160),
            interpolation=cv2.INTER_AREA if len(small) > 160 else cv2.INTER_CUBIC,
        )
        frame = np.float32([(0, 0), (144, 0), (144, 144), (0, 144)])
        seen = frame + 8 + rng.normal(0, rng.uniform(0.2, 1.5), (4, 2)) + rng.normal(0, 0.7, 2)
        matrix = cv2.getPerspectiveTransform(np.float32(seen), frame)
        pixels = cv2.warpPerspective(
            pixels,
            matrix,
            (144, 144),
            flags=pick(rng, cv2.INTER_LINEAR, cv2.INTER_CUBIC),
            borderMode=cv2.BORDER_REPLICATE,
        )
        labels = np.pad(squares, 2, constant_values=OTHER)[row + 2 : row + 6, file + 2 : file + 6]
        if odd > 0.98:  # pieces on their sides or heads tell the reader to turn the picture
            turns = rng.integers(1, 4)
            pixels, labels = np.rot90(pixels, turns), np.rot90(OTHER * (labels > 0), turns)
        return [(pixels, labels.astype(np.uint8))]

    def junctions(self) -> list[Sample]:
        """Views of 96 pixels, and the 49 inner corners of each: x, y, polarity, steps across and down."""
        rng, u, cell = self.rng, self.rng.uniform, 32
        printed, side, has_board = rng.random() < 0.6, 12 * cell, rng.random() < 0.9
        origin = 2 * cell if has_board else 2 * side
        scene = Scene(rng, self.letters, printed, side, cell, origin, origin)
        picture = scene.draw(random_squares(rng, u(0.05, 0.8)), self.foundry.cast(rng, printed, cell))
        if not has_board:
            self._rule_table(picture)
        if printed:
            picture = press(rng, picture, self.letters, cell)
        if rng.random() < 0.5:
            picture = light(rng, picture, printed)
        grid = np.array([(x, y) for y in range(1, 8) for x in range(1, 8)])
        corners = (grid * cell + origin - 0.5)[None].astype(np.float64)
        samples = []
        for _ in range(4):
            scale = log_uniform(rng, 8.5, 24) / cell
            angle = pick(rng, 0, rng.normal(0, 4), rng.normal(0, 8), u(-38, 38))
            turn = np.vstack([cv2.getRotationMatrix2D((0, 0), angle, scale), (0, 0, 1)])
            skew = np.eye(3)
            if angle:
                skew[:2, :2] += rng.normal(0, 0.07, (2, 2))
                skew[2, :2] = rng.normal(0, 0.0004, 2)
            x, y = u(0.3, 0.7, 2) * side
            matrix = (
                np.array([(1, 0, 48), (0, 1, 48), (0, 0, 1)])
                @ turn
                @ skew
                @ np.array([(1, 0, -x), (0, 1, -y), (0, 0, 1)])
            )
            view = cv2.warpPerspective(
                blur(picture, u(0.3, 0.55) / scale), matrix, (96, 96), borderMode=cv2.BORDER_REPLICATE
            )
            at, across, down = (
                cv2.perspectiveTransform(corners + step, matrix)[0] for step in ((0, 0), (cell, 0), (0, cell))
            )
            pixels = capture(rng, view, 1, pick(rng, 0, 0, u(0.3, 1)), pick(rng, 0, u(0, 0.025)))
            samples.append(
                (pixels, np.column_stack([at, grid.sum(1) % 2, across - at, down - at]).astype(np.float32))
            )
        return samples

    def _rule_table(self, picture: NDArray[np.float32]) -> None:
        step = int(self.rng.integers(16, 60))
        for y in range(0, len(picture), step):
            picture[y : y + 2], picture[:, y : y + 2] = 0.2, 0.2
            for x in np.flatnonzero(self.rng.random(len(picture) // step) < 0.08) * step:
                picture[y : y + step, x : x + step] = 0.1

    def coordinates(self) -> list[Sample]:
        """Views at 40 pixels a square, strewn with characters: x, y and index in COORDINATES (or -1)."""
        rng, u, cell, side = self.rng, self.rng.uniform, 48, 192
        printed = rng.random() < 0.4
        left, top = (int(pick(rng, u(0.5, 3), u(-7, -4.5)) * cell) for _ in range(2))
        scene = Scene(rng, self.letters, printed, side, cell, left, top, rng.random() < 0.5)
        squares = random_squares(rng, 0.3)
        scene.draw(squares, self.foundry.cast(rng, printed, cell), text=False)
        for y in range(16, side, 32):
            for x in range(16, side, 32):
                inside = 0 < x - left < 8 * cell and 0 < y - top < 8 * cell
                covered = inside and (printed or squares[(y - top) // cell, (x - left) // cell])
                if covered or any(abs(x - a) < 26 and abs(y - b) < 26 for a, b, _ in scene.characters):
                    continue
                character = pick(rng, *COORDINATES * 3, *"ABCDEFGH", *"kmrstwx0")
                font, size = (
                    int(rng.integers(len(self.letters.fonts))),
                    log_uniform(rng, 9, 18 if inside else 30),
                )
                scene.write(character, font, size, x + u(-4, 4), y + u(-4, 4), 0 if printed else None)
        pixels = spoil(rng, scene.canvas, self.letters, False, cell, 24)
        pixels = cv2.resize(
            pixels, (160, 160), interpolation=cv2.INTER_AREA if len(pixels) > 160 else cv2.INTER_CUBIC
        )
        marks = np.full((64, 3), -99, np.float32)
        found = np.reshape(scene.characters[:64], (-1, 3)) * (160 / side, 160 / side, 1)
        marks[: len(found)] = found
        return [(pixels, marks)]


def _render_shard(options: argparse.Namespace, seed: int) -> None:
    cv2.setNumThreads(1)
    make = getattr(Sampler(options, seed), options.model)
    pixels, labels = zip(*(sample for _ in range(options.count) for sample in make()), strict=True)
    np.savez(options.out / f"{options.model}-{seed}.npz", pixels=np.stack(pixels), labels=np.stack(labels))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=["squares", "junctions", "coordinates"])
    parser.add_argument("count", type=int, help="scenes in each shard")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2], help="one shard for each")
    parser.add_argument("--pieces", type=Path, required=True, help="folder of piece sheets and index.tsv")
    parser.add_argument("--text-fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    with Pool() as pool:
        pool.starmap(_render_shard, [(options, seed) for seed in options.seeds])


if __name__ == "__main__":
    main()
