"""The pairings of a round, from PGN or CSV, as tags."""

from __future__ import annotations

import csv
import io
import os
import re

from movetext.api.reading import read
from movetext.errors import InputError
from movetext.sources import encodings

_NAMES = ("Event", "Site", "Date", "Round", "Board", "White", "Black", "WhiteElo", "BlackElo")
_COLUMNS = {name.lower(): name for name in _NAMES} | {"table": "Board", "bo": "Board", "tournament": "Event"}
_MOST_BYTES = 16 << 20


def read_pairings(source: str | os.PathLike[str] | bytes) -> list[dict[str, str]]:
    name, data = (
        ("the pairings", source) if isinstance(source, bytes) else (os.fspath(source), _contents(source))
    )
    wide = encodings.wide_encoding(data[:1024])
    text = (data.decode(wide, "replace") if wide else encodings.decode(data)[0]).lstrip("\ufeff")
    if re.search(r'(?:^|\r)\s*\[\w+\s+"', text, re.MULTILINE):
        rows = [game.tags for game in read(text.encode(), errors="keep")]
    else:
        rows = _csv_rows(text, name)
    known = ({tag: " ".join(row.get(tag, "").split()) for tag in _NAMES} for row in rows)
    pairings = [{tag: value for tag, value in row.items() if value.strip("?.-")} for row in known]
    if not any(pairings):
        raise InputError(f"{name}: no pairing found")
    return [pairing for pairing in pairings if pairing]


def _contents(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{os.fspath(path)}: {error.strerror}") from error
    if len(data) > _MOST_BYTES:
        raise InputError(f"{os.fspath(path)}: over {_MOST_BYTES >> 20} MB is too much for pairings")
    return data


def _csv_rows(text: str, name: str) -> list[dict[str, str]]:
    heading = re.split(r"[\r\n]", text.lstrip(), maxsplit=1)[0]
    lines = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=max(",;\t", key=heading.count),
        skipinitialspace=True,
        strict=True,
    )
    rows = (row for row in lines if any(field.strip() for field in row))
    try:
        columns = [_COLUMNS.get(re.sub(r"[\W_]", "", title).lower(), "") for title in next(rows, [])]
        if columns.count("White") != 1 or columns.count("Black") != 1:
            raise InputError(
                f"{name}: give PGN, or CSV whose first line names one column White and one Black"
            )
        pairings = []
        for row in rows:
            if any(row[len(columns) :]):
                raise csv.Error(
                    "more fields than the first line names; put quotes around a name with a comma"
                )
            pairings.append(dict(zip(columns, row, strict=False)))
    except csv.Error as error:
        raise InputError(f"{name}:{lines.line_num}: {error}") from error
    return pairings
