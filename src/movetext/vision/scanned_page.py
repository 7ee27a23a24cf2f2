"""The picture of a book's page, to what stands on it: diagrams, and lines of text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import cv2
import numpy as np

from movetext.documents.blocks import Spot
from movetext.documents.fragments import Fragment
from movetext.documents.images import Pixels
from movetext.vision.diagram.pooling import board_of
from movetext.vision.diagram.reader import read_boards
from movetext.vision.figurines import with_figurines
from movetext.vision.printed import Line, read_line, read_lines

_DETECTION_SIDE = 1024
_TILTS = np.arange(-6, 6.01, 0.2)  # degrees
_SURE = 0.8
_LOST_SPACE = re.compile(
    r"(?:[a-h][1-8][+#]?|-[O0]|[i-wyz])(?=\d{1,3}\.)"
    r"|[a-h][1-8](?:[+#]?(?=[A-Z][a-h1-8]?x?[a-h][1-8]|O-O)|[+#](?=[a-h][x1-8]))"
)
_WELL_READ = 0.93
_BOLDER, _CAPITALS = 1.18, 0.2
_SHORTEST_BOLD = 4


def _ink(grey: Pixels) -> Pixels:
    """1 where the print is darker than the paper around it."""
    paper = cv2.blur(cv2.dilate(grey, np.ones((15, 15), np.uint8)), (31, 31))
    return np.asarray(
        cv2.threshold(cv2.divide(grey, paper, scale=255), 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1],
        np.uint8,
    )


def _tilt(ink: Pixels) -> float:
    """The angle at which the lines of print fall into the sharpest rows."""
    rows, columns = np.nonzero(ink[::2, ::4])

    def sharpness(degrees: float) -> float:
        heights = (rows - 2 * columns * np.tan(np.radians(degrees))).round().astype(int)
        return float(np.square(np.bincount(heights - heights.min())).sum())

    return float(max(_TILTS, key=sharpness)) if len(rows) > 100 else 0.0


def boards_on(grey: Pixels, page: int) -> list[Fragment]:
    fragments = []
    for seen in read_boards(grey):
        left, top, width, height = box = seen.grid.box(grey.shape)
        fragments.append(
            Fragment(left, top, left + width, top + height, picture=board_of(seen, Spot(None, page, box)))
        )
    return fragments


def _stroke(ink: Pixels) -> float:
    """The mean width of the strokes: twice their area over their outline."""
    edges = np.count_nonzero(np.diff(ink, axis=0)) + np.count_nonzero(np.diff(ink, axis=1))
    return 2 * np.count_nonzero(ink) / edges if edges > 30 else 0.0


def _words(line: Line, ink: Pixels) -> Iterator[tuple[int, int, float]]:
    """Each word's span in the text, and the width of its strokes."""
    _, top, _, height = line.box
    for word in re.finditer(r"\S+", line.text):
        left, right = line.centres[word.start()] - height / 6, line.centres[word.end() - 1] + height / 6
        yield *word.span(), _stroke(ink[top : top + height, max(0, round(left)) : round(right)])


def _bold_spans(text: str, words: list[tuple[int, int, float]], usual: float) -> Iterator[tuple[int, int]]:
    """Capitals have thick strokes in any type, and a short word is no proof."""

    def is_thick(word: tuple[int, int, float]) -> bool:
        start, end, stroke = word
        capitals = sum(map(str.isupper, text[start:end])) / (end - start)
        return stroke > usual * (_BOLDER + _CAPITALS * capitals)

    measured = [word for word in words if word[2]]
    thick = [is_thick(word) for word in measured]
    if sum(thick) > 0.7 * len(thick) and len(text) >= _SHORTEST_BOLD:
        yield 0, len(text)
        return
    # One thin word between thick ones is bold too.
    filled = [
        one or (0 < at < len(thick) - 1 and thick[at - 1] and thick[at + 1]) for at, one in enumerate(thick)
    ]
    for bold, group in groupby(zip(filled, measured, strict=True), lambda pair: pair[0]):
        found = [word for _, word in group]
        if bold and found[-1][1] - found[0][0] >= _SHORTEST_BOLD:
            yield found[0][0], found[-1][1]


def _read_again(line: Line, grey: Pixels, usual_height: float) -> Line:
    """A box that takes in parts of the next lines is read badly; its middle alone may read well."""
    left, top, width, height = line.box
    trim = round((height - 0.85 * usual_height) / 2)
    if line.confidence > _WELL_READ or trim < 1 or height > 2 * usual_height:
        return line
    again = read_line(grey[top + trim : top + height - trim, left : left + width])
    moved = again._replace(box=line.box, centres=tuple(left + centre for centre in again.centres))
    return max(line, moved, key=lambda one: sum(one.confidences) - len(one.text) / 2)


def _spaced(line: Line) -> Line:
    """The recogniser often drops the space after a move, as in "exd47. O-O"."""
    signs = list(zip(line.text, line.confidences, line.centres, strict=True))
    for joint in reversed(list(_LOST_SPACE.finditer(line.text))):
        at = joint.end()
        signs.insert(at, (" ", 1.0, (line.centres[at - 1] + line.centres[at]) / 2))
    text, confidences, centres = zip(*signs, strict=True)
    return Line("".join(text), line.box, confidences, centres)


def _usual_stroke(lines: Sequence[Line], words: list[list[tuple[int, int, float]]]) -> float:
    """That of running text. On a page of bold moves, it is not that of most words."""
    strokes = [
        (line.text[start:end], one)
        for line, spans in zip(lines, words, strict=True)
        for start, end, one in spans
        if one
    ]
    prose = [stroke for word, stroke in strokes if word.isalpha() and word.islower()]
    return float(
        np.median(prose) if len(prose) > 4 else np.percentile([one for _, one in strokes] or [1], 25)
    )


def _fragments(lines: Sequence[Line], ink: Pixels) -> Iterator[Fragment]:
    words = [list(_words(line, ink)) for line in lines]
    usual_stroke = _usual_stroke(lines, words)
    usual_height = float(np.median([line.box[3] for line in lines]))
    for line, spans in zip(lines, words, strict=True):
        left, top, width, height = line.box
        # The height of a box says little about the type, unless it is far from the usual.
        size = 0.7 * (
            height
            if 1.5 * usual_height < height < 4 * usual_height
            and len(line.text) < 40
            and not re.search(r"\d", line.text)
            else usual_height
        )
        middle = top + height / 2
        fragment = Fragment(left, middle - size / 2, left + width, middle + size / 2, line.text, size)
        fragment.bold = list(_bold_spans(line.text, spans, usual_stroke))
        fragment.unsure = [
            at
            for at, chance in enumerate(line.confidences)
            if chance < _SURE and (line.text[at].isalnum() or line.text[at] >= "♔")
        ]
        yield fragment


def fragments_on(grey: Pixels, page: int) -> list[Fragment]:
    """They stand as on the straightened page, and know how far they were moved."""
    boards = boards_on(grey, page)
    bare = grey.copy()
    for board in boards:
        rim = round(board.width / 24)
        area = np.s_[
            max(0, int(board.top) - rim) : int(board.bottom) + rim,
            max(0, int(board.left) - rim) : int(board.right) + rim,
        ]
        bare[area] = np.percentile(grey[::8, ::8], 70)
    height, width = grey.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), _tilt(_ink(bare)), 1)
    straight = np.asarray(
        cv2.warpAffine(bare, turn, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE),
        np.uint8,
    )
    ink = _ink(straight)
    lines = read_lines(straight, longest_side=_DETECTION_SIDE)
    usual_height = float(np.median([line.box[3] for line in lines] or [0]))
    lines = [_read_again(line, straight, usual_height) for line in lines]
    lines = [with_figurines(_spaced(line), straight, ink) for line in lines if line.confidence > 0.5]
    texts = list(_fragments(lines, ink)) if lines else []
    for fragment in boards + texts:
        centre = np.array([(fragment.left + fragment.right) / 2, fragment.middle])
        across, down = fragment.shift = tuple(turn @ (*centre, 1) - centre)
        if fragment.picture:
            fragment.left, fragment.right = fragment.left + across, fragment.right + across
            fragment.top, fragment.bottom = fragment.top + down, fragment.bottom + down
    return boards + [text for text in texts if not any(text.is_lettering_of(board) for board in boards)]
