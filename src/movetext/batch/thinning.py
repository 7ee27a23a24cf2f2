"""The steps that thin a stream of batches, and so need the games in order."""

from __future__ import annotations

from collections.abc import Iterator

from movetext.batch.results import Batch
from movetext.batch.selection import Selection
from movetext.rules.archive import KeySet


class Thinner:
    """Drops duplicates, and takes the first games or a sample."""

    def __init__(self, selection: Selection) -> None:
        self.seen = KeySet() if selection.duplicates else None
        self.room = selection.first
        self.sampler = None if selection.sample is None else _Sampler(selection.sample, selection.seed)

    @property
    def full(self) -> bool:
        return self.room == 0

    def thin(self, batch: Batch) -> Batch:
        if self.seen is not None:
            count, batch = batch.count, batch.only(self.seen.add(batch.keys))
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
