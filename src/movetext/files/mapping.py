"""Large files as views of memory. Copying them in would take a fifth of the time that checking them does."""

from __future__ import annotations

import mmap
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count

from movetext.files.inputs import raw_blocks

_WINDOW = 4 << 20


def _windows(path: str) -> Iterator[memoryview]:
    """As many as the file fills. Not every file system maps; reading then reports any real fault."""
    with suppress(OSError, ValueError), open(path, "rb") as file:
        for start in count(0, _WINDOW):
            yield memoryview(mmap.mmap(file.fileno(), _WINDOW, access=mmap.ACCESS_READ, offset=start))


def mapped_blocks(path: str, size: int, on_bytes: Callable[[int], None]) -> Iterator[bytes | memoryview]:
    """Like `raw_blocks`. If the file shrinks under a view, the system ends the process: use each at once."""
    done = 0
    for window in _windows(path):
        for start in range(0, _WINDOW, size):
            on_bytes(len(block := window[start : start + size]))
            yield block
        done += _WINDOW
    yield from raw_blocks(path, size, on_bytes, done)
