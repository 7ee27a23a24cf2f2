"""The blocks of an EPUB: those of its chapters, in the order of its spine."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from movetext.documents.blocks import Block, Role, Text
from movetext.documents.html import Thread, html_blocks
from movetext.documents.package import Package
from movetext.errors import InputError

CONTAINER = "META-INF/container.xml"


def epub_blocks(package: Package) -> Iterator[Block]:
    roots = package.elements(CONTAINER, "rootfile")
    root = roots[0].get("full-path", "") if roots else ""
    items = {item.get("id"): item for item in package.elements(root, "item")}
    spine = [
        items[name] for entry in package.elements(root, "itemref") if (name := entry.get("idref")) in items
    ]
    if not spine:
        raise InputError("the EPUB lists no chapters")
    locked = {
        unquote(entry.get("URI", ""))
        for entry in package.elements("META-INF/encryption.xml", "CipherReference")
    }
    if title := package.text_of(root, "title"):
        yield Text(title, Role.TITLE)
    chapters = (item.get("href", "") for item in spine if "nav" not in item.get("properties", "").split())
    thread = Thread()
    for chapter in dict.fromkeys(chapters):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(root), unquote(chapter)))
        if path in locked:
            raise InputError("the EPUB is locked by its seller (DRM)")
        for block in html_blocks(package.read(path), package.read, False, path, thread):
            if not (isinstance(block, Text) and block.role is Role.TITLE):
                yield block
