"""The tags of a game, and the way from them into its moves."""

from __future__ import annotations

import re

from movetext.reading.draft import Draft
from movetext.reading.grammar import Grammar
from movetext.reading.settings import Settings
from movetext.reading.source import Source
from movetext.reading.tokens import Style, style_of, tokenize
from movetext.record.record import MAX_COMMENT
from movetext.record.tags import usual_spelling
from movetext.record.text import clipped, printable, tidy

_COMMENT = r"^%.*+|;(.*+)|\{([^}]*+)\}"
_BETWEEN = re.compile(rf"(?:\s++|{_COMMENT})*+", re.M)
_NAME = r"\[\s*([A-Za-z][A-Za-z0-9_-]*)\s*"
_TAG = re.compile(_NAME + r'"((?:[^"\\\n]++|\\.)*+)"\s*\]')
_FAULTY_TAGS = (
    (_NAME + r'"(.*?)" *\]', "has a quote or backslash that is not escaped"),
    (_NAME + r"[“„”″«‘'\"](.*?)[”“″»’'\"] *\]", "has curly quotes"),
    (_NAME + r'"(.*?)["\] ]*$', "is not closed"),
    (_NAME + r' ([^\]\n]*)\](?=\s*\[ *\w+ *")', "has no quotes"),
)


def _tag_at(plain: str, at: int) -> tuple[re.Match[str] | None, str]:
    if (match := _TAG.match(plain, at)) or not plain.startswith("[", at):
        return match, ""
    for pattern, fault in _FAULTY_TAGS:
        if match := re.compile(pattern, re.M).match(plain, at):
            return match, fault
    return None, ""


def read_tags(draft: Draft) -> int:
    """Fill in the draft's tags and the comments above or among them, and return where they end."""
    source, at = draft.source, 0
    while between := _BETWEEN.match(source.plain, at):
        match, fault = _tag_at(source.plain, between.end())
        if not match:
            break
        if between[0].strip():
            comments = re.findall(_COMMENT, source.text[at : between.end()], re.M)
            draft.main.comments += filter(None, (tidy("".join(parts)) for parts in comments))
        if not draft.tags:
            draft.start = between.end() - len(between[0].lstrip())
        name, span, at = usual_spelling(match[1]), match.span(2), match.end()
        if span[1] - span[0] > MAX_COMMENT:
            draft.refuse(f"the {clipped(name)} tag is longer than the limit of 1 MB", span[0], span[0] + 1)
            break
        value = source.text[span[0] : span[1]]
        value = printable(re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value)
        if fault or name != match[1]:
            fault = fault or f"is spelt {match[1]}"
            draft.report("warning", "faulty-tag", f"the {clipped(name)} tag {fault}", *span)
        if draft.tags.get(name, value) != value:
            message = f'a second {clipped(name)} tag replaces "{clipped(draft.tags[name], 80)}"'
            draft.report("warning", "repeated-tag", message, *span)
            if name in ("FEN", "Result"):
                draft.doubt_tag(name, "is stated twice, in different ways", *span)
        draft.tags[name], draft.tag_spans[name] = value, span
    return at


def _end_of_moves(plain: str, start: int) -> int:
    """A game with no result ends where another starts, after a blank line."""
    for anew in re.compile(r"\n *\n *(?=1\. ?\w)").finditer(plain, start):
        before = plain[start : anew.start()]
        is_open = before.count("{") > before.count("}") or before.count("(") > before.count(")")
        if not is_open and re.search(r"\b2\.", re.sub(r"\{[^}]*\}", "", before)):
            return anew.start()
        if before.strip():
            break
    return len(plain)


def read_tagged(source: Source, settings: Settings) -> Draft | None:
    """The game at the start of the text, or None if no tag starts it. The draft's end says what is left."""
    draft = Draft(source, Style(tagged=True), end=len(source.text))
    at = read_tags(draft)
    if draft.refused or not draft.tags:
        return draft if draft.refused else None
    draft.style = style_of(source.plain[at:], True, settings.format)
    draft.main.start, end = at, _end_of_moves(source.plain, at)
    draft.end = draft.main.end = Grammar(draft).read(
        tokenize(source.plain, draft.style, at, end, runs=True), end
    )
    return draft
