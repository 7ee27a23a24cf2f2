"""Diagrams for the tests, drawn with the chess characters of DejaVu Sans."""

import io

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

MIDDLEGAME = "r3k2r/pp1n1ppp/2pbpn2/q7/3P2b1/2NB1N2/PPP1QPPP/R1B2RK1"
ENDGAME = "8/5pk1/6p1/1r6/8/4R1P1/5PK1/8"
_GLYPHS = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
SQUARE = 48


def font(size):
    return ImageFont.truetype("DejaVuSans.ttf", size)


def _piece(letter):
    ink = Image.new("L", (SQUARE, SQUARE))
    ImageDraw.Draw(ink).text((SQUARE / 2, SQUARE / 2), _GLYPHS[letter], 255, font(SQUARE), anchor="mm")
    outlines, _ = cv2.findContours(np.asarray(ink), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return ink, Image.fromarray(cv2.drawContours(np.array(ink), outlines, -1, 255, -1))


def board(placement=MIDDLEGAME, *, flipped=False, hatched=False, coordinates=False, size=8):
    """A board with a margin of one square."""
    letters = "".join("." * int(c) if c.isdigit() else c for c in placement.replace("/", ""))
    order = -1 if flipped else 1
    image = Image.new("RGB", ((size + 2) * SQUARE,) * 2, "white")
    dark = Image.new("RGB", (SQUARE, SQUARE), "white" if hatched else "#b58863")
    if hatched:
        for start in range(0, 2 * SQUARE, 6):
            ImageDraw.Draw(dark).line((start, 0, 0, start), "black")
    light = Image.new("RGB", (SQUARE, SQUARE), "white" if hatched else "#f0d9b5")
    for index, letter in enumerate(letters[::order].ljust(size * size, ".")):
        row, column = divmod(index, size)
        place = ((column + 1) * SQUARE, (row + 1) * SQUARE)
        image.paste(dark if (row + column) % 2 else light, place)
        if letter != ".":
            ink, body = _piece(letter)
            image.paste("white", place, body)
            image.paste("black", place, ink)
    draw = ImageDraw.Draw(image)
    draw.rectangle(
        (SQUARE - 2, SQUARE - 2, (size + 1) * SQUARE + 1, (size + 1) * SQUARE + 1), None, "black", 2
    )
    if coordinates:
        for index, (rank, file) in enumerate(zip("87654321"[::order], "abcdefgh"[::order], strict=True)):
            draw.text((0.65 * SQUARE, (index + 1.5) * SQUARE), rank, "black", font(18), anchor="mm")
            draw.text(((index + 1.5) * SQUARE, 9.35 * SQUARE), file, "black", font(18), anchor="mm")
    return image


def page(boards, size=(1100, 1200)):
    """Boards at their (x, y) places."""
    image = Image.new("RGB", size, "white")
    for place, one in boards.items():
        image.paste(one, place)
    return image


def photographed(image):
    """Curled, in perspective, unevenly lit and out of focus."""
    side = image.width
    y, x = np.indices((side, side), np.float32)
    curled = cv2.remap(
        np.asarray(image), x, y + 14 * (2 * x / side - 1) ** 2, cv2.INTER_LINEAR, borderValue=(255,) * 3
    )
    square = np.float32([(0, 0), (side, 0), (side, side), (0, side)])
    view = cv2.getPerspectiveTransform(square, np.float32([(130, 60), (520, 110), (600, 560), (30, 520)]))
    seen = cv2.warpPerspective(curled, view, (640, 600), borderValue=(90, 70, 50))
    lit = cv2.GaussianBlur(seen, (0, 0), 0.9) * np.linspace(0.5, 0.95, 640)[:, None]
    return Image.fromarray(lit.astype(np.uint8))


def encoded(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def pdf(first, *rest):
    return encoded(first, "PDF", save_all=True, append_images=rest, resolution=200)
