"""Which board of a pairing list a header belongs to. Names are not transcribed, only told apart."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from movetext.notation.form_labels import folded, words_for
from movetext.vision import printed
from movetext.vision.scoresheet.arrays import Array
from movetext.vision.scoresheet.fields.margins import ROW, Margin, Word
from movetext.vision.scoresheet.sheet import Sheet

Pairing = Mapping[str, str]

# Evidence is in natural logarithms, against a header that belongs to no board of the list.
_CODE = 30.0
_MOST_FOR_A_NAME = 8.0
_NAME_NOT_FOUND = -1.0
_IN_ORDER = 2.0
_RATING = 2.5
_BOARD_NUMBER = 5.5
_SIDES = ("White", "Black")
_FIELDS = ("Event", "Site", "Date", "Round", "Board", "Result", "Signature", "Draw", *_SIDES)
_PRINTED = frozenset(
    [
        "name",
        "player",
        "rating",
        "club",
        "opening",
        "section",
        "time",
        "control",
        "chess",
        "open",
        "tournament",
        "international",
        "official",
        "score",
        "sheet",
        "scoresheet",
    ]
)
_LOOK_ALIKES = str.maketrans("015", "ols")


class _Find(NamedTuple):
    evidence: float
    word: Word | None


def board_evidence(sheet: Sheet, pairings: Sequence[Pairing]) -> Array:
    """For each board, how much this page's code or header speaks for it."""
    coded = {name: folded(sheet.tags[name]) for name in (*_SIDES, "Board") if name in sheet.tags}
    if coded.keys() >= {*_SIDES}:
        return np.array([_code_evidence(sheet.tags, pairing) for pairing in pairings])
    evidence = np.array(
        [_BOARD_NUMBER * 2 * (one.get("Board") == coded.get("Board", "?")) for one in pairings], float
    )
    if sheet.top is None or not pairings or not printed.is_installed():
        return evidence
    header = _Header(sheet.top, " ".join({one.get(tag, "") for one in pairings for tag in ("Event", "Site")}))
    evidence += [header.evidence(pairing) for pairing in pairings]
    return evidence


def _code_evidence(tags: Mapping[str, str], pairing: Pairing) -> float:
    def same(name: str) -> bool:
        one, other = (
            {folded(part) for part in re.split(r"[\s,]+", source.get(name, ""))} for source in (tags, pairing)
        )
        return one != {""} != other and (one <= other or other <= one)

    return _CODE + 5 * (same("Board") + same("Round")) if all(map(same, _SIDES)) else -_CODE


@cache
def _plain(text: str) -> str:
    from anyascii import anyascii

    return folded(anyascii(text)).translate(_LOOK_ALIKES)


def _parts(name: str) -> list[tuple[str, float]]:
    """A name's words, each with its weight: people write their surname, and many share a first name."""
    surname, comma, given = name.partition(",")
    words = [(word, 1.0 if comma else 0.85) for word in re.split(r"[\s.-]+", surname)]
    words += [(word, 0.5) for word in re.split(r"[\s.-]+", given)]
    return [(_plain(word), weight) for word, weight in words if len(_plain(word)) > 1]


class _Header:
    def __init__(self, margin: Margin, event: str) -> None:
        common = _PRINTED.union(*map(words_for, _FIELDS), map(_plain, event.split()))
        self.words = [
            word
            for word in margin.words(r"[^\W_]*[^\W\d_][^\W_]*")
            if _plain(word.text) not in common or (word.start > 0 and ":" in word.line.text[: word.start])
        ]
        self.ratings = {word.text for word in margin.words(r"(?<![0-9/.-])[12][0-9]{3}(?![0-9/.-])")}
        self.board, self.board_trust = _board_number(margin)
        self._found: dict[str, _Find] = {}

    def evidence(self, pairing: Pairing) -> float:
        white, black = (self._name(pairing.get(side, "")) for side in _SIDES)
        total = white.evidence + black.evidence
        if white.word and black.word:
            level = abs(white.word.middle - black.word.middle) < ROW / 2
            first = white.word.left < black.word.left if level else white.word.middle < black.word.middle
            total = max(white.evidence, black.evidence) if white.word == black.word else total
            total += _IN_ORDER * (1 if first else -1) * (min(white.evidence, black.evidence) > 2)
        total += _RATING * sum(pairing.get(f"{side}Elo") in self.ratings for side in _SIDES)
        if self.board and "Board" in pairing:
            total += self.board_trust * (_BOARD_NUMBER if pairing["Board"] == self.board else -1)
        return total

    def _name(self, name: str) -> _Find:
        finds = [(self._part(part), weight) for part, weight in _parts(name)]
        total = sum(find.evidence * weight for find, weight in finds)
        if total < 1:
            return _Find(_NAME_NOT_FOUND + total, None)
        best = max(finds, key=lambda found: found[0].evidence * found[1])[0]
        return _Find(min(total, _MOST_FOR_A_NAME), best.word)

    def _part(self, part: str) -> _Find:
        if part not in self._found:
            finds = (_Find(_likeness(part, _plain(word.text)), word) for word in self.words)
            self._found[part] = max(finds, key=lambda find: find.evidence, default=_Find(0, None))
        return self._found[part]


def _likeness(part: str, written: str) -> float:
    """Evidence that grows with the letters in common, beyond the half that chance gives."""
    from rapidfuzz import fuzz

    share = fuzz.ratio(part, written) / 100
    if len(part) > 3 and len(written) > len(part) + 1:  # names run into each other, and into labels
        share = max(share, fuzz.partial_ratio(part, written) / 100 - 0.12)
    return max(0.0, min(len(part), 8) * 2.8 * (share - 0.54))


def _board_number(margin: Margin) -> tuple[str, float]:
    """The number beside or under the label Board, and how clearly it is written."""
    for label in margin.labels("Board"):
        near = [
            number
            for number in margin.words(r"(?<![0-9/.:-][0-9])(?<![0-9/])[0-9]{1,3}(?![0-9/:])")
            if (
                0 < number.left - label.right + ROW / 4 < 2.5 * ROW
                and abs(number.middle - label.middle) < 0.6 * ROW
            )
            or (
                label.left - ROW / 2 < number.left < label.right
                and 0 < number.middle - label.middle < 1.2 * ROW
            )
        ]
        if len(near) == 1:
            (number,) = near
            trust = min(number.line.confidences[number.start : number.start + len(number.text)])
            return number.text.lstrip("0"), trust**3
    return "", 0
