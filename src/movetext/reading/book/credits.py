"""Who played a game, where and when, from the words above it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from movetext.notation.languages import any_of, words
from movetext.reading.book.labels import MOVE_LIKE, opening_label
from movetext.reading.prose.headings import tags_from
from movetext.record.text import tidy

_WORD = r"(?:[^\W\d_a-zß-ÿа-я][\w'’]*\.?)"
_NAME = rf"{_WORD}(?: (?:[a-z]{{2,3}} ){{0,2}}{_WORD}){{0,3}}"
_YEAR = r"(?<![\d.])(?:1[4-9]|20)\d\d(?!\d)"
_WHITE, _BLACK = (any_of(words(side)) for side in ("white", "black"))
_AGAINST = rf"(?: ?[-–—]+ ?| {any_of(words('against'))}\.? )"
_COLON = r" ?(?::|[-–—]+) *"
_NAME_ENDS = r"(?:(?<=\w\w)\.(?<![A-Z][a-z]\.)| *\(| *$)"
_RATING = r"(?: \(\d+\))?"
_PLAYERS = [
    re.compile(pattern, re.M)
    for pattern in (
        r"[□☐○] *(?P<white>[^\n■]+?)(?: {2,}.*)?\s*[■●] *(?P<black>[^\n]+?)(?: {2,}.*)?$",
        rf"\b{_WHITE}{_COLON}(?P<white>[^\n:]{{2,60}}?)[\s,;]+"
        rf"{_BLACK}{_COLON}(?P<black>[^\n:(]{{2,60}}?){_NAME_ENDS}",
        rf"\b{_WHITE}, (?P<white>{_NAME})[\s,;]+{_BLACK}, (?P<black>{_NAME})",
        rf"^(?: *{_WHITE}[^\w\n]+{_BLACK}[^\w\n]*+)+\n"
        r" *(?P<white>\S+(?: \S+){0,5})  +(?P<black>\S+(?: \S+){0,5})(?:  .*| ?)$",
        rf"\b{any_of(words('game'))},? (?P<white>{_NAME}){_AGAINST}(?P<black>{_NAME})",
    )
]
_SURNAMES_FIRST = re.compile(
    rf"^ *(?:\d+\.? +)?(?P<white>{_NAME}(?:, ?{_NAME})?){_RATING}{_AGAINST}"
    rf"(?P<black>{_NAME}(?:, ?{_WORD}(?! ?\d|,))?){_RATING}(?: *[,(\[].*| +\S*\d.*)?$",
    re.M,
)
_PLACE = rf"{_WORD}(?:(?: [a-z]{{2,3}}){{0,2}}[ -]{_WORD}){{0,4}}"
_OCCASION = re.compile(
    rf"(?:{any_of(words('played'))}|\(|^ *|[,.] )(?: the)? ?"
    rf"(?P<place>{_PLACE})(?:,| [·–—-])? (?:\w+ \d\d?\w*,? )?{_YEAR}",
    re.M,
)
_EVENT = re.compile(
    rf"(?:{_WORD} ){{0,4}}(?=[^\W\da-z]){any_of(words('event'))}\b(?: (?:[a-z]{{2,3}} ){{0,2}}{_WORD}){{0,4}}"
)
_ROMAN_NUMBER = re.compile(r"^ *(?:[IVX]{2,6}\. +|[IVX]\. +(?=\w{3,} \w{3,} ?[-–—]))", re.M)
_SIDE = re.compile(rf"(?:{_WHITE}|{_BLACK})\W*")
_NO_PLAYER = re.compile(rf"\d|\b{any_of(words('game', 'chapter', 'example', 'diagram'))}\b")


def _name(text: str) -> str:
    name = re.sub(r"^\W+|[^\w.)]+$", "", tidy(text))
    name = name if re.search(r"\b\w\.$", name) else name.rstrip(".")
    return name.title() if name.isupper() else name


def _players(text: str) -> dict[str, str]:
    for pattern in _PLAYERS:
        for found in reversed(list(pattern.finditer(text))):
            names = {side: _name(found[side.lower()]) for side in ("White", "Black")}
            sides = all(map(_SIDE.fullmatch, names.values()))  # one Blanco may be a player
            if not sides and not any(
                _NO_PLAYER.search(name) or MOVE_LIKE.search(name) for name in names.values()
            ):
                return names
    if tags := tags_from(text):
        return {name: _name(value) if name in ("White", "Black") else value for name, value in tags.items()}
    line = _SURNAMES_FIRST.search(text) if re.search(_YEAR, text) else None
    names = {side: _name(line[side.lower()]) for side in ("White", "Black")} if line else {}
    return {} if any(_NO_PLAYER.search(name) or _SIDE.fullmatch(name) for name in names.values()) else names


def _spelt_out(name: str, text: str) -> str:
    """A table may be headed "Mr. S.", under a title that has the whole name."""
    initial = re.fullmatch(r"(?:\w{1,4}\.? )?(\w)\.", name)
    if not initial:
        return name
    # A word with a stop before another capital is a title, such as "Messrs."
    fitting = re.findall(rf"(?<=[\w.,] ){initial[1]}[^\W\d]{{2,}}\b(?!\. [A-Z])", text)
    fitting = list(dict.fromkeys(_name(one) for one in fitting if not _SIDE.fullmatch(one)))
    return fitting[0] if len(fitting) == 1 else name


@lru_cache(1024)
def credits_in(text: str) -> Mapping[str, str]:
    """Tags for the players, and if there are any, for the occasion."""
    text = re.sub(r"\n\s*\n", "\n", text)
    label = opening_label(text, 0, len(text))
    # "I." alone may be an initial, but not before a first name.
    tags = _players(text[label.end :].lstrip(".:-–— ") if label else _ROMAN_NUMBER.sub("", text))
    if "White" not in tags:
        return {}
    tags |= {side: _spelt_out(tags[side], text) for side in ("White", "Black") if side in tags}
    rest = text
    for side in ("White", "Black"):
        rest = re.sub(re.escape(tags[side]), "-", rest, flags=re.I)
    occasion, event = _OCCASION.search(rest), _EVENT.search(rest)
    if year := re.search(_YEAR, occasion[0] if occasion else rest):
        tags["Date"] = f"{year[0]}.??.??"
    if event:
        tags["Event"] = _name(event[0])
    if occasion and not _EVENT.search(occasion["place"]):
        tags["Site"] = _name(occasion["place"])
    return tags
