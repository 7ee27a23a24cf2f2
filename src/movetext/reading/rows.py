"""The other cells of a table's row, as its game's tags."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from movetext.notation.closings import closing_in
from movetext.notation.languages import words
from movetext.notation.scores import result_in
from movetext.reading.draft import Draft, Ending
from movetext.record.record import MAX_COMMENT, STATUS_TAG
from movetext.record.tags import usual_spelling
from movetext.record.text import clipped, tidy
from movetext.rules.defects import PLACEMENT_PATTERN

Fields = Sequence[tuple[str, str]]

_ABOUT_A_PLAYER = {
    "": ("", "player", "name", "playername", "id", "user", "username", "userusername"),
    "Elo": ("elo", "rating", "rtg"),
}
_START = ("fen", "initialfen", "startfen", "initialsetup", "startposition", "position")
_FEN = rf"{PLACEMENT_PATTERN} [wb].*"
_ISO_DATE = r"(\d{4})[-./](\d\d)[-./](\d\d)"


def _tag_name(column: str) -> str:
    parts = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column))
    small = [part.lower() for part in parts]
    for side in ("white", "black"):
        rest = "".join(part for part in small if part not in words(side))
        for suffix, names in _ABOUT_A_PLAYER.items() if words(side) & set(small) else ():
            if rest in names:
                return side.title() + suffix
    if "".join(small) in words("result") | {"winner"}:
        return "Result"
    if "".join(small) in _START:
        return "FEN"
    joined = "".join(part[0].upper() + part[1:] for part in parts)
    return usual_spelling(re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFKD", joined)))


def _named(fields: Fields) -> Iterator[tuple[str, str]]:
    """With no names for the columns, a cell's content may still tell what it is."""
    texts = [value for column, value in fields if not column and re.fullmatch(r"[^\W\d]\D{1,60}", value)]
    players = iter(("White", "Black") if len(texts) == 2 else ())
    for index, (column, value) in enumerate(fields, 1):
        if column:
            name = _tag_name(column)
        elif result_in(value):
            name = "Result"
        else:
            name = "FEN" if re.fullmatch(_FEN, value) else "Date" if re.fullmatch(_ISO_DATE, value) else ""
            name = name or (next(players, "") if value in texts else "")
        yield name if re.match("[A-Za-z]", name) else f"Column{index}", tidy(value)[: MAX_COMMENT // 4]


def _result(value: str, tags: dict[str, str]) -> str | None:
    for side, result in (("white", "1-0"), ("black", "0-1")):
        if value.lower() in words(side) or value == tags.get(side.title()):
            return result
    closing = closing_in(value)
    return result_in(value) or (closing.result if closing and closing.whole else None)


def _date(draft: Draft, text: str) -> str:
    """A date in PGN's form. Where day and month could be either way round, they stay unknown."""
    if iso := re.fullmatch(r"([\d?]{4})(?:[-./]([\d?]{2})[-./]([\d?]{2})(?:[T ].*)?)?", text):
        return ".".join(iso.groups("??"))
    for form in ("%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y"):
        with suppress(ValueError):
            return datetime.strptime(text, form).strftime("%Y.%m.%d")
    readings = set()
    for form in ("%d/%m/%Y", "%m/%d/%Y"):
        with suppress(ValueError):
            readings.add(datetime.strptime(text.replace("-", "/"), form).strftime("%Y.%m.%d"))
    if len(readings) == 1:
        return readings.pop()
    draft.tags["DateText"] = text
    message = f"the date {clipped(text)} is unclear, and is kept as DateText; write it as 1910-03-21"
    draft.report("warning", "unclear-date", message, draft.start, draft.start + 1)
    return f"{readings.pop()[:4] if readings else '????'}.??.??"


def add_fields(draft: Draft, fields: Fields) -> None:
    """The game's own tags count before the row's. Its ending is weighed against the row's result later."""
    own, results = set(draft.tags), []
    for (column, _), (name, value) in zip(fields, _named(fields), strict=True):
        if name == "Result":
            results.append((column, value))
            continue
        if name == "FEN" and (draft.style.tagged or not re.fullmatch(_FEN, value)):
            name = "Position"  # beside whole PGN, it is usually the last one
        elif name == "Date":
            value = _date(draft, value) if name not in own else value
        elif name == "Status" and value in ("doubtful", "error"):
            name = STATUS_TAG
        while name in draft.tags and name not in own and draft.tags[name] != value:
            name += "_"
        draft.tags.setdefault(name, value)
    span = draft.start, draft.start + 1
    for column, value in results:
        if result := _result(value, draft.tags):
            draft.heading_result = Ending(result, *span)
        else:
            draft.tags.setdefault("ResultText", value)
            doubt = f"the column {clipped(column)} holds {clipped(value)}, which is no result"
            draft.heading_result = draft.heading_result or Ending("*", *span, doubt)


def start_in(fields: Fields) -> str | None:
    return next(
        (value for name, value in _named(fields) if name == "FEN" and re.fullmatch(_FEN, value)), None
    )
