"""The general reader's way into a game with tags."""

from __future__ import annotations

import re

from movetext.reading.draft import Draft
from movetext.reading.movetext_reader import MovetextReader
from movetext.reading.settings import Settings
from movetext.reading.source import Source
from movetext.reading.tokens import Style, style_of, tokenize
from movetext.record.record import MAX_COMMENT
from movetext.record.text import clipped, printable

_NAME = r"(?:\s|(?:^%|;).*+|\{[^}]*+\})*+\[\s*([A-Za-z][A-Za-z0-9_-]*)\s*"
_TAG = re.compile(_NAME + r'"((?:[^"\\\n]++|\\.)*+)"\s*\]', re.M)
_FAULTY_TAGS = (
    (_NAME + r'"(.*?)" *\]', "has a quote or backslash that is not escaped"),
    (_NAME + r"[“„”](.*?)[”“\"] *\]", "has curly quotes"),
    (_NAME + r'"(.*?)["\] ]*$', "is not closed"),
    (_NAME + r' ([^\]\n]*)\](?=\s*\[ *\w+ *")', "has no quotes"),
)


def _next_tag(draft: Draft, at: int) -> tuple[re.Match[str] | None, str]:
    plain = draft.source.plain
    if (match := _TAG.match(plain, at)) or not re.compile(r"\s*[\[%;{]").match(plain, at):
        return match, ""
    for pattern, fault in _FAULTY_TAGS:
        if match := re.compile(pattern, re.M).match(plain, at):
            return match, fault
    return None, ""


def read_tags(draft: Draft) -> int:
    """Fill in the draft's tags, and return where they end."""
    at = 0
    while (found := _next_tag(draft, at))[0]:
        match, fault = found
        assert match
        name, span, at = match[1], match.span(2), match.end()
        if span[1] - span[0] > MAX_COMMENT:
            draft.refuse(f"the {clipped(name)} tag is longer than the limit of 1 MB", span[0], span[0] + 1)
            break
        value = printable(re.sub(r'\\(["\\])', r"\1", draft.source.text[span[0] : span[1]]))
        if fault:
            draft.report("warning", "faulty-tag", f"the {clipped(name)} tag {fault}", *span)
        if draft.tags.get(name, value) != value:
            message = f'a second {clipped(name)} tag replaces "{clipped(draft.tags[name], 80)}"'
            draft.report("warning", "repeated-tag", message, *span)
        draft.tags[name], draft.tag_spans[name] = value, span
    return at


def read_tagged(source: Source, settings: Settings) -> Draft | None:
    """The game at the start of the text, or None if no tag starts it. The draft's end says what is left."""
    draft = Draft(source, Style(tagged=True), end=len(source.text))
    at = read_tags(draft)
    if draft.refused or not draft.tags:
        return draft if draft.refused else None
    draft.start = source.plain.index("[")
    draft.style = style_of(source.plain[at:], True, settings.format)
    draft.main.start = at
    reader = MovetextReader(draft, draft.main, lenient=False)
    draft.end = draft.main.end = reader.read(tokenize(source.plain, draft.style, at), len(source.text))
    return draft
