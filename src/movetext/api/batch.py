"""The games of one chunk, ready for output, and the steps that thin a stream of them."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from movetext.formats.selection import Selection
from movetext.record.diagnostics import Diagnostic, Status
from movetext.rules import _kernel


class Report(NamedTuple):
    """What there is to say about one game, or about the text before it."""

    position: int
    """The game's index in its batch; for one that is not kept, that of the next game."""
    status: Status | None
    diagnostics: tuple[Diagnostic, ...]
    kept: bool = False
    untouched: bytes = b""
    """A bad game as it stood in the input, for the rejects."""


@dataclass(slots=True)
class Batch:
    count: int
    data: Any
    """Text, a list of games, or an Arrow batch."""
    ends: Sequence[int] = ()
    """For text: where each game ends."""
    keys: bytes = b""
    filtered: int = 0
    duplicates: int = 0
    reports: Sequence[Report] = ()

    @staticmethod
    def gather(batches: Sequence[Batch], rows: Sequence[int]) -> Batch:
        """Some games of the batches, counted as if they were one."""
        all_keys = array("Q", b"".join(batch.keys for batch in batches))
        keys = array("Q", [all_keys[row] for row in rows]).tobytes() if all_keys else b""
        if isinstance(batches[0].data, bytes):
            texts = [batch.data[start:end] for batch in batches for start, end in pairwise([0, *batch.ends])]
            texts = [texts[row] for row in rows]
            return Batch(len(rows), b"".join(texts), array("i", accumulate(map(len, texts))), keys)
        if isinstance(batches[0].data, list):
            games = [game for batch in batches for game in batch.data]
            return Batch(len(rows), [games[row] for row in rows], (), keys)
        from movetext.formats.parquet import take

        return Batch(len(rows), take([batch.data for batch in batches], rows), (), keys)

    def only(self, rows: Sequence[int]) -> Batch:
        """The batch with just these games, in order. What was said about the others goes too."""
        if len(rows) == self.count:
            return self
        reports = []
        for report in self.reports:
            position = bisect_left(rows, report.position)
            if not report.kept or (position < len(rows) and rows[position] == report.position):
                reports.append(report._replace(position=position))
        rest = Batch.gather([self], rows) if rows else Batch(0, self.data[:0])
        return replace(rest, filtered=self.filtered, duplicates=self.duplicates, reports=reports)

    def span(self, start: int, end: int) -> Any:
        """The data of some consecutive games."""
        if (start, end) == (0, self.count):
            return self.data
        if isinstance(self.data, bytes):
            return self.data[self.ends[start - 1] if start else 0 : self.ends[end - 1]]
        return self.data[start:end]


class Thinner:
    """Drops duplicates, and takes the first games or a sample. These need the games in order."""

    def __init__(self, selection: Selection) -> None:
        self.seen = _kernel.new_keyset() if selection.duplicates else None
        self.room = selection.first
        self.sampler = None if selection.sample is None else _Sampler(selection.sample, selection.seed)

    @property
    def full(self) -> bool:
        return self.room == 0

    def thin(self, batch: Batch) -> Batch:
        if self.seen is not None:
            count, batch = batch.count, batch.only(array("i", _kernel.add_keys(self.seen, batch.keys)))
            batch.duplicates = count - batch.count
        if self.room is not None:
            count, batch = batch.count, batch.only(range(min(self.room, batch.count)))
            self.room -= batch.count
            batch.filtered += count - batch.count
            if self.full:
                unread = [report for report in batch.reports if report.position >= batch.count]
                batch.reports = batch.reports[: len(batch.reports) - len(unread)]
                batch.filtered += sum(report.status is not None for report in unread)
        return self.sampler.add(batch) if self.sampler else batch

    def rest(self) -> Iterator[Batch]:
        """The sample, once every game has been seen."""
        return self.sampler.result() if self.sampler else iter(())


class _Sampler:
    """A reservoir. It draws once a game, so the sample does not depend on how the input was cut."""

    def __init__(self, size: int, seed: int) -> None:
        import random

        self.size, self.random, self.seen = size, random.Random(seed).random, 0
        self.held: list[tuple[int, Batch]] = []

    def add(self, batch: Batch) -> Batch:
        held, reports = len(self.held), {report.position: report for report in batch.reports if report.kept}
        for row in range(batch.count):
            self.seen += 1
            slot = len(self.held) if len(self.held) < self.size else int(self.random() * self.seen)
            if slot < self.size:
                data = batch.span(row, row + 1)
                one = Batch(1, data, [len(data)]) if isinstance(data, bytes) else Batch.gather([batch], [row])
                one.reports = [reports[row]._replace(position=0)] if row in reports else []
                self.held[slot : slot + 1] = [(self.seen, one)]
        rest = batch.only(())
        rest.filtered += batch.count - (len(self.held) - held)
        return rest

    def result(self) -> Iterator[Batch]:
        return (batch for _, batch in sorted(self.held, key=lambda pair: pair[0]))
