"""What the tags say above a game, and above all of them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from movetext.record.text import clipped, tidy

Tags = Mapping[str, str]
_LONGEST_TAG = 120
_OCCASION = ("Event", "Site", "Round", "Board", "Date")


class Heading(NamedTuple):
    title: str
    details: str = ""
    opening: str = ""
    caution: str = ""


def value(tags: Tags, name: str) -> str:
    """Empty if it is unknown."""
    text = tidy(tags.get(name, ""))
    if name == "Event" and (study := tidy(tags.get("StudyName", ""))):
        # Lichess makes up "Study: Chapter" for a chapter with no event.
        text = text if text.strip("? ") and not text.startswith(f"{study}: ") else study
    if name == "Date":
        text = re.sub(r"^(\d{4})\.(\d\d)\b\.?", r"\1-\2-", re.sub(r"\.?\?.*", "", text)).rstrip("-")
    return clipped(text, _LONGEST_TAG) if text.strip("?-. ") else ""


def _player(tags: Tags, side: str, with_rating: bool) -> str:
    name = value(tags, side)
    if not (name and with_rating):
        return name
    title, rating = value(tags, f"{side}Title"), value(tags, f"{side}Elo").lstrip("0")
    return f"{title}\xa0" * bool(title) + name + f"\xa0({rating})" * bool(rating)


def players(tags: Tags, with_ratings: bool = True) -> str:
    """Or else the name of a study's chapter."""
    names = filter(None, (_player(tags, side, with_ratings) for side in ("White", "Black")))
    return " – ".join(names) or value(tags, "ChapterName")


def occasion(tags: Tags, labels: Mapping[str, str], shared: Tags) -> list[str]:
    """Where and when, without what is said already."""
    lines = (
        f"{labels[name.lower()]}\xa0{text}" if name in ("Round", "Board") else text
        for name in _OCCASION
        if (text := value(tags, name)) and name not in shared
    )
    return list(dict.fromkeys(lines))


def opening(tags: Tags) -> str:
    name = ", ".join(filter(None, (value(tags, "Opening"), value(tags, "Variation"))))
    return " · ".join(filter(None, (value(tags, "ECO"), name)))


def shared_occasion(games: Sequence[Tags]) -> dict[str, str]:
    """The tags that all games of one event agree on. Games of several events share nothing."""
    shared = {
        name: value(games[0], name)
        for name in _OCCASION
        if name != "Board" and len(known := {value(tags, name) for tags in games}) == 1 and "" not in known
    }
    return shared if "Event" in shared else {}
