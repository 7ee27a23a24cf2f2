"""The texts in an input, whatever holds them: PGN and plain text as bytes, and all else as blocks."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from movetext.errors import InputError
from movetext.files.archives import Member, raw_members
from movetext.files.encodings import wide_encoding
from movetext.files.inputs import BLOCK, Input, peek, whole

if TYPE_CHECKING:
    from movetext.documents.blocks import Block
    from movetext.documents.unwrapping import Passage

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"RIFF")
_PGN = rb'\s*\[\w+ "[^"\\\r\n]*"\] *[\r\n]'
_BARE_MOVES = rb"[ \r\n]*1\.[\w \r\n.+#=()/*!?$-]*"
_DATA_FILE = r"(?i)\.([ct]sv|jsonl?)$"
# Two squares close together, a descriptive or ICCF move, or a FEN: a pairing list has none of them.
_MOVES = rb"[a-h][1-8]\W.{0,12}[a-h][1-8]|\b1\. ?(?:\S?[a-h][34]|[1-8]{4})\b|P-[KQ]|(?:/\w{1,8}){7} [wb]"


class Document(NamedTuple):
    name: str
    parts: Iterator[bytes | Passage]
    """Bytes are in UTF-8 or a Windows code page."""


def _transcoded(blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    try:
        yield from (decoder.decode(block).encode("utf-8", "replace") for block in blocks)
    except UnicodeError as error:
        raise InputError(f"is not in {encoding}: {error}") from error
    yield decoder.decode(b"", final=True).encode()


def _needs_no_unwrapping(head: bytes) -> bool:
    """The usual inputs, which are spared the loading of every other kind's adapter."""
    return bool(re.match(_PGN, head) or re.fullmatch(_BARE_MOVES, head))


def _opened(member: Member, encoding: str | None) -> tuple[Iterator[Block] | None, bytes, Iterator[bytes]]:
    """A container's blocks; or else the start of a text, and all of it."""
    head, blocks = peek(member.blocks)
    if _needs_no_unwrapping(head) and not encoding:
        return None, head, blocks
    from movetext.documents.containers import blocks_of, is_container

    if head.startswith(_PICTURES):
        raise InputError("is a picture: movetext scan reads scoresheets, and movetext diagram reads diagrams")
    binary = head.startswith((b"PK", b"%PDF")) and is_container(head)
    if not binary and (encoding := encoding or wide_encoding(head)):
        head, blocks = peek(_transcoded(blocks, encoding))
    if is_container(head):
        return blocks_of(whole(blocks), already_utf8=bool(encoding)), b"", iter(())
    if len(re.findall(rb"[\0-\x08\x0e-\x19]", head[:4096].rstrip(b"\0"))) > max(2, len(head[:4096]) // 50):
        if not member.incidental:
            raise InputError("is not text, nor an archive of text")
        return None, b"", iter(())
    if member.incidental and re.search(_DATA_FILE, member.name) and not re.search(_MOVES, head):
        return None, b"", iter(())
    head = next(blocks).removeprefix(codecs.BOM_UTF8)
    return None, head, chain([head], blocks)


def _parts(member: Member, encoding: str | None) -> Iterator[bytes | Passage]:
    container, head, text = _opened(member, encoding)
    if not container and _needs_no_unwrapping(head):
        yield from text
        return
    from movetext.documents.unwrapping import from_blocks, from_text

    yield from from_blocks(container) if container else from_text(head, text)


def _plain(member: Member, encoding: str | None) -> Iterator[bytes]:
    from movetext.documents.running import running_text

    container, _, text = _opened(member, encoding)
    yield from [running_text(container).text.encode("utf-8", "replace")] if container else text


def documents(
    input: Input,
    encoding: str | None = None,
    size: int = BLOCK,
    on_bytes: Callable[[int], None] = lambda count: None,
) -> Iterator[Document]:
    """Any fault is raised as an InputError while a document's parts are read."""
    encoding = "utf-8" if isinstance(input.source, io.TextIOBase) else encoding
    for member in raw_members(input, size, on_bytes):
        yield Document(member.name, _parts(member, encoding))


def members(input: Input) -> Iterator[Member]:
    """The same as text that a person can edit: a table or JSON stays as it is written."""
    for member in raw_members(input, BLOCK, lambda count: None):
        yield member._replace(blocks=_plain(member, None))
