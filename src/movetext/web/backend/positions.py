"""What the board editor shows about a FEN."""

from __future__ import annotations

from typing import Any

from movetext.api.fen import fen
from movetext.rules import fen_defects
from movetext.rules.defects import read_placement
from movetext.rules.move import FILES
from movetext.web.backend.links import position_links


def _possible(placement: str, turn: str, field: str, choices: list[str]) -> list[str]:
    """Those values for the castling or en passant field that the board allows."""
    template = "{} {} {} -" if field == "castling" else "{} {} - {}"
    return [
        choice
        for choice in choices
        if all(
            defect.field != field for defect in fen_defects(template.format(placement, turn, choice), False)
        )
    ]


def inspect(text: str) -> dict[str, Any]:
    report = fen(text)
    placement, turn = report.fields[0].text, "b" if report.fields[1].text == "b" else "w"
    unreadable = read_placement(placement)[1]
    squares = [file + "63"[turn == "b"] for file in FILES]
    return report.to_dict() | {
        "castling": [] if unreadable else _possible(placement, turn, "castling", list("KQkq")),
        "en_passant": [] if unreadable else _possible(placement, turn, "en passant", squares),
        "links": report.position and position_links(report.position),
    }
