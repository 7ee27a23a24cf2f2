"""The files in `assets`. training/type/build.py makes the fonts and the pieces."""

from __future__ import annotations

import csv
import json
from functools import cache
from importlib.resources import files

FACES = ("regular", "bold", "italic")
SQUARE = 1000
"""The side of the square that a piece's paths are drawn in; y runs down."""
ACCENT, INK, GREY, DARK_SQUARE = "#9b2318", "#161412", "#6b655e", "#cdc6ba"


def asset(name: str) -> bytes:
    return files(__package__).joinpath("assets", name).read_bytes()


@cache
def pieces() -> dict[str, list[str]]:
    """For each FEN letter, the SVG paths of its silhouette and of its ink."""
    return dict(json.loads(asset("pieces.json")))


@cache
def labels(lang: str) -> dict[str, str]:
    """The pages' own words; English for a language that has no row."""
    table = csv.DictReader(asset("labels.tsv").decode().splitlines(), delimiter="\t")
    rows = {row["code"]: row for row in table}
    return rows.get(lang, rows["en"])
