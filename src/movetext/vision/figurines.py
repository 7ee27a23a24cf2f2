"""Figurines in a line of print. The text recogniser passes over them, or takes them for some letter."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from movetext.documents.chess_fonts import UNKNOWN_PIECE
from movetext.documents.images import Pixels
from movetext.vision.diagram.squares import name_glyphs
from movetext.vision.printed import Line

_SQUARE = re.compile(r"(?<![a-z]{2})[a-h]?(?P<rest>[x×:]?[a-h](?:[1-8]|l(?![a-z])))")
_LETTERED = re.compile(r"(?<![^\W\d])[A-Z](?=[a-h]?[x×:]?[a-h][1-8])")
_PIECES = "♔♕♖♗♘"
_ONE = re.compile(f"([{_PIECES}][a-h]?x?[a-h])l")
_FAINTEST = 0.3
_LIKELY = 0.6
_SURE_LETTER = 0.95


class _Blob(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def joined(self, other: _Blob) -> _Blob:
        """With one that does not start farther left."""
        return _Blob(
            self.left, min(self.top, other.top), max(self.right, other.right), max(self.bottom, other.bottom)
        )


def _blobs(grey: Pixels, ink: Pixels, line: Line) -> list[_Blob]:
    """The marks of a line from left to right. Those that lie above or inside each other are one."""
    left, top, width, height = line.box
    left = max(0, left - height)  # the line's box may leave out a figurine that starts it
    area = np.s_[top : top + height, left : line.box[0] + width]
    # A white figurine's outline is fainter than a letter.
    paper, darkest = np.percentile(grey[area], (80, 1))
    marks = ink[area] | (grey[area] < paper - _FAINTEST * (paper - darkest))
    _, _, stats, _ = cv2.connectedComponentsWithStats(marks)
    blobs: list[_Blob] = []
    for x, y, across, down, pixels in sorted(stats[1:].tolist()):
        if pixels < 4 or not 0.15 * height < y + down / 2 < 0.85 * height:
            continue
        blob = _Blob(left + x, top + y, left + x + across, top + y + down)
        if blobs and blob.left + across / 2 < blobs[-1].right:
            blob = blobs.pop().joined(blob)
        blobs.append(blob)
    return blobs


def _suspect(line: Line, blobs: Sequence[_Blob], square: int, rank: int) -> tuple[int, int, _Blob] | None:
    """The mark before a square, if it is large and no plain character; and the text read in it."""

    def nearest(index: int) -> int:
        return min(
            range(len(blobs)), key=lambda at: abs(blobs[at].left + blobs[at].right - 2 * line.centres[index])
        )

    at, em = nearest(square), blobs[nearest(rank)].size[1]
    blob, start = blobs[max(0, at - 1)], square
    owned = {nearest(index) for index in range(max(0, square - 4), square) if line.text[index] != " "}
    for index in range(at - 2, max(-1, at - 9), -1):  # a thin outline falls apart
        before = blobs[index]
        is_read = index in owned
        if is_read or blob.left - before.right > 0.35 * em or blob.right - before.left > 1.5 * em:
            break
        blob = before.joined(blob)
    while start and (line.centres[start - 1] >= blob.left or line.text[start - 1] == " "):
        start -= 1
    read = [index for index in range(start, square) if line.text[index] != " "]
    (width, height), gap = blob.size, blobs[at].left - blob.right
    oversized = width > 0.95 * em and height > 1.15 * em
    after_number = re.search(r"\d\.+ ?\d ?$", line.text[:square])  # no move starts with a digit
    is_plain = (
        read
        and not after_number
        and all(
            line.confidences[index] > _SURE_LETTER and (line.text[index].isupper() or not oversized)
            for index in read
        )
    )
    large = width > 0.45 * em and height > 0.85 * em
    return (
        (start, square, blob) if at and large and not is_plain and len(read) < 3 and gap < 0.7 * em else None
    )


def _suspects(line: Line, blobs: Sequence[_Blob]) -> Iterator[tuple[int, int, _Blob]]:
    for found in _SQUARE.finditer(line.text):
        # What was read as the file that a piece comes from may be the piece.
        starts = dict.fromkeys((found.start(), found.start("rest")))
        yield from [one for start in starts if (one := _suspect(line, blobs, start, found.end() - 1))][:1]


def with_figurines(lines: Sequence[Line], grey: Pixels, ink: Pixels) -> list[Line]:
    """A page's lines with their figurines, named if the diagram reader knows them, and wiped from `ink`.

    Where the pieces have letters, a large mark in a move is two letters that touch."""
    blobs = (_blobs(grey, ink, line) if _SQUARE.search(line.text) else [] for line in lines)
    suspects = [
        list(_suspects(line, own))[:32] if own else [] for line, own in zip(lines, blobs, strict=True)
    ]
    lettered = sum(
        all(not start <= move.start() < end for start, end, _ in own)
        for line, own in zip(lines, suspects, strict=True)
        for move in _LETTERED.finditer(line.text)
    )
    if lettered > max(2, sum(map(len, suspects))):
        return list(lines)
    return [_named(line, own, grey, ink) if own else line for line, own in zip(lines, suspects, strict=True)]


def _named(line: Line, suspects: Sequence[tuple[int, int, _Blob]], grey: Pixels, ink: Pixels) -> Line:
    areas = [np.s_[blob.top : blob.bottom, blob.left : blob.right] for *_, blob in suspects]
    named = name_glyphs([grey[area] for area in areas])
    signs = list(zip(line.text, line.confidences, line.centres, strict=True))
    for (start, end, blob), area, chances in reversed(list(zip(suspects, areas, named, strict=True))):
        chance = float(chances.max())
        if chance <= _LIKELY and line.text[start:end].strip().isupper():  # a letter after all
            continue
        ink[area] = 0
        sign = (_PIECES[chances.argmax()], chance) if chance > _LIKELY else (UNKNOWN_PIECE, 1.0)
        space = [(" ", 1.0, float(blob.left))] * (start > 0 and line.text[start - 1] not in ".…([")
        signs[start:end] = [*space, (*sign, (blob.left + blob.right) / 2)]
    text, confidences, centres = zip(*signs, strict=True)
    return Line(_ONE.sub(r"\g<1>1", "".join(text)), line.box, confidences, centres)
