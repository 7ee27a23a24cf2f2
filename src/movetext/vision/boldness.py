"""Which words of a scanned page are bold, by the width of their upright strokes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np

from movetext.documents.images import Pixels
from movetext.vision.diagram.networks import Floats
from movetext.vision.printed import Line

# These are shares of the stems of running text.
_LEAST_BOLD, _CAPITALS, _NOISE = 1.13, 0.05, 0.05
_PLAIN_MOVES = 1.05
_NEIGHBOURS = 25  # words; a photo is not equally sharp all over
_CHANGE = 3.5  # the log-odds against a change of weight within a sentence
_SHORTEST_BOLD = 4

Span = tuple[int, int]


class _Word(NamedTuple):
    line: int
    span: Span
    text: str
    place: tuple[float, float]
    stem: float


def _measured(lines: Sequence[Line], grey: Pixels, ink: Pixels, letter: float) -> Iterator[_Word]:
    """Grey edges count, so that a stem is measured to a part of a pixel."""
    upright = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((max(2, round(0.4 * letter)), 1), np.uint8))
    stems = cv2.dilate(upright, np.ones((1, 5), np.uint8))
    near_ink = cv2.dilate(ink, np.ones((3, 3), np.uint8))
    for index, line in enumerate(lines):
        _, top, _, height = line.box
        for word in re.finditer(r"\S+", line.text):
            left, right = line.centres[word.start()] - height / 6, line.centres[word.end() - 1] + height / 6
            area = np.s_[max(0, top) : top + height, max(0, round(left)) : max(0, round(right))]
            if not stems[area].any():
                continue
            shades = cv2.GaussianBlur(grey[area].astype(np.float32), (0, 0), 0.6)
            dark = (np.percentile(shades, 85) - shades).clip(0) * near_ink[area]
            edges = (np.abs(np.diff(dark, axis=1, prepend=0)) * stems[area]).sum()
            if edges:
                yield _Word(index, word.span(), word[0], (left, top), (dark * stems[area]).sum() / edges)


def _weights(words: Sequence[_Word]) -> Floats:
    """Each word's stems, over those of the running text near it. On a page of moves, most may be bold."""
    stems = np.array([word.stem / (1 + _CAPITALS * word.text.isupper()) for word in words])
    places = np.array([word.place for word in words])
    prose = np.flatnonzero([word.text.isalpha() and word.text.islower() for word in words])
    if len(prose) <= 4:
        return np.asarray(stems / np.percentile(stems, 25))
    nearest = np.linalg.norm(places[:, None] - places[prose], axis=2).argsort(1)[:, :_NEIGHBOURS]
    return np.asarray(stems / np.median(stems[prose][nearest], axis=1))


def _likeliest(odds: Sequence[float]) -> list[bool]:
    """Which words are bold, given the log-odds for each, if the weight seldom changes."""
    ways: list[tuple[float, list[bool]]] = [(0.0, []), (0.0, [])]
    for one in odds:
        ways = [
            max(
                (score + one * bold - _CHANGE * (before != bold), [*way, bold])
                for before, (score, way) in enumerate(ways)
            )
            for bold in (False, True)
        ]
    return max(ways)[1]


def _sentences(lines: Sequence[Line]) -> Iterator[list[int]]:
    """The indexes of lines, each with those below it that it runs on into after a comma."""
    left = list(range(len(lines)))
    while left:
        sentence = [left.pop(0)]
        while (last := lines[sentence[-1]]).text.endswith((",", ";")):
            x, y, width, height = last.box
            below = (at for at in left if 0.5 < (lines[at].box[1] - y) / height < 1.8)
            if (
                at := next((at for at in below if -3 * height < lines[at].box[0] - x < width / 4), None)
            ) is None:
                break
            sentence.append(at)
            left.remove(at)
        yield sentence


def bold_spans(lines: Sequence[Line], grey: Pixels, ink: Pixels, letter: float) -> list[list[Span]]:
    """For each line. `letter` is the usual height of one."""
    spans: list[list[Span]] = [[] for _ in lines]
    if not (words := list(_measured(lines, grey, ink, letter))):
        return spans
    weights = _weights(words)
    thick = weights[weights > _LEAST_BOLD]
    least = max(_LEAST_BOLD, (0.6 * _PLAIN_MOVES + 0.4 * np.median(thick)) if len(thick) else 0)
    odds = ((weights - least) / _NOISE).clip(-3, 3) * [min(1, len(word.text) / 4) for word in words]
    is_bold: dict[int, bool] = {}
    for sentence in _sentences(lines):
        own = [at for line in sentence for at, word in enumerate(words) if word.line == line]
        is_bold |= zip(own, _likeliest(odds[own].tolist()), strict=True)
    for line, group in groupby(range(len(words)), lambda at: words[at].line):
        own, text = list(group), lines[line].text
        for bold, same in groupby(own, is_bold.get):
            found = list(same)
            start = 0 if found[0] == own[0] else words[found[0]].span[0]
            end = len(text) if found[-1] == own[-1] else words[found[-1]].span[1]
            if bold and end - start >= min(_SHORTEST_BOLD, max(2, len(text))):
                spans[line].append((start, end))
    return spans
