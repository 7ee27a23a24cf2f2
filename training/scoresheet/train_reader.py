"""Train the reader, on a GPU if there is one, in runs that resume from the work folder's reader.pt.

The samples, their distortion and the loss are the scout's. The games that tune the decoder are left out.
"""

from __future__ import annotations

import argparse
import mmap
import multiprocessing
import os
import random
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from movetext.vision.scoresheet.cells.alphabet import CELL_HEIGHT, CELL_WIDTH

from . import cells
from .canvas import FRAMES, Sample, cut
from .games import PERSONAL_USE, Record, held_out, records
from .network import Recogniser
from .splicing import Seamed, Spliced, seams_of
from .train import BATCH, Batch, batches, fonts_in, load_hands, loss_of, optimisers_for, robust, take_step

SAMPLERS = max(1, os.cpu_count() - 2)
SLOTS = 2000 * BATCH
_UNLABELLED = "\n"


class Ring:
    """Each sampler's latest samples, in memory that forked processes share."""

    def __init__(self) -> None:
        def shared(dtype: str, *shape: int) -> np.ndarray:
            memory = mmap.mmap(-1, int(np.prod(shape)) * np.dtype(dtype).itemsize)
            return np.frombuffer(memory, dtype).reshape(shape)

        self.crops = shared("u1", SAMPLERS, SLOTS, 1, CELL_HEIGHT, CELL_WIDTH)
        self.marks = shared("i1", SAMPLERS, SLOTS, 4, FRAMES)
        self.texts = shared("U24", SAMPLERS, SLOTS)
        self.made = shared("i8", SAMPLERS)

    def fill(self, sampler: int, options: argparse.Namespace, real: list[Seamed]) -> None:
        for seed in (random.seed, np.random.seed):
            seed((int(time.time()) * 64 + sampler) % 2**32)
        hands, fonts = load_hands(options.data, options.work), fonts_in(options.work / "print")
        for crops, marks, texts in batches(hands, fonts, Spliced(real, options.spliced), options.real):
            at = sampler, slice(self.made[sampler] % SLOTS, self.made[sampler] % SLOTS + BATCH)
            self.crops[at], self.marks[at] = crops.numpy() * 255 + 0.5, marks.numpy()
            self.texts[at] = [_UNLABELLED if text is None else text for text in texts]
            self.made[sampler] += BATCH

    def draw(self, count: int, device: str) -> Batch:
        samplers = np.random.randint(SAMPLERS, size=count)
        at = samplers, np.random.randint(np.minimum(self.made, SLOTS)[samplers])
        texts = [None if text == _UNLABELLED else text for text in self.texts[at].tolist()]
        crops, marks = (torch.from_numpy(part[at]).to(device) for part in (self.crops, self.marks))
        return crops / 255, marks, texts


def real_cells(options: argparse.Namespace, game: Record) -> list[Seamed]:
    return [
        (cell, seams_of(cell))
        for cell, loss in cells.labelled(options.data, options.work, game, 2)
        if loss < 16
    ]


def undistorted(samples: list[Sample], device: str) -> Batch:
    crops, marks = (
        torch.from_numpy(np.stack(part)).to(device)
        for part in zip(*(cut(one, 0) for one in samples), strict=True)
    )
    return crops[:, None].float(), marks, [one.text for one in samples]


def train(ring: Ring, held_cells: list[Sample], options: argparse.Namespace, deadline: float) -> None:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cudnn.benchmark = torch.backends.cuda.matmul.allow_tf32 = True
    model = Recogniser(wide=True).to(device, memory_format=torch.channels_last)
    held, saved = undistorted(held_cells, device), options.work / "reader.pt"
    if saved.exists():
        model.load_state_dict(torch.load(saved))
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)
    optimisers, started, step, done = optimisers_for(model), time.monotonic(), 0, 0.0
    while done < 1:
        step, done = step + 1, (time.monotonic() - started) / max(deadline - started, 1)
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            spelling, marking = loss_of(model, ring.draw(options.batch, device))
        model.zero_grad()
        (robust(spelling) + marking).backward()
        take_step(optimisers, float(np.interp(done, (0, 1), options.rate)) * min(1, step / 100))
        if step % 4 == 0:
            average.update_parameters(model)
        if step % 1500 == 0 or done >= 1:
            with torch.no_grad():
                likely = (loss_of(average.module.eval(), held)[0] < 0.7).float().mean()
            print(
                f"step {step}: loss {spelling.mean():.3f}, held-out cells read as labelled {likely:.3f}",
                flush=True,
            )
    torch.save(average.module.cpu().state_dict(), saved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seconds", type=float, required=True, help="for the whole run")
    parser.add_argument("--rate", type=float, nargs=2, required=True, help="at the start and at the end")
    parser.add_argument("--real", type=int, default=14, help=f"real cells in {BATCH}")
    parser.add_argument("--spliced", type=float, default=0.6, help="the share of those that is spliced")
    parser.add_argument("--batch", type=int, default=768, help="samples in a step")
    options = parser.parse_args()
    deadline = time.monotonic() + options.seconds
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    load_hands(options.data, options.work)
    games = [game for game in records(options.data) if game["id"] not in PERSONAL_USE]
    forks = multiprocessing.get_context("fork")
    with forks.Pool() as pool:
        found = list(zip(games, pool.map(partial(real_cells, options), games, 1), strict=True))
    real = [
        cell
        for game, some in found
        if not held_out(game)
        for cell in some * cells.REPEATS.get(game["source"], 3)
    ]
    ring = Ring()
    samplers = [
        forks.Process(target=ring.fill, args=(at, options, real), daemon=True) for at in range(SAMPLERS)
    ]
    for sampler in samplers:  # before CUDA starts, which does not survive a fork
        sampler.start()
    while ring.made.min() < 10 * BATCH:
        if not all(sampler.is_alive() for sampler in samplers):
            raise SystemExit("a sampler has failed")
        time.sleep(0.2)
    train(ring, [cell for game, some in found if held_out(game) for cell, _ in some], options, deadline)


if __name__ == "__main__":
    main()
