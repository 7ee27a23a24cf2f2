"""Scoresheets for the tests: printed, filled in with a handwriting font, and photographed."""

import io
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFont

import movetext.writing
from movetext.writing.sheet_form import Form

# No glyph of this font is in the model's training data.
HAND = "dkg.ttf"
PRINT = Path(movetext.writing.__file__).with_name("sheet_font.ttf")
PIXELS_PER_MM = 6


def moves_in(text):
    return text.split()


OPERA = moves_in(
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 "
    "Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8# "
)
CENTURY = moves_in(
    "Nf3 Nf6 c4 g6 Nc3 Bg7 d4 O-O Bf4 d5 Qb3 dxc4 Qxc4 c6 e4 Nbd7 Rd1 Nb6 Qc5 Bg4 Bg5 Na4 Qa3 Nxc3 bxc3 "
    "Nxe4 Bxe7 Qb6 Bc4 Nxc3 Bc5 Rfe8+ Kf1 Be6 Bxb6 Bxc4+ Kg1 Ne2+ Kf1 Nxd4+ Kg1 Ne2+ Kf1 Nc3+ Kg1 axb6 "
    "Qb4 Ra4 Qxb6 Nxd1 h3 Rxa2 Kh2 Nxf2 Re1 Rxe1 Qd8+ Bf8 Nxe1 Bd5 Nf3 Ne4 Qb8 b5 h4 h5 Ne5 Kg7 Kg1 Bc5+ "
    "Kf1 Ng3+ Ke1 Bb4+ Kd1 Bb3+ Kc1 Ne2+ Kb1 Nc3+ Kc1 Rc2# "
)
IMMORTAL = moves_in(
    "e4 e5 f4 exf4 Bc4 Qh4+ Kf1 b5 Bxb5 Nf6 Nf3 Qh6 d3 Nh5 Nh4 Qg5 Nf5 c6 g4 Nf6 Rg1 cxb5 h4 Qg6 h5 Qg5 Qf3 "
    "Ng8 Bxf4 Qf6 Nc3 Bc5 Nd5 Qxb2 Bd6 Bxg1 e5 Qxa1+ Ke2 Na6 Nxg7+ Kd8 Qf6+ Nxf6 Be7# "
)


@cache
def font(path, size):
    try:
        return ImageFont.truetype(path, size)
    except OSError:
        pytest.skip("needs the font dkg.ttf (Debian: fonts-dkg-handwriting)")


def write(image, texts, boxes, seed=0):
    """Write each text in its box. What stands before a "~" is struck out."""
    draw, random = ImageDraw.Draw(image), np.random.default_rng(seed)
    for text, (x, y, width, height) in zip(texts, boxes, strict=False):
        struck, _, kept = text.rpartition("~")
        line = f"{struck} {kept}".strip()
        size = min(0.72 * height, 0.85 * width * 40 / max(font(HAND, 40).getlength(line), 1))
        hand = font(HAND, int(size))
        left, base = x + width * random.uniform(0.04, 0.12), y + height * random.uniform(0.7, 0.8)
        draw.text((left, base), line, 45, hand, anchor="ls")
        for lift in (0.1, 0.25, 0.4) if struck else ():
            draw.line((left - 3, base - size * lift, left + hand.getlength(struck), base - size * 0.3), 45, 3)
    return image


def pages_of(pdf):
    document = pypdfium2.PdfDocument(pdf)
    return [page.render(scale=PIXELS_PER_MM * 25.4 / 72).to_pil().convert("L") for page in document]


def cell_boxes(form: Form):
    lines = (form.line(move) for move in range(1, form.moves + 1))
    return [tuple(side * PIXELS_PER_MM for side in box) for line in lines for box in line[1:]]


def foreign_form(columns, rules, blocks=2, rows=20):
    """A form unlike ours, and its cells. Columns: n for numbers, m for moves, t for clock times."""
    widths = [{"n": 44, "m": 140, "t": 66}[kind] for kind in columns]
    pitch, top, gap = 44, 230, 18
    image = Image.new("L", (120 + blocks * (sum(widths) + gap), top + rows * pitch + 130), 255)
    draw, boxes = ImageDraw.Draw(image), []
    for line, label in enumerate(("Tournament", "White", "Black")):
        draw.text((60, 90 + line * pitch), label, 0, font(PRINT, 22), anchor="ls")
        draw.line((200, 90 + line * pitch, image.width - 70, 90 + line * pitch), 0, 2)
    for block, row in np.ndindex(blocks, rows):
        x, y = 60 + block * (sum(widths) + gap), top + row * pitch
        for kind, width in zip(columns, widths, strict=True):
            if rules == "boxes":
                draw.rectangle((x, y, x + width + 1, y + pitch + 1), outline=60, width=2)
            elif rules == "stripes":
                draw.rectangle((x, y, x + width, y + pitch), 215 if row % 2 else 255)
            elif rules == "lines" or (rules == "underlines" and kind != "n"):
                draw.line((x + 8 * (rules != "lines"), y + pitch, x + width, y + pitch), 80, 2)
            elif kind != "n":
                for dot in range(x + 8, x + width, 6):
                    draw.rectangle((dot, y + pitch, dot + 1, y + pitch + 1), 40)
            if kind == "n":
                number = str(block * rows + row + 1)
                draw.text((x + width / 2, y + pitch * 0.55), number, 0, font(PRINT, 21), anchor="mm")
            elif kind == "m":
                boxes.append((x, y, width, pitch))
            elif block == 0:
                write(image, [f"{59 - 2 * row}"], [(x, y, width, pitch * 0.9)])
            x += width
    return image, boxes


def circle_result(form, result):
    """Print the three results below the grid of a foreign form, and draw a ring around one."""
    draw, y = ImageDraw.Draw(form), form.height - 80
    for x, one, label in ((180, "1-0", "White won"), (400, "1/2-1/2", "Draw"), (620, "0-1", "Black won")):
        draw.text((x, y), label, 0, font(PRINT, 22), anchor="mm")
        if one == result:
            draw.ellipse((x - 70, y - 28, x + 75, y + 25), outline=45, width=3)


def photograph(image, seed=0, degrees=0):
    """The page on a table: bent, seen at an angle, half in shadow. Also maps page points into the photo."""
    random = np.random.default_rng(seed)
    page = np.array(image, np.float32)
    height, width = page.shape
    x, y = np.meshgrid(np.arange(width, dtype="f"), np.arange(height, dtype="f"))
    page = cv2.remap(page, x, y + 4 * np.sin(5 * x / width + seed), cv2.INTER_LINEAR, borderValue=250)
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    angle = np.radians(degrees)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    seen = (corners + random.uniform(-0.07, 0.07, (4, 2)) * width) @ turn
    seen = (seen - seen.min(0) + 40).astype(np.float32)
    warp = cv2.getPerspectiveTransform(corners, seen)
    photo = cv2.warpPerspective(page, warp, (seen.max(0) + 40).astype(int).tolist(), borderValue=90)
    x, y = np.meshgrid(np.linspace(0, 1, photo.shape[1]), np.linspace(0, 1, photo.shape[0]))
    light = (0.92 - 0.15 * y) * (0.8 + 0.2 * np.tanh(25 * (x + 0.4 * y - random.uniform(0.4, 0.9))))
    photo = cv2.GaussianBlur(photo, (0, 0), 0.7) * light + random.normal(0, 2.5, photo.shape)

    def locate(x, y):
        return cv2.perspectiveTransform(np.array([[[x, y]]], np.float32), warp)[0, 0]

    return Image.fromarray(photo.clip(0, 255).astype(np.uint8)), locate


def saved(image, kind="JPEG", **options):
    output = io.BytesIO()
    image.save(output, kind, **{"quality": 85} | options)
    return output.getvalue()
