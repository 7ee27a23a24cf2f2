"""A draft to a record, taking each move as it is written."""

from __future__ import annotations

from dataclasses import replace

from movetext.formats.builder import Builder
from movetext.formats.draft import Draft
from movetext.formats.language import other_main_line, settle_language
from movetext.formats.lines import Played, fault
from movetext.formats.settings import Settings
from movetext.formats.start import start_of
from movetext.notation.dialect import Dialect
from movetext.record.record import Record
from movetext.rules import Position

_CLOSE_RIVAL = 1.0


def _best_main_line(draft: Draft, start: Position, settings: Settings) -> tuple[Draft, Dialect, Played]:
    """Where prose offers several main lines, the rules have the last word."""
    dialect, played = settle_language(draft, start, settings)
    for handicap, rival in draft.rivals() if draft.rivals else ():
        whole = len(played.codes) == len(draft.main.entries)
        if whole and handicap > _CLOSE_RIVAL:
            break
        other_dialect, other = settle_language(rival, start, settings)
        if whole and len(other.codes) == len(rival.main.entries):
            played = other_main_line(draft, start, played, other)
        elif not whole and len(other.codes) > len(played.codes) + 1:
            draft, dialect, played = rival, other_dialect, other
    return draft, dialect, played


def replay(draft: Draft, settings: Settings) -> tuple[Draft, Record]:
    """Return the record, and the draft that it was made from: this one, or one of its rivals."""
    start, tags, findings = start_of(draft, settings)
    dialect, played = Dialect(), Played([])
    if start and not draft.refused:
        draft, dialect, played = _best_main_line(draft, start, settings)
    builder = Builder(draft, tags, start or Position(), dialect)
    record, entries = builder.record, draft.main.entries
    record.diagnostics += [*findings, *map(draft.source.illustrate, played.diagnostics)]
    record.doubts += played.doubts
    record.root.comments += draft.main.comments
    last = builder.add_moves(record.root, list(zip(played.codes, entries, strict=False)))
    nodes = list(record.root.mainline())
    for node, entry in zip(nodes, entries, strict=False):
        builder.check_marks(node, entry)
    builder.check_numbers(nodes, entries)
    builder.add_layout_doubts(nodes)
    if len(nodes) < len(entries) and not draft.refused:
        builder.keep_unread(last, draft.main, len(nodes))
        if start:
            found = fault(draft, entries, len(nodes), start, last.position(), dialect)
            record.diagnostics.append(replace(found, ply=len(nodes) + 1))
    return draft, builder.finish(settings)
