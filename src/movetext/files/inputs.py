"""Files, folders and streams, as blocks of bytes."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, Any, NamedTuple

from movetext.errors import InputError, UsageError
from movetext.files.kinds import HEAD, is_incidental, is_offered, is_our_output

Readable = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]
"""A path (`-` for standard input), a file's content, or an open file."""

BLOCK = 1 << 20
STANDARD_INPUT = "<stdin>"
_LARGEST_DOCUMENT = 256 << 20


class Input(NamedTuple):
    """One file or stream that the user named, or that lies in a folder that the user named."""

    name: str
    source: Readable
    path: str | None = None
    within: str = ""
    """Its name below the folder that it was found in."""
    incidental: bool = False
    """It was found in a folder, and most files of its kind hold no game."""

    @property
    def size(self) -> int | None:
        return os.path.getsize(self.path) if self.path and os.path.isfile(self.path) else None


def _name(path: str) -> str:
    return os.fsencode(path).decode("utf-8", "replace")


def _head(path: str) -> bytes:
    with suppress(OSError):  # reading it reports the fault
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file.read(HEAD)
    return b""


def _in_folder(folder: str, skip: str | None) -> Iterator[Input]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if name[0] != "." and os.path.realpath(os.path.join(parent, name)) != skip
        )
        for name in sorted(names):
            path = os.path.join(parent, name)
            if is_offered(name) and not is_our_output(_head(path)):
                yield Input(_name(path), path, path, os.path.relpath(path, folder), is_incidental(name))


def list_inputs(sources: Readable | Iterable[Readable], skip_folder: str | None = None) -> list[Input]:
    single = isinstance(sources, str | bytes | os.PathLike) or hasattr(sources, "read")
    inputs: list[Input] = []
    each: Iterable[Any] = [sources] if single else sources  # type: ignore[assignment]
    for source in each:
        if not isinstance(source, str | os.PathLike):
            name = getattr(source, "name", "")
            inputs.append(Input(_name(name) if isinstance(name, str) else "", source))
        elif (path := os.fspath(source)) == "-":
            inputs.append(Input(STANDARD_INPUT, sys.stdin.buffer))
        elif os.path.isdir(path):
            inputs += _in_folder(path, skip_folder and os.path.realpath(skip_folder))
        else:
            inputs.append(Input(_name(path), path, path, os.path.basename(path)))
    return inputs


def check_encoding(encoding: str | None) -> None:
    try:
        b"x".decode(encoding or "utf-8", "replace")
    except LookupError:
        raise UsageError(f"no encoding is called {encoding!r}; try utf-8, cp1250, cp1251 or cp1252") from None


def raw_blocks(source: Readable, size: int, on_bytes: Callable[[int], None]) -> Iterator[bytes]:
    try:
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                yield from raw_blocks(file, size, on_bytes)
            return
        stream = io.BytesIO(source) if isinstance(source, bytes) else source
        while block := stream.read(size):
            on_bytes(len(block))
            yield block.encode("utf-8", "replace") if isinstance(block, str) else block
    except OSError as error:
        # Windows calls a pattern that no shell has expanded an invalid argument.
        unmatched = error.errno in (errno.ENOENT, errno.EINVAL) and "*" in str(error.filename)
        cause = "no file matches this pattern" if unmatched else error.strerror or error
        raise InputError(f"cannot be read: {cause}") from error
    except UnicodeError as error:
        raise InputError(f"cannot be read: {error}; open the file in binary mode") from error


def peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    head = b""
    try:
        while len(head) < 4096 and (block := next(blocks, None)) is not None:
            head += block
    except InputError as error:
        return head, chain([head], raising(error))
    return head, chain([head], blocks)


def raising(error: InputError) -> Iterator[bytes]:
    yield b""
    raise error


def whole(blocks: Iterator[bytes]) -> bytes:
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > _LARGEST_DOCUMENT:
            raise InputError(
                "a document, or a zip archive in a pipe or in another archive, may have at most 256 MB"
            )
    return bytes(data)
