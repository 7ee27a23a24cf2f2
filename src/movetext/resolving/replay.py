"""A draft to a record, taking each move as it is written."""

from __future__ import annotations

from movetext.notation.dialect import Dialect
from movetext.reading.draft import Draft
from movetext.reading.settings import Settings
from movetext.record.diagnostics import Diagnostic
from movetext.record.record import Record
from movetext.resolving.audit import Audit
from movetext.resolving.builder import Builder
from movetext.resolving.language import other_main_line, settle_language
from movetext.resolving.lines import Played, fault
from movetext.resolving.start import doubt_start, start_of
from movetext.rules import Position

_CLOSE_RIVAL = 1.0
_PLIES_TO_BELIEVE = 6
"""In a book, moves that fail sooner than this are taken to start from a diagram."""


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
    doubt_start(draft, settings)
    builder = Builder(draft, tags, start or Position(), dialect)
    record, entries = builder.record, draft.main.entries
    record.diagnostics += [*findings, *map(draft.source.illustrate, played.diagnostics)]
    record.doubts += played.doubts
    record.root.comments += draft.main.comments
    last = builder.add_main_line(played)
    Audit(record, draft, dialect).check(played)
    if last.ply < len(entries) and not draft.refused:
        builder.keep_unread(last, draft.main, last.ply)
        if start:
            record.diagnostics.append(fault(draft, entries, last.ply, start, last.position(), dialect))
    return draft, builder.finish(settings)


def starts_elsewhere(draft: Draft, record: Record) -> Diagnostic | None:
    """A note to give instead of the record, if these moves in a book do not start from the first position."""
    if not (draft.in_prose and record.error and record.root.end().ply < _PLIES_TO_BELIEVE):
        return None
    from movetext.reading.prose.finder import left_out

    reason = f"they seem to start from a diagram, as {record.error.message}"
    return left_out(draft.source, draft.start, draft.main.entries[-1].token.end, reason)


def read_draft(draft: Draft, settings: Settings) -> Record | Diagnostic:
    draft, record = replay(draft, settings)
    return starts_elsewhere(draft, record) or record
