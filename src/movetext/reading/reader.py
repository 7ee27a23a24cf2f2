"""The general reader: one piece from the splitter to records, in any notation."""

from __future__ import annotations

import re
from collections.abc import Iterator

from movetext.reading.draft import Draft
from movetext.reading.movetext_reader import comment_text
from movetext.reading.pgn_reader import read_tagged
from movetext.reading.settings import Settings
from movetext.reading.source import Source
from movetext.reading.tokens import Kind, tokenize
from movetext.record.diagnostics import Diagnostic


def _account_for_rest(draft: Draft) -> None:
    """Text after a game's result that holds no other game."""
    for token in tokenize(draft.source.plain, draft.style, draft.end):
        if token.kind is Kind.COMMENT:
            entries = draft.main.entries
            (entries[-1].comments if entries else draft.main.comments).extend(
                filter(None, [comment_text(draft, token)])
            )
        elif token.kind is Kind.MOVE:
            draft.report("error", "move-after-result", "moves go on after the result", token.start, token.end)
            return
        elif token.kind not in (Kind.RESULT, Kind.ESCAPED_LINE, Kind.PUNCTUATION, Kind.NUMBER, Kind.DOTS):
            draft.report(
                "warning", "stray-text", "text after the result is left out", token.start, token.start + 1
            )
            return


def drafts_in(source: Source, settings: Settings) -> Iterator[Draft | Diagnostic]:
    """The games in a piece, as written, and notes on what is left out."""
    tagged = read_tagged(source, settings)
    start = tagged.end if tagged else 0
    content = re.compile(r"^(?![%;]) *(\S)|(?<=.)(\S)" if tagged else r"^(?![%;]) *(\S)", re.M).search(
        source.plain, start
    )
    found: list[Draft | Diagnostic] = []
    if content and not (tagged and tagged.refused):
        from movetext.reading.prose.finder import find_games

        found = list(find_games(source, start, settings))
    if tagged:
        if content and not tagged.refused and not any(isinstance(one, Draft) for one in found):
            _account_for_rest(tagged)
        yield tagged
    elif content and not found:
        yield source.report("note", "stray-text", "this text holds no game", *content.span(1))
    yield from found
