"""Unpacks gzip, bzip2, xz and Zstandard streams block by block."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from importlib import import_module
from io import RawIOBase
from typing import Any

from movetext.errors import IN_BROWSER, InputError
from movetext.files.kinds import Kind
from movetext.messages import advice, say

_PIECE = 1 << 18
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
    if IN_BROWSER:  # its Python has the format built in, and zstandard has no wheel for it
        yield from _streams(import_module("compression.zstd").ZstdDecompressor, blocks)
        return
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


def _gzip(blocks: Iterator[bytes]) -> Iterator[bytes]:
    import gzip

    with gzip.open(_Stream(blocks)) as file:
        # read1 hands over what it has, so nothing is lost before a break.
        yield from iter(lambda: file.read1(_PIECE), b"")


def _streams(new_stream: Callable[[], Any], blocks: Iterator[bytes]) -> Iterator[bytes]:
    """The files of lzma and bz2 stop without a word at padding, or at a damaged later stream."""
    stream = None
    for data in blocks:
        while (data := data if stream else data.lstrip(b"\0")) or (stream and not stream.needs_input):
            stream = stream or new_stream()
            yield stream.decompress(data, _PIECE)
            data, stream = (stream.unused_data, None) if stream.eof else (b"", stream)
    if stream:
        raise EOFError


def _bzip2(blocks: Iterator[bytes]) -> Iterator[bytes]:
    import bz2

    return _streams(bz2.BZ2Decompressor, blocks)


def _xz(blocks: Iterator[bytes]) -> Iterator[bytes]:
    import lzma

    return _streams(lambda: lzma.LZMADecompressor(lzma.FORMAT_XZ), blocks)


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
        cause = (
            say("the archive is truncated")
            if isinstance(error, EOFError)
            else say("the archive is damaged") + advice(f" ({error})")
        )
        raise InputError(cause + "; " + say("the games before that point are kept")) from error
    yield bytes(held)


UNPACKERS = {Kind.GZIP: _gzip, Kind.BZIP2: _bzip2, Kind.XZ: _xz, Kind.ZSTANDARD: _zstandard}
