"""The texts in an input, whatever holds them, as blocks of bytes in UTF-8 or a Windows code page."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain

from movetext.errors import InputError
from movetext.files.archives import Member, raw_members
from movetext.files.encodings import wide_encoding
from movetext.files.inputs import BLOCK, Input, peek, whole

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"RIFF")
_DATA_FILE = r"(?i)\.([ct]sv|jsonl?)$"
# Two squares close together, a descriptive or ICCF move, or a FEN: a pairing list has none of them.
_MOVES = rb"[a-h][1-8]\W.{0,12}[a-h][1-8]|\b1\. ?(?:\S?[a-h][34]|[1-8]{4})\b|P-[KQ]|(?:/\w{1,8}){7} [wb]"
_HTML = (
    rb"(?is)\s*(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)*"
    rb"<(?:!doctype html|html|head|body|meta|div|p|table|h[1-6]|article|pre|ol)\b"
)


def _transcoded(blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    try:
        yield from (decoder.decode(block).encode("utf-8", "replace") for block in blocks)
    except UnicodeError as error:
        raise InputError(f"is not in {encoding}: {error}") from error
    yield decoder.decode(b"", final=True).encode()


def _text_blocks(member: Member, encoding: str | None) -> Iterator[bytes]:
    head, blocks = peek(member.blocks)
    if head.startswith(b"%PDF-"):
        from movetext.documents.pdf import pdf_text

        yield pdf_text(whole(blocks)).encode("utf-8", "replace")
        return
    if head.startswith(_PICTURES):
        raise InputError("is a picture: movetext scan reads scoresheets, and movetext diagram reads diagrams")
    if encoding := encoding or wide_encoding(head):
        head, blocks = peek(_transcoded(blocks, encoding))
    if len(re.findall(rb"[\0-\x08\x0e-\x19]", head[:4096].rstrip(b"\0"))) > max(2, len(head[:4096]) // 50):
        if member.incidental:
            return
        raise InputError("is not text, nor an archive of text")
    if member.incidental and re.search(_DATA_FILE, member.name) and not re.search(_MOVES, head):
        return
    head = next(blocks).removeprefix(codecs.BOM_UTF8)
    if head.lstrip()[:1] == b"<" and re.match(_HTML, head[:4096]):
        from movetext.documents.html import html_text

        yield html_text(head + whole(blocks), bool(encoding)).encode("utf-8", "replace")
        return
    yield from chain([head], blocks)


def members(
    input: Input,
    encoding: str | None = None,
    size: int = BLOCK,
    on_bytes: Callable[[int], None] = lambda count: None,
) -> Iterator[Member]:
    """The texts in an input. Any fault is raised as an InputError while their blocks are read."""
    encoding = "utf-8" if isinstance(input.source, io.TextIOBase) else encoding
    for member in raw_members(input, size, on_bytes):
        yield member._replace(blocks=_text_blocks(member, encoding))
