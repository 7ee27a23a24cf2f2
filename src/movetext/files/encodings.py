"""Which encoding a text is in."""

from __future__ import annotations

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ALPHABETS = {
    "cp1252": (
        "äöüßé",
        "àâçéèêëîïôùûœ",
        "áéíóúüñ",
        "áâãàçéêíóôõú",
        "àèéìòùç",
        "åæøäöé",
        "áéíóúýþæöð",
        "šžäöõü",
    ),
    "cp1250": ("áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţ"),
}


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if the first bytes of a file are in one."""
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    even, odd = head[:4096:2].count(0), head[1:4096:2].count(0)
    if max(even, odd) > min(len(head), 4096) // 8 and min(even, odd) * 20 <= max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _oddities(data: bytes, page: str) -> float:
    """How many characters make no sense in this code page: each word must be in one of its languages."""
    text = data.decode(page, "replace").lower()
    odd: float = len(
        re.findall(
            r"[^\W\d][^\w\x00-\x7f‘’“”„–—…«»\xa0´][^\W\d](?![1-8a-hx][1-8a-h]|[1-8])|[^\W\d][³¹](?!\d)(?<![1-8].)|\ufffd",
            text,
        )
    )
    for word in set(re.findall(r"\b[^\W\d]+\b", text)):
        if letters := [letter for letter in word if letter > "\xbf" or letter in "£¥"]:
            odd += min(sum(letter not in alphabet for letter in letters) for alphabet in _ALPHABETS[page])
    # Slavic names end in -ić and -ič, and start with Č; nothing Western ends in -iæ or -iè.
    return odd + 0.5 * len(re.findall(r"i[æè]\b|\bè[a-z]|\b[£¯][a-z]{2}|[aeiouy]ñs|\w[aei]èe?k|õ(?!e)", text))


def code_page(data: bytes) -> str:
    """The likeliest of Windows-1250, 1251 and 1252."""
    sample = data[:200_000]
    high = len(re.findall(rb"[\xc0-\xff]", sample))
    cyrillic = re.findall(
        rb"(?<![A-Za-z\xc0-\xff])(?:[\xc0-\xff]{2,}(?![A-Za-z\xc0-\xff])|[\xc0-\xff]{1,2}(?=[:x]?[a-h]?[a-h]?[1-8]))",
        sample,
    )
    if 2 * sum(map(len, cyrillic)) > high:
        return "cp1251"
    return min(_ALPHABETS, key=lambda page: _oddities(sample, page))


def decode(data: bytes) -> tuple[str, str]:
    """The text of one game, and the encoding that it was read in."""
    try:
        return data.decode(), "utf-8"
    except UnicodeDecodeError:
        text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    if len(re.findall("[^\x00-\x7f]", text)) > 3 * broken:
        return text, "utf-8"
    page = code_page(data)
    return data.decode(page, "replace"), page
