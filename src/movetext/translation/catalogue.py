"""The gettext catalogues: one .po file a language."""

from __future__ import annotations

import gettext
import io
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from movetext.errors import require

if TYPE_CHECKING:
    from polib import POFile

FOLDER = Path(__file__).with_name("catalogues")
PSEUDO = "en-XA"
"""English with accents and longer words, in brackets. It shows what is not translated, or does not fit."""
_NORWEGIAN = ("no", "nb", "nn")
_ACCENTED = str.maketrans(
    {"a": "àá", "e": "èé", "i": "ìí", "o": "òó", "u": "ù", "s": "š", "n": "ñ", "t": "ţ"}
)


def app_languages() -> list[str]:
    return sorted({path.stem for path in FOLDER.glob("*.[mp]o")})


def first_spoken(locales: Iterable[str]) -> str:
    """The first of names like "de-AT" or "nb_NO" that the app speaks, or else English."""
    spoken = {"en", *app_languages()}
    for name in locales:
        code = re.split("[-_.]", name)[0].lower()
        for one in (name, code, *(_NORWEGIAN if code in _NORWEGIAN else ())):
            if one in spoken or one == PSEUDO:
                return one
    return "en"


def _pseudo(template: str) -> str:
    return (
        "⟦"
        + re.sub(r"(\{[^{}]*\})|[^{}]+", lambda one: one[1] or one[0].translate(_ACCENTED), template)
        + "⟧"
    )


class _Pseudo(gettext.NullTranslations):
    def gettext(self, message: str) -> str:
        return _pseudo(message)

    def pgettext(self, context: str, message: str) -> str:
        return _pseudo(message) if any(map(str.isalpha, message)) else message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _pseudo(msgid1 if n == 1 else msgid2)


@cache
def _entries(code: str) -> POFile:
    entries: POFile = require("web", "polib").pofile(str(FOLDER / f"{code}.po"))
    return entries


def compiled(code: str) -> bytes:
    """The static site has only the .mo files, which load sooner."""
    return (
        _entries(code).to_binary()
        if (FOLDER / f"{code}.po").exists()
        else (FOLDER / f"{code}.mo").read_bytes()
    )


@cache
def _loaded(code: str) -> gettext.NullTranslations:
    return gettext.GNUTranslations(io.BytesIO(compiled(code)))


def translations(code: str) -> gettext.NullTranslations:
    """English for a language that has no catalogue."""
    if code == PSEUDO:
        return _Pseudo()
    return _loaded(code) if code != "en" and code in app_languages() else gettext.NullTranslations()


def for_the_browser(code: str) -> dict[str, object]:
    """The entries that the pages use, in the form that Jed and Tannin read."""
    entries = _entries(code)
    found: dict[str, object] = {"": {"plural_forms": entries.metadata["Plural-Forms"]}}
    for entry in entries.translated_entries():
        if any(file.endswith(".js") for file, _ in entry.occurrences):
            key = f"{entry.msgctxt}\x04{entry.msgid}" if entry.msgctxt else entry.msgid
            found[key] = [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
    return found
