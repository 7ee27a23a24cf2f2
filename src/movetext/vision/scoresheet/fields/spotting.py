"""Look for known words in handwriting that cannot be read by itself."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from movetext.notation.form_labels import folded
from movetext.vision import printed
from movetext.vision.printed import Line
from movetext.vision.scoresheet.arrays import Array
from movetext.vision.scoresheet.fields.margins import Margin

_BLANK, _SPACE = 0, 1
_COLUMNS = {letter: column for column, letter in enumerate(ascii_lowercase, 2)}
_LOOK_ALIKES = str.maketrans("01569", "olsbg")
_CLEARLY_READ = 0.97
_TRIMS = (0.0, 0.17)  # of a line's height: the detector frames tall handwriting loosely
# Natural logarithms.
_LETTER = 1.9
"""What a letter that is plainly there says for a word."""
_MISREAD, _MISSPELT = 3.8, 6.0
"""A wrong letter in a line that is hard to read, and in one that is clear."""
_EXTRA_LETTER, _INSIDE_A_WORD = 2.5, 2.0


class Spot(NamedTuple):
    evidence: float
    x: float
    y: float


def plain(text: str) -> str:
    from anyascii import anyascii

    return "".join(filter(_COLUMNS.__contains__, folded(anyascii(text)).translate(_LOOK_ALIKES)))


def spot(margin: Margin, words: Sequence[str], ignored: Container[str]) -> dict[str, Spot]:
    """For each plain word, its likeliest place. The `ignored` words of the form are no part of any."""
    best = dict.fromkeys(words, Spot(0, 0, 0))
    for line in margin.lines() if words else ():
        x, y, width, height = line.box
        wrong = _MISSPELT if line.confidence > _CLEARLY_READ else _MISREAD
        for chances in _readings(margin, line, ignored):
            for word, evidence, end in zip(
                words, *_aligned(_masked(chances, ignored), words, wrong), strict=True
            ):
                if evidence > best[word].evidence and word not in ignored:
                    best[word] = Spot(float(evidence), x + width * end / len(chances), y + height / 2)
    return best


def _column(sign: str) -> int:
    return _COLUMNS.get(plain(sign)[:1], _SPACE) if sign else _BLANK


@cache
def _folding(signs: tuple[str, ...]) -> Array:
    folding: Array = np.eye(2 + len(_COLUMNS), dtype=np.float32)[list(map(_column, signs))]
    return folding


def _readings(margin: Margin, line: Line, ignored: Container[str]) -> Iterator[Array]:
    """The chance of a blank, a space and each letter, step by step."""
    if plain(line.text) in ignored or sum(map(str.isdigit, line.text)) > 0.7 * len(line.text):
        return
    if line.confidence > _CLEARLY_READ:
        steps = [column for sign in line.text for column in (_column(sign), _BLANK)]
        yield np.eye(2 + len(_COLUMNS))[steps]
        return
    x, y, width, height = line.box
    for trim in (int(share * height) for share in _TRIMS):
        strip = margin.picture[y + trim : y + height - trim, x : x + width]
        if min(strip.shape) > 4:
            signs, scores = printed.sign_scores(strip)
            yield scores @ _folding(tuple(signs))


def _masked(chances: Array, ignored: Container[str]) -> Array:
    best, chances = chances.argmax(1), chances.copy()
    spaces = [-1, *np.flatnonzero(best == _SPACE).tolist(), len(best)]
    for before, after in pairwise(spaces):
        steps = [
            step
            for step in range(before + 1, after)
            if best[step] and (not step or best[step] != best[step - 1])
        ]
        if "".join(ascii_lowercase[best[step] - 2] for step in steps) in ignored:
            chances[before + 1 : after] = np.eye(chances.shape[1])[_SPACE]
    return chances


def _aligned(chances: Array, words: Sequence[str], wrong: float) -> tuple[Array, Array]:
    """Each word's evidence along its best path through some of the steps, and the step at which that ends."""
    costs = np.minimum(np.log(chances.max(1, keepdims=True) / (chances + 1e-9)), wrong)
    passing = np.minimum(np.minimum(costs[:, _BLANK], costs[:, _SPACE] + 1), _EXTRA_LETTER)
    best, lengths = chances.argmax(1), np.array(list(map(len, words)))
    before, after = _letter_before(best), _letter_before(best[::-1])[::-1]
    letters = np.zeros((len(words), lengths.max()), int)
    for row, word in enumerate(words):
        letters[row, : len(word)] = [_COLUMNS[letter] for letter in word]
    on, past = np.full((2, *letters.shape), np.inf)
    totals = []
    for step in range(len(chances)):
        done = np.minimum(on, past)
        start = np.full((len(words), 1), _INSIDE_A_WORD * before[step])
        on = np.minimum(on, np.hstack([start, done[:, :-1]])) + costs[step, letters]
        past = done + passing[step]
        totals.append(on[np.arange(len(words)), lengths - 1] + _INSIDE_A_WORD * after[step])
    return _LETTER * lengths - np.min(totals, axis=0), np.argmin(totals, axis=0)


def _letter_before(best: Array) -> Array:
    """For each step, whether the last sign before it is a letter."""
    last = np.maximum.accumulate(np.where(best != _BLANK, np.arange(len(best)), 0))
    return np.concatenate([[False], best[last][:-1] > _SPACE])
