"""Words that end a game: "aufgegeben", "White won by resignation", "remis"."""

from __future__ import annotations

import re
from functools import cache
from itertools import takewhile
from typing import NamedTuple
from unicodedata import normalize

from movetext.notation.languages import words
from movetext.notation.scores import DRAW

# Where languages share a word, the earlier column has it.
_COLUMNS = ("white", "black", "resigns", "wins", "loses", "draw", "closing", "result", "mate", "check")
_COLUMNS_OF_PROSE = ("hedges", "spoils", "pieces", "cues")
_FILLERS = frozenset(("closing", "result", "mate", "check"))
_SIDES = {"white": "1-0", "black": "0-1"}
_VERBS = ("resigns", "wins", "loses", "draw")
_LONGEST_ENTRY = 4  # words
_LONGEST_SENTENCE = 14
_LONGEST_NAME = 3


class Closing(NamedTuple):
    result: str | None
    """None if the words name no side."""
    whole: bool = True
    """Every word belongs to a closing phrase, so that it can mean nothing else."""
    player: str = ""
    """What stands where a side would."""
    verb: str = ""
    """Whether that side or player "wins", "loses" or "resigns"."""


class _Word(NamedTuple):
    role: str
    text: str


@cache
def _roles() -> dict[str, str]:
    roles = {word: column for column in reversed(_COLUMNS + _COLUMNS_OF_PROSE) for word in words(column)}
    return roles | dict.fromkeys(words("hedges") - words("resigns", "closing"), "hedges")


def _words_in(clause: str) -> list[_Word]:
    spelt, found, at = re.findall(r"[^\W_]\w*", re.sub(r"['’]s\b", "", clause)), [], 0
    while at < len(spelt):
        for length in range(min(_LONGEST_ENTRY, len(spelt) - at), 0, -1):
            text = " ".join(spelt[at : at + length])
            # In small letters, "I" is a Polish "and".
            if role := _roles().get(text if text == "I" else text.lower(), "closing" * text.isdigit()):
                break
        found.append(_Word(role, text))
        at += length
    return found


def _verdict(clause: list[_Word]) -> Closing | None:
    """What one clause says, or None if it says nothing about the end."""
    roles = [word.role for word in clause]
    verb = next((at for at, role in enumerate(roles) if role in _VERBS), None)
    if verb is None:
        return None
    # The reason for resigning may be anything.
    reason = takewhile(lambda role: role != "cues" or roles[verb] != "resigns", roles[verb + 1 :])
    before, after = roles[:verb], list(reason)
    if "hedges" in before + after or (roles[verb] != "resigns" and {"spoils", "pieces"} & set(after[:4])):
        return None
    known = _FILLERS | {*_SIDES, *_VERBS}
    whole_after = known.issuperset(after)
    if roles[verb] == "draw":
        whole = whole_after and known.issuperset(before)
        return Closing(DRAW, whole) if whole or len(clause) <= _LONGEST_SENTENCE // 2 else None
    won = roles[verb] == "wins"
    name = [word.text for word in clause[:verb] if word.role not in known]
    side = next((role for role in reversed(before) if role in _SIDES), None)
    if side or not name:
        side = side or next((role for role in after if role in _SIDES), None)
    if side:
        return Closing(
            _SIDES[side] if won else _SIDES[side][::-1], whole_after and not name, verb=roles[verb]
        )
    if not name and roles[verb] != "resigns":  # "and wins" judges a position
        return None
    return Closing(None, whole_after and len(name) <= _LONGEST_NAME, " ".join(name), roles[verb])


def closing_in(sentence: str) -> Closing | None:
    """What a sentence says about how the game ended. A question, denial or offer says nothing."""
    clauses = [
        _words_in(clause) for clause in re.split(r"[,•]|:\s|\s[-–—]+\s", normalize("NFC", sentence[:400]))
    ]
    verdicts = [(at, found) for at, clause in enumerate(clauses) if (found := _verdict(clause))]
    if "?" in sentence:
        return None
    if not verdicts or sum(map(len, clauses[: verdicts[0][0] + 1])) > _LONGEST_SENTENCE:
        roles = {word.role for clause in clauses for word in clause}
        told = roles & {*_SIDES} and roles & {*_VERBS} and not roles & {"hedges", "spoils", "pieces"}
        return Closing("*", whole=False) if told else None
    first, closing = min(verdicts, key=lambda pair: (pair[1].result is None, not pair[1].whole))
    if any(word.role in ("hedges", "cues") for clause in clauses[:first] for word in clause[:1]):
        return None  # "If he takes, White wins"
    agreed = all(other.result in (None, closing.result) for _, other in verdicts)
    resigned = any(word.role == "resigns" for word in clauses[first])
    qualified = not resigned and any(word.role == "hedges" for clause in clauses for word in clause)
    return closing._replace(whole=closing.whole and agreed and not qualified)


def is_filler(text: str) -> bool:
    """Whether these words only lead up to a score, as "Result:" and "and mate" do."""
    return all(word.role in _FILLERS for word in _words_in(text))
