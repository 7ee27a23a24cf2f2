"""Trains one network on rendered samples, in resumable slices, and exports it as ONNX."""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from .networks import NETWORKS


class Muon(torch.optim.Optimizer):
    """Momentum, orthogonalised. PyTorch's own takes no convolutions, and uses bfloat16, slow on most CPUs."""

    def __init__(self, weights: list[Tensor]) -> None:
        super().__init__(weights, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.08)
            update = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
            update = update / (update.norm() + 1e-7)
            for _ in range(4):
                gram = update @ update.T
                update = 3.4445 * update + (-4.775 * gram + 2.0315 * gram @ gram) @ update
            weight.mul_(1 - 0.03 * group["lr"]).sub_(update.view(weight.shape), alpha=group["lr"])


def batches(folder: Path, model: str, size: int) -> Iterator[tuple[Tensor, Tensor]]:
    shards = [np.load(path) for path in sorted(folder.glob(f"{model}-*.npz"))]
    pixels, labels = (
        torch.from_numpy(np.concatenate([s[key] for s in shards])) for key in ("pixels", "labels")
    )
    while True:
        for index in torch.randperm(len(pixels)).split(size)[:-1]:
            gamma = torch.exp(0.2 * torch.randn(size, 1, 1, 1))
            yield (pixels[index, None] / 255) ** gamma, labels[index]


def export(network: nn.Module, path: Path) -> None:
    axes = {name: {2: f"{name}_height", 3: f"{name}_width"} for name in ("pixels", *network.outputs)}
    example = (torch.zeros(1, 1, 144, 144),)
    torch.onnx.export(
        network.eval(),
        example,
        path,
        input_names=["pixels"],
        output_names=list(network.outputs),
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=list(NETWORKS))
    parser.add_argument("folder", type=Path, help="holds the samples; gets the checkpoint and MODEL.onnx")
    parser.add_argument("--seconds", type=float, required=True)
    parser.add_argument("--rate", type=float, nargs=2, default=(1, 0), help="learning rate at start and end")
    options = parser.parse_args()

    network = NETWORKS[options.model]().to(memory_format=torch.channels_last)
    inner = [weight for weight in network.parameters() if weight.ndim == 4][1:-1]
    rest = [weight for weight in network.parameters() if all(weight is not other for other in inner)]
    optimisers = {0.012: Muon(inner), 0.004: torch.optim.AdamW(rest, weight_decay=0.01)}
    checkpoint = options.folder / f"{options.model}.pt"
    if checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint))

    start, figures = None, []
    for step, (pixels, labels) in enumerate(batches(options.folder, options.model, network.batch), 1):
        start = start or time.monotonic()
        done = (time.monotonic() - start) / options.seconds
        if done >= 1:
            break
        loss, right = network.loss(pixels.contiguous(memory_format=torch.channels_last), labels)
        network.zero_grad()
        loss.backward()
        for peak, optimiser in optimisers.items():
            optimiser.param_groups[0]["lr"] = (
                peak * float(np.interp(done, (0, 1), options.rate)) * min(step / 30, 1)
            )
            optimiser.step()
        figures.append((loss.item(), right.item()))
        if step % 400 == 0:
            print(f"{done:4.0%} step {step}: loss, right = {np.mean(figures[-400:], 0).round(4)}", flush=True)
    torch.save(network.state_dict(), checkpoint)
    export(network, options.folder / f"{options.model}.onnx")


if __name__ == "__main__":
    main()
