"""The texts in an input, whatever holds them, as blocks of bytes in UTF-8 or a Windows code page."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from movetext.errors import InputError
from movetext.files.compression import regrouped, unpacker_for
from movetext.files.encodings import wide_encoding
from movetext.files.inputs import BLOCK, IN_A_FOLDER, Input, peek, raising, raw_blocks, whole

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"RIFF")
_HTML = (
    rb"(?is)\s*(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)*"
    rb"<(?:!doctype html|html|head|body|meta|div|p|table|h[1-6]|article|pre|ol)\b"
)


class Member(NamedTuple):
    """One text: a whole input, or a file in a zip archive."""

    name: str
    blocks: Iterator[bytes]


def _transcoded(blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    try:
        yield from (decoder.decode(block).encode("utf-8", "replace") for block in blocks)
    except UnicodeError as error:
        raise InputError(f"is not in {encoding}: {error}") from error
    yield decoder.decode(b"", final=True).encode()


def _text_blocks(blocks: Iterator[bytes], encoding: str | None, size: int) -> Iterator[bytes]:
    head, blocks = peek(blocks)
    if unpack := unpacker_for(head):
        head, blocks = peek(regrouped(unpack(blocks), size))
    if head.startswith(b"%PDF-"):
        from movetext.documents.pdf import pdf_text

        yield pdf_text(whole(blocks)).encode("utf-8", "replace")
        return
    if head.startswith(_PICTURES):
        raise InputError("is a picture: movetext scan reads scoresheets, and movetext diagram reads diagrams")
    if encoding := encoding or wide_encoding(head):
        head, blocks = peek(_transcoded(blocks, encoding))
    if len(re.findall(rb"[\0-\x08\x0e-\x19]", head[:4096].rstrip(b"\0"))) > max(2, len(head[:4096]) // 50):
        raise InputError("is not text, nor an archive of text")
    head = next(blocks).removeprefix(codecs.BOM_UTF8)
    if head.lstrip()[:1] == b"<" and re.match(_HTML, head[:4096]):
        from movetext.documents.html import html_text

        yield html_text(head + whole(blocks), bool(encoding)).encode("utf-8", "replace")
        return
    yield from chain([head], blocks)


def _zip_members(input: Input, blocks: Iterator[bytes], encoding: str | None, size: int) -> Iterator[Member]:
    import zipfile

    def pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
        with archive.open(name) as file:
            yield from iter(lambda: file.read(1 << 16), b"")

    try:
        with zipfile.ZipFile(
            input.path if input.size and input.path else io.BytesIO(whole(blocks))
        ) as archive:
            for name in archive.namelist():
                if re.search(IN_A_FOLDER, name) and not re.search(r"(?i)(^|/)(\.|__MACOSX)|\.zip$", name):
                    yield Member(
                        f"{input.name}/{name}",
                        _text_blocks(regrouped(pieces(archive, name), size), encoding, size),
                    )
    except (zipfile.BadZipFile, NotImplementedError, OSError) as error:
        yield Member(input.name, raising(InputError(f"the zip archive is truncated or damaged ({error})")))
    except InputError as error:
        yield Member(input.name, raising(error))


def members(
    input: Input,
    encoding: str | None = None,
    size: int = BLOCK,
    on_bytes: Callable[[int], None] = lambda count: None,
) -> Iterator[Member]:
    """The texts in an input. Any fault is raised as an InputError while their blocks are read."""
    head, blocks = peek(raw_blocks(input.source, size, on_bytes))
    if head.startswith(b"PK\x03\x04"):
        yield from _zip_members(input, blocks, encoding, size)
        on_bytes(max(0, (input.size or 0) - len(head)))
    else:
        already_text = isinstance(input.source, io.TextIOBase)
        yield Member(input.name, _text_blocks(blocks, "utf-8" if already_text else encoding, size))
