"""Train the scout, in slices that resume from the work folder's checkpoint."""

from __future__ import annotations

import argparse
import pickle
import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, distributed
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from movetext.vision.scoresheet.cells.alphabet import COLUMN, SCRAWL

from .canvas import FRAMES, Sample, cut
from .glyphs import drawn_hand, font_hand, tablet_hands
from .network import Recogniser
from .pen import Hands
from .synthetic import Block, clutter

PROCESSES = 2  # faster than two threads, for so small a network
BATCH = 32
Batch = tuple[Tensor, Tensor, list[str | None]]


def fonts_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in (".ttf", ".otf", ".woff"))


def load_hands(data: Path, work: Path) -> Hands:
    saved = work / "hands.pickle"
    if not saved.exists():
        fonts = [font_hand(path) for path in fonts_in(work / "hand")]
        saved.write_bytes(pickle.dumps((tablet_hands(data / "characters/chars74k.npz"), fonts)))
    return Hands(*pickle.loads(saved.read_bytes()), drawn_hand())


def batches(
    hands: Hands, print_fonts: list[Path], real: Sequence[Sample], real_count: int
) -> Iterator[Batch]:
    """Synthetic cells, then `real_count` real ones."""
    pool: list[Sample] = []
    while True:
        while len(pool) < 1000:
            pool += [*Block(hands, print_fonts).samples(), clutter()]
        made = [pool.pop(random.randrange(len(pool))) for _ in range(BATCH - real_count)]
        drawn = random.sample(real, real_count)
        crops, marks = zip(*[cut(s, 0.6) for s in made], *[cut(s, 1) for s in drawn], strict=True)
        texts = [sample.text for sample in made + drawn]
        if random.random() < 0.3 and len(texts[0] or "") > 1 and "O" not in texts[0]:
            # Writing that is upside down must not pass for moves: that is how a page is turned upright.
            crops, marks, texts[0] = (
                (crops[0][::-1, ::-1], *crops[1:]),
                (marks[0] * 0 - 1, *marks[1:]),
                SCRAWL,
            )
        yield torch.from_numpy(np.stack(crops))[:, None], torch.from_numpy(np.stack(marks)), texts


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised updates. PyTorch's own takes no convolutions, and is slow on a CPU."""

    def __init__(self, parameters: list[torch.nn.Parameter]) -> None:
        super().__init__(parameters, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.08)
            update = weight.grad.lerp(momentum, 0.92).flatten(1)
            update = update / (update.norm() + 1e-7)
            for _ in range(4):
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            weight.mul_(1 - rate * 0.04).add_(update.view(weight.shape), alpha=-rate)


def loss_of(model: Recogniser, batch: Batch) -> tuple[Tensor, Tensor]:
    """The CTC loss of each labelled cell, and the mean loss of the marks."""
    crops, marks, texts = batch
    characters, marked, _ = (output.float() for output in model(crops))
    rows = [row for row, text in enumerate(texts) if text is not None]
    labels = [text for text in texts if text is not None]
    spelling = functional.ctc_loss(
        characters[rows].log_softmax(2).transpose(0, 1),
        torch.tensor([COLUMN[character] for character in "".join(labels)], device=crops.device),
        [FRAMES] * len(rows),
        [len(label) for label in labels],
        reduction="none",
        zero_infinity=True,
    )
    kinds, columns = marks[:, :-1].float(), marks[:, -1].long()
    marking = functional.binary_cross_entropy_with_logits(marked.transpose(1, 2), kinds.clamp(0), kinds >= 0)
    # Knowing where synthetic characters stand spares CTC its slow start.
    naming = functional.cross_entropy(characters[columns > 0][:, 1:], columns[columns > 0] - 1)
    return spelling, 6 * marking + naming


def robust(spelling: Tensor) -> Tensor:
    """Past the knee the loss grows slowly, so that wrong labels do little harm."""
    return torch.where(spelling < 6, spelling, 6 + 6 * (spelling.clamp(6) / 6).log()).mean()


def optimisers_for(model: Recogniser) -> list[torch.optim.Optimizer]:
    kernels = [weight for weight in model.parameters() if weight.ndim == 4]
    others = [weight for weight in model.parameters() if weight.ndim != 4]
    return [Muon(kernels), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01)]


def take_step(optimisers: list[torch.optim.Optimizer], rate: float) -> None:
    for optimiser, base in zip(optimisers, (0.02, 0.003), strict=True):
        optimiser.param_groups[0]["lr"] = base * rate
        optimiser.step()


def averaged(model: Recogniser, done: float) -> float:
    """Average the gradients over the processes, and their progress, so that they stop together."""
    gradients = [weight.grad for weight in model.parameters()]
    flat = torch.cat([*(gradient.reshape(-1) for gradient in gradients), torch.tensor([done])]) / PROCESSES
    distributed.all_reduce(flat)
    for gradient, mean in zip(gradients, flat[:-1].split([g.numel() for g in gradients]), strict=True):
        gradient.copy_(mean.view(gradient.shape))
    return flat[-1].item()


def train(rank: int, options: argparse.Namespace, meeting: str) -> None:
    distributed.init_process_group("gloo", f"file://{meeting}", rank=rank, world_size=PROCESSES)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    model = Recogniser().to(memory_format=torch.channels_last)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    optimisers = optimisers_for(model)
    parts, checkpoint, step = [model, average, *optimisers], options.work / "checkpoint.pt", 0
    if checkpoint.exists():
        step, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(step * PROCESSES + rank)

    cells = options.work / "cells.pickle"
    real = pickle.loads(cells.read_bytes()) if cells.exists() else []
    real_count = round(BATCH * options.real_share) if real else 0
    stream = batches(
        load_hands(options.data, options.work), fonts_in(options.work / "print"), real, real_count
    )
    started, done, losses = time.monotonic(), 0.0, []
    while done < 1:
        step += 1
        spelling, marking = loss_of(model, next(stream))
        model.zero_grad()
        (robust(spelling) + marking).backward()
        done = averaged(model, (time.monotonic() - started) / options.seconds)
        take_step(optimisers, float(np.interp(done, (0, 1), options.rate)) * min(1, step / 50))
        if step % 3 == 0:
            average.update_parameters(model)
        halves = spelling[: -real_count or None], spelling[-real_count:]
        losses.append([part.mean().item() for part in (*halves, marking)])
        if rank == 0 and (step % 250 == 0 or done >= 1):
            print(step, "synthetic, real, marks:", np.mean(losses[-250:], 0).round(3), flush=True)
    if rank == 0:
        torch.save([step, *(part.state_dict() for part in parts)], checkpoint)
        torch.save(average.module.state_dict(), options.work / "weights.pt")
    distributed.destroy_process_group()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path, help="holds hand/ and print/, two folders of fonts")
    parser.add_argument("--seconds", type=float, default=280)
    parser.add_argument("--rate", type=float, nargs=2, default=(1, 1), help="at the start and at the end")
    parser.add_argument("--real-share", type=float, default=0.5)
    options = parser.parse_args()
    load_hands(options.data, options.work)
    with tempfile.TemporaryDirectory() as folder:
        torch.multiprocessing.spawn(train, (options, f"{folder}/meeting"), PROCESSES)


if __name__ == "__main__":
    main()
