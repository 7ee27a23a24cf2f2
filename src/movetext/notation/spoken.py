"""Moves as people say them: "knight takes e5", "Springer f3", "castles long"."""

from __future__ import annotations

import re
from functools import cache

from movetext.notation.languages import any_of, piece_names, words
from movetext.rules.move import PIECE_LETTERS
from movetext.rules.spelling import ENGLISH, read_move, split_check
from movetext.rules.written import KINGSIDE, QUEENSIDE, Readings, WrittenMove

_LETTERS = {**ENGLISH, "P": PIECE_LETTERS.index("P")}


def may_occur_in(text: str) -> bool:
    """A quick look, which spares most games the compiling of the pattern."""
    return not words("pieces", "castles", "takes").isdisjoint(re.findall(r"[^\W\d]{3,}", text.lower()))


@cache
def _parts() -> tuple[str, str]:
    name, takes, to = any_of(piece_names()), any_of(words("takes")), any_of(words("to"))
    wing = any_of(words("short", "long"))
    move = (
        rf"(?:({name})(?: (?:on )?([a-h1-8]|[a-h][1-8](?= (?:{takes}|{to}) )))?|([a-h][1-8]?)(?= {takes} ))"
        rf"(?: ({takes}|x)(?: ({name}))?(?: on| {to})?| {to})? ([a-h1-8]?x?[a-h][1-8](?:=?[QRBN])?)"
    )
    return move, rf"(?:({wing}) )?{any_of(words('castles'))}(?: \(?({wing})\)?)?"


def pattern() -> str:
    return "(?:{}|{})[+#]?".format(*_parts())


def occurs_in(text: str) -> bool:
    if not may_occur_in(text):
        return False
    move, openers, takes = re.compile(pattern()), words("pieces", "castles"), words("takes")
    # Trying the pattern at every place would be slow. A pawn's file or square stands before "takes".
    return any(
        move.match(text, word.start() - back)
        for word in re.finditer(r"[^\W\d]{3,}", text)
        for back in ((0,) if word[0].lower() in openers else (2, 3) if word[0].lower() in takes else ())
    )


def read(text: str) -> Readings:
    move, castling = _parts()
    bare, check = split_check(text)
    if match := re.fullmatch(castling, bare):
        wing = (match[1] or match[2] or "").lower()
        sides = (QUEENSIDE if wing in words("long") else KINGSIDE) if wing else KINGSIDE | QUEENSIDE
        return (WrittenMove(check=check, castling=sides),)
    if not (match := re.fullmatch(move, bare)):
        return ()
    name, origin, pawn, takes, taken, target = match.groups("")
    piece, victim = (PIECE_LETTERS[piece_names().get(word.lower(), 0)].strip() for word in (name, taken))
    spelt = f"{piece}{origin or pawn}{'x' * bool(takes)}{victim}{target}"
    return tuple(written._replace(check=check) for written in read_move(spelt, _LETTERS))
