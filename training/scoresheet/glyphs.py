"""Characters as pen strokes: from tablet samples, from the skeletons of fonts, and drawn here."""

from __future__ import annotations

import string
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

WANTED = string.ascii_letters + string.digits + "ФЛЦДП"
# These fonts have small capitals in place of small letters.
CAPITALS_ONLY = ("rock-salt",)

# Forms that European writers use and the other sources lack. Variants are split by "|" and strokes by ";".
# A point is two digits, x and y, from the top left; a doubled point is a corner.
DRAWN = {
    "1": "05 50 50 59|03 40 40 39|07 50 50 69|12 40 40 49;19 79|40 49|50 39|40 49",
    "2": "12 30 61 54 09 09 79|12 30 61 56 29 07 26 59 79|10 70 70 09 09 89|02 40 53 19 19 48 78",
    "3": "10 60 60 24 24 65 68 29 07|11 40 62 24 24 66 59 19|10 61 34 66 29",
    "4": "30 06 06 76;53 59|10 05 45 64;60 59|50 06 06 76;50 59|40 05 05 64 64 49|10 04 25 53 60 60 59",
    "5": "20 14 14 54 67 39 07;20 70|70 20 13 55 58 19|21 14 55 58 19;31 80",
    "6": "50 13 08 39 67 45 17|60 24 18 49 56 26 08",
    "7": "00 60 60 29;15 75|02 00 00 60 60 39;15 74|01 31 60 60 39 39 15 15 84|00 70 70 39",
    "8": "61 30 02 35 67 39 07 34 61|50 11 24 57 39 17 70",
    "9": "61 30 02 14 53 61 61 67 39 07|61 20 03 34 61 61 59",
    "a": "62 30 04 18 46 61 61 68 99|71 21 06 29 62 62 79 98|61 20 05 29 66 61 61 97",
    "b": "08 34 40 20 17 39 67 55 55 85|10 19 19 25 55 67 49 19|20 07 29 57 45 16|10 09 35 66 49 08",
    "c": "71 30 04 18 59 87|09 32 61 61 23 28 59 97",
    "d": "55 15 08 29 56 60 60 68 89|55 06 19 57 53 20|54 16 19 46 70 50 57 79|56 15 08 39 67;70 69",
    "e": "07 54 61 30 14 28 59 97|15 64 51 21 05 29 78|09 63 50 23 39 98",
    "f": "05 43 50 30 25 29 48 25 25 65|60 30 23 29;05 64|51 40 22 29 29 06 06 64|50 31 37 19 07;15 64"
    "|60 21 19;15 55|14 52 40 33 29 08 25 74|20 29;20 60;14 54",
    "g": "51 20 02 14 43 50 50 58 29 07 84|51 20 03 34 60 60 59 19|50 11 13 42 50 50 49 28 65",
    "h": "07 33 30 11 19 19 35 55 58 79|10 09 09 25 55 69|10 19 19 44 69 88",
    "x": "00 99;90 09|00 99 99 08 08 90|01 30 55 39 08;91 70 55 79 98|10 89;81 19",
    "K": "10 19;70 15 15 79|10 09 09 70 34 34 89|10 19;80 25 89",
    "N": "09 10 10 69 69 80|10 19;10 79 79 70|09 20 58 69 90",
    "Q": "50 12 06 38 76 72 40;46 99|50 03 18 67 72 40 25 99|50 03 28 76 61 30;09 48 99",
    "R": "19 10 10 61 63 15 15 79|10 19;01 50 72 25 25 89|09 21 50 62 24 58 89",
    "B": "19 10 10 61 53 24 24 76 68 19|10 19;01 50 62 34 34 76 59 28",
    "D": "10 19;00 51 84 68 09|19 10 10 62 76 49 09",
    "L": "10 19 19 79|20 17 09 09 48 89|03 42 40 22 28 09 07 49 88",
    "S": "71 30 02 35 67 39 08|60 21 23 56 49 09",
    "T": "00 90;50 49|01 90;40 49",
    "Ф": "50 59;51 11 04 36 76 94 81 51|52 11 04 35 52;50 59;52 81 94 75 54",
    "Л": "09 50 50 99|08 19 34 50 50 78 99",
    "П": "19 10 10 80 80 89|10 19;80 89;00 90",
    "Ц": "10 17 17 87 87 89;70 77",
    "Д": "17 40 40 77;09 07 07 97 97 99",
    "+": "05 95;50 59|06 94;50 49|50 59 59 05 05 95",
    "#": "30 29;70 69;03 93;06 96",
    "=": "02 92;07 97",
    "-": "05 95|06 94",
    "/": "90 09",
    ":": "50 51;58 59",
    ".": "48 59",
    "(": "70 23 26 79",
    ")": "20 73 76 29",
    "!": "50 56;58 59",
    "'": "50 43",
}
DRAWN_ASPECT = dict.fromkeys("ace+x#", 1.0) | {"=": 1.3, ":": 0.3, "(": 0.35, ")": 0.35, "/": 0.5, "-": 5.0}


@dataclass(frozen=True)
class Glyph:
    """Points within the unit square. `breaks` are where strokes start; `aspect` is width over height."""

    points: np.ndarray
    breaks: tuple[int, ...]
    aspect: float


Hand = dict[str, list[Glyph]]


def glyph_of(strokes: list[np.ndarray], aspect: float | None = None) -> Glyph:
    points = np.concatenate(strokes).astype(np.float32)
    points -= points.min(0)
    size = np.maximum(points.max(0), 1e-3)
    breaks = tuple(np.cumsum([0] + [len(stroke) for stroke in strokes]).tolist())
    return Glyph(points / size, breaks, float(np.clip(aspect or size[0] / size[1], 0.02, 5)))


def rounded(stroke: np.ndarray) -> np.ndarray:
    """Chaikin's corner cutting."""
    for _ in range(2):
        pairs = np.stack([0.8 * stroke[:-1] + 0.2 * stroke[1:], 0.2 * stroke[:-1] + 0.8 * stroke[1:]], 1)
        stroke = np.concatenate([stroke[:1], pairs.reshape(-1, 2), stroke[-1:]])
    return stroke


def drawn_hand() -> Hand:
    hand: Hand = defaultdict(list)
    for character, variants in DRAWN.items():
        for variant in variants.split("|"):
            strokes = [
                rounded(np.array([[int(x), int(y)] for x, y in stroke.split()], float))
                for stroke in variant.split(";")
            ]
            hand[character].append(glyph_of(strokes, DRAWN_ASPECT.get(character)))
    return dict(hand)


def tablet_hands(path: Path) -> list[Hand]:
    data = dict(np.load(path))
    hands: dict[int, Hand] = defaultdict(dict)
    for index, (label, sample) in enumerate(zip(data["labels"], data["sample"], strict=True)):
        points = data["points"][data["offsets"][index] : data["offsets"][index + 1]].astype(np.float32)
        strokes = np.split(points[:, :2], np.flatnonzero(points[:, 2])[1:])
        tolerance = float(np.ptp(points[:, :2], axis=0).max()) / 90
        simple = [cv2.approxPolyDP(stroke.copy(), tolerance, False)[:, 0] for stroke in strokes]
        hands[int(sample)][str(label)] = [glyph_of(simple)]
    return list(hands.values())


def skeleton(mask: np.ndarray) -> np.ndarray:
    """Zhang and Suen's thinning."""
    image = np.pad(mask, 1).astype(np.int8)
    around = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
    for step in range(16):
        ring = [np.roll(image, (-dy, -dx), (0, 1)) for dy, dx in around]
        count = sum(ring)
        rises = sum((ring[k] < ring[(k + 1) % 8]).astype(np.int8) for k in range(8))
        north, east, south, west = ring[::2] if step % 2 else ring[4::2] + ring[:4:2]
        edge = (north * east * south == 0) & (east * south * west == 0)
        image[(count >= 3) & (count <= 6) & (rises == 1) & edge] = 0
    return image.astype(np.uint8)


def font_hand(path: Path) -> Hand:
    font, known = ImageFont.truetype(path, 72), TTFont(path).getBestCmap()
    hand: Hand = {}
    for character in WANTED:
        if ord(character) not in known or (character.islower() and path.name.startswith(CAPITALS_ONLY)):
            continue
        left, top, right, bottom = font.getbbox(character)
        image = Image.new("L", (right - left + 2, bottom - top + 2))
        ImageDraw.Draw(image).text((1 - left, 1 - top), character, 255, font)
        # A skeleton's outline runs along each stroke and back, which draws just like the stroke.
        outlines, _ = cv2.findContours(skeleton(np.array(image) > 90), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        strokes = [cv2.approxPolyDP(outline, 0.9, True)[:, 0] for outline in outlines]
        if strokes:
            hand[character] = [glyph_of([np.concatenate([stroke, stroke[:1]]) for stroke in strokes])]
    return hand
