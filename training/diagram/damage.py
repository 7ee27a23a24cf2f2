"""What presses, scanners and cameras do to a picture."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from .lettering import Letters
from .noise import Plane, Rng, blur, grain, log_uniform, pick


def press(rng: Rng, page: Plane, letters: Letters, cell: int) -> Plane:
    """Ink that spreads or starves, bilevel scanning, specks, and text from the other side."""
    u, scale = rng.uniform, cell / 48
    if rng.random() < 0.55:
        rough = blur(page, u(0.4, 0.95) * scale) + grain(rng, page.shape, u(1, 2.5)) * u(0, 0.1)
        hard = ((rough - u(0.4, 0.72)) * log_uniform(rng, 2, 12) + 0.5).clip(0, 1)
        page = page + (hard - page) * pick(rng, 0.5, 0.8, 0.9 if cell < 40 else 1)
    if rng.random() < 0.2:
        page = page + (1 - page) * (grain(rng, page.shape, log_uniform(rng, 2, 40)) * 0.15 + 0.15).clip(
            0, 0.6
        )
    if rng.random() < 0.15:
        page = page * (grain(rng, page.shape, u(1.5, 4)) < u(2.8, 3.8))
    if rng.random() < 0.2:
        page = page * (
            1 - blur(letters.text(rng, len(page), cell * u(0.3, 0.7)), 1.2)[:, ::-1] * u(0.05, 0.3)
        )
    return page


def light(rng: Rng, picture: Plane, printed: bool) -> Plane:
    """Shadow, glare, the moiré of a screen, and the camera's tone curve."""
    u, shape = rng.uniform, picture.shape
    picture = picture * u(0.6, 0.9) + u(0, 0.15)
    picture = picture * (1 + grain(rng, shape, len(picture) * u(0.4, 1)) * u(0, 0.14))
    if rng.random() < 0.2:
        picture = picture + (1 - picture) * (
            grain(rng, shape, len(picture) * u(0.2, 0.6)) * u(0.1, 0.3)
        ).clip(0, 0.65)
    if not printed and rng.random() < 0.5:
        pixels = np.arange(len(picture), dtype=np.float32)
        rate, angle = 6.28 / log_uniform(rng, 2.5, 22), u(0, 3.14)
        phase = pixels * (rate * float(np.cos(angle))) + pixels[:, None] * (rate * float(np.sin(angle)))
        bands = np.sin(phase + grain(rng, shape, len(picture) / 2) * u(0, 4)) * log_uniform(rng, 0.02, 0.2)
        picture = picture + bands * pick(rng, picture, 1.1 - picture)
    return cv2.pow(picture.clip(0.001, 1), log_uniform(rng, 0.65, 1.6))


def capture(rng: Rng, picture: Plane, scale: float, softness: float, noise: float) -> NDArray[np.uint8]:
    """Sample at `scale`, out of focus by `softness` source pixels, and perhaps save as JPEG."""
    u = rng.uniform
    if softness > 0.3:
        picture = blur(picture, softness)
    if scale < 1:
        method = cv2.INTER_AREA if scale < 0.5 or rng.random() < 0.6 else cv2.INTER_LINEAR
        picture = cv2.resize(picture, (round(len(picture) * scale),) * 2, interpolation=method)
    if rng.random() < 0.25:
        picture = picture + (picture - blur(picture, u(0.8, 2))) * u(0.3, 1.2)
    if noise:
        picture = picture + grain(rng, picture.shape, pick(rng, 1, 1, 1.6)) * noise
    pixels = (picture * 255).clip(0, 255).astype(np.uint8)
    if rng.random() < 0.5:
        _, data = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(u(30, 92))])
        pixels = cv2.imdecode(data, cv2.IMREAD_GRAYSCALE)
    return pixels


def spoil(
    rng: Rng, picture: Plane, letters: Letters, printed: bool, cell: int, smallest: int
) -> NDArray[np.uint8]:
    """The whole way from artwork to file; squares end with no fewer than `smallest` pixels."""
    u = rng.uniform
    if printed:
        picture = press(rng, picture, letters, cell)
    scale = min(log_uniform(rng, smallest, 70) / cell, 1)
    if rng.random() < 0.5:
        return capture(rng, picture, scale, 0, 0)
    softness = pick(rng, 0, u(0.3, 0.9), u(0.5, 1.5)) * cell / 48
    return capture(rng, light(rng, picture, printed), scale, softness, u(0, 0.03))
