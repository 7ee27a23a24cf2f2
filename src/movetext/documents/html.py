"""The text of an HTML page."""

from __future__ import annotations

import re
from html.parser import HTMLParser

from movetext.files.encodings import decode

_PARAGRAPHS = frozenset(
    ("p", "table", "pre", "blockquote", "ul", "ol", "hr", "h1", "h2", "h3", "h4", "h5", "h6")
)
_LINES = frozenset(("br", "tr", "li", "div", "dd", "dt", "section", "article"))
_HIDDEN = frozenset(("script", "style", "title", "template", "sup"))


class _TextOfHtml(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.hidden = self.preformatted = self.line_ends = 0
        self.list_numbers: list[int | None] = []

    def _end_lines(self, tag: str) -> None:
        self.line_ends = max(self.line_ends + (tag == "br"), 2 * (tag in _PARAGRAPHS), tag in _LINES)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.hidden += tag in _HIDDEN
        self.preformatted += tag in ("pre", "textarea")
        self._end_lines(tag)
        if tag in ("ol", "ul"):
            start = dict(attrs).get("start") or "1"
            self.list_numbers.append(
                int(start) if tag == "ol" and re.fullmatch("[0-9]{1,5}", start) else None
            )
        elif tag == "li" and self.list_numbers and (number := self.list_numbers[-1]) is not None:
            self.list_numbers[-1] = number + 1
            self.handle_data(f"{number}. ")
        elif tag in ("td", "th") and not self.line_ends:
            self.pieces.append("   ")
        elif tag == "img" and len(piece := dict(attrs).get("alt") or "") == 1:  # a figurine
            self.handle_data(piece)

    def handle_endtag(self, tag: str) -> None:
        self.hidden = max(0, self.hidden - (tag in _HIDDEN))
        self.preformatted = max(0, self.preformatted - (tag in ("pre", "textarea")))
        self._end_lines(tag if tag != "br" else "")
        if tag in ("ol", "ul") and self.list_numbers:
            self.list_numbers.pop()

    def handle_data(self, data: str) -> None:
        if not self.preformatted:
            data = re.sub(r"[ \t\r\n]+", " ", data)
            data = data.lstrip(" ") if self.line_ends else data
        if data and not self.hidden:
            self.pieces += ["\n" * min(self.line_ends, 2) * bool(self.pieces), data]
            self.line_ends = 0


def html_text(data: bytes, already_utf8: bool) -> str:
    declared = re.search(rb"""charset=["']?([\w-]+)""", data[:2048])
    try:
        markup = data.decode(declared[1].decode() if declared and not already_utf8 else "utf-8")
    except (LookupError, ValueError):
        markup = decode(data)[0]
    parser = _TextOfHtml()
    # The parser gives up on the marked sections that word processors leave.
    parser.feed(re.sub(r"<!\[[^<>]*>?", "", markup))
    parser.close()
    return "".join(parser.pieces) + "\n"
