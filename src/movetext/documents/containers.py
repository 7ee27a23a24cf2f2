"""Which container a file is (HTML, PDF, EPUB or DOCX), and its blocks."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Container, Iterator
from functools import partial

from movetext.documents.blocks import Block
from movetext.errors import InputError
from movetext.files.encodings import wide_encoding

_HTML = (
    rb"(?is)\s*(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)*"
    rb"<(?:!doctype html|"
    rb"(?:html|head|body|meta|title|style|div|p|table|h[1-6]|article|section|pre|ol|ul|span)[\s>/])"
)
_PACKAGE = (
    rb"application/epub\+zip|META-INF/container\.xml|\[Content_Types\]\.xml|word/[\w/]+\.xml|_rels/\.rels"
)


def is_pdf(head: bytes) -> bool:
    return head.lstrip()[:5] == b"%PDF-"


def is_container(head: bytes) -> bool:
    """Whether a file that starts so is one for `blocks_of`. Ask this before taking it for a zip archive."""
    head = head[:4096]
    if head.startswith(b"PK\x03\x04"):
        return head[30:38] == b"mimetype" or bool(re.search(_PACKAGE, head))
    if encoding := wide_encoding(head):
        head = head.decode(encoding, "ignore").encode()
    return is_pdf(head) or bool(re.match(_HTML, head.removeprefix(codecs.BOM_UTF8)))


def _read_below(folder: str | os.PathLike[str] | None, name: str) -> bytes:
    from movetext.documents.package import LARGEST_DOCUMENT

    if folder is None:
        raise InputError(f"{name} is not at hand, as the page came without its folder")
    try:
        from pathlib import Path

        root = Path(folder).resolve()
        path = Path(os.path.normpath(root / name))
        # As text first: on Windows, to resolve "//host/share" is to call that host.
        if not (path.is_relative_to(root) and path.resolve().is_relative_to(root)):
            raise InputError(f"{name} is outside the book's folder, and is not opened")
        if not path.is_file() or path.stat().st_size > LARGEST_DOCUMENT:
            raise InputError(f"{name} is missing, or too large")
        return path.read_bytes()
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"{name} cannot be read: {error}") from error


def blocks_of(
    data: bytes,
    *,
    already_utf8: bool = False,
    folder: str | os.PathLike[str] | None = None,
    pages: Container[int] | None = None,
) -> Iterator[Block]:
    """The blocks of a container, in reading order. Any fault is raised as an `InputError`.

    `already_utf8` overrules the charset that a web page declares, and `folder` holds its pictures.
    `pages` picks those of a PDF, from 1.
    """
    if is_pdf(data[:1024]):
        from movetext.documents.pdf import pdf_blocks

        yield from pdf_blocks(data, pages)
    elif data.startswith(b"PK\x03\x04"):
        from movetext.documents import docx, epub, package

        files = package.Package(data)
        if docx.BODY not in files.names and epub.CONTAINER not in files.names:
            raise InputError("is a document, but neither EPUB nor DOCX; save it as one of those, or as text")
        yield from docx.docx_blocks(files) if docx.BODY in files.names else epub.epub_blocks(files)
    else:
        from movetext.documents.html import html_blocks

        yield from html_blocks(data, partial(_read_below, folder), already_utf8)
