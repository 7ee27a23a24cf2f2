"""The tags of a game, and the way from them into its moves."""

from __future__ import annotations

import re

from movetext.notation.notations import NOTATIONS
from movetext.reading.draft import Draft
from movetext.reading.grammar import Grammar
from movetext.reading.plain import plain_end, stretch_at
from movetext.reading.settings import Settings
from movetext.reading.source import Source
from movetext.reading.tokens import Style, is_ascii, style_of
from movetext.record.record import MAX_COMMENT
from movetext.record.tags import usual_spelling
from movetext.record.text import clipped, printable, tidy

_COMMENT = r"^%.*+|;(.*+)|\{([^}]*+)\}"
_BETWEEN = re.compile(rf"(?:\s++|{_COMMENT})*+", re.M)
_NAME = r"\[\s*([A-Za-z][A-Za-z0-9_-]*)\s*"
_USUAL_TAG = re.compile(r'[ \n]*+\[([A-Za-z]++) "([^"\\\n]{0,9999}+)"\]')
_TAG_FORMS = (
    (_NAME + r'"((?:[^"\\\n]++|\\.)*+)"\s*\]', ""),
    (_NAME + r'"(.*?)" *\]', "has a quote or backslash that is not escaped"),
    (_NAME + r"[“„”″«‘'\"](.*?)[”“″»’'\"] *\]", "has curly quotes"),
    (_NAME + r'"(.*?)["\] ]*$', "is not closed"),
    (_NAME + r' ([^\]\n]*)\](?=\s*\[ *\w+ *")', "has no quotes"),
)


def _tag_at(plain: str, at: int) -> tuple[re.Match[str] | None, str]:
    for pattern, fault in _TAG_FORMS if plain.startswith("[", at) else ():
        if match := re.compile(pattern, re.M).match(plain, at):
            return match, fault
    return None, ""


def _read_usual_tags(draft: Draft) -> int:
    """The first tags, as far as there is nothing to say of them. Returns where they end."""
    plain, text, tags, at = draft.source.plain, draft.source.text, draft.tags, 0
    while match := _USUAL_TAG.match(plain, at):
        name, span = match[1], match.span(2)
        if (
            name in tags
            or name != usual_spelling(name)
            or not (value := text[span[0] : span[1]]).isprintable()
        ):
            break
        draft.start = draft.start if tags else match.start(1) - 1
        tags[name], draft.tag_spans[name], at = value, span, match.end()
    return at


def read_tags(draft: Draft) -> int:
    """Fill in the draft's tags and the comments above or among them, and return where they end."""
    source, at = draft.source, _read_usual_tags(draft)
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


def _read_moves(draft: Draft, end: int, format: str | None) -> int:
    """Plain plies show no style, so only the text from the last of them on is searched for one."""
    source, plain, start = draft.source, draft.source.plain, draft.main.start
    entries, at = stretch_at(source, end - len(plain[start:end].lstrip(" \n")), end)
    if entries and format not in NOTATIONS:
        draft.style = Style(tagged=True, ascii=is_ascii(plain[start:]))
        ended, ending = plain_end(source, at, len(plain))
        if ended or style_of(plain[(entries[-1].number or entries[-1].token).start :], True, format).is_usual:
            draft.main.entries, draft.ending = entries, ending
            return ending.end if ending else end if ended else Grammar(draft).read_text(at, end)
    draft.style = style_of(plain[start:], True, format)
    return Grammar(draft).read_text(start, end)


def read_tagged(source: Source, settings: Settings) -> Draft | None:
    """The game at the start of the text, or None if no tag starts it. The draft's end says what is left."""
    draft = Draft(source, Style(tagged=True), end=len(source.text))
    at = read_tags(draft)
    if draft.refused or not draft.tags:
        return draft if draft.refused else None
    draft.main.start, end = at, _end_of_moves(source.plain, at)
    draft.end = draft.main.end = _read_moves(draft, end, settings.format)
    return draft
