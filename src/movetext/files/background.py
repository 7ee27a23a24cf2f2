"""Unpacks on a thread of its own, while the caller works on the blocks before."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue

from movetext.errors import IN_BROWSER, InputError

_BLOCKS_AHEAD = 2
_WANTS_INPUT, _END = "wants input", "end"


class _Worker(threading.Thread):
    def __init__(self, unpack: Callable[[Iterator[bytes]], Iterator[bytes]]) -> None:
        super().__init__(name="movetext-unpack", daemon=True)
        self.unpack, self.abandoned = unpack, False
        self.inbox: SimpleQueue[bytes | InputError | None] = SimpleQueue()
        self.outbox: SimpleQueue[bytes | str | BaseException] = SimpleQueue()
        self.room = threading.Semaphore(_BLOCKS_AHEAD)

    def _input(self) -> Iterator[bytes]:
        while (block := self.inbox.get()) is not None:
            if isinstance(block, InputError):
                raise block
            self.outbox.put(_WANTS_INPUT)
            yield block

    def run(self) -> None:
        try:
            for block in self.unpack(self._input()):
                self.outbox.put(block)
                if self.room.acquire() and self.abandoned:
                    break
            self.outbox.put(_END)
        except BaseException as error:
            self.outbox.put(error)

    def feed(self, blocks: Iterator[bytes]) -> None:
        try:
            self.inbox.put(next(blocks, None))
        except InputError as error:
            self.inbox.put(error)

    def abandon(self) -> None:
        self.abandoned = True
        self.inbox.put(None)
        self.room.release()


def in_background(
    unpack: Callable[[Iterator[bytes]], Iterator[bytes]], blocks: Iterator[bytes]
) -> Iterator[bytes]:
    """Like `unpack(blocks)`. The blocks are still read on the caller's thread, for their callbacks' sake."""
    if IN_BROWSER:
        yield from unpack(blocks)
        return
    worker = _Worker(unpack)
    worker.feed(blocks)
    worker.start()
    try:
        while (message := worker.outbox.get()) is not _END:
            if isinstance(message, BaseException):
                raise message
            if isinstance(message, bytes):
                worker.room.release()
                yield message
            else:
                worker.feed(blocks)
    finally:
        worker.abandon()
