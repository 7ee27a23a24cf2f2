"""The East Asian fonts that PDF viewers supply."""

from __future__ import annotations

import unicodedata
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont

# By the first word of a character's Unicode name.
_FONTS = {
    "CJK": "STSong-Light",
    "FULLWIDTH": "STSong-Light",
    "IDEOGRAPHIC": "STSong-Light",
    "HANGUL": "HYSMyeongJo-Medium",
    "HIRAGANA": "HeiseiMin-W3",
    "KATAKANA": "HeiseiMin-W3",
    "KATAKANA-HIRAGANA": "HeiseiMin-W3",
}


@cache
def _registered(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name


def viewer_font(character: str) -> str | None:
    name = _FONTS.get(unicodedata.name(character, "").partition(" ")[0])
    return _registered(name) if name and ord(character) <= 0xFFFF else None
