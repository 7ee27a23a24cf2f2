"""The recogniser: convolutions alone, so that it reads a cell or a whole row alike."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from movetext.vision.scoresheet.cells.alphabet import CHARACTERS


def _layer(
    inputs: int, outputs: int, kernel: tuple[int, int], stride: tuple[int, int], spread: int = 1
) -> nn.Module:
    padding = (kernel[0] // 2, kernel[1] // 2 * spread)
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, spread), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int, kernel: tuple[int, int], spread: int = 1) -> None:
        super().__init__()
        self.layer = _layer(channels, channels, kernel, (1, 1), spread)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layer(x)


def _scout_body() -> list[nn.Module]:
    return [
        _layer(1, 24, (5, 5), (2, 2)),
        _layer(24, 48, (3, 3), (2, 2)),
        Residual(48, (3, 3)),
        _layer(48, 80, (3, 3), (2, 1)),
        Residual(80, (3, 3)),
        _layer(80, 112, (3, 3), (2, 1)),
    ]


def _reader_body() -> list[nn.Module]:
    return [
        _layer(1, 32, (5, 5), (2, 2)),
        _layer(32, 64, (3, 3), (2, 2)),
        Residual(64, (3, 3)),
        _layer(64, 128, (3, 3), (2, 1)),
        Residual(128, (3, 3)),
        Residual(128, (3, 3)),
        _layer(128, 176, (3, 3), (2, 1)),
        Residual(176, (3, 3)),
    ]


class Recogniser(nn.Module):
    """Ink from 0 to 1, batch x 1 x 48 x width, to a frame for every four pixels.

    It is the scout, or if `wide` the reader: half as wide again, and three layers deeper.
    """

    def __init__(self, *, wide: bool = False) -> None:
        super().__init__()
        channels, features = (176, 240) if wide else (112, 160)
        self.body = nn.Sequential(
            *(_reader_body() if wide else _scout_body()),
            nn.Conv2d(channels, features, (3, 1), bias=False),
            nn.BatchNorm2d(features),
            nn.ReLU(inplace=True),
            *(Residual(features, (1, 3), spread) for spread in ((1, 2, 4, 2, 1) if wide else (1, 2, 4, 1))),
        )
        self.dropout = nn.Dropout(0.15 if wide else 0.1)
        self.characters = nn.Linear(features, 1 + len(CHARACTERS))
        self.marks = nn.Linear(features, 3)

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Character logits, mark logits and the features behind both; each batch x frames x channels."""
        ink = ink / (ink + 0.3)  # lifts faint pencil beside black rules
        ink = ink - ink.mean((2, 3), keepdim=True)
        ink = ink / ((ink * ink).mean((2, 3), keepdim=True).sqrt() + 0.04)
        features = self.body(ink.contiguous(memory_format=torch.channels_last))[:, :, 0].transpose(1, 2)
        return self.characters(self.dropout(features)), self.marks(features), features
