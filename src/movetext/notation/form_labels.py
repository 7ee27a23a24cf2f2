"""The words that head the fields of scoresheets and the columns of pairing lists."""

from __future__ import annotations

import csv
import unicodedata
from functools import cache
from importlib.resources import files

# Beside those that our own sheets print.
_OTHER_WORDS = {
    "Event": "tournament",
    "Round": "rd rnd",
    "Board": "table bo bd br brd tisch tafel ech tablero taboleiro tabuleiro tauler tavolo sc sach szach д",
    "White": "blanc blanco wit bili bianchi",
    "Black": "noir negro pretas neri",
    "Result": "results res erg score resultaat punts puntos",
    "Draw": "drawn unentschieden nul",
}


@cache
def labels() -> dict[str, dict[str, str]]:
    """For each language, the label of each field."""
    lines = files(__package__).joinpath("form_labels.tsv").read_text("utf-8").splitlines()
    return {row.pop("code"): row for row in csv.DictReader(lines, delimiter="\t")}


def folded(text: str) -> str:
    """Its letters and digits alone, without case and accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


@cache
def words_for(field: str) -> frozenset[str]:
    """A field's labels in all languages, folded."""
    words = [row[field] for row in labels().values()] + _OTHER_WORDS.get(field, "").split()
    return frozenset(map(folded, words))
