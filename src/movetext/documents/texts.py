"""The one way in for text: PGN and plain text come out as bytes, and all else as blocks."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from movetext.documents.charsets import decoded, wide_encoding
from movetext.documents.icons import Look, look_away
from movetext.errors import InputError
from movetext.files.archives import Member, raw_members
from movetext.files.inputs import BLOCK, Input, peek, whole
from movetext.files.kinds import PICTURES, Kind, kind_of
from movetext.messages import advice, say

if TYPE_CHECKING:
    from movetext.documents.containers import Container
    from movetext.documents.excerpt import Excerpt
    from movetext.documents.unwrapping import Passage

_PGN = rb'\s*\[\w+ "[^"\\\r\n]*"\] *[\r\n]'
_BARE_MOVES = rb"[ \r\n]*1\.[\w \r\n.+#=()/*!?$-]*"
_DATA_FILE = r"(?i)\.([ct]sv|jsonl?)$"
# Two squares close together, a descriptive or ICCF move, or a FEN: a pairing list has none of them.
_MOVES = rb"[a-h][1-8]\W.{0,12}[a-h][1-8]|\b1\. ?(?:\S?[a-h][34]|[1-8]{4})\b|P-[KQ]|(?:/\w{1,8}){7} [wb]"
_NO_TEXT = {
    **dict.fromkeys(
        PICTURES,
        advice(
            "is a picture: movetext scan reads scoresheets, movetext diagram reads diagrams, "
            "and movetext book reads printed pages",
            say("is a picture, not text"),
        ),
    ),
    Kind.RICH_TEXT: say("is rich text (RTF); save it as plain text or DOCX"),
    Kind.OLD_OFFICE: say("is in an old format of Word or Excel; save it as DOCX or CSV"),
}


class Document(NamedTuple):
    name: str
    parts: Iterator[bytes | Passage]
    """Bytes are in UTF-8 or a code page, which is settled game by game."""


class Opened(NamedTuple):
    """A container, or else a text."""

    container: Container | None = None
    head: bytes = b""
    text: Iterator[bytes] = iter(())
    """All of it, from `head` on."""


def _transcoded(blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    try:
        yield from (decoder.decode(block).encode("utf-8", "replace") for block in blocks)
    except UnicodeError as error:
        raise InputError(say("is not in {encoding}", encoding=encoding) + advice(f": {error}")) from error
    yield decoder.decode(b"", final=True).encode()


def _needs_no_unwrapping(head: bytes) -> bool:
    """The usual inputs, which are spared the loading of every other kind's adapter."""
    return bool(re.match(_PGN, head) or re.fullmatch(_BARE_MOVES, head))


def opened(member: Member, encoding: str | None, folder: str | None = None, look: Look = look_away) -> Opened:
    """`folder` holds a web page's pictures."""
    head, blocks = peek(member.blocks)
    if _needs_no_unwrapping(head) and not encoding:
        return Opened(None, head, blocks)
    from movetext.documents.containers import container_in, is_web_page

    if (kind := kind_of(head)) in _NO_TEXT:
        raise InputError(_NO_TEXT[kind])
    if kind is not Kind.TEXT:
        return Opened(container_in(whole(blocks), look=look))
    if encoding := encoding or wide_encoding(head):
        head, blocks = peek(_transcoded(blocks, encoding))
    if is_web_page(head):
        return Opened(container_in(whole(blocks), already_utf8=bool(encoding), folder=folder, look=look))
    if len(re.findall(rb"[\0-\x08\x0e-\x19]", head[:4096].rstrip(b"\0"))) > max(2, len(head[:4096]) // 50):
        if not member.incidental:
            raise InputError(say("is not text, nor a document or an archive of text"))
        return Opened()
    if member.incidental and re.search(_DATA_FILE, member.name) and not re.search(_MOVES, head):
        return Opened()
    head = next(blocks).removeprefix(codecs.BOM_UTF8)
    return Opened(None, head, chain([head], blocks))


def _excerpted(member: Member, excerpt: Excerpt, look: Look) -> Opened:
    from movetext.documents.containers import container_in

    head, blocks = peek(member.blocks)
    if (kind := kind_of(head)) is not Kind.PDF:
        if member.incidental:
            return Opened()
        raise InputError(_NO_TEXT.get(kind, "is not a PDF, so it has no pages or regions to choose"))
    return Opened(container_in(whole(blocks), look=look, excerpt=excerpt))


def parts_of(found: Opened) -> Iterator[bytes | Passage]:
    if not found.container and _needs_no_unwrapping(found.head):
        yield from found.text
        return
    from movetext.documents.unwrapping import from_blocks, from_text

    yield from from_blocks(found.container.blocks) if found.container else from_text(found.head, found.text)
    if found.container and found.container.lacking:
        raise InputError(found.container.lacking)


def documents(
    input: Input,
    encoding: str | None = None,
    size: int = BLOCK,
    on_bytes: Callable[[int], None] = lambda count: None,
    look: Look = look_away,
    excerpt: Excerpt | None = None,
) -> Iterator[Document]:
    """Any fault is raised as an InputError while a document's parts are read."""
    encoding = "utf-8" if isinstance(input.source, io.TextIOBase) else encoding

    def parts(member: Member) -> Iterator[bytes | Passage]:
        yield from parts_of(
            _excerpted(member, excerpt, look) if excerpt else opened(member, encoding, look=look)
        )

    for member in raw_members(input, size, on_bytes):
        yield Document(member.name, parts(member))


def text_in(data: bytes, declared: str | None = None) -> str:
    """A whole text file, with one kind of line end."""
    return re.sub("\r\n?", "\n", decoded(data, declared or wide_encoding(data)))


def editable_text(member: Member, most_bytes: int, look: Look = look_away) -> str | None:
    """Text that a person can edit: a table or JSON stays as it is written. None if it is too long."""
    from movetext.documents.running import running_text
    from movetext.documents.wrappers import is_mail, mail_text

    container, head, blocks = opened(member, None, look=look)
    if container:
        if container.lacking:
            raise InputError(say("{error}; read it as a book", error=container.lacking))
        blocks = iter([running_text(container.blocks).encode("utf-8", "replace")])
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > most_bytes:
            return None
    return re.sub("\r\n?", "\n", mail_text(bytes(data)) if is_mail(head) else decoded(bytes(data)))
