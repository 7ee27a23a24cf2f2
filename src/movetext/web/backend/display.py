"""How moves are shown, and the tables that the app's menus are made from."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

from movetext import __version__
from movetext.api.archive import OUTPUT_FORMATS
from movetext.batch.work import INPUT_FORMATS
from movetext.errors import UsageError
from movetext.messages import listed
from movetext.notation.dialect import WRITERS
from movetext.notation.explain import describe
from movetext.notation.glyphs import GLYPHS
from movetext.notation.languages import LANGUAGES, language
from movetext.record.tree import move_label
from movetext.rules import Position
from movetext.translation.catalogue import app_languages
from movetext.web.backend.uploads import LARGEST_UPLOAD
from movetext.writing.sheet_form import MOVES, PAPERS

STYLES = ("san", "lan", "figurine")
_IN_ANY_FONT = {"⩲": "+=", "⩱": "=+"}


class Display(NamedTuple):
    style: str = "san"
    lang: str = "en"

    @classmethod
    def of(cls, style: str | None, lang: str | None) -> Display:
        if style and style not in STYLES:
            raise UsageError(f"moves are shown as {listed(STYLES, 'or')}, not {style!r}")
        return cls(style or "san", language(lang or "en").code)

    def label(self, position: Position, code: int) -> str:
        return next(iter(WRITERS[self.style](position, [code], self.lang)))

    def move(self, position: Position, uci: str) -> dict[str, Any]:
        code = position._code(uci)
        return {"uci": uci, "label": self.label(position, code), "words": describe(position, code)}


def number_of(position: Position) -> str:
    """What stands before the next move: "3." or "3..."."""
    return move_label(position._ply())


def catalogue() -> dict[str, Any]:
    return {
        "version": __version__,
        "languages": [
            {"code": row.code, "letters": row.letters, "files": row.files} for row in LANGUAGES.values()
        ],
        "app_languages": ["en", *app_languages()],
        "glyphs": {
            nag: {"sign": _IN_ANY_FONT.get(sign, sign), "meaning": meaning}
            for nag, (sign, meaning) in GLYPHS.items()
        },
        "input_formats": INPUT_FORMATS,
        "output_formats": OUTPUT_FORMATS,
        "papers": list(PAPERS),
        "sheet_moves": [MOVES[0], MOVES[-1]],
        "has_token": bool(os.environ.get("LICHESS_TOKEN")),
        "largest_upload": LARGEST_UPLOAD,
    }
