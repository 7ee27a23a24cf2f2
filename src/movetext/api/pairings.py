"""The pairings of a round, from PGN or CSV, as tags."""

from __future__ import annotations

import csv
import io
import os
import re
from itertools import product

from movetext.api.reading import read
from movetext.errors import InputError
from movetext.files import encodings
from movetext.record.tags import one_line

_NAMES = ("Event", "Site", "Date", "Round", "Board", "White", "Black", "WhiteElo", "BlackElo")
_COLUMNS = {name.lower(): name for name in _NAMES} | {"table": "Board", "bo": "Board", "tournament": "Event"}
_MOST_BYTES = 16 << 20
_MOST_TITLE_LINES = 30


def read_pairings(source: str | os.PathLike[str] | bytes) -> list[dict[str, str]]:
    """A set of tags for each game in a file, or in its bytes: PGN, CSV, or lines of "White - Black"."""
    name, data = (
        ("the pairings", source) if isinstance(source, bytes) else (os.fspath(source), _contents(source))
    )
    wide = encodings.wide_encoding(data[:1024])
    text = (data.decode(wide, "replace") if wide else encodings.decode(data)[0]).lstrip("\ufeff")
    if re.search(r'(?:^|\r)\s*\[\w+\s+"', text, re.MULTILINE):
        rows = [game.tags for game in read(text.encode(), errors="keep")]
    else:
        rows = _plain_rows(text) or _csv_rows(text, name)
    known = ({tag: one_line(row.get(tag, "")) for tag in _NAMES} for row in rows)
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


def _plain_rows(text: str) -> list[dict[str, str]]:
    """Lines like "1. Player A - Player B", if every line is one."""
    lines = [one_line(line) for line in text.splitlines() if line.strip()]
    found = [
        re.fullmatch(r"(?:(?P<Board>[0-9]+)[.):]? )?(?P<White>.{1,200}?) (?:[-–—]|vs\.?) (?P<Black>.+)", line)
        for line in lines
    ]
    return [match.groupdict("") for match in found if match] if all(found) else []


def _heading(lines: list[str], name: str) -> tuple[int, str, list[str]]:
    """The line that names the columns, its delimiter and its tags. Exports put titles above it."""
    for (number, line), delimiter in product(enumerate(lines[:_MOST_TITLE_LINES]), ",;\t"):
        titles = next(csv.reader([line[:4000]], delimiter=delimiter, skipinitialspace=True), [])
        columns = [_COLUMNS.get(re.sub(r"[\W_]", "", title).lower(), "") for title in titles]
        if columns.count("White") == columns.count("Black") == 1:
            return number + 1, delimiter, columns
    raise InputError(f"{name}: give PGN, or CSV whose heading names one column White and one Black")


def _csv_rows(text: str, name: str) -> list[dict[str, str]]:
    lines = io.StringIO(text, newline=None).readlines()
    start, delimiter, columns = _heading(lines, name)
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    pairings = []
    try:
        for row in reader:
            if any(row[len(columns) :]):
                raise csv.Error("more fields than the heading names; put quotes around a name with a comma")
            pairing = dict(zip(columns, row, strict=False))
            if pairing.get("White") or pairing.get("Black"):
                pairings.append(pairing)
    except csv.Error as error:
        raise InputError(f"{name}:{start + reader.line_num}: {error}") from error
    return pairings
