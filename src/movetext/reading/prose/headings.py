"""Tags from the heading above a game."""

from __future__ import annotations

import re

from movetext.record.text import tidy

_MOST_LINES = 6
_LONGEST_LINE = 90
_PARTICLE = "(?:van|von|de|der|den|da|la|del|di|du)"
_WORD = r"(?:[^\W\d_a-zß-ÿа-я][\w'’]*(?:-[^\W\d]+)?\.?)"
_NAME = rf"(?:{_PARTICLE} )?{_WORD}(?: ?(?:{_PARTICLE} )*(?<=[ .]){_WORD}){{0,4}}"
_WHITE, _BLACK = (
    "(?i:white|weiß|weiss|blancs|blancas|bianco|wit|белые)",
    "(?i:black|schwarz|noirs|negras|nero|zwart|ч[её]рные)",
)
_RATING = r"(?: \(\d+\))?"
_AGAINST = r"(?: [-–—] |[–—]| (?:vs?\.?|versus|gegen|contre) )"
_OCCASION = r"(?:[,;]? +\(?(?P<site>[^\d\n,()]+?)?,? *(?P<year>(?:1[4-9]|20)\d\d)\)?|[,(].*)?"
_PLAYERS = (
    rf"{_WHITE} ?: *(?P<white>[^\n:]+?)[\s,;]+{_BLACK} ?: *(?P<black>[^\n:]+?) *$",
    rf"{_WHITE}\.? *\((?P<white>[^)]+)\)\.?\s+{_BLACK}\.? *\((?P<black>[^)]+)\)",
    rf"^ *{_WHITE}\.? +{_BLACK}\b.*\n *(?P<white>{_NAME})  +(?P<black>{_NAME})",
    rf"^ *(?:\d+\. )?(?P<white>{_NAME}){_RATING}{_AGAINST}(?P<black>{_NAME}){_RATING}{_OCCASION}\.? *$",
    rf"between (?:Messrs\. )?(?P<white>{_NAME}) \({_WHITE}\),? and (?P<black>{_NAME})",
    rf"^ *(?P<white>{_NAME}) {{3,}}(?P<black>{_NAME}) *$",
)
_NO_NAME = re.compile(
    rf"(?i:gambit|defen[cs]e|opening|attack|variation|game|chapter|diag|partie|verteidigung)|^(?:{_WHITE}|{_BLACK})\.?$"
)


def heading_above(text: str, floor: int, start: int) -> str:
    """The short lines right above a game, but no part of a paragraph of prose."""
    lines: list[str] = []
    for paragraph in reversed(re.split(r"\n *\n", text[max(floor, start - 1200) : start].rstrip())):
        rows = paragraph.strip("\n").split("\n")
        is_prose = (
            sum(len(" ".join(row.split())) > 55 for row in rows) > 1 or max(map(len, rows)) > _LONGEST_LINE
        )
        if is_prose or "|" in paragraph or len(lines) + len(rows) > _MOST_LINES:
            break
        lines[:0] = rows
    return "\n".join(lines)


def _name(text: str) -> str:
    name = tidy(text)
    return name if re.search(r"\b\w\.$", name) else name.rstrip(".")


def tags_from(heading: str) -> dict[str, str]:
    for pattern in _PLAYERS if heading.strip() else ():
        for match in reversed(list(re.finditer(pattern, heading, re.M))):
            parts = match.groupdict()
            if _NO_NAME.search(parts["white"]) or _NO_NAME.search(parts["black"]):
                continue
            tags = {"White": _name(parts["white"]), "Black": _name(parts["black"])}
            tags |= {"Site": tidy(parts["site"])} if parts.get("site") else {}
            return tags | ({"Date": f"{parts['year']}.??.??"} if parts.get("year") else {})
    return {}
