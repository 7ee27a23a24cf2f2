"""The three networks and their losses. Each takes grey pixels from 0 to 1."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

STRIDE = 4


def _layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padding: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


def _local_contrast(pixels: Tensor, block: int) -> Tensor:
    """Remove the lighting: subtract the mean of about three blocks across, divide by their deviation."""

    def mean(plane: Tensor) -> Tensor:
        coarse = functional.avg_pool2d(functional.avg_pool2d(plane, block), 3, 1, 1, count_include_pad=False)
        return functional.interpolate(coarse, scale_factor=block, mode="bilinear")

    centred = pixels - mean(pixels)
    return centred / (mean(centred * centred) + 0.0006).sqrt()


def _cell_centres(maps: Tensor) -> Tensor:
    steps = torch.arange(maps.shape[-1]) * STRIDE + (STRIDE - 1) / 2
    return torch.cartesian_prod(steps, steps).flip(1)


def _nearest(maps: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
    """For each cell of the maps, the nearest mark and the offset to it."""
    centres = _cell_centres(maps)
    index = torch.cdist(centres.expand(len(marks), -1, -1), marks[..., :2]).argmin(2)
    nearest = marks.gather(1, index[..., None].expand(-1, -1, marks.shape[2]))
    return nearest, nearest[..., :2] - centres


class Squares(nn.Module):
    """Squares of 32 pixels inside a margin of 8, to 14 scores and a description of each."""

    outputs = ("scores", "features")
    batch = 12

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _layer(1, 24, 6, 2, 2),
            _layer(24, 48, 3, 2),
            _Residual(_layer(48, 48)),
            _layer(48, 80, 3, 2),
            _layer(80, 96, 3, 1, 0),
            _layer(96, 160, 4, 4, 0),
            _Residual(_layer(160, 160, 1, 1, 0)),
        )
        self.head = nn.Conv2d(160, 14, 1)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(_local_contrast(pixels, 16))
        return self.head(features), features

    def loss(self, pixels: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        if torch.rand(()) < 0.3:
            pixels, labels = pixels.flip(3), labels.flip(2)
        scores, _ = self(pixels)
        loss = functional.cross_entropy(scores, labels.long(), label_smoothing=0.005)
        return loss, (scores.argmax(1) == labels).float().mean()


class Junctions(nn.Module):
    """For each 4 x 4 pixels: a score for each polarity of inner corner, its offset, and the grid's steps."""

    outputs = ("maps",)
    batch = 16

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _layer(1, 16, 6, 2, 2),
            _layer(16, 24, 4, 2),
            _Residual(_layer(24, 24)),
            _Residual(nn.Conv2d(24, 24, 3, 1, 2, 2, bias=False), nn.BatchNorm2d(24), nn.ReLU(inplace=True)),
            _Residual(_layer(24, 24)),
            nn.Conv2d(24, 8, 1),
        )

    def forward(self, pixels: Tensor) -> Tensor:
        return self.body(_local_contrast(pixels, 8))

    def loss(self, pixels: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
        maps = self(pixels)
        nearest, offset = _nearest(maps, marks)
        cells, distance = maps.flatten(2).transpose(1, 2), offset.norm(dim=2)
        near, counted = distance < 3, (distance < 3) | (distance > 4.5)
        target = functional.one_hot(nearest[..., 2].long(), 2) * near[..., None]
        heat = functional.binary_cross_entropy_with_logits(cells[..., :2][counted], target[counted].float())
        shape = torch.cat([offset / STRIDE, nearest[..., 3:] / 16], 2)
        fit = functional.smooth_l1_loss(cells[..., 2:][near], shape[near], beta=0.05)
        return 8 * heat + 2 * fit, ((cells[..., :2] > 0) == target)[near].all(1).float().mean()


class Coordinates(nn.Module):
    """For each 4 x 4 pixels: scores for no coordinate, 1 to 8, and a to h."""

    outputs = ("maps",)
    batch = 6

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _layer(1, 24, 6, 2, 2),
            _layer(24, 32, 4, 2),
            _Residual(_layer(32, 32)),
            _layer(32, 48),
            nn.Conv2d(48, 17, 1),
        )

    def forward(self, pixels: Tensor) -> Tensor:
        return self.body(_local_contrast(pixels, 8))

    def loss(self, pixels: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
        maps = self(pixels)
        nearest, offset = _nearest(maps, marks)
        distance = offset.norm(dim=2)
        target = (nearest[..., 2].long() + 1) * (distance < 3.2)
        target[(distance >= 3.2) & (distance < 6)] = -100
        weights = torch.tensor([0.15] + [1.0] * 16)
        loss = functional.cross_entropy(maps.flatten(2), target, weights)
        return loss, (maps.flatten(2).argmax(1) == target)[target > 0].float().mean()


NETWORKS = {"squares": Squares, "junctions": Junctions, "coordinates": Coordinates}
