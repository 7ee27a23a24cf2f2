"""Every language's piece letters, packed as the kernel's tables."""

from __future__ import annotations

from functools import cache

from movetext.notation.algebraic import FIGURINES, _letters
from movetext.notation.languages import LANGUAGES
from movetext.rules import KING, PAWN
from movetext.rules.archive import MOST_SIGNS, Alphabets, pack_letters

_RUSSIAN_KING = "Кр"


def _signs() -> list[str]:
    """Capitals and figurines. A longer name could be a letter and a file, and is the general reader's."""
    letters = {letter for row in LANGUAGES.values() for piece in row.spellings for letter in piece}
    figurines = (sign for sign, piece in FIGURINES.items() if piece > PAWN and "♔" <= sign <= "♞")
    capitals = sorted(letter for letter in letters if len(letter) == 1 and letter.isupper())
    return [_RUSSIAN_KING, *figurines, *capitals][:MOST_SIGNS]


@cache
def alphabets(lang: str | None) -> Alphabets:
    """The one language that the user named, or else all."""
    codes, signs, english = (lang,) if lang else tuple(LANGUAGES), _signs(), _letters("en", False)
    meanings = []
    for code in codes:
        own = _letters(code, False)
        # Any language may promote to an English letter.
        promotions = (own.get(sign) or english.get(sign, 0) for sign in signs)
        meanings.append(([own.get(sign, 0) for sign in signs], [piece % KING for piece in promotions]))
    return Alphabets(codes, pack_letters(signs, FIGURINES, meanings))
