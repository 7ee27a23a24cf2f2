"""Unpacks gzip, bzip2, xz and Zstandard streams block by block."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from importlib import import_module
from io import RawIOBase
from typing import Any

from movetext.errors import InputError

_MODULES = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ\0": "lzma"}
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
_SMALL_FEED = 2048  # bounds what one step of Zstandard can unpack to about 64 MB


class _Stream(RawIOBase):
    """Blocks as a file."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self.blocks, self.rest = blocks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.rest = self.rest or memoryview(next(self.blocks, b""))
        size = min(len(buffer), len(self.rest))
        buffer[:size], self.rest = self.rest[:size], self.rest[size:]
        return size


def _zstandard(blocks: Iterator[bytes]) -> Iterator[bytes]:
    import zstandard

    # Large archives are often packed with a long window.
    unpacker, frame = zstandard.ZstdDecompressor(max_window_size=1 << 31), None
    for block in blocks:
        for at in range(0, len(block), _SMALL_FEED):
            data = block[at : at + _SMALL_FEED]
            while data:
                frame = frame or unpacker.decompressobj()
                yield frame.decompress(data)
                data, frame = (frame.unused_data, None) if frame.eof else (b"", frame)
    if frame:
        raise EOFError


def _by_module(name: str, blocks: Iterator[bytes]) -> Iterator[bytes]:
    with import_module(name).open(_Stream(blocks)) as file:
        # read1 hands over what it has, so nothing is lost before a break.
        yield from iter(lambda: file.read1(1 << 18), b"")


def regrouped(pieces: Iterator[bytes], size: int) -> Iterator[bytes]:
    """Blocks of about one size from an unpacker, whose errors become an InputError."""
    held = bytearray()
    try:
        for piece in pieces:
            held += piece
            while len(held) >= size:
                yield bytes(memoryview(held)[:size])
                del held[:size]
    except Exception as error:  # each unpacker has its own kinds
        yield bytes(held)
        if isinstance(error, InputError):
            raise
        cause = "is truncated" if isinstance(error, EOFError) else f"is damaged ({error})"
        raise InputError(f"the archive {cause}; the games before that point are kept") from error
    yield bytes(held)


def unpacker_for(head: bytes) -> Callable[[Iterator[bytes]], Iterator[bytes]] | None:
    skippable_frame = head[1:4] == b"\x2a\x4d\x18" and head[0] >> 4 == 5
    if head.startswith(_ZSTANDARD) or skippable_frame:
        return _zstandard
    name = next((name for magic, name in _MODULES.items() if head.startswith(magic)), None)
    return (lambda blocks: _by_module(name, blocks)) if name else None
