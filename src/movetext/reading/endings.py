"""Words that end a game: "aufgegeben", "and White wins", "remis"."""

from __future__ import annotations

import re

from movetext.notation.languages import words as known
from movetext.reading.draft import Ending

_LONGEST_PHRASE = 60


def _has(phrase: str, column: str) -> bool:
    return any(f" {word} " in phrase for word in known(column))


def ending_in_words(text: str, start: int, end: int) -> Ending | None:
    """The ending that the first sentence of this text states, if it is short enough to be one."""
    match = re.match(r"[\s,.;:(!-]*((?:[^\n.;!]|\.(?<![a-z]{2}\.))*)", text[start : min(end, start + 400)])
    if not match or len(match[1]) > _LONGEST_PHRASE:
        return None
    words = re.findall(r"[^\W\d_]+", match[1].lower())
    phrase, span = f" {' '.join(words)} ", (start + match.start(1), start + match.end(1))
    if re.search(" (?:could|should|might|would|not|if|offers?|offered|angebot) ", phrase):
        return None
    sides = [result for column, result in (("white", "1-0"), ("black", "0-1")) if _has(phrase, column)]
    if _has(phrase, "resigns"):
        return Ending(sides[0][::-1] if len(sides) == 1 else None, *span)
    if _has(phrase, "draw") and len(words) <= 5:
        return Ending("1/2-1/2", *span)
    if (
        len(sides) == 1
        and len(words) <= 4
        and re.search(" (?:wins|won|gewinnt|gagnent|ganan|vince|wint) ", phrase)
    ):
        return Ending(sides[0], *span)
    return None
