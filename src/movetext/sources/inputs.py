"""Files, folders, archives and streams, as blocks of bytes in UTF-8 or a Windows code page."""

from __future__ import annotations

import codecs
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, Any, NamedTuple

from movetext.errors import InputError, UsageError
from movetext.sources.compression import regrouped, unpacker_for
from movetext.sources.encodings import wide_encoding

Readable = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]
"""A path (`-` for standard input), a file's content, or an open file."""

BLOCK = 1 << 20
STANDARD_INPUT = "<stdin>"
_LARGEST_DOCUMENT = 256 << 20
_IN_A_FOLDER = r"(?i)\.(pgn|txt|epd|fen|html?|pdf|zip|gz|bz2|xz|zst)$"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"RIFF")
_HTML = (
    rb"(?is)\s*(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)*"
    rb"<(?:!doctype html|html|head|body|meta|div|p|table|h[1-6]|article|pre|ol)\b"
)


class Input(NamedTuple):
    """One file or stream that the user named, or that lies in a folder that the user named."""

    name: str
    source: Readable
    path: str | None = None
    within: str = ""
    """Its name below the folder that it was found in."""

    @property
    def size(self) -> int | None:
        return os.path.getsize(self.path) if self.path and os.path.isfile(self.path) else None


class Member(NamedTuple):
    """One text: a whole input, or a file in a zip archive."""

    name: str
    blocks: Iterator[bytes]


def _name(path: str) -> str:
    return os.fsencode(path).decode("utf-8", "replace")


def _in_folder(folder: str, skip: str | None) -> Iterator[Input]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if name[0] != "." and os.path.realpath(os.path.join(parent, name)) != skip
        )
        for name in sorted(names):
            if name[0] != "." and re.search(_IN_A_FOLDER, name):
                path = os.path.join(parent, name)
                yield Input(_name(path), path, path, os.path.relpath(path, folder))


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


def _raw_blocks(source: Readable, size: int, on_bytes: Callable[[int], None]) -> Iterator[bytes]:
    try:
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                yield from _raw_blocks(file, size, on_bytes)
            return
        stream = io.BytesIO(source) if isinstance(source, bytes) else source
        while block := stream.read(size):
            on_bytes(len(block))
            yield block.encode("utf-8", "replace") if isinstance(block, str) else block
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from error
    except UnicodeError as error:
        raise InputError(f"cannot be read: {error}; open the file in binary mode") from error


def _peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    head = b""
    try:
        while len(head) < 4096 and (block := next(blocks, None)) is not None:
            head += block
    except InputError as error:
        return head, chain([head], _raising(error))
    return head, chain([head], blocks)


def _raising(error: InputError) -> Iterator[bytes]:
    yield b""
    raise error


def _whole(blocks: Iterator[bytes]) -> bytes:
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > _LARGEST_DOCUMENT:
            raise InputError("a PDF, a web page or a piped zip archive may have at most 256 MB")
    return bytes(data)


def _transcoded(blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    try:
        yield from (decoder.decode(block).encode("utf-8", "replace") for block in blocks)
    except UnicodeError as error:
        raise InputError(f"is not in {encoding}: {error}") from error
    yield decoder.decode(b"", final=True).encode()


def _text_blocks(blocks: Iterator[bytes], encoding: str | None, size: int) -> Iterator[bytes]:
    head, blocks = _peek(blocks)
    if unpack := unpacker_for(head):
        head, blocks = _peek(regrouped(unpack(blocks), size))
    if head.startswith(b"%PDF-"):
        from movetext.sources.documents import pdf_text

        yield pdf_text(_whole(blocks)).encode("utf-8", "replace")
        return
    if head.startswith(_PICTURES):
        raise InputError("is a picture: movetext scan reads scoresheets, and movetext diagram reads diagrams")
    if encoding := encoding or wide_encoding(head):
        head, blocks = _peek(_transcoded(blocks, encoding))
    if len(re.findall(rb"[\0-\x08\x0e-\x19]", head[:4096].rstrip(b"\0"))) > max(2, len(head[:4096]) // 50):
        raise InputError("is not text, nor an archive of text")
    head = next(blocks).removeprefix(codecs.BOM_UTF8)
    if head.lstrip()[:1] == b"<" and re.match(_HTML, head[:4096]):
        from movetext.sources.documents import html_text

        yield html_text(head + _whole(blocks), bool(encoding)).encode("utf-8", "replace")
        return
    yield from chain([head], blocks)


def _zip_members(input: Input, blocks: Iterator[bytes], encoding: str | None, size: int) -> Iterator[Member]:
    import zipfile

    def pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
        with archive.open(name) as file:
            yield from iter(lambda: file.read(1 << 16), b"")

    try:
        with zipfile.ZipFile(
            input.path if input.size and input.path else io.BytesIO(_whole(blocks))
        ) as archive:
            for name in archive.namelist():
                if re.search(_IN_A_FOLDER, name) and not re.search(r"(?i)(^|/)(\.|__MACOSX)|\.zip$", name):
                    yield Member(
                        f"{input.name}/{name}",
                        _text_blocks(regrouped(pieces(archive, name), size), encoding, size),
                    )
    except (zipfile.BadZipFile, NotImplementedError, OSError) as error:
        yield Member(input.name, _raising(InputError(f"the zip archive is truncated or damaged ({error})")))
    except InputError as error:
        yield Member(input.name, _raising(error))


def members(
    input: Input,
    encoding: str | None = None,
    size: int = BLOCK,
    on_bytes: Callable[[int], None] = lambda count: None,
) -> Iterator[Member]:
    """The texts in an input. Any fault is raised as an InputError while their blocks are read."""
    head, blocks = _peek(_raw_blocks(input.source, size, on_bytes))
    if head.startswith(b"PK\x03\x04"):
        yield from _zip_members(input, blocks, encoding, size)
        on_bytes(max(0, (input.size or 0) - len(head)))
    else:
        already_text = isinstance(input.source, io.TextIOBase)
        yield Member(input.name, _text_blocks(blocks, "utf-8" if already_text else encoding, size))
